//! A guided game, a line at a time.

use serde::Serialize;
use serde_json::json;

use crate::base::refusal::Result;
use crate::fronts::line::{Heard, Listener, Output, Printout, Stop, first_word};
use crate::fronts::shared::sentences;
use crate::rules::{AnyGame, AnyView, Course, Guidance};

const WAYS_OUT: &str = "Type board to see it again, skip for the next lesson, or quit.";

#[derive(Serialize)]
#[serde(tag = "event", rename = "lesson")]
struct LessonEvent<'a> {
    game: &'a str,
    number: usize,
    of: usize,
    title: &'a str,
    status: &'a str,
    text: &'a str,
    suggestion: Option<&'a str>,
    moves: Vec<String>,
    view: &'a AnyView,
}

pub async fn teach(listener: &mut Listener, game: Option<&'static dyn AnyGame>) -> Result<(), Stop> {
    let mut course = Course::new(game, listener.visitor.arcade().house().offered)?;
    listener.visitor.step_away();
    listener.console.say(WAYS_OUT);
    loop {
        tell(listener, &course, true);
        if attempt(listener, &mut course).await? && !course.go_on() {
            break;
        }
        course.begin_again();
    }
    let game = course.game().about().id;
    let text = format!("Now for a real one: play {game} --bot");
    listener.console.show(Printout::new(&text, &json!({"event": "learnt", "text": text})));
    Ok(())
}

/// Whether the lesson is done with.
async fn attempt(listener: &mut Listener, course: &mut Course) -> Result<bool, Stop> {
    loop {
        match course.guidance() {
            Guidance::Passed(_) => return Ok(true),
            Guidance::Failed(_) => return Ok(false),
            Guidance::Next { .. } => {}
        }
        let Heard::Line(line) = listener.hear(true, None).await? else { continue };
        let played = match line.as_deref().map(|line| (first_word(line).0, line)) {
            Ok((word, _)) if word == "quit" || word == "exit" => return Err(Stop::Left),
            Ok((word, _)) if word == "skip" => return Ok(true),
            Ok((word, _)) if word == "board" => Ok(true),
            Ok((word, _)) if word == "help" => {
                let text = format!("{}\n{WAYS_OUT}", sentences::rules(course.variant()));
                listener.console.tell(Output::Help { text: &text });
                continue;
            }
            Ok((_, line)) => course.play(line).map(|()| false),
            Err(refusal) => Err(refusal.clone()),
        };
        match played {
            Ok(with_board) => tell(listener, course, with_board),
            Err(refusal) => listener.console.tell(Output::Refused(&refusal)),
        }
    }
}

fn tell(listener: &mut Listener, course: &Course, with_board: bool) {
    let (view, marks, guidance) = (course.view(), course.marks(), course.guidance());
    let scene = course.scene(&marks, listener.now());
    let game = course.game();
    let (number, of) = course.place();
    let position = match with_board {
        true => format!("Lesson {number} of {of}: {}.\n{}", course.title(), game.board(&view, &scene)),
        false => game.narrate(&view, &scene),
    };
    let (status, next) = match &guidance {
        Guidance::Next { suggestion, .. } => ("playing", format!(" Type: {suggestion}")),
        Guidance::Passed(_) => ("passed", String::new()),
        Guidance::Failed(_) => ("failed", " Once more.".into()),
    };
    let event = LessonEvent {
        game: game.about().id,
        number,
        of,
        title: course.title(),
        status,
        text: guidance.text(),
        suggestion: guidance.suggestion(),
        moves: course.moves(),
        view: &view,
    };
    listener.console.show(Printout::new(format!("{position}\n{}{next}", guidance.text()), &event));
}

//! The ways to play with friends, and the prompt for a code that one of them has sent.

use crate::app::list::NEWS;
use crate::base::text::count;
use crate::features::dares::DaresPage;
use crate::features::parties;
use crate::fronts::screen::{Action, Context, Prompt, Question, to_which_game};
use crate::model::{InviteCode, LinkCode, ResumeCode};
use crate::session::{Entrance, Opponent, Whoami, changes};
use crate::term::Field;

/// Long enough for a whole pasted invite line.
const MAX_CODE_CHARS: usize = 320;

/// If any `dares` wait for the player, they come first.
pub fn ask(dares: usize, context: &Context) -> Action {
    let invite = |variant| Entrance::play(variant, Opponent::Invited);
    let dare_page = Action::Open(DaresPage::route(&NEWS));
    let mut question = Question::new("With friends", "How many are you, and are they here now?")
        .choice("Party: 1 to 200, all at once", Action::Go(parties::start_one()))
        .choice("Invite: one friend, now", to_which_game("Invite a friend".into(), |_| true, invite, context));
    match dares {
        0 => question = question.choice("Dare: one friend, any time", dare_page),
        _ => question.choices.insert(0, (format!("Answer {}", count(dares, "dare")), dare_page)),
    }
    question.choice("Code: one that a friend gave you", Action::open(ask_for_code)).ask()
}

fn ask_for_code(_context: &Context) -> Prompt {
    Prompt::new("Enter a code", "To join, to resume, or to link a key.", Field::new(MAX_CODE_CHARS), |text| {
        // The code comes last, so that a whole link or `ssh` line can be pasted.
        let code = text.rsplit([' ', '/']).next().unwrap_or_default();
        Ok(match (ResumeCode::typed(code), LinkCode::typed(code)) {
            (resume, _) if resume.is_whole() => Action::Go(Entrance::Resume(Some(resume))),
            (_, link) if link.is_whole() => Action::change(|session| changes::link(session, link), linked),
            _ if let Some(party) = parties::join_by(code) => Action::Go(party),
            _ => Action::Go(Entrance::Join { code: InviteCode::typed(code), name: None }),
        })
    })
}

fn linked(Whoami { name, .. }: Whoami) -> Action {
    Question::new("Linked", format!("You are now {name} here too.")).on_escape(Action::Home).ask()
}

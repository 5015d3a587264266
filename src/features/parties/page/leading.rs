//! The leader's keys, and the questions that they open.

use std::ops::RangeInclusive;

use crate::base::text::count;
use crate::features::dares::has_dares;
use crate::features::parties::following::Following;
use crate::features::parties::leading::{Order, obey};
use crate::features::parties::model::{BOTS, Plan, ROUNDS, Status};
use crate::features::parties::words;
use crate::fronts::screen::{Action, Context, Prompt, Question};
use crate::model::MAX_NAME_BYTES;
use crate::term::{Field, Hint, Key};

/// `can_start` is false while there is something to watch, so that a stray Enter skips nothing.
pub fn hints(following: &Following, can_start: bool) -> Vec<Hint> {
    let mut hints = match following.standings.party.status {
        Status::Gathering => vec![Hint::new("enter", "start"), Hint::new("g", "games")],
        Status::Between if can_start => vec![Hint::new("enter", "next round")],
        Status::Finished if can_start => vec![Hint::new("enter", "play again")],
        _ => Vec::new(),
    };
    hints.push(Hint::new("m", "lead"));
    hints
}

pub fn key(key: &Key, following: &Following, can_start: bool, context: &Context) -> Action {
    match key {
        Key::Enter if can_start => give(following, Order::Start, Action::Stay),
        Key::Char('g') if following.standings.party.is_at_rest() => choose_games(following, context),
        Key::Char('m') => more(following, context),
        _ => Action::Pass,
    }
}

fn give(following: &Following, order: Order, then: Action) -> Action {
    let live = following.live.clone();
    Action::change(|session| obey(session, live, order), |()| then)
}

fn change_plan(following: &Following, plan: Plan) -> Action {
    give(following, Order::Plan(plan), Action::ToRoom)
}

fn choose_games(following: &Following, context: &Context) -> Action {
    let plan = following.standings.party.plan;
    let mut question = Question::new("Games", format!("Now: {}.", words::games(plan)));
    question = question.choice("Each game in turn", change_plan(following, Plan { only: None, ..plan }));
    for variant in context.offered.variants().filter(|each| has_dares(each)) {
        question = question.choice(variant.title(), change_plan(following, Plan { only: Some(variant), ..plan }));
    }
    question.ask()
}

fn choose_number(title: &str, noun: &str, allowed: RangeInclusive<u32>, choose: impl Fn(u32) -> Action) -> Action {
    let question = Question::new(title, "How many?");
    allowed.fold(question, |question, number| question.choice(count(number, noun), choose(number))).ask()
}

fn more(following: &Following, context: &Context) -> Action {
    let party = &following.standings.party;
    let plan = party.plan;
    let mut question = Question::new("You lead", format!("{}.", words::plan(plan))).choice("Back", Action::Back);
    if party.is_at_rest() {
        let rounds = choose_number("Rounds", "round", ROUNDS, |rounds| change_plan(following, Plan { rounds, ..plan }));
        let bots = choose_number("Bots", "bot", BOTS, |bots| change_plan(following, Plan { bots, ..plan }));
        question = question
            .choice(format!("Games: {}", words::games(plan)), choose_games(following, context))
            .choice(format!("Rounds: {}", plan.rounds), rounds)
            .choice(format!("Bots: {}", plan.bots), bots);
    }
    let own = following.player().and_then(|player| party.member(player));
    if party.is_at_rest() && own.is_some_and(|member| member.is_founder) {
        let sits_out = following.sits_out();
        let role = if sits_out { "Play too" } else { "Sit out, and only host" };
        question = question.choice(role, give(following, Order::SitOut(!sits_out), Action::ToRoom));
    }
    let door = if party.is_locked { "Unlock the door" } else { "Lock the door" };
    let live = following.live.clone();
    let kick = Action::open(move |_| {
        Prompt::new("Kick whom?", "They cannot come back.", Field::new(MAX_NAME_BYTES), move |name| {
            let (live, order) = (live.clone(), Order::Kick(name.into()));
            Ok(Action::change(|session| obey(session, live, order), |()| Action::ToRoom))
        })
    });
    question
        .choice(door, give(following, Order::Lock(!party.is_locked), Action::ToRoom))
        .choice("Kick someone out", kick)
        .ask()
}

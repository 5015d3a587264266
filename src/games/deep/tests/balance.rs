//! Whether thinking further ahead pays. The game's page has the figures that the ignored tests print.

use crate::games::deep::bot::Diver;
use crate::games::deep::dealing::{FLOORS, deal_descent};
use crate::games::deep::floor::Relic;
use crate::games::deep::moves::Move;
use crate::games::deep::rules::Deep;
use crate::games::deep::run::Status;
use crate::rules::{Bot, Level, Rules, Seat};
use crate::testing::test_seed;

const DEALS: u64 = 200;

/// What a bot does on the stairs.
#[derive(Clone, Copy)]
enum Plan {
    AsItLikes,
    AlwaysGoOn,
    LeaveOn(u8),
    /// It always goes on, takes this on the first stairs, and never gets another.
    CarryOnly(Option<Relic>),
}

#[derive(Clone, Copy)]
struct End {
    floor: u8,
    gold: i64,
    turns: u32,
    is_at_bottom: bool,
}

fn dive(deal: u64, mut bot: Diver, plan: Plan) -> End {
    let mut deep = Deep::new(deal_descent(&test_seed(deal)).checked().unwrap(), 1);
    let mut chance = test_seed(deal).stream("bot", 0);
    bot.wary_from = bot.wary_from.filter(|_| matches!(plan, Plan::AsItLikes));
    while deep.outcome().is_none() {
        let before = deep.runs[0].clone();
        let chosen = match plan {
            Plan::LeaveOn(floor) if before.offer.is_some() && before.floor.number == floor => Move::Leave,
            _ => bot.choose(&deep.view(Some(Seat::FIRST)), &mut chance).unwrap(),
        };
        deep.play(Seat::FIRST, chosen).unwrap();
        if let (Plan::CarryOnly(relic), Move::Take(_)) = (plan, chosen) {
            let mut hero = before.floor.hero;
            if let Some(relic) = relic.filter(|&relic| before.floor.number == 1 && hero.can_take(relic)) {
                hero.take(relic);
            }
            deep.runs[0].floor.hero = hero.rested();
        }
    }
    let run = &deep.runs[0];
    let is_at_bottom = run.status == Status::Finished && run.floor.number == FLOORS;
    End { floor: run.floor.number, gold: run.floor.hero.gold.into(), turns: run.turns, is_at_bottom }
}

fn dives(deals: u64, bot: impl Fn() -> Diver, plan: Plan) -> Vec<End> {
    (0..deals).map(|deal| dive(deal, bot(), plan)).collect()
}

fn of_level(level: Level) -> impl Fn() -> Diver {
    move || Diver::new(level, Seat::FIRST)
}

fn three_ahead() -> Diver {
    let mut bot = Diver::new(Level::Easy, Seat::FIRST);
    bot.moves_ahead = 3;
    bot
}

fn median<T: Ord + Copy>(ends: &[End], figure: fn(&End) -> T) -> T {
    let mut figures: Vec<_> = ends.iter().map(figure).collect();
    figures.sort();
    figures[figures.len() / 2]
}

fn mean_gold(ends: &[End]) -> i64 {
    ends.iter().map(|end| end.gold).sum::<i64>() / ends.len() as i64
}

fn percent(trials: impl ExactSizeIterator<Item = bool>) -> usize {
    let all = trials.len();
    100 * trials.filter(|&holds| holds).count() / all
}

/// As a dare would be judged.
fn wins(ends: &[End], rivals: &[End]) -> usize {
    percent(ends.iter().zip(rivals).map(|(own, rival)| (own.gold, rival.turns) > (rival.gold, own.turns)))
}

fn report(label: &str, ends: &[End]) -> usize {
    let at_bottom = percent(ends.iter().map(|end| end.is_at_bottom));
    let (floor, gold) = (median(ends, |end| end.floor), median(ends, |end| end.gold));
    let turns = median(ends, |end| end.turns);
    println!("{label}: floor {floor}, gold {gold}, mean {}, {turns} moves, bottom {at_bottom}%", mean_gold(ends));
    at_bottom
}

fn check_slope(deals: u64) {
    let [easy, normal, hard] =
        [Level::Easy, Level::Normal, Level::Hard].map(|level| dives(deals, of_level(level), Plan::AsItLikes));
    let three = dives(deals, three_ahead, Plan::AlwaysGoOn);
    for (label, ends) in [("easy", &easy), ("normal", &normal), ("three ahead", &three)] {
        report(label, ends);
    }
    assert!(report("hard", &hard) < 50);
    println!("normal beats easy in {}%, and hard beats normal in {}%", wins(&normal, &easy), wins(&hard, &normal));
    assert!(median(&easy, |end| end.floor) <= 4);
    assert!(median(&three, |end| end.gold) >= 4 * median(&easy, |end| end.gold));
    assert!(wins(&normal, &easy) >= 80 && wins(&hard, &normal) >= 80);
}

#[test]
fn looking_further_ahead_pays() {
    check_slope(20);
}

#[test]
#[ignore = "it takes a minute"]
fn balance_of_bots() {
    check_slope(DEALS);
    assert!(report("hard, always going on", &dives(DEALS, of_level(Level::Hard), Plan::AlwaysGoOn)) < 50);
    let mean_of = |plan| mean_gold(&dives(DEALS, of_level(Level::Normal), plan));
    let leaving: Vec<_> = (1..FLOORS).map(|floor| mean_of(Plan::LeaveOn(floor))).collect();
    let going_on = mean_of(Plan::AlwaysGoOn);
    println!("normal, leaving on each floor: {leaving:?}; always going on: {going_on}");
    assert!(leaving.iter().any(|&mean| mean > going_on));
}

#[test]
#[ignore = "it takes some minutes"]
fn balance_of_relics() {
    let with = |relic| dives(DEALS, of_level(Level::Hard), Plan::CarryOnly(relic));
    let bare = with(None);
    report("none", &bare);
    let all = Relic::ALL.map(|relic| with(Some(relic)));
    for (relic, ends) in Relic::ALL.iter().zip(&all) {
        report(relic.name(), ends);
        let is_best = |(deal, end): (usize, &End)| all.iter().all(|others| others[deal].gold <= end.gold);
        let best = percent(ends.iter().enumerate().map(is_best));
        println!(
            "  {:+}%, and the best of the nine in {best}% of deals",
            100 * mean_gold(ends) / mean_gold(&bare) - 100
        );
        assert!(mean_gold(ends) > mean_gold(&bare) && best < 50, "{relic:?}");
    }
}

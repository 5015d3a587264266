use proptest::prelude::*;

use super::advice::{advise, harm, leaves_cases};
use super::bot::Delver;
use super::drawing::controls::{Controls, pick_of};
use super::generate::{Plan, Setup, Spots};
use super::map::{Case, EXIT, Map, START};
use super::moves::Move;
use super::rules::{BendSource, Dungeon, RunView, Runner, View};
use super::run::Run;
use super::tally::{QUIVER, Status, Tally};
use crate::games::screen::Response;
use crate::games::underground::Tile;
use crate::rules::{Bot, Game, Level, Outcome, Pos, Rules, Scene, Seat, Start};
use crate::term::Key;
use crate::testing::test_seed;

fn run(level: u8, picture: &str) -> Run {
    let board = Map::drawn(picture, 100);
    Run { tally: Tally { level, arrows: if level > 1 { QUIVER } else { 0 }, ..Tally::NEW }, board }
}

impl Run {
    fn points(mut self, points: i64) -> Self {
        self.tally.points = points;
        self
    }

    fn on_case(mut self, amount: u16) -> Self {
        self.board.cases.push(Case { at: START, amount });
        self
    }

    #[track_caller]
    fn gives(self, actions: &str, points: i64, player: (i16, i16), monsters: &[(i16, i16)]) -> Self {
        let end = actions.split(", ").fold(self, |run, action| run.after(action.parse().unwrap()).unwrap());
        assert_eq!((end.tally.points, end.board.player), (points, Pos(player.0, player.1)));
        assert_eq!(end.board.monsters.iter().map(|monster| (monster.at.0, monster.at.1)).collect::<Vec<_>>(), monsters);
        assert_eq!(end.tally.status, if points == 0 { Status::Lost } else { Status::Playing });
        end
    }

    #[track_caller]
    fn refuses(self, tries: &[(&str, &str)]) {
        for (action, cause) in tries {
            let mut tried = self.clone();
            let refusal = tried.act(action.parse().unwrap(), &|_, monster| monster.bend).unwrap_err();
            assert!(refusal.message.contains(cause), "{action}: {refusal}");
            assert_eq!(tried, self);
        }
    }
}

macro_rules! worked_cases {
    ($($name:ident: $case:expr;)*) => { $(#[test] fn $name() { $case; })* };
}

worked_cases! {
    case_01: run(1, "@..").gives("step right", 99, (1, 0), &[]);
    case_02: run(2, "@#/O.").refuses(&[("step up", "edge"), ("step right", "wall"), ("step down", "hole")]);
    case_03: run(1, "@..").gives("jump right", 95, (2, 0), &[]);
    case_04: run(1, "@O./$../...").refuses(&[("jump right", "level 1"), ("jump down", "level 1"), ("hop", "level 2")]);
    case_05: run(2, "@O.").gives("jump right", 90, (2, 0), &[]);
    case_06: assert_eq!(run(2, "@$.").gives("jump right", 95, (2, 0), &[]).board.cases.len(), 1);
    case_07: run(3, "@#./v../...").refuses(&[("jump right", "wall"), ("jump down", "monster"), ("step \
                                                                                                 down", "monster")]);
    case_08: run(2, "@OO./..../>...").refuses(&[("jump right", "landing"), ("jump down", "landing")]);
    case_09: run(2, "@..>.").gives("hop", 95, (0, 0), &[(2, 0)]);
    case_10: run(1, "@....>.").gives("step right", 99, (1, 0), &[(6, 0)]);
    case_11: run(2, "@....>.").gives("step right", 99, (1, 0), &[(4, 0)]);
    case_12: run(1, "@......><.").gives("step right", 99, (1, 0), &[(6, 0), (7, 0)]);
    case_13: run(1, "@.<.").gives("step right", 84, (1, 0), &[(3, 0)]);
    case_14: run(3, "@.<.").points(46).gives("step right", 0, (1, 0), &[(2, 0)]);
    case_15: run(1, "@<.").gives("brace", 84, (0, 0), &[(2, 0)]);
    case_16: run(1, "@.>.").gives("lunge right, strike right", 124, (1, 0), &[]);
    case_17: run(1, "@.<.").gives("lunge right, strike right", 109, (1, 0), &[]);
    case_18: run(2, "@./.^").gives("lunge down, strike right", 124, (0, 1), &[]);
    case_19: run(2, "@./.^").gives("lunge right, strike down", 94, (1, 0), &[]);
    case_20: run(1, "@..</v.../....").refuses(&[
        ("lunge right", "beside a monster"), ("lunge down", "blocked"), ("strike down", "Lunge \
                                                                                         first"), ("brace", "cannot step"),
    ]);
    case_21: run(2, "@.>./..../.^..").gives("lunge right, strike right", 94, (1, 0), &[(2, 1)]);
    case_22: run(1, "@.>.").points(6).gives("lunge right, strike right", 0, (1, 0), &[(2, 0)]);
    case_23: assert_eq!(run(2, "@.<").gives("shoot right", 120, (0, 0), &[]).tally.arrows, 4);
    case_24: assert_eq!(run(2, "@O>.").gives("shoot right", 120, (0, 0), &[]).tally.arrows, 4);
    case_25: run(2, "@#v/.../.../^..").refuses(&[("shoot right", "wall"), ("shoot down", "two cells")]);
    case_26: run(1, "@.<").refuses(&[("shoot right", "level 2")]);
    case_27: Run { tally: Tally { level: 3, ..Tally::NEW }, ..run(3, "@.<") }.refuses(&[("shoot right", "empty")]);
    case_28: assert!(run(3, "@.").on_case(300).gives("open", 365, (0, 0), &[]).board.cases.is_empty());
    case_29: run(3, "@.").points(30).on_case(500).gives("open", 0, (0, 0), &[]);
    case_30: run(3, "@.").points(55).on_case(500).gives("open", 0, (0, 0), &[]);
    case_31: run(3, "@.").points(56).on_case(500).gives("open", 501, (0, 0), &[]);
    case_32: run(2, "@.").on_case(100).refuses(&[("open", "sealed")]);
    case_33: run(3, "@E").points(1).gives("step right", 0, (0, 0), &[]);
    case_34: assert!(run(3, "@E/.<").points(2).gives("step right", 1, (1, 0), &[(1, 1)]).is_on_exit());
}

#[test]
fn case_35() {
    let run = run(1, "@.......").gives("step right", 99, (1, 0), &[]);
    let terrain = run.board.terrain.clone();
    let arriving_monsters = vec![Spots([5, 6].into())];
    let plan = Plan { terrain, monsters: vec![], cases: vec![], arriving_monsters, arriving_cases: vec![] };
    for (moves_on_level, monsters) in [(7, vec![]), (8, vec![Pos(6, 0)]), (16, vec![])] {
        let mut runner = Runner {
            run: run.clone(),
            moves_on_level,
            forfeited: false,
            bends: BendSource { seed: test_seed(0), lane: 0 },
        };
        runner.admit_arrivals(&plan);
        assert_eq!(runner.run.board.monsters.iter().map(|monster| monster.at).collect::<Vec<_>>(), monsters);
    }
}

#[test]
fn levels_follow_their_recipes() {
    for setup in (0..100).map(|number| Setup::generate(&test_seed(number))) {
        assert!(setup.is_valid());
        let expected = [((24, 5), (4, 3), (2, 0), 26), ((24, 10), (6, 4), (2, 0), 32), ((24, 12), (7, 5), (4, 3), 32)];
        for (index, (plan, (obstacles, monsters, cases, max_fare))) in setup.levels.iter().zip(expected).enumerate() {
            let tiles = |tile| plan.terrain.0.rows().flatten().filter(|&&each| each == tile).count();
            assert_eq!((tiles(Tile::Wall), tiles(Tile::Hole)), obstacles);
            assert_eq!((plan.monsters.len(), plan.arriving_monsters.len()), monsters);
            assert_eq!((plan.cases.len(), plan.arriving_cases.len()), cases);
            assert!(plan.terrain.fares(START, index > 0)[EXIT].unwrap() <= max_fare);
            assert_eq!(plan.terrain.fares(START, false)[EXIT].is_none(), index > 0, "a chasm forces a jump");
        }
    }
}

fn dungeon(number: u64, players: usize) -> Dungeon {
    let seed = test_seed(number);
    Dungeon::start(Start { variant: "classic", players, rules_version: 2, seed }, Setup::generate(&seed)).unwrap()
}

/// Lets a bot play a seat until `done` says so or its run is over, and returns its moves.
fn delve(game: &mut Dungeon, seat: Seat, level: Level, done: impl Fn(&Tally) -> bool) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut chance = test_seed(1).stream("bot", 0);
    let mut bot = Delver::new(level, seat);
    loop {
        let view = game.view(Some(seat));
        if !view.runs[seat].tally.is_playing() || done(&view.runs[seat].tally) {
            return moves;
        }
        bot.observe(&view);
        moves.push(bot.choose(&view, &mut chance).unwrap());
        game.play(seat, moves[moves.len() - 1]).unwrap();
    }
}

#[test]
fn bot_strengths() {
    const RUNS: u64 = 200;
    let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard].map(|level| {
        let finish = |number| {
            let mut game = dungeon(number, 1);
            delve(&mut game, Seat::FIRST, level, |_| false);
            Some(game.standing(Seat::FIRST)).filter(|standing| standing.qualifies).map(|standing| standing.score)
        };
        let mut scores: Vec<_> = (0..RUNS).filter_map(finish).collect();
        scores.sort_unstable();
        println!("dungeon, {}: finishes {} of {RUNS}, median {}", level.name(), scores.len(), scores[scores.len() / 2]);
        (scores.len(), scores[scores.len() / 2])
    });
    assert!(hard.0 >= 198);
    assert!((100..=140).contains(&easy.0) && (1400..=1560).contains(&easy.1));
    assert!(easy.1 < normal.1 && normal.1 < hard.1);
}

#[test]
fn a_level_is_hidden_until_the_rival_reaches_it_or_cannot() {
    let mut race = dungeon(1, 2);
    delve(&mut race, Seat::FIRST, Level::Hard, |tally| tally.level == 2);
    let visible =
        |race: &Dungeon, viewer| race.view(viewer).runs.iter().map(|run| run.board.is_some()).collect::<Vec<_>>();
    assert_eq!(visible(&race, Some(Seat::FIRST)), [true, true]);
    assert_eq!(visible(&race, Some(Seat::SECOND)), [false, true]);
    assert_eq!(visible(&race, None), [false, true]);
    assert_eq!([Some(Seat::SECOND), None].map(|viewer| race.view(viewer).runs[0].tally.last), [None; 2]);
    race.forfeit(Seat::SECOND);
    assert_eq!(visible(&race, None), [true, true]);
}

#[test]
fn echoing_a_rivals_moves_draws_only_under_the_first_rules() {
    for number in 0..10 {
        let draws = |rules_version| {
            let seed = test_seed(number);
            let start = Start { variant: "classic", players: 2, rules_version, seed };
            let mut race = Dungeon::start(start, Setup::generate(&seed)).unwrap();
            let moves = delve(&mut race, Seat::FIRST, Level::Hard, |_| false);
            let is_echoed = |action| race.standing(Seat::SECOND).in_play && race.play(Seat::SECOND, action).is_ok();
            moves.into_iter().all(is_echoed) && race.outcome() == Some(Outcome { winner: None })
        };
        assert_eq!([1, 2].map(draws), [true, false]);
    }
}

#[test]
fn a_runner_who_forfeits_loses_even_to_one_who_dies_sooner() {
    let mut race = dungeon(1, 2);
    delve(&mut race, Seat::FIRST, Level::Hard, |tally| tally.level == 3);
    race.forfeit(Seat::FIRST);
    while race.outcome().is_none() {
        race.play(Seat::SECOND, race.moves(Seat::SECOND)[0]).unwrap();
    }
    assert_eq!(race.view(None).runs[1].tally.status, Status::Lost);
    assert_eq!(race.outcome(), Some(Outcome { winner: Some(Seat::SECOND) }));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..crate::testing::seeded() })]
    #[test]
    fn any_interleaving_of_a_race_ends_the_same(number: u64) {
        let mut in_turn = dungeon(number, 2);
        let mut moves = [(Seat::FIRST, Level::Easy), (Seat::SECOND, Level::Normal)]
            .map(|(seat, level)| delve(&mut in_turn, seat, level, |_| false).into_iter());
        let order = Seat::all(2).flat_map(|seat| vec![seat; moves[seat].len()]).collect();
        let mut mixed = dungeon(number, 2);
        for seat in test_seed(number).stream("order", 0).shuffled(order) {
            mixed.play(seat, moves[seat].next().unwrap()).unwrap();
        }
        prop_assert!(mixed.outcome().is_some());
        prop_assert_eq!((mixed.outcome(), mixed.view(None)), (in_turn.outcome(), in_turn.view(None)));
    }
}

/// The move that the last of some taps makes.
fn tapped(run: &Run, places: &[(i16, i16)]) -> Option<String> {
    let mut controls = Controls::default();
    match places.iter().map(|&(x, y)| controls.key(run, &pick_of(Pos(x, y)))).collect::<Vec<_>>().pop()? {
        Response::Play(action) => Some(action.to_string()),
        _ => None,
    }
}

#[test]
fn a_tap_goes_round_walls_and_over_holes_and_two_taps_attack() {
    for (run, taps, expected) in [
        (run(1, "@#./..."), &[(2, 0)][..], Some("step down")),
        (run(2, "@O./###"), &[(2, 0)], Some("jump right")),
        (run(1, "@O./###"), &[(2, 0)], None),
        (run(1, "@E./..."), &[(2, 0)], Some("step down")),
        (run(2, "@./.^"), &[(1, 1)], None),
        (run(2, "@./.^"), &[(1, 1), (1, 1)], Some("lunge down")),
        (run(2, "@O>"), &[(2, 0), (2, 0)], Some("shoot right")),
        (run(3, "@.").on_case(100), &[(0, 0)], Some("open")),
        (run(1, "@.").points(1), &[(1, 0)], None),
    ] {
        assert_eq!(tapped(&run, taps).as_deref(), expected, "{taps:?} in {run:?}");
    }
}

#[test]
fn only_a_run_that_leaves_no_case_shut_is_cheered() {
    let recap = |picture| {
        let Run { tally, board } = run(3, picture);
        let runs = vec![RunView { tally: Tally { status: Status::Finished, ..tally }, board: Some(board) }];
        let names = ["ann".to_owned()];
        let recap = (Dungeon::WORDS.recap)(
            &View { runs },
            &Scene::still(&Dungeon::ABOUT.variants[0], names.to_vec(), std::time::Instant::now()),
        );
        (recap.is_triumph, recap.margin)
    };
    assert_eq!(recap("@$$"), (false, "Out with 100 points, but 2 cases with 200 stayed shut.".into()));
    assert_eq!(recap("@.."), (true, "Out with 100 points, and no case left shut.".into()));
}

#[test]
fn advice_minds_the_bend_and_the_fee() {
    for (run, action, words) in [
        (run(1, "@.>."), Some("lunge right"), "not be facing"),
        (run(1, "@.<./...."), Some("step down"), "would be bitten"),
        (run(2, "@.<./...."), Some("shoot right"), "two cells"),
        (run(2, "@./.^"), Some("lunge down"), "not be facing"),
        (run(1, "..@<"), Some("jump left"), "beside you"),
        (run(1, "@<."), Some("brace"), "cannot be helped"),
        (run(3, "@.").on_case(500).points(55), None, "costs all you have"),
        (run(3, "@E/$."), None, "leaves 1 case with 100 shut"),
    ] {
        let advice = advise(&run);
        assert_eq!(advice.action.map(|action| action.to_string()).as_deref(), action, "{}", advice.text);
        assert!(advice.text.contains(words), "{}", advice.text);
    }
}

#[test]
fn leaving_cases_behind_is_asked_about_once() {
    let run = run(3, "@E/$.");
    let mut controls = Controls::default();
    let mut plays = |key| matches!(controls.key(&run, &key), Response::Play(_));
    assert_eq!([Key::Right, Key::Right, Key::Char('n'), Key::Right].map(&mut plays), [false, false, false, true]);
}

/// What a move really draws, with the bends that the seed then gives, and with the best strike after a lunge.
/// None if it loses the run.
fn really_bitten(game: &Dungeon, action: Move) -> Option<i64> {
    let mut game = game.clone();
    game.play(Seat::FIRST, action).unwrap();
    let run = game.view(None).run(Seat::FIRST).filter(|run| run.tally.status != Status::Lost)?;
    let then = match run.board.is_mid_sword() {
        true => run.actions().filter_map(|strike| really_bitten(&game, strike)).min()?,
        false => 0,
    };
    Some(run.tally.last?.bitten + then)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..crate::testing::seeded() })]
    #[test]
    fn following_the_advice_never_draws_a_bite_that_could_be_avoided(number: u64, level in 1..=3u8) {
        let mut game = dungeon(number, 1);
        delve(&mut game, Seat::FIRST, Level::Hard, |tally| tally.level == level);
        let mut chance = test_seed(number).stream("test", 0);
        for _ in 0..60 {
            let Some(run) = game.view(None).run(Seat::FIRST).filter(|run| run.tally.is_playing()) else { break };
            let sound = run.actions().filter(|&action| !leaves_cases(&run, action));
            let Some(least) = sound.filter_map(|action| really_bitten(&game, action)).min() else { break };
            let is_unmarked = |&action: &Move| matches!(action, Move::Step(_)) && harm(&run, action) == Some(0);
            let steps: Vec<_> = run.actions().filter(is_unmarked).collect();
            let action = advise(&run).action.or_else(|| chance.pick(&steps)).unwrap();
            prop_assert_eq!(really_bitten(&game, action), Some(least), "{} in {:?}", action, run);
            game.play(Seat::FIRST, action).unwrap();
        }
    }
}

#[test]
fn a_review_accounts_for_every_point_and_gives_the_best_medal_reached() {
    use crate::rules::{Entry, Header, review};
    let variant = crate::games::CATALOG.find("dungeon", None).unwrap();
    for (number, level) in (0..6).zip([Level::Easy, Level::Hard].into_iter().cycle()) {
        let header = Header::generate(variant, 1, test_seed(number));
        let mut game = dungeon(number, 1);
        let moves = delve(&mut game, Seat::FIRST, level, |_| false);
        let entries: Vec<_> =
            moves.iter().map(|action| Entry { seat: Seat::FIRST, text: action.to_string() }).collect();
        let review = review(&header, &entries, true).unwrap();
        let figures = &review.seats[0].figures;
        let [kills, cases, travel, weapons, bites, avoidable] =
            ["kills", "cases", "travel", "weapons", "bites", "avoidable"].map(|name| figures[name].as_i64().unwrap());
        let standing = game.standing(Seat::FIRST);
        assert_eq!(100 + kills + cases - travel - weapons - bites, standing.score);
        assert!(level == Level::Hard || avoidable > 0);
        let reached = |bot: &&serde_json::Value| standing.qualifies && bot["score"].as_i64() <= Some(standing.score);
        let best = figures["bots"].as_array().unwrap().iter().rfind(reached);
        let medal = best.and_then(|bot| bot["medal"].as_str());
        assert_eq!(
            figures["medal"].as_str(),
            if medal == Some("gold") && avoidable > 0 { Some("silver") } else { medal }
        );
        assert_eq!(
            figures["bots"].as_array().unwrap().iter().filter(|bot| bot["score"].as_i64() > Some(500)).count(),
            3
        );
    }
}

#[test]
fn a_review_names_what_lost_a_run() {
    use crate::rules::{Entry, Header, Progress, review};
    let header = Header::generate(crate::games::CATALOG.find("dungeon", None).unwrap(), 1, test_seed(1));
    for (verb, cause) in [("jump", "on jumps"), ("step", "on steps")] {
        let mut progress = Progress::start(&header).unwrap();
        let mut entries: Vec<Entry> = Vec::new();
        while !progress.is_over() {
            let moves = progress.moves(Seat::FIRST);
            let is_harmless = |text: &&String| {
                let mut next = progress.clone();
                next.play(Seat::FIRST, text).unwrap();
                next.view(None).of::<Dungeon>().runs[0].tally.last.unwrap().bitten == 0
            };
            let chosen = moves.iter().filter(is_harmless).find(|text| text.starts_with(verb));
            let chosen = chosen.or(moves.iter().find(is_harmless)).unwrap_or(&moves[0]);
            entries.push(progress.play(Seat::FIRST, chosen).unwrap());
        }
        let review = review(&header, &entries, true).unwrap();
        assert!(review.seats[0].summary.contains(cause), "{}", review.seats[0].summary);
        assert!(review.notes.iter().any(|note| !note.text.contains("drew a bite")), "{verb}");
    }
}

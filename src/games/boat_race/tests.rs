use super::bot::Helm;
use super::chart::Chart;
use super::river::{END, Feature, River, START};
use super::rules::{BoatRace, Move, OARS, Setup};
use crate::games::CATALOG;
use crate::rules::{Bot, Header, Level, Progress, Review, Rules, Seat, Start, review};
use crate::testing::test_seed;

fn start(variant: &'static str, number: u64) -> Start {
    Start { variant, players: 2, rules_version: 1, seed: test_seed(number) }
}

fn river(features: &[(i16, i16)]) -> River {
    River(features.iter().map(|&(column, push)| Feature { column, push }).collect())
}

fn reference_river() -> River {
    river(&[(10, 6), (23, -5), (37, 8), (48, -8), (49, -2), (66, 3), (80, -7), (95, 8), (98, -4)])
}

/// One boat's mean turns, their standard deviation, and the starter's chance to win, from the Markov chain.
fn exact(river: &River) -> [f64; 3] {
    let ways = (START..END).flat_map(|column| (1..=6).map(move |roll| (column, river.sail(column, roll))));
    let ways: Vec<_> = ways.collect();
    let mut afloat = [0.0; END as usize + 1];
    afloat[START as usize] = 1.0;
    let mut mean = 0.0;
    let mut square = 0.0;
    let mut ties = 0.0;
    let mut turn = 0.0;
    while afloat[..END as usize].iter().any(|&chance| chance > 1e-14) {
        turn += 1.0;
        let before = std::mem::replace(&mut afloat, [0.0; END as usize + 1]);
        for &(from, to) in &ways {
            afloat[to as usize] += before[from as usize] / 6.0;
        }
        let arriving = afloat[END as usize];
        (mean, square, ties) = (mean + turn * arriving, square + turn * turn * arriving, ties + arriving * arriving);
    }
    [mean, (square - mean * mean).sqrt(), (1.0 + ties) / 2.0]
}

#[test]
fn rivers_meet_their_exact_values() {
    for (river, expected) in
        [(River::default(), [28.761905, 2.616882, 0.554168]), (reference_river(), [29.679319, 4.362476, 0.534220])]
    {
        for (found, expected) in exact(&river).into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-6, "{found} is not {expected}");
        }
    }
}

#[test]
fn the_hard_policy_meets_its_exact_value() {
    let chart = Chart::of(&reference_river());
    assert!((chart.turns_left(START, OARS) - 24.535360).abs() < 1e-6);
    assert!((chart.turns_left(START, 0) - 29.679319).abs() < 1e-6);
}

#[test]
fn generated_rivers_keep_the_rules_and_the_averages() {
    let mut turns = 0.0;
    let mut starter = 0.0;
    for river in (0..1000).map(|number| River::generate(&test_seed(number))) {
        let traps: Vec<_> = river.0.iter().filter(|feature| feature.is_trap()).map(|trap| trap.column).collect();
        assert!((8..=12).contains(&traps.len()) && (8..=12).contains(&(river.0.len() - traps.len())));
        assert!(traps.windows(3).all(|three| three[2] - three[0] > 2));
        assert!(river.0.iter().all(|feature| river.at(river.sail(feature.column, 0)).is_none()));
        let [mean, _, wins] = exact(&river);
        (turns, starter) = (turns + mean / 1000.0, starter + wins / 1000.0);
    }
    assert!((turns - 30.4).abs() < 0.4, "{turns}");
    assert!((starter - 0.528).abs() < 0.002, "{starter}");
}

#[test]
fn no_boat_leaves_the_river() {
    let river = river(&[(3, -8), (95, 8)]);
    assert_eq!([river.sail(1, 2), river.sail(94, 1), river.sail(99, 6), river.sail(1, 3)], [1, 100, 100, 4]);
}

#[test]
fn a_river_that_chains_or_closes_is_refused() {
    for features in [&[(10, 5), (15, -2)][..], &[(20, -5), (21, -5), (22, -5)], &[(100, -2)], &[(9, i16::MIN)]] {
        assert!(BoatRace::start(start("classic", 0), Setup { river: river(features) }).is_err());
    }
}

#[test]
fn an_oar_is_spent_only_on_a_change() {
    let mut race = BoatRace::start(start("oars", 0), Setup { river: River::default() }).unwrap();
    for (row, oars_left) in [(0, 3), (1, 2), (1, 1), (1, 0)] {
        for seat in Seat::all(2) {
            race.play(seat, Move::Roll).unwrap();
            let before = race.view(None);
            race.play(seat, Move::Row(row)).unwrap();
            let after = race.view(None);
            assert_eq!(after.boats[seat], before.boats[seat] + before.waiting_roll().unwrap() + row);
            assert_eq!((after.oars(seat), after.turns[seat]), (oars_left, before.turns[seat] + 1));
        }
    }
    race.play(Seat::FIRST, Move::Roll).unwrap();
    assert_eq!(race.view(None).turns, [5, 4]);
}

#[test]
fn bot_strengths() {
    const RACES: u64 = 2000;
    // Played on past the winner's arrival, to learn both boats' turns.
    let race = |levels: [Level; 2], number: u64| {
        let mut race =
            BoatRace::start(start("oars", number), BoatRace::generate("oars", &test_seed(number), Default::default()))
                .unwrap();
        let mut bots = [Helm::new(levels[0], Seat::FIRST), Helm::new(levels[1], Seat::SECOND)];
        let mut arrivals: [Option<u32>; 2] = [None; 2];
        while arrivals.contains(&None) {
            let view = race.view(None);
            let mut chance = test_seed(0).stream("bot", 0);
            let seat = view.mover();
            race.play(seat, bots[seat].choose(&view, &mut chance).unwrap()).unwrap();
            let standing = race.standing(seat);
            arrivals[seat] = arrivals[seat].or(standing.qualifies.then_some(standing.turns));
        }
        arrivals.map(Option::unwrap)
    };
    for (level, mean_turns, beaten) in
        [(Level::Easy, 28.2, 0.76), (Level::Normal, 24.4, 0.54), (Level::Hard, 23.8, 0.5)]
    {
        let mut turns = 0.0;
        let mut lost = 0.0;
        for number in 0..RACES {
            let seat = if number % 2 == 0 { Seat::FIRST } else { Seat::SECOND };
            let mut levels = [Level::Hard; 2];
            levels[seat] = level;
            let arrivals = race(levels, number);
            let winner = if arrivals[0] <= arrivals[1] { Seat::FIRST } else { Seat::SECOND };
            turns += f64::from(arrivals[seat]) / RACES as f64;
            lost += f64::from(winner != seat) / RACES as f64;
        }
        println!("oars, {}: {turns:.1} turns, beaten by hard in {:.0}%", level.name(), lost * 100.0);
        assert!((turns - mean_turns).abs() < 0.5 && (lost - beaten).abs() < 0.04);
    }
}

/// A race between two bots, reviewed, and who won it.
fn reviewed(variant: &str, levels: [Level; 2], number: u64, river: Option<River>) -> (Review, Option<Seat>) {
    let variant = CATALOG.find("boat-race", Some(variant)).unwrap();
    let mut header = Header::generate(variant, 2, test_seed(number));
    header.setup = river.map_or(header.setup, |river| serde_json::to_string(&Setup { river }).unwrap());
    let mut progress = Progress::start(&header).unwrap();
    let mut bots: Vec<_> = Seat::all(2).map(|seat| variant.game.bot(levels[seat], seat)).collect();
    let mut entries = Vec::new();
    while let Some(seat) = Seat::all(2).find(|&seat| !progress.moves(seat).is_empty()) {
        let text = bots[seat].choose(&progress.view(None), &mut header.seed.stream("bot", 0)).unwrap();
        entries.push(progress.play(seat, &text).unwrap());
    }
    (review(&header, &entries, false).unwrap(), progress.result().unwrap().winner)
}

fn figure(review: &Review, seat: Seat, name: &str) -> f64 {
    review.seats[seat].figures[name].as_f64().unwrap()
}

#[test]
fn a_reviews_par_and_first_chance_are_the_exact_values() {
    for (variant, river, par, starter_wins) in [
        ("classic", River::default(), 28.761905, Some(0.554168)),
        ("classic", reference_river(), 29.679319, Some(0.534220)),
        ("oars", reference_river(), 24.535360, None),
    ] {
        let (review, winner) = reviewed(variant, [Level::Normal; 2], 1, Some(river));
        let points = &review.graph.points;
        assert!((figure(&review, Seat::FIRST, "par") - par).abs() < 1e-6);
        assert!(starter_wins.is_none_or(|chance| (points[0] - chance).abs() < 1e-6), "{}", points[0]);
        assert!((points[points.len() - 1] - f64::from(winner == Some(Seat::FIRST))).abs() < 1e-6);
        assert_eq!(review.seats[0].summary.contains("all luck"), variant == "classic");
    }
}

#[test]
fn reviews_are_calibrated() {
    const RACES: u64 = 1000;
    let mut lucks = Vec::new();
    let mut favourites = Vec::new();
    for number in 0..RACES {
        let (review, winner) = reviewed("oars", [Level::Hard; 2], number, None);
        assert!(Seat::all(2).all(|seat| figure(&review, seat, "lost") < 1e-9));
        assert!(review.notes.iter().all(|note| note.better.is_none()));
        lucks.push(figure(&review, Seat::FIRST, "luck"));
        // One position a race, so that the samples are independent.
        let favourite = |&point: &f64| {
            let chances = [(Seat::FIRST, point), (Seat::SECOND, 1.0 - point)];
            chances.into_iter().find(|(_, chance)| (0.68..0.72).contains(chance))
        };
        favourites.extend(review.graph.points.iter().find_map(favourite).map(|(seat, _)| winner == Some(seat)));
    }
    let mean = lucks.iter().sum::<f64>() / RACES as f64;
    let error = lucks.iter().map(|luck| (luck - mean).powi(2)).sum::<f64>().sqrt() / RACES as f64;
    let won = favourites.iter().filter(|&&won| won).count() as f64 / favourites.len() as f64;
    println!("mean luck {mean:+.3}, error {error:.3}; of {} at 70%, {:.1}% won", favourites.len(), won * 100.0);
    assert!(mean.abs() < 2.0 * error && (won - 0.7).abs() < 0.04);
}

#[test]
fn a_wasteful_rower_loses_what_the_bots_differ_by() {
    let races = (0..300).map(|number| reviewed("oars", [Level::Easy, Level::Hard], number, None).0);
    let lost = races.map(|review| figure(&review, Seat::FIRST, "lost")).sum::<f64>() / 300.0;
    assert!((lost - (28.2 - 23.8)).abs() < 0.4, "{lost}");
}

//! What every game in the registry must do. A new game is tested by being listed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::screen::Response;
use super::{CATALOG, open_screen};
use crate::base::refusal::Code;
use crate::rules::{
    Condition, Course, Entry, Guidance, Header, Level, Marks, Progress, Reason, Record, Scene, Seat, Trail, Variant,
    review,
};
use crate::term::{Abilities, Display, Key, Preferences};
use crate::testing::test_seed;

/// Every variant, under every version of its rules, for each number of players that it takes.
fn headers(number: u64) -> impl Iterator<Item = Header> {
    let mut headers = Vec::new();
    for variant in CATALOG.variants() {
        let fewest_players = if variant.solo { 1 } else { 2 };
        for rules_version in 1..=variant.about().rules_version {
            for players in fewest_players..=2 {
                headers.push(Header { rules_version, ..Header::generate(variant, players, test_seed(number)) });
            }
        }
    }
    headers.into_iter()
}

fn play_with_bots(header: &Header, level: Level) -> (Vec<Entry>, Progress) {
    let mut progress = Progress::start(header).unwrap();
    let mut bots: Vec<_> = progress.seats().map(|seat| header.variant.game.bot(level, seat)).collect();
    let mut entries = Vec::new();
    let mut chance = header.seed.stream("test", 0);
    while !progress.is_over() {
        progress.seats().for_each(|seat| bots[seat].observe(&progress.view(Some(seat))));
        let seat = chance.pick(&movers(&progress)).expect("somebody has a move until the match is over");
        let text = bots[seat].choose(&progress.view(Some(seat)), &mut chance).unwrap();
        entries.push(progress.play(seat, &text).unwrap());
    }
    (entries, progress)
}

fn movers(progress: &Progress) -> Vec<Seat> {
    progress.seats().filter(|&seat| !progress.moves(seat).is_empty()).collect()
}

/// All that can be learnt about a position.
fn fingerprint(progress: &Progress) -> String {
    let seats = progress.seats().map(|seat| (progress.view(Some(seat)), progress.moves(seat), progress.standing(seat)));
    format!("{:?} {:?} {:?}", seats.collect::<Vec<_>>(), progress.view(None), progress.result())
}

fn with_scene<T>(header: &Header, progress: &Progress, seat: Option<Seat>, work: impl FnOnce(&Scene) -> T) -> T {
    let names = ["ann".to_owned(), "bo".to_owned()];
    let mut trail = Trail::default();
    progress.extend(&mut trail);
    let moves = progress.moves(Seat::FIRST);
    work(&Scene {
        variant: header.variant.details,
        names: names[..header.players].into(),
        seat,
        you: seat,
        movers: &movers(progress),
        last_mover: Some(Seat::FIRST),
        ghost: (header.players == 1).then_some(&trail.ghost(&"cy".into(), u32::MAX)),
        rivals: &[trail.ghost(&"dee".into(), 0), trail.ghost(&"eve".into(), 3)][..2 * usize::from(header.players == 1)],
        marks: Some(&Marks { seat: Seat::FIRST, chosen: moves.first().cloned(), better: moves.last().cloned() })
            .filter(|_| progress.seq() % 3 == 1),
        is_advised: progress.seq() % 3 != 2,
        now: Instant::now(),
        motion: Some(Duration::from_millis(u64::from(progress.seq()) * 37 % 600)),
    })
}

#[test]
fn listed_moves_are_accepted_and_all_others_refused_with_no_change() {
    for header in headers(1) {
        let (entries, _) = play_with_bots(&header, Level::Normal);
        let mut positions = Vec::new();
        Progress::replay(&header, &entries, |progress| positions.push(progress.clone())).unwrap();
        let mut candidates: BTreeSet<_> =
            ["", "resigned", "roll", "row 0", "flip z9", "brace"].map(String::from).into();
        candidates.extend(positions.iter().flat_map(|at| at.seats().flat_map(|seat| at.moves(seat))));
        for position in positions.iter().rev().step_by(positions.len().div_ceil(25)) {
            let mut refusing = position.clone();
            for (seat, text) in Seat::all(2).flat_map(|seat| candidates.iter().map(move |text| (seat, text))) {
                if position.seats().any(|each| each == seat) && position.moves(seat).contains(text) {
                    let entry = position.clone().play(seat, &format!(" {} ", text.to_uppercase())).unwrap();
                    assert_eq!(entry.text, *text, "notation round-trips");
                } else {
                    assert!(!refusing.play(seat, text).unwrap_err().message.is_empty());
                }
            }
            assert_eq!(fingerprint(&refusing), fingerprint(position));
        }
    }
}

#[test]
fn every_prefix_of_a_journal_replays_to_the_same_state() {
    for header in headers(2) {
        let mut progress = Progress::start(&header).unwrap();
        let mut chance = test_seed(2).stream("test", 0);
        let mut entries = Vec::new();
        let mut played = vec![fingerprint(&progress)];
        while let Some(seat) = chance.pick(&movers(&progress)).filter(|_| entries.len() < 300) {
            entries.push(progress.play(seat, &chance.pick(&progress.moves(seat)).unwrap()).unwrap());
            played.push(fingerprint(&progress));
        }
        let mut replayed = Vec::new();
        Progress::replay(&header, &entries, |progress| replayed.push(fingerprint(progress))).unwrap();
        assert_eq!(replayed, played);
    }
}

#[test]
fn bots_finish_and_their_records_verify() {
    for header in headers(3) {
        for &level in header.variant.bots {
            let (entries, progress) = play_with_bots(&header, level);
            let result = progress.result().unwrap();
            assert_eq!(result.reason, Reason::Finished);
            let digest = result.digest(header.commitment(), &entries);
            let record = Record::new("ID", &header, vec![String::new(); header.players], entries, result, digest);
            assert_eq!(record.verify(CATALOG), Ok(()));
        }
    }
}

/// All that a viewer is told, in any form. Screens and narration are made from the view alone.
fn shown_to(progress: &Progress, viewer: Option<Seat>) -> String {
    let moves = viewer.map(|seat| progress.moves(seat));
    format!("{:?} {moves:?} {:?}", progress.view(viewer), movers(progress))
}

/// How the match would go on, if everyone always made their first move.
fn future(mut progress: Progress) -> Vec<String> {
    let mut positions = Vec::new();
    while positions.len() < 20
        && let Some(&seat) = movers(&progress).first()
    {
        progress.play(seat, &progress.moves(seat)[0]).unwrap();
        positions.push(fingerprint(&progress));
    }
    positions
}

#[test]
fn what_a_viewer_is_shown_does_not_depend_on_what_they_may_not_know() {
    for header in headers(8) {
        let (entries, _) = play_with_bots(&header, Level::Normal);
        let stride = entries.len().div_ceil(40) as u32;
        let check = |progress: &Progress| {
            if !progress.seq().is_multiple_of(stride) {
                return;
            }
            for viewer in progress.seats().map(Some).chain([None]) {
                let disguised = progress.disguised(viewer, test_seed(u64::from(progress.seq()) + 100));
                assert_eq!(shown_to(&disguised, viewer), shown_to(progress, viewer), "{:?}", header.variant);
            }
        };
        Progress::replay(&header, &entries, check).unwrap();
    }
}

/// Otherwise a disguise that changed nothing would pass the test above.
#[test]
fn a_disguise_changes_what_chance_has_yet_to_show() {
    for header in headers(9) {
        let start = Progress::start(&header).unwrap();
        let mut dealt_anew = BTreeSet::new();
        let mut disguised = BTreeSet::new();
        for seed in (100..108).map(test_seed) {
            let other = Progress::start(&Header::generate(header.variant, header.players, seed)).unwrap();
            // Only a deal that starts out looking the same has anything to hide.
            if shown_to(&other, None) == shown_to(&start, None) {
                dealt_anew.insert(future(other));
            }
            dealt_anew.insert(future(Progress::start(&Header { seed, ..header.clone() }).unwrap()));
            disguised.insert(future(start.disguised(None, seed)));
        }
        assert!(dealt_anew.len() == 1 || disguised.len() > 1, "{:?}", header.variant);
    }
}

#[test]
fn whoever_forfeits_does_not_win_or_score() {
    for header in headers(4).filter(|header| header.players == 2) {
        let mut progress = Progress::start(&header).unwrap();
        progress.forfeit(Seat::FIRST, Reason::Resigned).unwrap();
        while let Some(text) = progress.moves(Seat::SECOND).first() {
            progress.play(Seat::SECOND, text).unwrap();
        }
        let result = progress.result().unwrap();
        assert_eq!((result.reason, result.winner), (Reason::Resigned, Some(Seat::SECOND)));
        assert!(!progress.standing(Seat::FIRST).qualifies);
    }
}

#[test]
fn no_window_and_no_key_panics_a_screen() {
    let mut keys = vec![Key::Up, Key::Down, Key::Left, Key::Right, Key::ShiftUp, Key::ShiftRight, Key::Enter, Key::Esc];
    keys.extend("abjxfkoy 0159".chars().map(Key::Char));
    keys.extend([0, 1, 2].map(Key::Pick));
    let looks = ["xterm-256color", "xterm", "ansi", "vt100"];
    let looks = looks.map(|term| Abilities::reported(term, &[]).look(Preferences::default()));
    for (header, viewer) in headers(5).flat_map(|header| [(header.clone(), None), (header, Some(Seat::FIRST))]) {
        let game = header.variant.game;
        let mut chance = test_seed(5).stream("test", 0);
        let mut screen = None;
        let visit = |progress: &Progress| {
            with_scene(&header, progress, viewer, |scene| {
                let view = progress.view(viewer);
                let screen = screen.get_or_insert_with(|| open_screen(header.variant, &view, scene));
                screen.observe(&view, progress.seq() > 0, scene);
                if let Response::Play(text) = screen.key(scene, &chance.pick(&keys).unwrap()) {
                    let refusal = progress.clone().play(Seat::FIRST, &text).err();
                    assert_ne!(refusal.map(|refusal| refusal.code), Some(Code::BadMove));
                }
                let mut display = Display::new(chance.pick(&looks).unwrap());
                display.resize(40 + chance.below(200) as u32, 17 + chance.below(50) as u32);
                assert!(!display.frame(|canvas| screen.draw(scene, canvas, canvas.area())).bytes.is_empty());
                assert!(game.board(&view, scene).is_ascii() && game.narrate(&view, scene).is_ascii());
                assert_eq!(game.recap(&view, scene).standings.len(), header.players);
            });
        };
        Progress::replay(&header, &play_with_bots(&header, Level::Hard).0, visit).unwrap();
    }
}

/// A change to a rule shows up as a difference in these. So does one to a generator or a bot, which is allowed.
#[test]
fn playthroughs() {
    for header in headers(6).filter(|header| header.players == 2) {
        let game = header.variant.game;
        let (id, variant) = header.variant.ids();
        if header.variant != Variant::default_of(game) && game.about().variants.len() > 2 {
            continue;
        }
        let (entries, end) = play_with_bots(&header, Level::Normal);
        let mut progress = Progress::start(&header).unwrap();
        let board = |at: &Progress| with_scene(&header, at, None, |scene| game.board(&at.hindsight(), scene));
        let mut story = format!("commitment {}\n{}\n", header.commitment(), board(&progress));
        for entry in &entries {
            progress.apply(entry).unwrap();
            let narrate = |scene: &Scene| {
                game.narrate(&progress.hindsight(), &Scene { last_mover: Some(entry.seat), ..scene.clone() })
            };
            let told = with_scene(&header, &progress, None, narrate);
            writeln!(story, "{} {:<13}{}", entry.seat.number(), entry.text, told.trim_end()).unwrap();
        }
        let result = end.result().unwrap();
        write!(story, "{}\n{}\ndigest {}", board(&end), serde_json::json!(result), end.digest(&result)).unwrap();
        insta::with_settings!({snapshot_path => "playthroughs", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(format!("{id}-{variant}-v{}", header.rules_version), story);
        });
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded())]
    #[test]
    fn any_text_is_a_listed_move_or_a_clean_refusal(bytes: Vec<u8>, near in "(flip|row|step|) ?[a-k+-]?[0-9é]{0,4}") {
        for game in CATALOG.0 {
            let progress = Progress::start(&Header::generate(Variant::default_of(*game), 2, test_seed(7))).unwrap();
            for text in [&*String::from_utf8_lossy(&bytes), &near] {
                match progress.clone().play(Seat::FIRST, text) {
                    Ok(entry) => prop_assert!(progress.moves(Seat::FIRST).contains(&entry.text)),
                    Err(refusal) => prop_assert!(!refusal.message.contains(crate::base::text::is_invisible)),
                }
            }
        }
    }
}

#[test]
fn every_match_has_a_review_whose_better_moves_are_legal() {
    for header in headers(10).filter(|header| header.variant.game.has_reviews()) {
        let (entries, _) = play_with_bots(&header, header.variant.bots[0]);
        let review = review(&header, &entries, true).unwrap();
        assert_eq!((review.graph.points.len(), review.seats.len()), (entries.len() + 1, header.players));
        assert!(review.seats.iter().all(|seat| (1..=70).contains(&seat.gist.len())));
        assert!(review.graph.points.iter().all(|point| point.is_finite()));
        assert!(review.seats.iter().all(|seat| seat.summary.is_ascii() && (1..=90).contains(&seat.summary.len())));
        for note in &review.notes {
            let (before, made) = (&entries[..note.seq as usize], &entries[note.seq as usize]);
            let moves = Progress::replay(&header, before, |_| {}).unwrap().moves(note.seat);
            assert_eq!((note.seat, &note.chosen), (made.seat, &made.text));
            assert!(note.better.iter().all(|better| moves.contains(better) && *better != note.chosen), "{}", note.text);
        }
    }
}

#[test]
fn feats_have_their_own_ids_and_none_is_shown_by_giving_up() {
    let feats: Vec<_> = CATALOG.0.iter().flat_map(|game| game.feats()).collect();
    assert_eq!(BTreeSet::from_iter(feats.iter().map(|feat| feat.id)).len(), feats.len());
    assert!(feats.iter().all(|feat| feat.title.len() <= 18 && feat.text.len() <= 70));
    for header in headers(12) {
        let mut progress = Progress::start(&header).unwrap();
        progress.seats().for_each(|seat| drop(progress.forfeit(seat, Reason::Resigned)));
        let mut shown = progress.seats().flat_map(|seat| progress.feats(seat));
        // Whether the hard bot was beaten is judged by the result.
        assert!(shown.all(|feat| feat.condition == Some(Condition::BeatingTheHardBot)), "{:?}", header.variant);
    }
}

/// Prints how often each bot's play shows each feat, whatever else the feat asks for. It is for setting their marks.
#[test]
#[ignore = "takes a minute"]
fn how_hard_the_feats_are() {
    const DEALS: u64 = 100;
    for (variant, players) in CATALOG.variants().filter(|variant| variant.solo).flat_map(|each| [(each, 1), (each, 2)])
    {
        for &level in variant.bots {
            let mut times = BTreeMap::<_, u32>::new();
            for seed in (0..DEALS).map(test_seed) {
                let (_, end) = play_with_bots(&Header::generate(variant, players, seed), level);
                for feat in end.feats(Seat::FIRST) {
                    assert!(variant.game.feats().contains(&feat));
                    *times.entry(feat.id).or_default() += 1;
                }
            }
            println!("{} for {players}, {}: {times:?}", variant.title(), level.name());
        }
    }
}

#[test]
fn every_lesson_is_passed_by_its_suggestions_and_survives_any_other_moves() {
    for &game in CATALOG.0 {
        let course = Course::new(Some(game), CATALOG);
        assert_eq!(course.is_ok(), game.has_lessons());
        let Ok(mut course) = course else { continue };
        let mut chance = test_seed(11).stream("test", 0);
        loop {
            for _ in 0..30 {
                while let Some(text) = chance.pick(&course.moves()) {
                    assert!(course.moves().iter().any(|each| Some(each.as_str()) == course.guidance().suggestion()));
                    course.play(&text).unwrap();
                }
                assert!(course.guidance().suggestion().is_none(), "{} has no move and no end", course.title());
                course.begin_again();
            }
            let mut moves = 0;
            while let Some(suggestion) = course.marks().better {
                course.play(&suggestion).unwrap();
                moves += 1;
                assert!(moves <= 6, "{} goes on too long", course.title());
            }
            println!("{} {moves}", course.title());
            assert!(matches!(course.guidance(), Guidance::Passed(_)), "{}", course.title());
            if !course.go_on() {
                break;
            }
        }
    }
}

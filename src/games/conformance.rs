//! What every game in the registry must do. A new game is tested by being listed.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::CATALOG;
use crate::game::{Discipline, Entry, Header, Level, Progress, Reason, Record, Response, Scene, Seat};
use crate::term::{Abilities, Display, Key, Preferences};
use crate::testing::seed;

/// Every variant, for each number of players that it takes.
fn headers(number: u64) -> impl Iterator<Item = Header> {
    let player_counts = |discipline: Discipline| if discipline.variant.solo { 1..=2 } else { 2..=2 };
    CATALOG.disciplines().flat_map(move |discipline| {
        player_counts(discipline).map(move |players| Header::generate(discipline, players, seed(number)))
    })
}

fn play_with_bots(header: &Header, level: Level) -> (Vec<Entry>, Progress) {
    let mut progress = Progress::start(header).unwrap();
    let mut bots: Vec<_> = progress.seats().map(|seat| header.discipline.game.bot(level, seat)).collect();
    let (mut entries, mut chance) = (Vec::new(), header.seed.stream("test", 0));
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
    format!("{:?} {} {:?}", seats.collect::<Vec<_>>(), progress.view(None), progress.result())
}

fn with_scene<T>(header: &Header, progress: &Progress, seat: Option<Seat>, work: impl FnOnce(&Scene) -> T) -> T {
    let names = ["ann".to_owned(), "bo".to_owned()];
    work(&Scene {
        variant: header.discipline.variant,
        names: &names[..header.players],
        seat,
        you: seat,
        movers: &movers(progress),
        last_mover: Some(Seat::FIRST),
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
        let (mut progress, mut chance) = (Progress::start(&header).unwrap(), seed(2).stream("test", 0));
        let (mut entries, mut played) = (Vec::new(), vec![fingerprint(&progress)]);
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
        for &level in header.discipline.variant.bots {
            let (entries, progress) = play_with_bots(&header, level);
            let result = progress.result().unwrap();
            assert_eq!(result.reason, Reason::Finished);
            let digest = result.digest(header.commitment(), &entries);
            let record = Record::new("ID", &header, vec![String::new(); header.players], entries, (result, digest));
            assert_eq!(record.verify(CATALOG), Ok(()));
        }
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
    keys.extend("abjxfkvy 0159".chars().map(Key::Char));
    let mut display = Display::new(Abilities::reported("xterm", &[]).look(Preferences::default()));
    for (header, viewer) in headers(5).flat_map(|header| [(header.clone(), None), (header, Some(Seat::FIRST))]) {
        let (game, mut chance) = (header.discipline.game, seed(5).stream("test", 0));
        let mut screen = None;
        let visit = |progress: &Progress| {
            with_scene(&header, progress, viewer, |scene| {
                let view = progress.view(viewer);
                let screen = screen.get_or_insert_with(|| game.screen(&view, scene));
                screen.observe(&view, scene);
                if let Response::Play(text) = screen.key(scene, &chance.pick(&keys).unwrap()) {
                    let refusal = progress.clone().play(Seat::FIRST, &text).err();
                    assert_ne!(refusal.map(|refusal| refusal.code), Some("bad_move"));
                }
                display.resize(78 + chance.below(160) as u32, 20 + chance.below(45) as u32);
                assert!(!display.frame(|canvas| screen.draw(scene, canvas, canvas.area())).bytes.is_empty());
                assert!(game.board(&view, scene).is_ascii() && game.narrate(&view, scene).is_ascii());
            });
        };
        Progress::replay(&header, &play_with_bots(&header, Level::Hard).0, visit).unwrap();
    }
}

/// A change to a rule shows up as a difference in these. So does one to a generator or a bot, which is allowed.
#[test]
fn playthroughs() {
    for header in headers(6).filter(|header| header.players == 2) {
        let (game, (id, variant)) = (header.discipline.game, header.discipline.ids());
        if header.discipline != Discipline::default_of(game) && game.about().variants.len() > 2 {
            continue;
        }
        let (entries, end) = play_with_bots(&header, Level::Normal);
        let mut progress = Progress::start(&header).unwrap();
        let board = |at: &Progress| with_scene(&header, at, None, |scene| game.board(&at.view(None), scene));
        let mut story = format!("commitment {}\n{}\n", header.commitment(), board(&progress));
        for entry in &entries {
            progress.apply(entry).unwrap();
            let narrate =
                |scene: &Scene| game.narrate(&progress.view(None), &Scene { last_mover: Some(entry.seat), ..*scene });
            let told = with_scene(&header, &progress, None, narrate);
            writeln!(story, "{} {:<13}{}", entry.seat.number(), entry.text, told.trim_end()).unwrap();
        }
        let result = end.result().unwrap();
        write!(story, "{}\n{}\ndigest {}", board(&end), serde_json::json!(result), end.digest(&result)).unwrap();
        insta::with_settings!({snapshot_path => "playthroughs", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(format!("{id}-{variant}"), story);
        });
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded())]
    #[test]
    fn any_text_is_a_listed_move_or_a_clean_refusal(bytes: Vec<u8>, near in "(flip|row|step|) ?[a-k+-]?[0-9é]{0,4}") {
        for game in CATALOG.0 {
            let progress = Progress::start(&Header::generate(Discipline::default_of(*game), 2, seed(7))).unwrap();
            for text in [&*String::from_utf8_lossy(&bytes), &near] {
                match progress.clone().play(Seat::FIRST, text) {
                    Ok(entry) => prop_assert!(progress.moves(Seat::FIRST).contains(&entry.text)),
                    Err(refusal) => prop_assert!(!refusal.message.contains(crate::text::is_invisible)),
                }
            }
        }
    }
}

//! What each layer of the core is handed of the features.

use super::commands;
use super::list::features;
use crate::app::home::page::Home;
use crate::db::SqlHooks;
use crate::fronts::Fronts;
use crate::fronts::screen::Route;
use crate::session::SessionHooks;

/// From the end of the list, so that a result's place on a board is told before what else it earned.
pub fn sql_hooks() -> Vec<&'static dyn SqlHooks> {
    features().iter().rev().map(|feature| feature.sql).collect()
}

pub fn session_hooks() -> Vec<&'static dyn SessionHooks> {
    features().iter().map(|feature| feature.session).collect()
}

/// Made once, for as long as the server runs.
pub fn fronts() -> &'static Fronts {
    let mut all = commands::for_playing();
    all.extend(features().into_iter().flat_map(|feature| feature.commands));
    all.extend(commands::for_looking_around());
    all.extend(commands::for_oneself());
    Box::leak(Box::new(Fronts {
        commands: all,
        line: features().iter().map(|feature| feature.line).collect(),
        screen: features().iter().map(|feature| feature.screen).collect(),
        web: features().iter().map(|feature| feature.web).collect(),
        home: Route::to(Home::new),
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::calendar::Day;
    use crate::fronts::{Invocation, Task};
    use crate::games::CATALOG;
    use crate::rules::Level;
    use crate::session::{Entrance, Opponent};

    #[test]
    fn flags_stand_anywhere() {
        for (line, expected) in [
            ("play memory 6 --bot hard --unranked --json", Level::Hard),
            ("--json --unranked --bot=easy PLAY Memory 6", Level::Easy),
            ("play --bot memory --json --unranked 6", Level::Normal),
        ] {
            let invocation = Invocation::parse(line, &fronts().commands, CATALOG, Day(0));
            assert!(invocation.json);
            let Ok(Task::Enter(Entrance::Play { variant, opponent: Opponent::Bot(level), ranked, .. })) =
                invocation.task
            else {
                panic!("{line}");
            };
            assert_eq!((variant.ids(), level, ranked), (("memory", "6"), expected, false));
        }
    }

    #[test]
    fn bad_commands_name_their_cause() {
        for (line, code, cause) in [
            ("bash -i", "unknown_command", "no command bash"),
            ("play chess", "unknown_game", "boat-race"),
            ("play memory 3", "unknown_variant", "2, 4, 6, 8, 10"),
            ("play memory 12", "unknown_variant", "no variant 12"),
            ("play boat-race --solo", "unsupported_mode", "no solo game"),
            ("play dungeon --with bo", "unsupported_mode", "one keyboard"),
            ("play dungeon --solo --bot", "usage", "Choose one"),
            ("play dungeon --daily --unranked", "usage", "--unranked does not belong"),
            ("play boat-race --dare", "unsupported_mode", "Try: boat-race oars"),
            ("dare bo memory 2", "unsupported_mode", "Try: memory 4"),
            ("play memory 4 --daily", "unsupported_mode", "Try: memory 6"),
            ("play memory --dare --solo", "usage", "--solo does not belong"),
            ("top --daily --day tomorrow", "usage", "not a day"),
            ("top memory --month 2026-13", "usage", "not a month"),
            ("top --daily --month", "usage", "Choose one"),
            ("top --solo", "usage", "--solo does not belong"),
            ("top --limit x", "usage", "a number"),
            ("join", "usage", "join CODE"),
            ("name two words", "invalid_name", "one word"),
            (&"x".repeat(2000), "line_too_long", "1024"),
        ] {
            let refusal = Invocation::parse(line, &fronts().commands, CATALOG, Day(0)).task.err().unwrap();
            assert!(refusal.code.name() == code && refusal.message.contains(cause), "{line}: {refusal:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded())]
        #[test]
        fn any_line_parses_or_is_refused_in_clean_text(
            bytes: Vec<u8>,
            start in "(play|top|join|name|rules|challenge|) (memory|--bot|--name|--limit|--|) ?",
        ) {
            if let Err(refusal) = Invocation::parse(&(start + &String::from_utf8_lossy(&bytes)), &fronts().commands, CATALOG, Day(0)).task {
                prop_assert!(!refusal.message.contains(crate::base::text::is_invisible) && refusal.message.len() < 400);
            }
        }
    }
}

//! What each layer of the core is handed of the features.

use super::commands;
use super::list::{LINE_HOOKS, features};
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
        line: LINE_HOOKS.clone(),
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
    use crate::fronts::Invocation;
    use crate::games::CATALOG;

    proptest! {
        #![proptest_config(crate::testing::seeded())]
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

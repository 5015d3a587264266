//! How the line after `ssh HOST` is read.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::support::{Arcade, Line};

#[tokio::test]
async fn flags_stand_anywhere() {
    let arcade = Arcade::start("");
    for (line, level) in [
        ("play memory 6 --bot hard --unranked --json", "hard"),
        ("--json --unranked --bot=easy PLAY Memory 6", "easy"),
        ("play --bot memory --json --unranked 6", "normal"),
    ] {
        let mut ann = Line::new(arcade.connect("ann").await.open(None, line).await);
        ann.until("state").await;
        let stored: String = arcade.query(&format!(
            "SELECT format('%s %s, %s bot, ranked %d', game, variant, bot, ranked)
             FROM matches JOIN seats ON match_id = id WHERE code = '{}' AND bot IS NOT NULL",
            ann.id()
        ));
        assert_eq!(stored, format!("memory 6, {level} bot, ranked 0"), "{line}");
    }
}

#[tokio::test]
async fn bad_commands_name_their_cause() {
    let arcade = Arcade::start("");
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
        let error = arcade.error("ann", line).await;
        assert!(error.starts_with(&format!("{code}: ")) && error.contains(cause), "{line}: {error}");
    }
}

#[tokio::test]
async fn any_bytes_are_carried_out_or_refused_in_short_clean_text() {
    let arcade = Arcade::start("");
    let connection = arcade.connect("ann").await;
    let mut chance = ChaCha8Rng::seed_from_u64(2222);
    let mut refusals = 0;
    for _ in 0..256 {
        let verb = ["play", "top", "join", "name", "rules", "challenge", ""].choose(&mut chance).unwrap();
        let word = ["memory", "--bot", "--name", "--limit", "--", ""].choose(&mut chance).unwrap();
        let space = [" ", ""].choose(&mut chance).unwrap();
        let mut line = format!("--json {verb} {word}{space}").into_bytes();
        line.extend((0..chance.random_range(0..100)).map(|_| chance.random::<u8>()));
        let channel = connection.reserve().await;
        channel.inner.exec(false, line.clone()).await.unwrap();
        drop(channel.inner.eof().await);
        let ran = channel.rest().await;
        for event in ran.out.lines().chain(ran.err.lines()).map(|text| serde_json::from_str::<Value>(text).unwrap()) {
            let Some(message) = event["message"].as_str() else { continue };
            assert_ne!(event["code"], "internal_error", "{line:?}");
            assert!(!message.contains(is_invisible) && message.len() < 400, "{line:?}: {message:?}");
            refusals += 1;
        }
    }
    assert!(refusals > 200, "{refusals}");
}

fn is_invisible(character: char) -> bool {
    matches!(character.general_category(), GeneralCategory::Control | GeneralCategory::Format)
}

//! Motion, and what becomes of it on a server that has fallen behind.

use crate::support::{Arcade, Screen, eventually};

/// More than it takes for late frames to say something of the server.
const VIEWERS: usize = 30;
const FULL: &str = r#"animation_frames_total{pace="full"}"#;
const THINNED: &str = r#"animation_frames_total{pace="thinned"}"#;

fn picture(screen: &Screen) -> (String, Vec<vt100::Color>) {
    (screen.text(), screen.cells().map(vt100::Cell::bgcolor).collect())
}

/// Sets a boat moving on every screen.
async fn show_the_first_move(viewers: &mut [Screen]) {
    for viewer in viewers.iter_mut() {
        viewer.press("\x1b[H", "move 0 of").await;
    }
    for viewer in viewers {
        viewer.press("\x1b[C", "move 1 of").await;
    }
}

#[tokio::test]
async fn late_frames_thin_the_motion_for_a_while_and_a_metric_says_so() {
    let arcade = Arcade::start("--movable-clock");
    let replay = format!("replay {}", arcade.score("ann").await["match"].as_str().unwrap());
    let mut viewers = Vec::new();
    for number in 0..VIEWERS {
        viewers.push(arcade.patient_screen(&format!("viewer{number}"), &replay).await);
    }
    let is_thinned = async || {
        show_the_first_move(&mut viewers).await;
        // Every frame that was due is now late.
        arcade.skip("500ms");
        arcade.metric(THINNED) > 0.0
    };
    eventually("motion is thinned", is_thinned).await;

    viewers.truncate(1);
    arcade.until_metric("sessions", 1).await;
    arcade.skip("1m");
    let [full, thinned] = [FULL, THINNED].map(|name| arcade.metric(name));
    show_the_first_move(&mut viewers).await;
    // The viewer may still be reading the frames of earlier moves.
    eventually("a motion is shown in full", async || arcade.metric(FULL) > full).await;
    assert_eq!(arcade.metric(THINNED), thinned);
}

#[tokio::test]
async fn a_motion_comes_to_rest_on_the_same_picture_as_none_whether_or_not_it_is_cut_short() {
    let arcade = Arcade::start("--movable-clock");
    let replay = format!("replay {}", arcade.score("ann").await["match"].as_str().unwrap());
    // On a busy machine, the moves of that race may have thinned the motion.
    arcade.skip("1m");
    // A frame of the larger window is sent in pieces, which the session finishes.
    for (columns, rows) in [(80, 24), (300, 90)] {
        let open = async |user| {
            let channel = arcade.connect(user).await.open(Some(("xterm-256color", columns, rows)), &replay).await;
            let mut screen = Screen::new(channel, columns as u16, rows as u16);
            screen.press("\x1b[H", "move 0 of").await;
            screen
        };
        let [mut moving, mut still] = [open("bo").await, open("cy").await];
        for step in 1..=3 {
            let drawn = arcade.metric("frame_seconds_count");
            moving.press("\x1b[C", &format!("move {step} of")).await;
            eventually("the motion has begun", async || arcade.metric("frame_seconds_count") > drawn + 1.0).await;
        }
        // A step back has no motion.
        still.press(&"\x1b[C".repeat(4), "move 4 of").await.press("\x1b[D", "move 3 of").await;
        while picture(&moving) != picture(&still) {
            assert!(moving.read().await);
        }
    }
}

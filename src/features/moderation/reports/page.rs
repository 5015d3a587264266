//! Making a report on the full screen.

use std::sync::Arc;

use super::filing::{self, MAX_TEXT_CHARS};
use crate::base::refusal::Result;
use crate::fronts::line::Printout;
use crate::fronts::screen::{Action, PlayerKey, Prompt, ScreenHooks};
use crate::lobby::Notification;
use crate::session::Session;
use crate::term::{Field, Hint};

pub struct Hooks;

impl ScreenHooks for Hooks {
    fn way_to_report(&self, name: &str) -> Option<Action> {
        Some(ask_what_happened(name.into()))
    }

    fn player_key(&self) -> Option<PlayerKey> {
        let help = "Report someone, and the host hears of it, with what you have seen of their chat.";
        Some(PlayerKey { hint: Hint::new("r", "report"), help, act: |name, _| ask_what_happened(name) })
    }
}

fn ask_what_happened(name: String) -> Action {
    Action::open(move |_| {
        let note = "What happened? The host also gets what you have seen of their chat.";
        Prompt::new(format!("Report {name}"), note, Field::new(MAX_TEXT_CHARS), move |text| {
            let (name, text) = (name.clone(), text.to_owned());
            Ok(Action::change(move |session| file_and_confirm(session, name, text), |()| Action::Back))
        })
    })
}

async fn file_and_confirm(session: Arc<Session>, name: String, text: String) -> Result<()> {
    let Printout { text, json } = filing::receipt(&filing::file(session.clone(), name, text).await?);
    session.arcade.lobby.alert(Notification { text, json, is_on_home_page: false }, |id, _| id == session.id);
    Ok(())
}

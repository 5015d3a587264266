//! Making a report.

use std::sync::Arc;

use serde_json::json;

use super::sql::{self, Report, ReportId};
use crate::base::refusal::{Code, Result, refuse};
use crate::base::text::clean;
use crate::db::Weight;
use crate::fronts::line::Printout;
use crate::lobby::Notification;
use crate::model::PlayerId;
use crate::players::keep_guest;
use crate::session::{Arcade, Session};

pub const MAX_TEXT_CHARS: usize = 300;
const LINES_QUOTED: usize = 20;

/// Someone who is muted may make one, and may quote words that are blocked.
pub async fn file(session: Arc<Session>, name: String, text: String) -> Result<Report> {
    let arcade = &session.arcade;
    let text = clean(&text);
    if !(1..=MAX_TEXT_CHARS).contains(&text.chars().count()) {
        return refuse(
            Code::Usage,
            format!("Say what happened, in up to {MAX_TEXT_CHARS} characters: report NAME TEXT"),
        );
    }
    let locked = session.lock(None).await?;
    let subject = arcade.store.find_player(&name).await?;
    if Some(subject.id) == locked.identity.id() {
        return refuse(Code::Usage, "You cannot report yourself.");
    }
    let mut chat = arcade.lobby.chat_of(subject.id, locked.identity.id());
    chat.drain(..chat.len().saturating_sub(LINES_QUOTED));
    let (id, at, about) = (ReportId::random(), arcade.clock.time(), subject.id);
    let report = Report { id, at, about: subject.name.get(), from: String::new(), text, chat };
    let stored = report.clone();
    let reporter = session.write_for_player(&locked, None, Weight::Lasting, move |db, reporter| {
        keep_guest(db, &subject)?;
        sql::add(db, &stored, subject.id, reporter)
    });
    let report = Report { from: reporter.await?.name.get(), ..report };
    tell_moderators(arcade, &report, about).await;
    Ok(report)
}

/// But for the one whom it is about, even in a session that plays as a guest.
async fn tell_moderators(arcade: &Arcade, report @ Report { id, about, from, text, .. }: &Report, subject: PlayerId) {
    let Ok(subjects_keys) = arcade.store.keys(subject).await else { return };
    let moderators = arcade.house().moderators_keys();
    let is_meant = |key: &String| moderators.contains(key) && subjects_keys.iter().all(|own| own.fingerprint != *key);
    let mut event = json!(report);
    event["event"] = "report".into();
    let text = format!("Report {id}: {from} has reported {about}: {text}");
    let notification = Notification { text, json: event.to_string(), is_on_home_page: false };
    arcade.lobby.alert(notification, |_, identity| {
        identity.connection.key.as_ref().is_some_and(is_meant) && identity.id() != Some(subject)
    });
}

pub fn receipt(Report { id, about, .. }: &Report) -> Printout {
    let text = format!("The host has your report. {about} is not told of it.");
    Printout::new(text, &json!({"report": id, "about": about}))
}

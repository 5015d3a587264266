//! The core's pages: an invite, and a match. The rest are the features'.

use std::sync::Arc;

use maud::html;

use super::hooks::WebHooks;
use super::page::{Button, WebPage, poster_of};
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::text::count;
use crate::fronts::shared::sentences;
use crate::lobby::QueueKey;
use crate::matches::Summary;
use crate::model::{Ending, Fixture, Identity, InviteCode, MatchId};
use crate::rules::{Seat, Variant};
use crate::session::{Arcade, check_unsealed, unknown_invite};

pub fn no_such_page() -> Refusal {
    Refusal::new(Code::UnknownCommand, "There is no page at this address.")
}

/// Those that are the same for everyone.
pub async fn at(arcade: &Arcade, hooks: &[&dyn WebHooks], path: &[&str]) -> Result<WebPage> {
    if let ["m", id] = path {
        return of_match(arcade, MatchId::typed(id)).await;
    }
    for hook in hooks {
        if let Some(page) = hook.page(arcade, path).await? {
            return Ok(page);
        }
    }
    Err(no_such_page())
}

/// A wrong code counts as one that is typed.
pub async fn of_code(
    arcade: &Arc<Arcade>,
    hooks: &[&dyn WebHooks],
    asker: &Identity,
    code: InviteCode,
) -> Result<WebPage> {
    for hook in hooks {
        if let Some(page) = hook.invitation_by_own_code(arcade, &code, asker).await? {
            return Ok(page);
        }
    }
    arcade.limits.check_guesses(asker)?;
    if let Some((ticket, inviter)) = arcade.lobby.ticket_at(&QueueKey::Invite(code.clone()), None, asker) {
        return Ok(of_invite(inviter.likely_name().as_str(), ticket.wait.variant, &code));
    }
    for hook in hooks {
        if let Some(page) = hook.invitation(arcade, code.clone(), asker.id()).await? {
            return Ok(page);
        }
    }
    arcade.limits.charge_guess(asker, code.hash());
    Err(unknown_invite())
}

fn of_invite(name: &str, variant: Variant, code: &InviteCode) -> WebPage {
    WebPage {
        title: format!("{name} invites you to {}", variant.title()),
        description: format!("{name} is waiting for you now. {}", variant.point),
        picture: poster_of(variant),
        buttons: vec![Button { label: "Play", command: format!("join {code}") }],
        ..WebPage::default()
    }
}

async fn of_match(arcade: &Arcade, id: MatchId) -> Result<WebPage> {
    check_unsealed(arcade, &id).await?;
    let Summary { fixture, ending, .. } = arcade.store.match_summary(id.clone()).await?;
    match ending {
        Some(ending) => Ok(of_finished_match(&fixture, &ending)),
        None if arcade.matches.live().find(1, |live| live.id == id).is_empty() => {
            refuse(Code::MatchPaused, "Nobody is playing that match now.")
        }
        None => Ok(WebPage {
            title: format!("{}: {}", fixture.title(), sentences::line_up(&fixture)),
            description: format!("They are playing now. {}", fixture.variant.point),
            picture: poster_of(fixture.variant),
            buttons: vec![Button { label: "Watch", command: format!("watch {id}") }],
            ..WebPage::default()
        }),
    }
}

fn of_finished_match(fixture: &Fixture, ending: &Ending) -> WebPage {
    let id = &fixture.id;
    let turns = |seat: Seat| format!("{}: {}.", fixture.seats[seat].name(), count(ending.result.turns[seat], "turn"));
    let turns: Vec<_> = Seat::all(fixture.seats.len()).map(turns).collect();
    WebPage {
        title: sentences::headline(fixture, ending),
        description: format!("{} See it again, move by move.", turns.join(" ")),
        picture: Some(format!("/m/{id}.png")),
        buttons: vec![Button { label: "Replay", command: format!("replay {id}") }],
        body: html! { p { a href={ "/m/" (id) ".gif" } { "The whole match, as a GIF" } } },
    }
}

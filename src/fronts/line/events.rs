//! The events of line mode, each as JSON and as a sentence. The JSON is a promise: fields may only be added.

use std::time::Instant;

use serde::Serialize;

use super::hooks::LineHooks;
use crate::base::refusal::Refusal;
use crate::base::text::listed;
use crate::config::PublicAddress;
use crate::fronts::shared::{Verdict, sentences, verdict};
use crate::lobby::Challenge;
use crate::matches::Snapshot;
use crate::model::{ChatLine, Ending, Fields, InviteCode, Kind, MatchId, ResumeCode, Way, label};
use crate::rules::{AnyView, Ghost, Hash, MatchResult, Scene, Seat};
use crate::session::Rivals;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Output<'a> {
    Waiting {
        #[serde(skip_serializing_if = "Option::is_none")]
        invite: Option<&'a InviteCode>,
        #[serde(skip_serializing_if = "Option::is_none")]
        url: Option<String>,
        #[serde(skip)]
        text: String,
    },
    State(Box<StateEvent<'a>>),
    Refused(&'a Refusal),
    Presence {
        seat: Seat,
        present: bool,
        grace_ms: Option<u128>,
        #[serde(skip)]
        name: String,
    },
    Chat {
        from: String,
        program: bool,
        text: &'a str,
    },
    Challenge {
        from: String,
        program: bool,
        game: &'a str,
        variant: &'a str,
        #[serde(skip)]
        title: String,
    },
    Rematch {
        from: &'a str,
    },
    Announcement {
        text: &'a str,
    },
    Notice {
        message: &'a str,
    },
    Warning {
        message: &'a str,
    },
    Recovered {
        message: &'a str,
    },
    Help {
        text: &'a str,
    },
    End(EndEvent<'a>),
    Error(&'a Refusal),
}

#[derive(Serialize)]
pub struct StateEvent<'a> {
    #[serde(rename = "match")]
    id: &'a MatchId,
    game: &'a str,
    variant: &'a str,
    seq: u32,
    seat: Option<Seat>,
    players: Vec<String>,
    kinds: Vec<Kind>,
    commitment: Hash,
    #[serde(skip_serializing_if = "Option::is_none")]
    resume: Option<&'a ResumeCode>,
    clock_ms: Option<u128>,
    moves: &'a [String],
    view: &'a AnyView,
    #[serde(skip_serializing_if = "Option::is_none")]
    ghost: Option<&'a Ghost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ghosts: Option<&'a [Ghost]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished: Option<usize>,
    #[serde(flatten)]
    fields: Fields,
    #[serde(skip)]
    rivals: Option<&'a Rivals>,
    #[serde(skip)]
    snapshot: &'a Snapshot,
    #[serde(skip)]
    scene: Scene<'a>,
}

#[derive(Serialize)]
pub struct EndEvent<'a> {
    #[serde(rename = "match")]
    id: &'a MatchId,
    #[serde(flatten)]
    result: &'a MatchResult,
    digest: Hash,
    feats: Vec<&'static str>,
    #[serde(flatten)]
    fields: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<String>,
    #[serde(skip)]
    text: String,
}

impl<'a> Output<'a> {
    pub fn state(
        snapshot: &'a Snapshot,
        seat: Option<Seat>,
        resume: Option<&'a ResumeCode>,
        rivals: Option<&'a Rivals>,
        now: Instant,
    ) -> Self {
        let acting = snapshot.acting(seat);
        // Those of a shared deal may be the way in to it.
        let may_know_fields = seat.is_some() || !snapshot.fixture.terms.shares_deal;
        let clock = acting.and_then(|seat| snapshot.attendance[seat].clock).map(|clock| clock.left(now));
        let clock = clock.or(rivals.map(|rivals| rivals.ends_at.saturating_duration_since(now)));
        let (game, variant) = snapshot.fixture.variant.ids();
        Self::State(Box::new(StateEvent {
            id: &snapshot.fixture.id,
            game,
            variant,
            seq: snapshot.state.seq,
            seat: acting,
            players: snapshot.fixture.names(),
            kinds: snapshot.fixture.seats.iter().map(|side| side.kind()).collect(),
            commitment: snapshot.commitment,
            resume: seat.and(resume),
            clock_ms: clock.map(|left| left.as_millis()),
            moves: snapshot.state.moves(acting),
            view: snapshot.view(seat),
            ghost: snapshot.ghost.as_ref(),
            ghosts: rivals.map(|rivals| &rivals.ghosts[..]),
            finished: rivals.map(|rivals| rivals.finished),
            rivals,
            fields: snapshot.fixture.format.way().filter(|_| may_know_fields).map(Way::fields).unwrap_or_default(),
            snapshot,
            scene: snapshot.scene(seat, now),
        }))
    }

    pub fn presence(snapshot: &'a Snapshot, seat: Seat, now: Instant) -> Self {
        let attendance = snapshot.attendance[seat];
        let grace_ms = attendance.grace.map(|grace| grace.left(now).as_millis());
        Self::Presence { seat, present: !attendance.absent, grace_ms, name: snapshot.name(seat) }
    }

    pub fn chat(ChatLine { from, text }: &'a ChatLine) -> Self {
        Self::Chat { from: from.name.get(), program: from.program, text }
    }

    pub fn challenge(Challenge { from, variant, .. }: &'a Challenge) -> Self {
        Self::Challenge {
            from: from.name.get(),
            program: from.program,
            game: variant.about().id,
            variant: variant.id,
            title: variant.title(),
        }
    }

    pub fn end(
        snapshot: &'a Snapshot,
        ending: &'a Ending,
        seat: Option<Seat>,
        address: &PublicAddress,
        hooks: &[&dyn LineHooks],
        now: Instant,
    ) -> Self {
        let mut fields = ending.fields.clone();
        hooks.iter().for_each(|hook| hook.complete_end(&mut fields, ending, address));
        // An onlooker is told of everyone's.
        let feats = Seat::all(2).filter(|&each| seat.is_none_or(|own| own == each)).map(|each| &ending.feats[each]);
        Self::End(EndEvent {
            id: &snapshot.fixture.id,
            result: &ending.result,
            digest: ending.digest,
            feats: feats.flatten().map(|feat| feat.id).collect(),
            fields,
            url: sentences::match_url(address, &snapshot.fixture.id),
            share: seat.and_then(|_| verdict::share(snapshot, address, true)),
            text: ending_text(snapshot, ending, seat, address, now),
        })
    }

    pub fn into_form(self, json: bool) -> String {
        if json {
            return serde_json::to_string(&self).expect("events are plain data");
        }
        match self {
            Self::Waiting { text, .. } => text,
            Self::State(state) => {
                let mut text = state.snapshot.fixture.variant.game.narrate(state.view, &state.scene);
                text.extend(state.ghost.map(|ghost| format!("\n{ghost}")));
                text.extend(state.rivals.map(|rivals| format!("\n{}", sentences::rivals(rivals, state.scene.now))));
                text
            }
            Self::Refused(refusal) | Self::Error(refusal) => refusal.message.clone(),
            Self::Presence { present: true, name, .. } => format!("{name} is back."),
            Self::Presence { name, grace_ms, .. } => {
                format!("{name} is away, and has {} seconds to come back.", grace_ms.unwrap_or(0).div_ceil(1000))
            }
            Self::Chat { from, program, text } => format!("{} says: {text}", label(&from, program)),
            Self::Challenge { from, program, title, .. } => {
                format!("{} challenges you to {title}. Type accept or decline.", label(&from, program))
            }
            Self::Rematch { from } => format!("{from} wants a rematch. Type rematch to play."),
            Self::Announcement { text } => format!("Announcement: {text}"),
            Self::Notice { message: text }
            | Self::Warning { message: text }
            | Self::Recovered { message: text }
            | Self::Help { text } => text.into(),
            Self::End(EndEvent { text, share: None, .. }) => text,
            Self::End(EndEvent { text, share: Some(share), .. }) => format!("{text}\nTo share:\n{share}"),
        }
    }
}

fn ending_text(
    snapshot: &Snapshot,
    ending: &Ending,
    seat: Option<Seat>,
    address: &PublicAddress,
    now: Instant,
) -> String {
    let Verdict { headline, detail, standings, .. } = Verdict::of(snapshot, ending, seat, now);
    let mut lines = vec![format!("{headline} {detail}")];
    lines.extend(Seat::all(snapshot.seats()).zip(standings).map(|(seat, score)| {
        let earned = ending.earned[seat].clone();
        format!("{}: {}.", snapshot.name(seat), listed([score].into_iter().chain(earned)))
    }));
    lines.extend(ending.ghost.as_ref().map(|ghost| format!("{}: {}.", ghost.player.label(), ghost.run)));
    let feats = seat.iter().flat_map(|&seat| &ending.feats[seat]);
    lines.extend(feats.map(|feat| format!("A new feat! {}: {}", feat.title, feat.text)));
    if let Some(invitation) = &ending.invitation {
        lines.extend([invitation.prospect.clone(), sentences::invite_lines(address, &invitation.code)]);
    }
    lines.extend(sentences::series(snapshot).map(|series| format!("The {series}.")));
    let url = sentences::match_url(address, &snapshot.fixture.id).filter(|_| !snapshot.fixture.terms.shares_deal);
    lines.extend(url.map(|url| format!("See it again at {url}")));
    lines.push(format!("Match {}, digest {}.", snapshot.fixture.id, ending.digest));
    lines.join("\n")
}

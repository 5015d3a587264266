//! A party as it is stored: what it plays, how far it has come, and who is in it.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::scoring::Tally;
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Refusal, Result, refuse};
use crate::base::shared_name::SharedName;
use crate::features::dares::has_dares;
use crate::model::{
    Expiry, Fields, Format, InviteCode, Kind, MatchId, Player, PlayerId, RandomCode, Terms, Way, fields, label, sealed,
};
use crate::rules::{AnyGame, Catalog, Level, Variant};

pub type PartyCode = RandomCode<5>;

/// With no vowel, it spells no word. D, N, P and V are left out too, as they are misheard for others.
const LETTERS: &[u8] = b"BCFGHJKLMQRSTWXZ";

pub const MAX_PLAYERS: usize = 200;
pub const ROUNDS: RangeInclusive<u32> = 1..=9;
pub const USUAL_ROUNDS: u32 = 3;
pub const BOTS: RangeInclusive<u32> = 0..=7;

const BOT_LEVELS: [Level; 3] = [Level::Normal, Level::Easy, Level::Hard];

pub fn new_code() -> PartyCode {
    PartyCode::random_from(LETTERS)
}

/// None if this was not meant for a party's code. One with a letter too few or too many was, and is simply wrong.
pub fn code_in(text: &str) -> Option<PartyCode> {
    let typed = InviteCode::typed(text);
    (4..=6).contains(&typed.as_str().len()).then(|| PartyCode::typed(text))
}

pub fn unknown_party(code: &PartyCode) -> Refusal {
    Refusal::new(Code::UnknownCode, format!("No party has the code {code}. Check its five letters."))
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Gathering,
    Playing,
    Between,
    Finished,
}

/// What its leader chooses before the first round.
#[derive(Clone, Copy, PartialEq)]
pub struct Plan {
    /// None for each game in turn.
    pub only: Option<Variant>,
    pub rounds: u32,
    pub bots: u32,
}

impl Default for Plan {
    fn default() -> Self {
        Self { only: None, rounds: USUAL_ROUNDS, bots: 0 }
    }
}

#[derive(Clone, PartialEq)]
pub struct Party {
    pub code: PartyCode,
    pub plan: Plan,
    /// That of the latest round, or while it gathers of the first.
    pub variant: Variant,
    /// From 1, or 0 while it gathers.
    pub round: u32,
    pub status: Status,
    pub is_locked: bool,
    /// That of the open round.
    pub deal: Option<i64>,
    /// In the order in which they came. Those who were kicked out are not among them.
    pub members: Vec<Member>,
}

impl Party {
    pub fn member(&self, player: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.player == Some(player))
    }

    /// Its rounds have yet to begin, or are all over.
    pub fn is_at_rest(&self) -> bool {
        matches!(self.status, Status::Gathering | Status::Finished)
    }

    /// What the next round plays. A game that the host has turned off gives way to the first on offer.
    pub fn next_variant(&self, offered: Catalog) -> Result<Variant> {
        let stays = self.plan.only.is_some() || self.round == 0;
        if stays && offered.has(self.variant) {
            return Ok(self.variant);
        }
        let all: Vec<_> = in_turn(offered).collect();
        let next = all.iter().position(|each| each.about() == self.variant.about()).map_or(0, |place| place + 1);
        all.get(next).or(all.first()).copied().ok_or_else(nothing_to_play)
    }

    /// Twice what a person needs.
    pub fn round_clock(&self) -> Duration {
        Duration::from_secs(2 * u64::from(self.variant.usual_seconds))
    }
}

/// The variant that a party plays if only the game is named: its usual one, or else the first that has dares.
pub fn variant_of(game: &'static dyn AnyGame) -> Option<Variant> {
    [Variant::default_of(game)].into_iter().chain(Variant::all_of(game)).find(|each| has_dares(each))
}

pub fn in_turn(offered: Catalog) -> impl Iterator<Item = Variant> {
    offered.0.iter().filter_map(|&game| variant_of(game))
}

pub fn nothing_to_play() -> Refusal {
    Refusal::new(Code::GameOff, "None of the games on offer here can be played by a party.")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MemberId(pub i64);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Player,
    /// A leader who sits out.
    Host,
    Kicked,
}

#[derive(Clone, PartialEq)]
pub struct Member {
    pub id: MemberId,
    /// Either this or `bot` is set.
    pub player: Option<PlayerId>,
    pub bot: Option<Bot>,
    pub name: SharedName,
    pub kind: Kind,
    pub role: Role,
    /// They started it, and lead it whenever they are there.
    pub is_founder: bool,
    /// They were in the party when the open round began.
    pub is_dealt_in: bool,
    /// Theirs in the open round.
    pub run: Option<MatchId>,
    pub tally: Tally,
}

impl Member {
    pub fn label(&self) -> String {
        label(&self.name.get(), self.kind == Kind::Program)
    }

    pub fn as_player(&self) -> Option<Player> {
        Some(Player {
            id: self.player?,
            name: self.name.clone(),
            guest: self.kind == Kind::Guest,
            program: self.kind == Kind::Program,
        })
    }
}

/// By its number, from 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Bot(pub u32);

impl Bot {
    pub fn level(self) -> Level {
        BOT_LEVELS[self.0 as usize % BOT_LEVELS.len()]
    }

    /// With a space in it, so that no person can have it.
    pub fn name(self) -> String {
        match self.0 as usize / BOT_LEVELS.len() {
            0 => format!("{} bot", self.level().name()),
            earlier => format!("{} bot {}", self.level().name(), earlier + 1),
        }
    }
}

/// One player's run in a round.
pub struct PartyRun {
    /// Known only while its round is open.
    pub party: Option<PartyCode>,
}

impl PartyRun {
    pub const NAME: &str = "party";
}

impl Way for PartyRun {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn terms(&self, variant: Variant, _: bool) -> Terms {
        let solo = Terms::of(variant, &Format::Solo, false);
        Terms { shares_deal: true, yields: false, expiry: Expiry::Never, repeatable: false, ..solo }
    }

    fn again(&self, _: Time) -> Result<Format> {
        refuse(Code::NoMatch, "A party has no rematches. Its next round starts by itself.")
    }

    fn title(&self, variant: Variant) -> String {
        format!("Party: {}", variant.title())
    }

    fn why_sealed(&self) -> Refusal {
        sealed(Code::MatchLive, "A party's run", "its round is over")
    }

    fn fields(&self) -> Fields {
        fields(json!({"party": self.party}))
    }
}

//! A match is a header and a list of entries. `Progress` folds them, for play, recovery, replays and verification.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::erased::AnyRules;
use super::{Discipline, Seat, Seed, Standing, ViewJson};
use crate::refusal::{Refusal, refuse};
use crate::text::listed;

/// A match that gets this far is aborted, so that none grows for ever.
pub const MAX_MOVES: u32 = 20_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hash(#[serde(with = "hex")] pub [u8; 32]);

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

impl std::str::FromStr for Hash {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self).map_err(|_| "a hash is 64 hexadecimal digits")
    }
}

/// Everything that is fixed before the first move.
#[derive(Clone)]
pub struct Header {
    pub discipline: Discipline,
    pub rules_version: u32,
    pub players: usize,
    pub seed: Seed,
    /// Compact JSON with sorted keys.
    pub setup: String,
}

impl Header {
    pub fn generate(discipline: Discipline, players: usize, seed: Seed) -> Self {
        let setup = Self::canonical(discipline.game.generate(discipline.variant.id, &seed));
        Self { discipline, rules_version: discipline.about().rules_version, players, seed, setup }
    }

    pub(super) fn canonical(mut setup: serde_json::Value) -> String {
        setup.sort_all_objects();
        setup.to_string()
    }

    pub fn commitment(&self) -> Hash {
        let ((game, variant), seed) = (self.discipline.ids(), hex::encode(self.seed.0));
        Hash(Sha256::digest(format!("{game}\n{variant}\n{}\n{seed}\n{}\n", self.rules_version, self.setup)).into())
    }
}

/// A move, or a forfeit that left the match running.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub seat: Seat,
    #[serde(rename = "move")]
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Finished,
    Resigned,
    Timeout,
    Abandoned,
    Aborted,
}

impl Reason {
    /// Also a forfeit's text in the journal.
    pub fn name(self) -> &'static str {
        ["finished", "resigned", "timeout", "abandoned", "aborted"][self as usize]
    }

    pub fn of_forfeit(text: &str) -> Option<Self> {
        [Self::Resigned, Self::Timeout, Self::Abandoned].into_iter().find(|reason| reason.name() == text)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    pub reason: Reason,
    pub winner: Option<Seat>,
    /// The seat that `reason` is about, when it is a forfeit.
    pub forfeited: Option<Seat>,
    pub scores: Vec<i64>,
    pub turns: Vec<u32>,
}

impl MatchResult {
    /// Closes a match that cannot even be replayed.
    pub fn void(players: usize) -> Self {
        let (scores, turns) = (vec![0; players], vec![0; players]);
        Self { reason: Reason::Aborted, winner: None, forfeited: None, scores, turns }
    }

    pub fn digest(&self, commitment: Hash, entries: &[Entry]) -> Hash {
        let mut tally = Tally::new(commitment);
        entries.iter().for_each(|entry| tally.add(entry));
        tally.digest(self)
    }
}

/// The digest so far.
#[derive(Clone)]
struct Tally(Sha256);

impl Tally {
    fn new(commitment: Hash) -> Self {
        Self(Sha256::new().chain_update(format!("{commitment}\n")))
    }

    fn add(&mut self, entry: &Entry) {
        self.0.update(format!("{} {}\n", entry.seat.number(), entry.text));
    }

    fn digest(self, result: &MatchResult) -> Hash {
        let seat = |seat: Option<Seat>| seat.map_or("-".into(), |seat| seat.number().to_string());
        let (winner, forfeited) = (seat(result.winner), seat(result.forfeited));
        let [scores, turns] = [listed(&result.scores), listed(&result.turns)].map(|list| list.replace(' ', ""));
        let line = format!("{} {winner} {forfeited} {scores} {turns}\n", result.reason.name());
        Hash(self.0.chain_update(line).finalize().into())
    }
}

/// A match as far as its journal goes.
pub struct Progress {
    rules: Box<dyn AnyRules>,
    players: usize,
    seq: u32,
    tally: Tally,
    moved: [bool; 2],
    last_mover: Option<Seat>,
    last_forfeit: Option<(Seat, Reason)>,
    aborted: bool,
}

impl Clone for Progress {
    fn clone(&self) -> Self {
        Self { rules: self.rules.duplicate(), tally: self.tally.clone(), ..*self }
    }
}

impl Progress {
    pub fn start(header: &Header) -> Result<Self, String> {
        let discipline = header.discipline;
        if !(1..=discipline.about().rules_version).contains(&header.rules_version) {
            return Err(format!("this release does not know rules version {}", header.rules_version));
        }
        if header.players != 2 && !(header.players == 1 && discipline.variant.solo) {
            return Err(format!("{} is not for {}", discipline.title(), crate::text::count(header.players, "player")));
        }
        Ok(Self {
            rules: discipline.game.start(header).map_err(|cause| format!("the setup is not valid: {cause}"))?,
            players: header.players,
            seq: 0,
            tally: Tally::new(header.commitment()),
            moved: [false; 2],
            last_mover: None,
            last_forfeit: None,
            aborted: false,
        })
    }

    /// Folds a journal, showing `visit` the match before its first entry and after each.
    pub fn replay(header: &Header, entries: &[Entry], mut visit: impl FnMut(&Self)) -> Result<Self, String> {
        let mut progress = Self::start(header)?;
        visit(&progress);
        for entry in entries {
            progress.apply(entry)?;
            visit(&progress);
        }
        Ok(progress)
    }

    pub fn apply(&mut self, entry: &Entry) -> Result<(), String> {
        let number = self.seq + 1;
        let applied = match Reason::of_forfeit(&entry.text) {
            Some(reason) => self.forfeit(entry.seat, reason),
            None => self.play(entry.seat, &entry.text).map(Some),
        };
        let cause = match applied {
            Ok(Some(applied)) if applied == *entry => return Ok(()),
            Ok(_) => "it is not written as a journal would have it".into(),
            Err(refusal) => refusal.message,
        };
        Err(format!("move {number} ({}) does not replay: {cause}", crate::text::quoted(&entry.text)))
    }

    pub fn play(&mut self, seat: Seat, text: &str) -> Result<Entry, Refusal> {
        self.check_in_play(seat)?;
        let text = self.rules.play(seat, text)?;
        self.moved[seat] = true;
        Ok(self.append(Entry { seat, text }))
    }

    /// A forfeit that ends the match is part of the result, and makes no entry.
    pub fn forfeit(&mut self, seat: Seat, reason: Reason) -> Result<Option<Entry>, Refusal> {
        self.check_in_play(seat)?;
        self.rules.forfeit(seat);
        self.last_forfeit = Some((seat, reason));
        Ok(self.rules.outcome().is_none().then(|| self.append(Entry { seat, text: reason.name().into() })))
    }

    pub fn abort(&mut self) {
        self.aborted = true;
    }

    fn append(&mut self, entry: Entry) -> Entry {
        self.seq += 1;
        self.last_mover = Some(entry.seat);
        self.tally.add(&entry);
        self.aborted = self.seq >= MAX_MOVES && self.rules.outcome().is_none();
        entry
    }

    fn check_in_play(&self, seat: Seat) -> Result<(), Refusal> {
        if self.is_over() {
            refuse("match_over", "The match is over.")
        } else if !self.seats().any(|each| each == seat) || !self.standing(seat).in_play {
            refuse("run_over", "Your part in this match is over.")
        } else {
            Ok(())
        }
    }

    pub fn seq(&self) -> u32 {
        self.seq
    }

    pub fn last_mover(&self) -> Option<Seat> {
        self.last_mover
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.players)
    }

    pub fn everyone_has_moved(&self) -> bool {
        self.seats().all(|seat| self.moved[seat])
    }

    pub fn is_over(&self) -> bool {
        self.aborted || self.rules.outcome().is_some()
    }

    pub fn moves(&self, seat: Seat) -> Vec<String> {
        if self.standing(seat).in_play { self.rules.moves(seat) } else { Vec::new() }
    }

    pub fn view(&self, viewer: Option<Seat>) -> Box<ViewJson> {
        self.rules.view(viewer)
    }

    pub fn standing(&self, seat: Seat) -> Standing {
        let standing = self.rules.standing(seat);
        Standing {
            in_play: standing.in_play && !self.is_over(),
            qualifies: standing.qualifies && !self.aborted,
            ..standing
        }
    }

    pub fn result(&self) -> Option<MatchResult> {
        let (reason, winner, forfeited) = match self.last_forfeit {
            _ if self.aborted => (Reason::Aborted, None, None),
            Some((seat, reason)) => (reason, self.rules.outcome()?.winner, Some(seat)),
            None => (Reason::Finished, self.rules.outcome()?.winner, None),
        };
        let (scores, turns) = self.seats().map(|seat| self.standing(seat)).map(|s| (s.score, s.turns)).unzip();
        Some(MatchResult { reason, winner, forfeited, scores, turns })
    }

    /// Ends the match as `result` says it ended, where the moves alone do not.
    pub fn conclude(&mut self, result: &MatchResult) {
        match result.forfeited {
            _ if self.is_over() => {}
            // A refusal leaves the match unfinished, which comparing results then shows.
            Some(seat) if Reason::of_forfeit(result.reason.name()).is_some() => drop(self.forfeit(seat, result.reason)),
            _ => self.aborted = result.reason == Reason::Aborted,
        }
    }

    pub fn digest(&self, result: &MatchResult) -> Hash {
        self.tally.clone().digest(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::CATALOG;

    fn small_table() -> Header {
        let discipline = CATALOG.find("memory", Some("2")).unwrap();
        Header { discipline, rules_version: 1, players: 2, seed: Seed([7; 32]), setup: r#"{"cards":"ABBA"}"#.into() }
    }

    /// The vector in docs/records.md.
    #[test]
    fn hashes_are_pinned() {
        let header = small_table();
        let entries = ["a1", "b2", "b1", "a2"].map(|place| Entry { seat: Seat::FIRST, text: format!("flip {place}") });
        let end = Progress::replay(&header, &entries, |_| {}).unwrap();
        let digest = end.digest(&end.result().unwrap());
        assert_eq!(header.commitment().to_string(), "635c157ff2beff915e1a16fbcd8b1b0ad833aa5271aeed3720fc7f321854e86c");
        assert_eq!(digest.to_string(), "b42997820a27e0606122d666fddeb3f4f9ef805623fc1ddbe5c3df808a2b18ab");
    }

    #[test]
    fn an_endless_match_is_aborted() {
        let mut progress = Progress::start(&Header { setup: r#"{"cards":"AABB"}"#.into(), ..small_table() }).unwrap();
        for (seat, column) in [(Seat::FIRST, 'a'), (Seat::SECOND, 'b')].into_iter().cycle().take(MAX_MOVES as usize / 2)
        {
            assert!(!progress.is_over());
            (1..=2).for_each(|row| drop(progress.play(seat, &format!("flip {column}{row}")).unwrap()));
        }
        assert_eq!(progress.result().map(|result| (result.reason, result.winner)), Some((Reason::Aborted, None)));
    }
}

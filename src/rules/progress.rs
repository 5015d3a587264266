//! Folding a journal: for play, recovery, replays and verification alike.

use super::contract::{Standing, Start};
use super::erased::{AnyRules, AnyView, Study};
use super::feat::Feat;
use super::journal::{Entry, Hash, Header, MatchResult, Reason, RunningDigest};
use super::learning::review::Review;
use super::seat::Seat;
use super::trail::{Headway, Square, Trail};
use crate::base::refusal::{Code, Refusal, refuse};
use crate::base::text::{count, quoted};

/// A match that gets this far is aborted, so that none grows for ever.
const MAX_MOVES: u32 = 20_000;

/// A match as far as its journal goes.
pub struct Progress {
    rules: Box<dyn AnyRules>,
    players: usize,
    seq: u32,
    running: RunningDigest,
    moves_made: [u32; 2],
    last_mover: Option<Seat>,
    forfeits: [Option<Reason>; 2],
    last_forfeit: Option<(Seat, Reason)>,
    aborted: bool,
}

impl Clone for Progress {
    fn clone(&self) -> Self {
        Self { rules: self.rules.duplicate(), running: self.running.clone(), ..*self }
    }
}

fn start_of(header: &Header) -> Start {
    Start {
        variant: header.variant.id,
        players: header.players,
        rules_version: header.rules_version,
        seed: header.seed,
    }
}

/// For a journal that is known to replay. See `Study` for `with_bots`.
pub fn review(header: &Header, entries: &[Entry], with_bots: bool) -> Result<Review, String> {
    let study = Study { variant: header.variant.details, start: start_of(header), setup: &header.setup, with_bots };
    let is_move = |text: &&str| Reason::of_forfeit(text).is_none();
    let moves: Vec<_> = entries.iter().map(|entry| (entry.seat, Some(entry.text.as_str()).filter(is_move))).collect();
    header.variant.game.review(study, &moves)
}

impl Progress {
    pub fn start(header: &Header) -> Result<Self, String> {
        let variant = header.variant;
        if !(1..=variant.about().rules_version).contains(&header.rules_version) {
            return Err(format!("this release does not know rules version {}", header.rules_version));
        }
        if header.players != 2 && !(header.players == 1 && variant.solo) {
            return Err(format!("{} is not for {}", variant.title(), count(header.players, "player")));
        }
        let rules = variant.game.start(start_of(header), &header.setup);
        Ok(Self {
            rules: rules.map_err(|cause| format!("the setup is not valid: {cause}"))?,
            players: header.players,
            seq: 0,
            running: RunningDigest::new(header.commitment()),
            moves_made: [0; 2],
            last_mover: None,
            forfeits: [None; 2],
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
        Err(format!("move {number} ({}) does not replay: {cause}", quoted(&entry.text)))
    }

    pub fn play(&mut self, seat: Seat, text: &str) -> Result<Entry, Refusal> {
        self.check_in_play(seat)?;
        let text = self.rules.play(seat, text)?;
        self.moves_made[seat] += 1;
        Ok(self.append(Entry { seat, text }))
    }

    /// A forfeit that ends the match is part of the result, and makes no entry.
    pub fn forfeit(&mut self, seat: Seat, reason: Reason) -> Result<Option<Entry>, Refusal> {
        self.check_in_play(seat)?;
        self.rules.forfeit(seat);
        self.forfeits[seat] = Some(reason);
        self.last_forfeit = Some((seat, reason));
        Ok(self.rules.outcome().is_none().then(|| self.append(Entry { seat, text: reason.name().into() })))
    }

    pub fn abort(&mut self) {
        self.aborted = true;
    }

    fn append(&mut self, entry: Entry) -> Entry {
        self.seq += 1;
        self.last_mover = Some(entry.seat);
        self.running.add(&entry);
        self.aborted = self.seq >= MAX_MOVES && self.rules.outcome().is_none();
        entry
    }

    fn check_in_play(&self, seat: Seat) -> Result<(), Refusal> {
        if self.is_over() {
            refuse(Code::MatchOver, "The match is over.")
        } else if !self.seats().any(|each| each == seat) || !self.standing(seat).in_play {
            refuse(Code::RunOver, "Your part in this match is over.")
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

    pub fn forfeit_of(&self, seat: Seat) -> Option<Reason> {
        self.forfeits[seat]
    }

    pub fn moves_made(&self, seat: Seat) -> u32 {
        self.moves_made[seat]
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        self.moves_made[seat] > 0
    }

    pub fn everyone_has_moved(&self) -> bool {
        self.seats().all(|seat| self.has_moved(seat))
    }

    pub fn is_over(&self) -> bool {
        self.aborted || self.rules.outcome().is_some()
    }

    /// Who is ahead by the game's own measure. Once the game is over, that is its winner.
    pub fn leader(&self) -> Option<Seat> {
        self.rules.outcome().unwrap_or_else(|| self.rules.lead()).winner
    }

    pub fn moves(&self, seat: Seat) -> Vec<String> {
        if self.standing(seat).in_play { self.rules.moves(seat) } else { Vec::new() }
    }

    pub fn has_move(&self, seat: Seat) -> bool {
        self.standing(seat).in_play && self.rules.has_move(seat)
    }

    pub fn view(&self, viewer: Option<Seat>) -> AnyView {
        self.rules.view(viewer)
    }

    pub fn hindsight(&self) -> AnyView {
        self.rules.hindsight()
    }

    pub fn standing(&self, seat: Seat) -> Standing {
        let standing = self.rules.standing(seat);
        Standing {
            in_play: standing.in_play && !self.is_over(),
            qualifies: standing.qualifies && !self.aborted,
            ..standing
        }
    }

    /// Adds this position of a run alone to its trail.
    pub fn extend(&self, trail: &mut Trail) {
        trail.note(self.standing(Seat::FIRST).turns, self.rules.trace());
    }

    /// For a run alone.
    pub fn headway(&self) -> Headway {
        let turns = self.standing(Seat::FIRST).turns;
        Headway { turns, trace: self.rules.trace(), tenths_done: self.rules.tenths_done() }
    }

    /// For a run alone that is over, with its trail.
    pub fn squares(&self, trail: &Trail) -> Vec<Square> {
        self.rules.squares().unwrap_or_else(|| trail.squares())
    }

    /// None until the match is over.
    pub fn feats(&self, seat: Seat) -> Vec<Feat> {
        if self.is_over() && !self.aborted { self.rules.feats(seat) } else { Vec::new() }
    }

    pub fn dwell(&self) -> f32 {
        self.rules.dwell()
    }

    pub fn reach(&self) -> i64 {
        self.rules.reach()
    }

    pub fn result(&self) -> Option<MatchResult> {
        if !self.is_over() {
            return None;
        }
        let scores = self.seats().map(|seat| self.standing(seat).score).collect();
        let turns = self.seats().map(|seat| self.standing(seat).turns).collect();
        if self.aborted {
            return Some(MatchResult { reason: Reason::Aborted, winner: None, forfeited: None, scores, turns });
        }
        let reason = self.last_forfeit.map_or(Reason::Finished, |(_, reason)| reason);
        let forfeited = self.last_forfeit.map(|(seat, _)| seat);
        Some(MatchResult { reason, winner: self.rules.outcome()?.winner, forfeited, scores, turns })
    }

    /// Ends the match as `result` says it ended, where the moves alone do not.
    pub fn conclude(&mut self, result: &MatchResult) {
        if self.is_over() {
            return;
        }
        match result.forfeited {
            // A refusal leaves the match unfinished, which comparing results then shows.
            Some(seat) if Reason::of_forfeit(result.reason.name()).is_some() => drop(self.forfeit(seat, result.reason)),
            _ => self.aborted = result.reason == Reason::Aborted,
        }
    }

    pub fn digest(&self, result: &MatchResult) -> Hash {
        self.running.clone().digest(result)
    }

    #[cfg(test)]
    pub fn disguised(&self, viewer: Option<Seat>, seed: super::chance::Seed) -> Self {
        Self { rules: self.rules.disguised(viewer, seed), ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::CATALOG;
    use crate::rules::Seed;

    fn small_table() -> Header {
        let variant = CATALOG.find("memory", Some("2")).unwrap();
        Header { variant, rules_version: 1, players: 2, seed: Seed([7; 32]), setup: r#"{"cards":"ABBA"}"#.into() }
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

//! A finished match as one JSON object, which anyone can check offline.

use serde::{Deserialize, Serialize};

use super::catalog::Catalog;
use super::chance::Seed;
use super::journal::{Entry, Hash, Header, MatchResult};
use super::progress::Progress;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    format: u32,
    #[serde(rename = "match")]
    pub id: String,
    game: String,
    variant: String,
    rules_version: u32,
    players: Vec<String>,
    seed: Seed,
    setup: serde_json::Value,
    pub commitment: Hash,
    pub moves: Vec<Entry>,
    pub result: MatchResult,
    pub digest: Hash,
}

impl Record {
    pub fn new(
        id: &str,
        header: &Header,
        players: Vec<String>,
        moves: Vec<Entry>,
        result: MatchResult,
        digest: Hash,
    ) -> Self {
        let (game, variant) = header.variant.ids();
        Self {
            format: FORMAT,
            id: id.into(),
            game: game.into(),
            variant: variant.into(),
            rules_version: header.rules_version,
            players,
            seed: header.seed,
            setup: serde_json::from_str(&header.setup).unwrap_or_default(),
            commitment: header.commitment(),
            moves,
            result,
            digest,
        }
    }

    /// Replays the match from its seed, and names the first thing that does not hold.
    pub fn verify(&self, catalog: Catalog) -> Result<(), String> {
        if self.format != FORMAT {
            return Err(format!("this release reads records of format {FORMAT}, not {}", self.format));
        }
        let header = Header {
            variant: catalog.find(&self.game, Some(&self.variant)).map_err(|refusal| refusal.message)?,
            rules_version: self.rules_version,
            players: self.players.len(),
            seed: self.seed,
            setup: Header::canonical(self.setup.clone()),
        };
        if header.commitment() != self.commitment {
            return Err("the commitment does not match the game, seed and setup".into());
        }
        let mut progress = Progress::replay(&header, &self.moves, |_| {})?;
        progress.conclude(&self.result);
        match progress.result() {
            None => Err("the result does not follow: these moves do not end the match".into()),
            Some(result) if result != self.result => {
                Err(format!("the result does not follow: these moves give {}", serde_json::json!(result)))
            }
            Some(result) if progress.digest(&result) != self.digest => {
                Err("the digest does not match the moves and the result".into())
            }
            Some(_) => Ok(()),
        }
    }
}

//! Whom a player ignores.

use super::daring;
use super::handle::Store;
use super::players::{Applicant, account, enrol, keep_guest};
use super::sql::Sql;
use crate::base::refusal::{Code, Refusal, refuse};
use crate::model::{Account, Player};

const MAX_IGNORED: u32 = 100;

impl Store {
    pub async fn set_ignored(&self, applicant: Applicant, other: Player, ignored: bool) -> Result<Account, Refusal> {
        self.write(applicant.weight(), move |db| {
            let player = enrol(db, &applicant)?.player.id;
            db.run("DELETE FROM ignores WHERE player_id = ? AND ignored_id = ?", [player, other.id])?;
            if ignored {
                if db.value("SELECT count(*) FROM ignores WHERE player_id = ?", [player])? >= Some(MAX_IGNORED) {
                    refuse(Code::TooMany, format!("You can ignore at most {MAX_IGNORED} players."))?;
                }
                keep_guest(db, &other)?;
                db.run("INSERT INTO ignores VALUES (?, ?)", [player, other.id])?;
            } else {
                daring::lift_bars(db, player, other.id)?;
            }
            account(db, player)
        })
        .await
    }
}

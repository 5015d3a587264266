//! A host's renaming of a player, and of the guests who had the name before.

use rusqlite::params;

use super::audit::Act;
use super::{accounts, names};
use crate::base::refusal::Result;
use crate::db::{Db, Sql, Store};
use crate::model::{Account, Name, Naming, Player, PlayerId, name_keys};

impl Store {
    /// The guests who had a name, or one like it, and have lost their hold on it. It is still on their scores.
    pub async fn former_guests(&self, name: &str) -> Result<Vec<Player>> {
        let wanted = name_keys(name);
        let sql =
            "SELECT id, name, guest, program FROM players WHERE case_key IS NULL AND guest AND NOT erased ORDER BY id";
        self.read(move |db| {
            let mut guests = db.all(sql, [], |row| db.player(row))?;
            guests.retain(|guest| name_keys(&guest.name.get()).iter().zip(&wanted).any(|(one, other)| one == other));
            Ok(guests)
        })
        .await
    }

    /// The `former` guests are shown under the new name too, and still do not hold it.
    pub async fn impose_name(&self, player: PlayerId, former: Vec<PlayerId>, name: Name, act: Act) -> Result<Account> {
        let naming = Naming::Chosen(name.clone());
        let rename = move |db: &Db| {
            names::take_away(db, player)?;
            names::allow(db, player, naming.name())?;
            accounts::give_name(db, player, &naming, true)?;
            accounts::account(db, player)
        };
        let account = self.write_logged(act, rename).await?;
        let sql = "UPDATE players SET name = ? WHERE id = ? AND case_key IS NULL AND NOT erased";
        self.in_slices(former, move |db, guest| {
            db.note_renamed(guest)?;
            db.run(sql, params![name.as_str(), guest])
        })
        .await?;
        self.settle().await?;
        Ok(account)
    }
}

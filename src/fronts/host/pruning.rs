//! `arcade prune`.

use std::time::Duration;

use super::operator::{Answer, Done, Operator, done};
use crate::base::text::{count, listed};

impl Operator<'_> {
    pub async fn prune(&self, older_than: Duration, keep_top: Option<u32>) -> Done {
        let before = self.store().clock().time().minus(older_than).plus(Duration::from_secs(1));
        let pruning = self.store().plan_pruning(before, keep_top).await?;
        let before = self.zone().show(before);
        let matches = pruning.matches.len() + 2 * pruning.pairs.len();
        let others = pruning.rows.iter().filter(|(_, rows)| !rows.is_empty());
        let mut others: Vec<_> = others.map(|(noun, rows)| count(rows.len(), noun)).collect();
        let also =
            |others: &[String]| if others.is_empty() { String::new() } else { format!(", and {}", listed(others)) };
        if matches == 0 && others.is_empty() {
            return done(format!("There is nothing to prune from before {before}."));
        }
        if !self.agreed {
            let matches = count(matches, "finished match");
            let warning = format!(
                "This deletes {matches}, with their replays{}, from before {before}.\n\
                 Guests with nothing left go too. It cannot be undone.",
                also(&others)
            );
            return Ok(Answer::Warning(warning));
        }
        self.store().prune(pruning).await?;
        let forgotten = self.store().sweep().await?;
        others.extend((forgotten > 0).then(|| format!("{} with nothing left", count(forgotten, "guest"))));
        let pruned = count(matches, "match") + &also(&others);
        let act = self.act("prune", None, &format!("{pruned} before {before}"));
        self.logged(act, format!("Pruned {pruned}.\nThe cut-off was {before}.")).await
    }
}

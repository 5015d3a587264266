//! Reading the settings again while people play.

use super::operator::{Done, Operator};
use crate::base::refusal::{Code, Refusal};
use crate::base::text::{count, listed};
use crate::config;
use crate::house::House;

impl Operator<'_> {
    pub async fn reload(&self) -> Done {
        let arcade = self.arcade()?;
        let old = arcade.house();
        let unchanged = |cause: String| Refusal::new(Code::BadSetting, format!("{cause}\nNothing changed."));
        let wanted = config::load(&self.launch()?.flags).map_err(|error| unchanged(format!("{error:#}")))?;
        let house = House::new(wanted.without_restart(&old.config), arcade.catalog);
        let house = house.map_err(|refusal| unchanged(refusal.message))?;
        let mut changes = house.config.changes_from(&old.config);
        let waiting = wanted.changes_from(&house.config);
        let keys = listed(changes.iter().filter_map(|line| line.split(' ').next()));
        if house.blocklist != old.blocklist {
            changes.push(format!("{} blocked\n", count(house.blocklist.words(), "word")));
        }
        let files = house.describe_files().concat();
        config::remember(&wanted);
        arcade.rehouse(house);
        let section =
            |heading: &str, lines: &[String]| (!lines.is_empty()).then(|| format!("{heading}\n  {}", lines.join("  ")));
        let in_force = section("Now in force:", &changes).unwrap_or("No setting has changed.\n".into());
        let text = in_force + &section("Needs a restart:", &waiting).unwrap_or_default() + &files;
        self.logged(self.act("reload", None, &keys), text).await
    }
}

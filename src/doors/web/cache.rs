//! Pages that have just been made, so that a link which spreads costs one read and not thousands.

use std::collections::HashMap;
use std::sync::Mutex;

use super::responses::Content;
use crate::base::calendar::Time;
use crate::base::refusal::Result;
use crate::base::sync::lock;
use crate::session::Arcade;

const MOST_KEPT: usize = 256;

#[derive(Default)]
pub struct Cache(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// The store's version, and the second. So a rename or an erasure shows at once, and all else within a second.
    as_of: Option<(u64, Time)>,
    by_path: HashMap<String, Content>,
}

impl Cache {
    /// Nobody waits for another's `make`, as that one's address may be held back.
    pub async fn get(
        &self,
        arcade: &Arcade,
        path: &str,
        make: impl Future<Output = Result<Content>>,
    ) -> Result<Content> {
        let now = Some((arcade.store.version(), arcade.clock.time()));
        if let Some(content) = lock(&self.0).find(path, now) {
            return Ok(content);
        }
        let content = make.await?;
        let mut kept = lock(&self.0);
        if kept.as_of == now && kept.by_path.len() < MOST_KEPT {
            kept.by_path.insert(path.into(), content.clone());
        }
        Ok(content)
    }
}

impl Kept {
    fn find(&mut self, path: &str, now: Option<(u64, Time)>) -> Option<Content> {
        if std::mem::replace(&mut self.as_of, now) != now {
            self.by_path.clear();
        }
        self.by_path.get(path).cloned()
    }
}

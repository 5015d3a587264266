//! The news in line mode. The JSON is a promise: fields may only be added.

use std::sync::Arc;

use serde_json::{Value, json};

use super::commands;
use super::kinds::{Kinds, News};
use crate::base::text::count;
use crate::fronts::line::{LineHooks, Printout, Remark, listing};
use crate::session::Session;

impl LineHooks for Kinds {
    fn greeting(&'static self, session: Arc<Session>) -> Remark {
        Box::pin(async move {
            let unread = commands::peek(&session, self).await?.iter().filter(|item| !item.read).count();
            Ok((unread > 0).then(|| format!("{} happened while you were away. Type news.", count(unread, "thing"))))
        })
    }
}

pub fn list(items: &[News]) -> Printout {
    let line = |item: &News| format!("{} {}{}", item.at.day(), if item.read { "" } else { "New: " }, item.text);
    let json = |item: &News| json!({"at": item.at, "kind": item.kind, "text": item.text, "read": item.read});
    let text = listing("", items.iter().map(line), "No news.");
    Printout::new(text, &json!({"news": items.iter().map(json).collect::<Value>()}))
}

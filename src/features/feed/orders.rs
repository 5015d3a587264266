//! `arcade events`

use clap::Args;
use serde::{Deserialize, Serialize};

use super::sql;
use crate::fronts::host::{Done, Operator, done};
use crate::fronts::line::Printout;

#[derive(Clone, Copy, Args, Serialize, Deserialize)]
pub struct EventsQuestion {
    /// Go on printing them as they happen, through restarts too
    #[arg(long)]
    pub follow: bool,
    /// Only those that came after the event with this id
    #[arg(long, value_name = "ID", default_value_t = 0)]
    pub after: i64,
}

pub async fn obey(operator: &Operator<'_>, question: EventsQuestion) -> Done {
    let zone = operator.zone();
    let address = operator.arcade().ok().map(|arcade| arcade.address.clone());
    let events = operator.store().read(move |db| sql::after(db, question.after, &zone, address.as_ref())).await?;
    done(events.iter().map(|event| Printout::new("", event).json + "\n").collect::<String>())
}

//! Reading reports, and closing them.

use clap::{Args, Subcommand};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::sql::{self, Report, ReportId};
use crate::fronts::host::{Done, Operator, done};
use crate::fronts::line::{Printout, listing};

#[derive(Clone, Args, Serialize, Deserialize)]
pub struct ReportsAct {
    #[command(subcommand)]
    closing: Option<Closing>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Clone, Subcommand, Serialize, Deserialize)]
enum Closing {
    /// Delete a report that has been dealt with
    Close { id: String },
}

pub async fn obey(operator: &Operator<'_>, ReportsAct { closing, json }: ReportsAct) -> Done {
    // A moderator goes by their key.
    let reader = operator.store().find_key_owner(operator.name.clone()).await?;
    if let Some(Closing::Close { id }) = closing {
        let id = ReportId::typed(&id);
        let closed = Printout::new(format!("Closed report {id}."), &json!({"closed": id}));
        let act = operator.act("reports close", None, id.as_str());
        operator.store().write_logged(act, move |db| sql::close(db, &id, reader)).await?;
        return done(closed.into_form(json));
    }
    let reports = operator.store().read(move |db| sql::open_ones(db, reader)).await?;
    let zone = operator.zone();
    let lines = reports.iter().map(|Report { id, at, about, from, text, chat }| {
        let quoted: String = chat.iter().map(|line| format!("\n    {about} said: {line}")).collect();
        format!("{id} {} {from} on {about}: {text}{quoted}", zone.show(*at))
    });
    done(Printout::new(listing("", lines, "No report is open."), &json!({"reports": reports})).into_form(json))
}

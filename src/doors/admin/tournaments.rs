//! Holding tournaments, and looking them up.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::json;

use super::csv;
use super::operator::{Done, Operator, done};
use super::request::{NewTournament, TournamentAct};
use crate::base::refusal::{Code, refuse};
use crate::base::text::clean;
use crate::features::tournaments::{Stage, Tally, Tournament, TournamentId};
use crate::fronts::line::{self, Printout};
use crate::session::{House, join_line, timing};

const SPANS: RangeInclusive<Duration> = Duration::from_secs(5)..=Duration::from_secs(86_400);
const LONGEST_NOTICE: Duration = Duration::from_secs(365 * 86_400);
const MAX_TITLE_CHARS: usize = 40;

impl Operator<'_> {
    pub(super) async fn tournament(&self, request: TournamentAct) -> Done {
        let now = self.backend.clock.time();
        match request {
            TournamentAct::Create(new) => self.create_tournament(new).await,
            TournamentAct::List(output) => {
                done(line::tournaments::list(&self.store().tournaments().await?, now).into_form(output.json))
            }
            TournamentAct::Show { id, output } => {
                let (standings, _) = self.store().standings(TournamentId::typed(&id), Tally::default()).await?;
                if output.csv {
                    return done(csv::table(
                        &["rank", "name", "points", "wins", "draws", "losses"],
                        &standings.entries,
                    ));
                }
                done(line::tournaments::standings(&standings, now).into_form(output.json))
            }
            TournamentAct::Cancel { id } => {
                let id = TournamentId::typed(&id);
                let act = self.act("tournament cancel", None, id.as_str());
                done(format!("Cancelled {}.", self.store().cancel_tournament(id, act).await?.title))
            }
        }
    }

    async fn create_tournament(
        &self,
        NewTournament { game, variant, span, delay, title, output }: NewTournament,
    ) -> Done {
        let discipline = self.backend.catalog.find(&game, variant.as_deref())?;
        House::check_offered(self.offered(), discipline)?;
        let delay = delay.unwrap_or_default();
        let title = title.map_or_else(|| format!("{} arena", discipline.title()), |title| clean(&title));
        if !SPANS.contains(&span) {
            return refuse(Code::Usage, "A tournament lasts from 5s to 24h.");
        } else if delay > LONGEST_NOTICE {
            return refuse(Code::Usage, "A tournament starts within a year.");
        } else if !(1..=MAX_TITLE_CHARS).contains(&title.chars().count()) {
            return refuse(Code::Usage, format!("A title is 1 to {MAX_TITLE_CHARS} characters."));
        }
        let now = self.backend.clock.time();
        let starts = now.plus(delay);
        let id = TournamentId::random();
        let act = self.act("tournament create", None, &format!("{id} {title}"));
        let tournament =
            Tournament { id, title, discipline, starts, ends: starts.plus(span), stage: Stage::Scheduled, entrants: 0 };
        self.store().create_tournament(tournament.clone(), act).await?;
        let Tournament { id, title, .. } = &tournament;
        let mut text = format!("Tournament {id}, {title}: {}.", timing(&tournament, now));
        if let Ok(arcade) = self.arcade() {
            text += &format!("\nTo play        {}", join_line(&tournament, &arcade.address));
            text += &format!("\nOn a projector {} watch {id}", arcade.address.ssh("-t ", ""));
        }
        done(Printout::new(text, &json!({"tournament": id})).into_form(output.json))
    }
}

//! `arcade tournament create`

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::model::{League, Stage, Tournament, TournamentId};
use super::series::{Every, Series};
use super::sql;
use super::words::{self, Setting, join_line};
use crate::base::calendar::Time;
use crate::base::refusal::{Code, Result, refuse};
use crate::base::text::clean;
use crate::fronts::host::{Done, JsonFlag, Operator, done};
use crate::fronts::line::Printout;
use crate::house::House;
use crate::model::PlayerId;

const SPANS: RangeInclusive<Duration> = Duration::from_secs(5)..=Duration::from_secs(86_400);
const LONGEST_NOTICE: Duration = Duration::from_secs(365 * 86_400);
const MAX_TITLE_CHARS: usize = 40;

#[derive(Clone, Args, Serialize, Deserialize)]
pub struct NewTournament {
    game: String,
    variant: Option<String>,
    /// How long it lasts, from 5s to 24h. For a league, that is only a limit
    #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
    #[arg(required_unless_present = "league")]
    span: Option<Duration>,
    /// How soon it starts, such as 5m; otherwise at once
    #[arg(long = "in", value_name = "TIME", allow_hyphen_values = true, value_parser = parse_delay)]
    delay: Option<Duration>,
    /// When it starts, in the zone of time_zone, such as "2027-01-08 15:00"
    #[arg(long, value_name = "TIME", conflicts_with = "delay")]
    at: Option<String>,
    /// Make it a series, which comes round again
    #[arg(long)]
    every: Option<Every>,
    /// Everyone plays everyone, and entries close at the start
    #[arg(long)]
    league: bool,
    /// How often each two play in a league
    #[arg(long, value_name = "N", requires = "league", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=100))]
    games: u32,
    /// Enter the arcade's own bots in a league, as a yardstick
    #[arg(long, requires = "league")]
    with_bots: bool,
    /// It is for programs, and not for people
    #[arg(long)]
    programs: bool,
    /// Only these players may enter
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Up to 40 characters
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    output: JsonFlag,
}

fn parse_delay(text: &str) -> anyhow::Result<Duration> {
    anyhow::ensure!(!text.starts_with('-'), "a tournament cannot start in the past");
    Ok(humantime::parse_duration(text)?)
}

impl NewTournament {
    fn start(&self, Setting { zone, now, .. }: &Setting) -> Result<Time> {
        let starts = self.at.as_ref().map_or(Ok(now.plus(self.delay.unwrap_or_default())), |at| zone.read(at))?;
        if starts < *now {
            refuse(Code::Usage, format!("{} is in the past: it is {} now.", zone.show(starts), zone.show(*now)))
        } else if starts.since(*now) > LONGEST_NOTICE {
            refuse(Code::Usage, "A tournament starts within a year.")
        } else if self.league && starts == *now {
            refuse(Code::Usage, "A league's entries close at its start, so give people time with --in or --at.")
        } else {
            Ok(starts)
        }
    }

    fn span(&self) -> Result<Duration> {
        let longest = self.every.map_or(*SPANS.end(), |every| every.span().min(*SPANS.end()));
        match self.span.unwrap_or(longest) {
            span if !SPANS.contains(&span) => refuse(Code::Usage, "A tournament lasts from 5s to 24h."),
            span if span > longest => refuse(Code::Usage, "One of a series has to end before the next starts."),
            span => Ok(span),
        }
    }

    fn checked(&self, operator: &Operator, setting: &Setting) -> Result<Tournament> {
        let variant = operator.store().catalog().find(&self.game, self.variant.as_deref())?;
        House::check_offered(operator.offered(), variant)?;
        let starts = self.start(setting)?;
        let mut tournament = Tournament {
            id: TournamentId::random(),
            title: String::new(),
            variant,
            starts,
            ends: starts.plus(self.span()?),
            stage: Stage::Scheduled,
            entrants: 0,
            league: self.league.then_some(League { games: self.games, has_bots: self.with_bots }),
            is_for_programs: self.programs,
            is_by_invitation: !self.only.is_empty(),
            has_lacked_entrants: false,
            series: self.every.map(|every| Series::beginning(starts, every, &setting.zone)),
        };
        let usual_title = format!("{} {}", variant.title(), words::format_of(&tournament));
        tournament.title = self.title.as_deref().map_or(usual_title, clean);
        if !(1..=MAX_TITLE_CHARS).contains(&tournament.title.chars().count()) {
            return refuse(Code::Usage, format!("A title is 1 to {MAX_TITLE_CHARS} characters."));
        }
        Ok(tournament)
    }

    async fn invited(&self, operator: &Operator<'_>, tournament: &Tournament) -> Result<Vec<PlayerId>> {
        let mut invited = Vec::new();
        for name in self.only.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
            let player = operator.store().find_player(name).await?;
            if player.guest {
                return refuse(
                    Code::NeedsKey,
                    format!("{} is a guest, and only a key can be put on a list.", player.name),
                );
            }
            if player.program && !tournament.is_for_programs {
                return refuse(
                    Code::UnsupportedMode,
                    format!("{} is a program, and can enter only with --programs.", player.name),
                );
            }
            invited.push(player.id);
        }
        invited.sort_unstable();
        invited.dedup();
        let most = tournament.most_entrants() as usize;
        let field = invited.len() + tournament.bots().len();
        if tournament.is_by_invitation && (invited.is_empty() || !(2..=most).contains(&field)) {
            let format = words::format_of(tournament);
            return refuse(
                Code::Usage,
                format!("This {format} needs 2 to {most} entrants, and --only allows {field}."),
            );
        }
        Ok(invited)
    }
}

pub async fn create(operator: &Operator<'_>, new: NewTournament, setting: &Setting<'_>) -> Done {
    let tournament = new.checked(operator, setting)?;
    let invited = new.invited(operator, &tournament).await?;
    let Tournament { id, title, .. } = &tournament;
    let act = operator.act("tournament create", None, &format!("{id} {title}"));
    let announced = tournament.clone();
    operator.store().write_logged(act, |db| sql::create(db, announced, invited)).await?;
    let mut text = format!("Tournament {id}, {title}: {}.", setting.timing(&tournament));
    let mut json = json!({"tournament": id});
    if let Some(address) = setting.address {
        text += &format!("\nTo play        {}", join_line(&tournament, address));
        if let Some(url) = words::url(&tournament, address) {
            text += &format!("\nIn a browser   {url}");
            json["url"] = url.into();
        }
        text += &format!("\nOn a projector {} watch {id}", address.ssh("-t ", ""));
    }
    done(Printout::new(text, &json).into_form(new.output.json))
}

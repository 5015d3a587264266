//! What a host can order. These definitions are the command line, its help, and what crosses the socket.
//! An order is carried out by the same code whether the server runs or not.

use std::time::Duration;

use clap::Subcommand;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

use crate::base::refusal::{Code, refuse};
use crate::base::text::clean;
use crate::features::boards::{self, LeaderboardAct};
use crate::features::feed::{self, EventsQuestion};
use crate::features::moderation::{self, ModerationAct, ReportsAct};
use crate::features::ratings::{self, RatingsQuestion};
use crate::features::tournaments::{self, TournamentAct};
use crate::fronts::host::{Answer, Backend, Consent, Done, JsonFlag, Operator, PlayerAct, StatsQuestion, done};

#[derive(Clone, Subcommand, Serialize, Deserialize)]
pub enum Request {
    /// Show, reset or correct the leaderboards
    #[command(subcommand)]
    Leaderboard(LeaderboardAct),
    /// Say how the server is; exits 0 only if it answers
    Status(JsonFlag),
    /// List the sessions that are open
    Who(JsonFlag),
    #[command(flatten)]
    Moderation(ModerationAct),
    /// Hold a tournament, or look one up
    #[command(subcommand)]
    Tournament(TournamentAct),
    /// List a game's ratings
    Ratings(RatingsQuestion),
    /// List what players have reported, or close a report
    Reports(ReportsAct),
    /// Say how many people play, and whether they come back
    Stats(StatsQuestion),
    /// Print what has happened lately, as lines of JSON
    Events(EventsQuestion),
    /// Read the settings again, and say what changed and what needs a restart
    Reload,
    /// List, show, rename or erase players, or add a key
    #[command(subcommand)]
    Player(PlayerAct),
    /// List what operators did
    Audit(JsonFlag),
    /// Delete old tournaments, old matches that hold no score, and guests who have nothing left
    Prune {
        /// Such as 90d or 6months
        #[arg(long, value_name = "TIME", value_parser = parse_age)]
        older_than: Duration,
        /// Also take old scores that are neither in a board's top N nor a player's best
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        keep_top: Option<u32>,
        #[command(flatten)]
        consent: Consent,
    },
    /// For tests: moves on the clock of a server that was started with --movable-clock
    #[command(hide = true)]
    SkipTime {
        #[arg(value_parser = humantime::parse_duration)]
        span: Duration,
        /// Only the date jumps, as when a host's clock is corrected
        #[arg(long)]
        wall_only: bool,
    },
    /// For `config` and `backup`: those in force, as a settings file.
    #[command(skip)]
    Settings,
    /// For the audit log, from a command that does its own work.
    #[command(skip)]
    Backed { restored: bool, file: String },
}

fn parse_age(text: &str) -> anyhow::Result<Duration> {
    let has_bare_m = text.split(|letter: char| !letter.is_alphabetic()).any(|unit| unit == "m");
    anyhow::ensure!(!has_bare_m, "m could be minutes or months, so write min or months");
    Ok(humantime::parse_duration(text)?)
}

impl Request {
    pub fn needs_server(&self) -> bool {
        match self {
            Self::Moderation(act) => act.needs_server(),
            // Standing in twice a second would keep a server from starting.
            Self::Events(question) => question.follow,
            _ => matches!(self, Self::Status(_) | Self::Who(_) | Self::Reload | Self::Settings | Self::SkipTime { .. }),
        }
    }

    /// Set if the request destroys something, and so has to be agreed to.
    pub fn consent(&self) -> Option<Consent> {
        match self {
            Self::Leaderboard(act) => act.consent(),
            Self::Player(PlayerAct::Erase { consent, .. }) | Self::Prune { consent, .. } => Some(*consent),
            _ => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub request: Request,
    /// False asks only what would go.
    pub agreed: bool,
    /// Who it is, for the audit log.
    pub operator: String,
}

pub async fn carry_out(backend: &Backend, Order { request, agreed, operator }: Order) -> Answer {
    let is_only_looking =
        matches!(request, Request::Status(_) | Request::Who(_) | Request::Settings | Request::Events(_));
    let operator = Operator { backend, name: clean(&operator), agreed };
    let answer = handle(&operator, request).await;
    // Open lobbies follow at once, however large the crowd.
    if let Some(arcade) = operator.arcade().ok().filter(|_| !is_only_looking) {
        arcade.lobby.publish();
    }
    answer.unwrap_or_else(|refusal| Answer::Failed { misuse: refusal.is_misuse(), message: refusal.message })
}

/// For SIGHUP, whose answer can only go to the log.
pub async fn reload_on_signal(backend: &Backend) {
    let order = Order { request: Request::Reload, agreed: true, operator: "SIGHUP".into() };
    match carry_out(backend, order).await.into_text() {
        Ok(changes) => tracing::info!(changes, "reloaded the settings"),
        Err(cause) => tracing::error!(%cause, "the settings were not reloaded"),
    }
}

/// Boxed, or it would be compiled again for each caller.
fn handle<'a>(operator: &'a Operator, request: Request) -> BoxFuture<'a, Done> {
    Box::pin(async move {
        match request {
            Request::Leaderboard(request) => boards::obey(operator, request).await,
            Request::Status(output) => done(operator.status().await?.into_form(output.json)),
            Request::Who(output) => done(operator.who()?.into_form(output.json)),
            Request::Audit(output) => done(operator.audit().await?.into_form(output.json)),
            Request::Moderation(act) => moderation::obey(operator, act).await,
            Request::Tournament(request) => tournaments::obey(operator, request).await,
            Request::Ratings(question) => ratings::obey(operator, question).await,
            Request::Reports(act) => moderation::obey_on_reports(operator, act).await,
            Request::Stats(question) => operator.stats(question).await,
            Request::Events(question) => feed::obey(operator, question).await,
            Request::Reload => operator.reload().await,
            Request::Settings => done(operator.arcade()?.house().describe()),
            Request::Player(request) => operator.on_players(request).await,
            Request::Prune { older_than, keep_top, .. } => operator.prune(older_than, keep_top).await,
            Request::SkipTime { span, wall_only } if operator.store().clock().skip(span, wall_only) => {
                done(operator.store().clock().time().to_string())
            }
            Request::SkipTime { .. } => refuse(Code::Usage, "The server was not started with --movable-clock."),
            Request::Backed { restored, file } => {
                let action = if restored { "restore" } else { "backup" };
                operator.logged(operator.act(action, None, &clean(&file)), String::new()).await
            }
        }
    })
}

//! Carrying out an operator's order: the same code whether the server runs or not.

use std::time::Duration;

use super::operator::{Backend, Done, Operator, done, operator_text};
use super::request::{Answer, ChatAct, Order, Request};
use crate::base::refusal::{Code, refuse};
use crate::base::text::{self, count, listed};
use crate::model::Penalty;

pub async fn carry_out(backend: &Backend, Order { request, agreed, operator }: Order) -> Answer {
    let is_only_looking = matches!(request, Request::Status(_) | Request::Who(_) | Request::Settings);
    let operator = Operator { backend, name: text::clean(&operator), agreed };
    let answer = operator.handle(request).await;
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

impl Operator<'_> {
    async fn handle(&self, request: Request) -> Done {
        match request {
            Request::Leaderboard(request) => self.leaderboard(request).await,
            Request::Status(output) => done(self.status().await?.into_form(output.json)),
            Request::Who(output) => done(self.who()?.into_form(output.json)),
            Request::Bans(output) => done(self.bans().into_form(output.json)),
            Request::Audit(output) => done(self.audit().await?.into_form(output.json)),
            Request::Announce { text } => self.announce(&text.join(" ")).await,
            Request::Kick { name } => self.kick(&name).await,
            Request::Mute { name, span } => {
                self.impose(Penalty::Mute, self.player_target(&name).await?, span, None).await
            }
            Request::Unmute { name } => self.lift(Penalty::Mute, self.player_target(&name).await?).await,
            Request::Ban { target, dry_run: true, .. } => self.preview_ban(&self.target(&target).await?),
            Request::Ban { target, span, reason, .. } => {
                self.impose(Penalty::Ban, self.target(&target).await?, span, reason).await
            }
            Request::Unban { target } => self.lift(Penalty::Ban, self.target(&target).await?).await,
            Request::Chat(ChatAct::Clear) => self.clear_chat().await,
            Request::Tournament(request) => self.tournament(request).await,
            Request::Reload => self.reload().await,
            Request::Settings => done(self.arcade()?.house().describe()),
            Request::Player(request) => self.on_players(request).await,
            Request::Prune { older_than, keep_top, .. } => self.prune(older_than, keep_top).await,
            Request::SkipTime { span, wall_only } if self.backend.clock.skip(span, wall_only) => {
                done(self.backend.clock.time().to_string())
            }
            Request::SkipTime { .. } => refuse(Code::Usage, "The server was not started with --movable-clock."),
            Request::Backed { restored, file } => {
                let action = if restored { "restore" } else { "backup" };
                self.logged(self.act(action, None, &text::clean(&file)), String::new()).await
            }
        }
    }

    async fn announce(&self, text: &str) -> Done {
        let lobby = &self.arcade()?.lobby;
        let text = operator_text(text)?;
        let sessions = count(lobby.announce(&text), "session");
        self.logged(self.act("announce", None, &text), format!("Announced to {sessions}.")).await
    }

    async fn clear_chat(&self) -> Done {
        let lines = count(self.arcade()?.lobby.clear_chat(), "line");
        self.logged(self.act("chat clear", None, ""), format!("Cleared {lines} of chat.")).await
    }

    async fn prune(&self, older_than: Duration, keep_top: Option<u32>) -> Done {
        let before = self.backend.clock.time().minus(older_than).plus(Duration::from_secs(1));
        let pruning = self.store().plan_pruning(before, keep_top).await?;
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

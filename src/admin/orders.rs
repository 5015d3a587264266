//! Carrying out an operator's order: the same code whether the server runs or not.

use std::time::Duration;

use super::operator::{Backend, Done, Operator, done, operator_text};
use super::request::{Answer, Order, PlayerAct, Request};
use crate::base::refusal::{Code, refuse};
use crate::base::text::{self, count};
use crate::model::Penalty;

pub async fn carry_out(backend: &Backend, Order { request, agreed, operator }: Order) -> Answer {
    let is_only_looking = matches!(request, Request::Status(_) | Request::Who(_));
    let operator = Operator { backend, name: text::quoted(&operator), agreed };
    let answer = operator.handle(request).await;
    // Open lobbies follow at once, however large the crowd.
    if let Some(arcade) = backend.arcade.as_ref().filter(|_| !is_only_looking) {
        arcade.lobby.publish();
    }
    answer.unwrap_or_else(|refusal| Answer::Failed { misuse: refusal.is_misuse(), message: refusal.message })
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
            Request::Ban { target, span, reason } => {
                self.impose(Penalty::Ban, self.target(&target).await?, span, reason).await
            }
            Request::Unban { target } => self.lift(Penalty::Ban, self.target(&target).await?).await,
            Request::Player(PlayerAct::Rename { old, new }) => self.rename(&old, new.parse()?).await,
            Request::Player(PlayerAct::Erase { name, .. }) => self.erase(&name).await,
            Request::Prune { older_than, .. } => self.prune(older_than).await,
            Request::SkipTime { span, wall_only } if self.backend.clock.skip(span, wall_only) => {
                done(self.backend.clock.time().to_string())
            }
            Request::SkipTime { .. } => refuse(Code::Usage, "The server was not started with --movable-clock."),
            Request::Backed { restored, file } => {
                let action = if restored { "restore" } else { "backup" };
                self.store().log_act(self.act(action, None, &text::clean(&file))).await?;
                done("")
            }
        }
    }

    async fn announce(&self, text: &str) -> Done {
        let lobby = &self.arcade()?.lobby;
        let text = operator_text(text)?;
        self.store().log_act(self.act("announce", None, &text)).await?;
        done(format!("Announced to {}.", count(lobby.announce(&text), "session")))
    }

    async fn prune(&self, older_than: Duration) -> Done {
        let before = self.backend.clock.time().minus(older_than).plus(Duration::from_secs(1));
        match self.store().prunable(before).await?.len() {
            0 => done("There is nothing to prune."),
            matches if !self.agreed => Ok(Answer::Warning(format!(
                "This deletes {}, with their replays. It cannot be undone.",
                count(matches, "finished match")
            ))),
            _ => {
                let pruned = count(self.store().prune(before).await?, "match");
                self.store().log_act(self.act("prune", None, &format!("{pruned} before {before}"))).await?;
                done(format!("Pruned {pruned}."))
            }
        }
    }
}

//! Carrying out an operator's request: the same code whether the server runs or not.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::request::{Answer, BoardName, Leaderboard, Order, PlayerAct, Request};
use crate::calendar::Time;
use crate::code::MatchId;
use crate::config::parse_network;
use crate::game::Catalog;
use crate::lobby::{Hall, Lobby, Member};
use crate::metrics::METRICS;
use crate::player::{Name, Player, PlayerId};
use crate::refusal::{Refusal, refuse};
use crate::session::words::{self, Report, listing};
use crate::store::{Act, Counts, ERASED_NAME, Penalty, Sanction, Scope, Store, Target};
use crate::text::{self, count, listed, padded};

const MAX_TEXT_CHARS: usize = 300;

pub struct Office {
    pub store: Arc<Store>,
    pub catalog: Catalog,
    /// The lobby, and when the server started. None when it is not running.
    pub live: Option<(Lobby, Instant)>,
}

/// One order being carried out.
struct Clerk<'a> {
    office: &'a Office,
    store: &'a Store,
    operator: String,
    agreed: bool,
}

type Done = Result<Answer, Refusal>;

fn done(text: impl Into<String>) -> Done {
    Ok(Answer::Done(text.into()))
}

impl Office {
    pub async fn carry_out(&self, Order { request, agreed, operator }: Order) -> Answer {
        let clerk = Clerk { office: self, store: &self.store, operator: text::quoted(&operator), agreed };
        let answer = clerk.handle(request).await;
        answer.unwrap_or_else(|refusal| Answer::Failed { misuse: refusal.is_misuse(), message: refusal.message })
    }
}

impl Clerk<'_> {
    async fn handle(&self, request: Request) -> Done {
        match request {
            Request::Leaderboard(request) => self.leaderboard(request).await,
            Request::Status(output) => done(self.status().await?.into_form(output.json)),
            Request::Who(output) => done(self.who().await?.into_form(output.json)),
            Request::Bans(output) => done(self.bans().into_form(output.json)),
            Request::Audit(output) => done(self.audit().await?.into_form(output.json)),
            Request::Announce { text } => {
                let (lobby, text) = (self.lobby()?, operator_text(&text.join(" "))?);
                self.store.log_act(self.act("announce", None, &text)).await?;
                done(format!("Announced to {}.", count(lobby.ask(move |hall| hall.announce(&text)).await?, "session")))
            }
            Request::Kick { name } => self.kick(&name).await,
            Request::Mute { name, span } => {
                self.impose(Penalty::Mute, self.player_target(&name).await?, span, None).await
            }
            Request::Unmute { name } => self.lift(Penalty::Mute, self.player_target(&name).await?).await,
            Request::Ban { target, span, reason } => {
                self.impose(Penalty::Ban, self.target(&target).await?, span, reason).await
            }
            Request::Unban { target } => self.lift(Penalty::Ban, self.target(&target).await?).await,
            Request::Player(PlayerAct::Rename { old, new }) => {
                self.rename(self.store.find_player(&old).await?, new.parse()?).await
            }
            Request::Player(PlayerAct::Erase { name, .. }) => self.erase(self.store.find_player(&name).await?).await,
            Request::Prune { older_than, .. } => self.prune(older_than).await,
            Request::Backed { restored, file } => {
                self.store
                    .log_act(self.act(if restored { "restore" } else { "backup" }, None, &text::clean(&file)))
                    .await?;
                done("")
            }
        }
    }

    fn act(&self, action: &'static str, player: Option<PlayerId>, detail: &str) -> Act {
        Act { operator: self.operator.clone(), action, player, detail: detail.trim().into() }
    }

    fn lobby(&self) -> Result<&Lobby, Refusal> {
        self.office
            .live
            .as_ref()
            .map(|(lobby, _)| lobby)
            .ok_or_else(|| Refusal::new("not_running", "The server is not running."))
    }

    /// Nothing to do if the server is not running. Open lobbies follow at once, however large the crowd.
    async fn in_lobby<T: Default + Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Hall) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let Ok(lobby) = self.lobby() else { return Ok(T::default()) };
        let publishing = |hall: &mut Hall| {
            let result = errand(hall);
            hall.publish();
            result
        };
        lobby.ask(publishing).await
    }

    async fn leaderboard(&self, request: Leaderboard) -> Done {
        let answer = match request {
            Leaderboard::Show { board: BoardName { game, variant, daily }, limit, output } => {
                let board = crate::session::board(self.office.catalog, game.as_deref(), variant.as_deref(), daily)?;
                return done(
                    words::leaderboard(board, limit, &self.store.top(board, limit).await?).into_form(output.json),
                );
            }
            Leaderboard::Reset { board, ratings, .. } => self.reset(board, ratings).await,
            Leaderboard::Undo => {
                let restored = self.store.undo_reset(self.act("leaderboard undo", None, "")).await?;
                done(format!("Brought back {}.", describe(&restored)))
            }
            Leaderboard::Remove { id } => {
                let id = MatchId::typed(&id);
                let struck = self.store.strike(id.clone(), self.act("leaderboard remove", None, id.as_str())).await?;
                done(format!("Struck {} of match {id}.", count(struck, "score")))
            }
        };
        self.in_lobby(|_| ()).await.and(answer)
    }

    async fn reset(&self, BoardName { game, variant, daily }: BoardName, ratings: bool) -> Done {
        let catalog = self.office.catalog;
        let named =
            game.map(|game| crate::session::board(catalog, Some(&game), variant.as_deref(), daily)).transpose()?;
        let ids = named.map(|board| board.discipline.ids());
        let scope = Scope {
            game: ids.map(|(game, _)| game),
            variant: variant.and(ids).map(|(_, variant)| variant),
            daily: (daily || named.is_some()).then_some(daily),
            ratings,
        };
        let (scores, rated) = self.store.preview_reset(scope).await?;
        if scores.is_empty() && (!ratings || rated == 0) {
            return done("There is nothing to reset.");
        }
        let (scores, rated) = (describe(&scores), ratings.then(|| count(rated, "rating")));
        if !self.agreed {
            let ratings =
                rated.map_or(String::new(), |rated| format!("\nIt also deletes {rated}, which cannot be undone."));
            return Ok(Answer::Warning(format!(
                "This hides {scores}. `arcade leaderboard undo` brings scores back.{ratings}"
            )));
        }
        let what = rated.map_or(scores.clone(), |rated| format!("{scores}, and deleted {rated}"));
        self.store.reset(scope, self.act("leaderboard reset", None, &what)).await?;
        done(format!("Hid {what}."))
    }

    async fn status(&self) -> Result<Report, Refusal> {
        let (sessions, players, matches) = self
            .lobby()?
            .ask(|hall| (hall.roster.members().len(), hall.roster.headcount(), hall.directory.live().len()))
            .await?;
        self.store.check_health().await?;
        let uptime = self.office.live.as_ref().map_or(0, |(_, started)| started.elapsed().as_secs());
        let (version, connections) = (env!("CARGO_PKG_VERSION"), METRICS.connections.get());
        let counts = [count(connections, "connection"), count(players, "player"), count(matches, "live match")];
        let text = format!(
            "arcade {version} is running, up {}: {}.",
            humantime::format_duration(Duration::from_secs(uptime)),
            listed(counts)
        );
        let json = json!({"version": version, "uptime_seconds": uptime, "connections": connections, "sessions": sessions,
                          "players": players, "matches": matches});
        Ok(Report::new(text, &json))
    }

    async fn who(&self) -> Result<Report, Refusal> {
        let members: Vec<Member> =
            self.lobby()?.ask(|hall| hall.roster.members().map(|(_, member)| member.clone()).collect()).await?;
        let lines = members.iter().map(|Member { player, key, address, since, .. }| {
            let name = padded(player.as_ref().map_or("(no name yet)", |player| &player.name), 13);
            format!("{name} {address:<15} {since} {}", key.as_deref().unwrap_or("guest"))
        });
        let sessions = members.iter().map(|Member { player, key, address, since, full_screen, .. }| {
            json!({"name": player.as_ref().map(|player| &player.name), "guest": player.as_ref().map_or(key.is_none(), |player| player.guest),
                   "fingerprint": key, "address": address, "since": since, "full_screen": full_screen})
        });
        Ok(Report::new(listing("", lines, "Nobody is online."), &json!({"sessions": sessions.collect::<Value>()})))
    }

    fn bans(&self) -> Report {
        let sanctions: Vec<_> =
            self.store.latest.borrow().sanctions.iter().filter(|each| each.is_in_force()).cloned().collect();
        let lines = sanctions.iter().map(|each| format!("{} {}{}", each.penalty.name(), each.target, each.terms()));
        let [bans, mutes] = [Penalty::Ban, Penalty::Mute].map(|penalty| {
            let chosen = sanctions.iter().filter(|each| each.penalty == penalty);
            chosen
                .map(|each| json!({"target": each.target.to_string(), "until": each.until, "reason": each.reason}))
                .collect::<Value>()
        });
        Report::new(listing("", lines, "Nobody is banned or muted."), &json!({"bans": bans, "mutes": mutes}))
    }

    async fn audit(&self) -> Result<Report, Refusal> {
        let acts = self.store.audit().await?;
        let lines = acts.iter().map(|act| {
            let subject = act.player.as_ref().map_or(String::new(), |name| format!(" {name}"));
            format!("{} {}: {}{subject} {}", act.at, act.operator, act.action, act.detail).trim_end().to_owned()
        });
        Ok(Report::new(listing("", lines, "Nothing has been done yet."), &json!({"entries": acts})))
    }

    async fn player_target(&self, name: &str) -> Result<Target, Refusal> {
        self.store.find_player(name).await.map(|player| Target::Player(player.id, player.name))
    }

    async fn target(&self, text: &str) -> Result<Target, Refusal> {
        let is_hash = |hash: &str| {
            hash.len() == 43 && hash.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte))
        };
        match (parse_network(text), text.strip_prefix("SHA256:")) {
            (Some(network), _) => Ok(Target::Network(network)),
            (_, Some(hash)) if is_hash(hash) => Ok(Target::Key(text.into())),
            _ if text.contains([':', '.', '/']) => refuse(
                "usage",
                format!("{} is not a name, a SHA256: fingerprint, an address or a network.", text::quoted(text)),
            ),
            _ => self.player_target(text).await,
        }
    }

    async fn dismiss(&self, target: Target, why: Refusal) -> Result<usize, Refusal> {
        let is_meant = move |_, member: &Member| {
            target.covers(member.player.as_ref().map(|player| player.id), member.key.as_deref(), member.address)
        };
        self.in_lobby(move |hall| hall.dismiss(&why, is_meant)).await
    }

    async fn kick(&self, name: &str) -> Done {
        let target = self.lobby().and(self.player_target(name).await)?;
        match self
            .dismiss(target.clone(), Refusal::new("kicked", "An operator has kicked you out of this session."))
            .await?
        {
            0 => refuse("not_online", format!("{target} is not online.")),
            ended => self
                .store
                .log_act(self.act("kick", target.player(), ""))
                .await
                .and(done(format!("Ended {}.", count(ended, "session")))),
        }
    }

    async fn impose(&self, penalty: Penalty, target: Target, span: Option<Duration>, reason: Option<String>) -> Done {
        let reason = reason.as_deref().map(operator_text).transpose()?.unwrap_or_default();
        let sanction =
            Sanction { penalty, target: target.clone(), until: span.map(|span| Time::now().plus(span)), reason };
        let detail = target.impersonal().unwrap_or_default() + &sanction.terms();
        self.store.impose(sanction.clone(), self.act(penalty.name(), target.player(), &detail)).await?;
        if penalty == Penalty::Mute {
            return done(format!("Muted {target}{}.", sanction.terms()));
        }
        let ended = self.dismiss(target.clone(), sanction.refusal()).await?;
        done(format!("Banned {target}{}. Ended {}.", sanction.terms(), count(ended, "session")))
    }

    async fn lift(&self, penalty: Penalty, target: Target) -> Done {
        let action = if penalty == Penalty::Ban { "unban" } else { "unmute" };
        self.store
            .lift(penalty, target.clone(), self.act(action, target.player(), &target.impersonal().unwrap_or_default()))
            .await?;
        done(format!("Lifted the {} on {target}.", penalty.name()))
    }

    async fn rename(&self, player: Player, name: Name) -> Done {
        self.store
            .impose_name(
                player.id,
                name.clone(),
                self.act("player rename", Some(player.id), &format!("from {}", player.name)),
            )
            .await?;
        let renamed = Player { name: name.to_string(), ..player.clone() };
        self.in_lobby(move |hall| hall.rename(&renamed)).await?;
        done(format!("{} is now {name}.", player.name))
    }

    async fn erase(&self, player: Player) -> Done {
        let Player { id, name, .. } = player.clone();
        if !self.agreed {
            return Ok(Answer::Warning(format!(
                "This deletes the name, keys, scores and ratings of {name}, and any ban on that name. It cannot be undone."
            )));
        }
        self.store.erase(id, self.act("player erase", Some(id), "")).await?;
        self.dismiss(Target::Player(id, name.clone()), Refusal::new("erased", "An operator has erased your player."))
            .await?;
        self.in_lobby(move |hall| hall.rename(&Player { name: ERASED_NAME.into(), ..player })).await?;
        if let (Ok(lobby), Some((held, _))) = (self.lobby(), self.store.held_match(id).await?) {
            lobby.abandon(&held, Some(id)).await?;
        }
        done(format!("Erased {name}."))
    }

    async fn prune(&self, older_than: Duration) -> Done {
        let before = Time::now().minus(older_than).plus(Duration::from_secs(1));
        match self.store.prunable(before).await?.len() {
            0 => done("There is nothing to prune."),
            matches if !self.agreed => Ok(Answer::Warning(format!(
                "This deletes {}, with their replays. It cannot be undone.",
                count(matches, "finished match")
            ))),
            _ => {
                let pruned = count(self.store.prune(before).await?, "match");
                self.store.log_act(self.act("prune", None, &format!("{pruned} before {before}"))).await?;
                done(format!("Pruned {pruned}."))
            }
        }
    }
}

fn operator_text(text: &str) -> Result<String, Refusal> {
    match text::clean(text) {
        text if (1..=MAX_TEXT_CHARS).contains(&text.chars().count()) => Ok(text),
        _ => refuse("usage", format!("The text must be 1 to {MAX_TEXT_CHARS} characters.")),
    }
}

/// `7 scores (boat-race classic: 5, memory 4: 2)`
fn describe(boards: &Counts) -> String {
    let total = count(boards.iter().map(|(_, scores)| scores).sum::<u32>(), "score");
    if boards.is_empty() {
        total
    } else {
        format!("{total} ({})", listed(boards.iter().map(|(board, scores)| format!("{board}: {scores}"))))
    }
}

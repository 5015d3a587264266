//! The one way a client is told no.

use serde::Serialize;

/// Each row is a code: its name for programs, the exit status that it brings, and what it means.
macro_rules! codes {
    ($($variant:ident $name:literal $status:literal $meaning:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
        #[allow(clippy::enum_variant_names, reason = "each is named after its code in JSON")]
        pub enum Code {
            $(#[doc = $meaning] #[serde(rename = $name)] $variant,)*
        }

        impl Code {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn exit_status(self) -> u8 {
                match self {
                    $(Self::$variant => $status,)*
                }
            }
        }

        #[cfg(test)]
        const TABLE: &str = concat!($("| `", $name, "` | ", $status, " | ", $meaning, " |\n",)*);
    };
}

codes! {
    Usage "usage" 2 "The command's words or flags are wrong",
    UnknownCommand "unknown_command" 2 "There is no such command",
    UnknownGame "unknown_game" 2 "There is no such game",
    UnknownVariant "unknown_variant" 2 "The game has no such variant",
    UnsupportedMode "unsupported_mode" 2 "The variant cannot be played or ranked in that way, its game has no lessons or reviews, or that is only for people or only for programs",
    GameOff "game_off" 1 "The host does not offer that game now",
    BadMove "bad_move" 1 "The line is not in the game's notation",
    IllegalMove "illegal_move" 1 "The rules do not allow that move now",
    NotYourTurn "not_your_turn" 1 "The other player is to move",
    NotStarted "not_started" 1 "The match has not begun",
    RunOver "run_over" 1 "Your part in the match is over",
    MatchOver "match_over" 1 "The match is over",
    Spectator "spectator" 1 "Spectators can only watch",
    LineTooLong "line_too_long" 1 "The line is past its limit",
    ChatTooLong "chat_too_long" 1 "The chat line is past its limit",
    ChatOff "chat_off" 1 "The host has turned chat off",
    BlockedWord "blocked_word" 1 "The chat line has a word that the host has blocked",
    InputOverflow "input_overflow" 1 "Too much input was waiting",
    RateLimited "rate_limited" 1 "You have done that too often for now",
    TooMany "too_many" 1 "There are as many keys, ignored players, reports or tournaments as allowed",
    TooManyDares "too_many_dares" 1 "You have the most dares waiting allowed, for that game or that person",
    InvalidName "invalid_name" 1 "That is not a name, or it is reserved or blocked",
    NameTaken "name_taken" 1 "Somebody has that name, or one that looks like it",
    UnknownPlayer "unknown_player" 1 "Nobody has that name",
    NotOnline "not_online" 1 "That player is not online, or no player is in the party",
    UnknownCode "unknown_code" 1 "The party, invite, dare, link or resume code is unknown, used or expired",
    OwnMatch "own_match" 1 "You would be your own opponent",
    AlreadyPlaying "already_playing" 1 "You have a match to finish first, you lead a party already, or its round has begun",
    Declined "declined" 1 "The challenge or dare was turned down",
    Expired "expired" 1 "The invite or challenge no longer stands, or the party is over",
    NoChallenge "no_challenge" 1 "There is no such challenge to accept",
    OpponentLeft "opponent_left" 1 "The other player has gone",
    NoMatch "no_match" 1 "You have no match to resume, or to play again",
    NotSeated "not_seated" 1 "You have no seat in that match",
    UnknownMatch "unknown_match" 1 "No match has that id",
    MatchLive "match_live" 1 "The match, its dare or its party's round is not over, so its seed is a secret",
    MatchAborted "match_aborted" 1 "The match has no result, so it has no review",
    MatchPaused "match_paused" 1 "Nobody is playing that match now",
    TakenOver "taken_over" 1 "Another connection has taken your seat",
    DamagedMatch "damaged_match" 1 "The match cannot be replayed or go on",
    DailyPlayed "daily_played" 1 "You have had today's attempt",
    DailySealed "daily_sealed" 1 "Nobody may see a daily run until its day has closed",
    UnknownTournament "unknown_tournament" 1 "No tournament has that id",
    TournamentOver "tournament_over" 1 "The tournament has ended, was cancelled, or takes no more entries",
    NeedsKey "needs_key" 1 "Guests cannot do that",
    UnknownKey "unknown_key" 1 "That is not one of your keys",
    LastKey "last_key" 1 "Your last key cannot be removed",
    FirstKey "first_key" 1 "Your first key can be removed only by itself",
    AlreadyLinked "already_linked" 1 "The key belongs to you, or to another player with several",
    KeyHasMatches "key_has_matches" 1 "A key with matches of its own cannot be linked",
    KeyChanged "key_changed" 1 "The session's key now belongs to someone else, or to nobody",
    NotAuthorized "not_authorized" 1 "The key is no longer allowed in this private arcade",
    Forbidden "forbidden" 1 "Only a moderator or a party's leader may do that, or the party or the tournament is closed to you",
    Muted "muted" 1 "An operator has muted you",
    Kicked "kicked" 1 "An operator has ended the session or your part in a tournament, or a party's leader your part in that",
    Banned "banned" 1 "An operator has banned you",
    Erased "erased" 1 "Your player has been erased",
    Dismissed "dismissed" 1 "The arcade has closed the session",
    Idle "idle" 1 "The session was idle for too long",
    Full "full" 1 "The arcade, the tournament or the party has no room",
    Busy "busy" 1 "The arcade cannot answer just now",
    ShuttingDown "shutting_down" 1 "The server is stopping",
    StoreFailed "store_failed" 1 "The database failed, and nothing changed",
    InternalError "internal_error" 1 "Something went wrong in the session",
    TooManyConnections "too_many_connections" 1 "At the door: the address has too many connections",
    TooManyChannels "too_many_channels" 1 "At the door: the connection has too many channels",
    PendingLogins "pending_logins" 1 "At the door: too many connections had not logged in",
    ProxyHeader "proxy_header" 1 "At the door: a trusted proxy sent no valid header",
    ForeignOrigin "foreign_origin" 1 "At the door: a page of another site asked",
    BadSetting "bad_setting" 1 "For an operator: a setting has a bad value",
    UnknownReport "unknown_report" 1 "For an operator: no open report has that id",
    NotRunning "not_running" 1 "For an operator: the command needs a running server",
    NoReset "no_reset" 1 "For an operator: there is no reset to undo",
    NoScores "no_scores" 1 "For an operator: the match holds no score",
    NoSanction "no_sanction" 1 "For an operator: there is no such ban or mute",
    Failed "failed" 1 "For an operator: the server refused the command",
}

/// `code` is stable and for programs. `message` is for people: it names the cause and what to do next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after_ms: Option<u64>,
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), retry_after_ms: None }
    }

    pub fn shutting_down() -> Self {
        Self::new(Code::ShuttingDown, "The arcade is shutting down.")
    }

    /// The command itself is wrong.
    pub fn is_misuse(&self) -> bool {
        self.code.exit_status() == Code::Usage.exit_status()
    }
}

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

pub fn refuse<T>(code: Code, message: impl Into<String>) -> Result<T> {
    Err(Refusal::new(code, message))
}

#[cfg(test)]
mod tests {
    use super::TABLE;

    #[test]
    fn the_docs_list_exactly_these_codes() {
        let page = include_str!("../../docs/codes.md");
        assert!(page.ends_with(&format!("|---|\n{TABLE}")), "docs/codes.md should end with:\n{TABLE}");
    }
}

//! Moderation: kicks, mutes, bans and announcements.

mod sql;

-- A party's rows are deleted when it ends. Its runs are ordinary matches, and stay.
CREATE TABLE parties (
    id        INTEGER PRIMARY KEY,
    code      TEXT NOT NULL UNIQUE,
    -- Those of the latest round, or while it gathers of the first.
    game      TEXT NOT NULL,
    variant   TEXT NOT NULL,
    -- Each round has the next game.
    is_mixed  INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    round     INTEGER NOT NULL DEFAULT 0,
    status    TEXT NOT NULL DEFAULT 'gathering',
    is_locked INTEGER NOT NULL DEFAULT 0,
    -- Set only while a round is open.
    deal_id   INTEGER
) STRICT;
CREATE INDEX party_of_deal ON parties (deal_id) WHERE deal_id IS NOT NULL;

CREATE TABLE party_members (
    -- In the order in which they came, and never used twice.
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    party_id    INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    player_id   INTEGER REFERENCES players ON DELETE CASCADE,
    -- A bot has its number from 0, and no player.
    bot         INTEGER,
    role        TEXT NOT NULL DEFAULT 'player',
    is_founder  INTEGER NOT NULL DEFAULT 0,
    -- They were in the party when the open round began.
    is_dealt_in INTEGER NOT NULL DEFAULT 0,
    -- The code of their run in the open round.
    run         TEXT,
    -- The highest id that any match had when they last came in.
    came_after  INTEGER NOT NULL DEFAULT 0,
    -- JSON: their points, and how the last round went.
    tally       TEXT NOT NULL DEFAULT '{}',
    UNIQUE (party_id, player_id)
) STRICT;
CREATE INDEX party_members_by_player ON party_members (player_id);

CREATE TABLE tournaments (
    -- Never used twice, so the matches of one that was pruned belong to none.
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The id that players see.
    code      TEXT NOT NULL UNIQUE,
    title     TEXT NOT NULL,
    game      TEXT NOT NULL,
    variant   TEXT NOT NULL,
    starts_at INTEGER NOT NULL,
    ends_at   INTEGER NOT NULL,
    -- When it finished, or was cancelled.
    closed_at INTEGER,
    cancelled INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX open_tournaments ON tournaments (starts_at) WHERE closed_at IS NULL;

CREATE TABLE entrants (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id     INTEGER NOT NULL REFERENCES players,
    UNIQUE (tournament_id, player_id)
) STRICT;
CREATE INDEX entrants_by_player ON entrants (player_id);

ALTER TABLE matches ADD COLUMN tournament_id INTEGER;
-- Its place in the order in which its tournament's matches ended. Null if it ended too late to count, or not yet.
ALTER TABLE matches ADD COLUMN end_order INTEGER;
CREATE INDEX matches_of_tournament ON matches (tournament_id, end_order) WHERE tournament_id IS NOT NULL;

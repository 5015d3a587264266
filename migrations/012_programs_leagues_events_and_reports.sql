ALTER TABLE players ADD COLUMN program INTEGER NOT NULL DEFAULT 0;

-- How many times each pair plays. Null in an arena.
ALTER TABLE tournaments ADD COLUMN league_games INTEGER;
ALTER TABLE tournaments ADD COLUMN has_bots INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN is_for_programs INTEGER NOT NULL DEFAULT 0;
-- Only those whom `admissions` lets in may enter.
ALTER TABLE tournaments ADD COLUMN is_by_invitation INTEGER NOT NULL DEFAULT 0;
-- As JSON, and the same for all of one series.
ALTER TABLE tournaments ADD COLUMN series TEXT;

-- They were away at a league's end, and lose all that they had not played.
ALTER TABLE entrants ADD COLUMN has_defaulted INTEGER NOT NULL DEFAULT 0;

-- Who is invited to a tournament, and who has been removed from it.
CREATE TABLE admissions (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player_id     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    may_enter     INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX admissions_of_player ON admissions (player_id);

CREATE TABLE events (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    at        INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    -- Nothing of one kind is told twice about it.
    subject   TEXT NOT NULL,
    -- It holds no name: {player}, {other} and {time} stand for the next three.
    text      TEXT NOT NULL,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    other_id  INTEGER REFERENCES players ON DELETE CASCADE,
    time      INTEGER,
    path      TEXT,
    UNIQUE (subject, kind)
) STRICT;

-- Those that are open. Closing one deletes it.
CREATE TABLE reports (
    id       INTEGER PRIMARY KEY,
    code     TEXT NOT NULL UNIQUE,
    at       INTEGER NOT NULL,
    about_id INTEGER NOT NULL REFERENCES players,
    from_id  INTEGER NOT NULL REFERENCES players,
    text     TEXT NOT NULL,
    -- A list, as JSON.
    chat     TEXT NOT NULL
) STRICT;

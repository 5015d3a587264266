-- "ARCD", so that another program's database is never mistaken for ours.
PRAGMA application_id = 0x41524344;

-- Times are seconds since 1970, and days are UTC days since 1970.

CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL,
    -- Null once the name is no longer held. Two names clash when either key is equal.
    case_key    TEXT UNIQUE,
    look_key    TEXT UNIQUE,
    guest       INTEGER NOT NULL,
    name_chosen INTEGER NOT NULL,
    erased      INTEGER NOT NULL DEFAULT 0,
    preferences TEXT,
    resume_hash BLOB UNIQUE
) STRICT;

CREATE TABLE keys (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL UNIQUE,
    player_id   INTEGER NOT NULL REFERENCES players,
    added_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX keys_of_player ON keys (player_id);

CREATE TABLE ignores (
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ignored_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player_id, ignored_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ignores_of_ignored ON ignores (ignored_id);

CREATE TABLE matches (
    id            INTEGER PRIMARY KEY,
    -- The id that players see.
    code          TEXT NOT NULL UNIQUE,
    game          TEXT NOT NULL,
    variant       TEXT NOT NULL,
    format        TEXT NOT NULL,
    ranked        INTEGER NOT NULL,
    -- The seat of the player who holds both, at one keyboard.
    host_seat     INTEGER,
    -- Set for a daily run.
    day           INTEGER,
    started_at    INTEGER NOT NULL,
    -- When an unfinished match stops waiting for its player. Null in a duel, which has clocks.
    expires_at    INTEGER,
    ended_at      INTEGER,
    result        TEXT,
    digest        BLOB,
    rules_version INTEGER NOT NULL,
    seed          BLOB NOT NULL,
    setup         TEXT NOT NULL
) STRICT;
CREATE INDEX unfinished_matches ON matches (expires_at) WHERE ended_at IS NULL;

CREATE TABLE seats (
    match_id      INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    player_id     INTEGER REFERENCES players,
    bot           TEXT,
    -- won, lost or drew; null while unfinished, alone, or aborted.
    verdict       TEXT,
    rating_before REAL,
    rating_after  REAL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_of_player ON seats (player_id, match_id, verdict);

-- The key keeps a player to one unfinished match.
CREATE TABLE held_seats (
    player_id INTEGER PRIMARY KEY REFERENCES players,
    match_id  INTEGER NOT NULL REFERENCES matches
) STRICT;
CREATE INDEX held_seats_of_match ON held_seats (match_id);

CREATE TABLE entries (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seq      INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    text     TEXT NOT NULL,
    PRIMARY KEY (match_id, seq)
) STRICT, WITHOUT ROWID;

-- A leaderboard is its visible sheets. A reset hides whole sheets, so it takes no longer for a million scores.
CREATE TABLE sheets (
    id       INTEGER PRIMARY KEY,
    game     TEXT NOT NULL,
    variant  TEXT NOT NULL,
    day      INTEGER,
    -- The place in the stack of the reset that hides it.
    reset_id INTEGER
) STRICT;
CREATE INDEX sheets_of_board ON sheets (game, variant, day, reset_id);

CREATE TABLE scores (
    id         INTEGER PRIMARY KEY,
    sheet_id   INTEGER NOT NULL REFERENCES sheets,
    match_id   INTEGER NOT NULL REFERENCES matches,
    player_id  INTEGER NOT NULL REFERENCES players,
    score      INTEGER NOT NULL,
    turns      INTEGER NOT NULL,
    -- Lower is better, whatever the game counts.
    merit      INTEGER NOT NULL,
    -- Older scores of the same merit on this sheet.
    ties_ahead INTEGER NOT NULL,
    at         INTEGER NOT NULL
) STRICT;
CREATE INDEX scores_by_merit ON scores (sheet_id, merit);
CREATE INDEX scores_of_player ON scores (player_id, sheet_id, merit);
CREATE INDEX scores_of_match ON scores (match_id);

-- With ties_ahead, this gives a rank without counting every better score.
CREATE TABLE merit_counts (
    sheet_id INTEGER NOT NULL,
    merit    INTEGER NOT NULL,
    scores   INTEGER NOT NULL,
    PRIMARY KEY (sheet_id, merit)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER count_score AFTER INSERT ON scores BEGIN
    INSERT INTO merit_counts VALUES (new.sheet_id, new.merit, 1) ON CONFLICT DO UPDATE SET scores = scores + 1;
END;

CREATE TRIGGER discount_score AFTER DELETE ON scores BEGIN
    UPDATE merit_counts SET scores = scores - 1 WHERE sheet_id = old.sheet_id AND merit = old.merit;
    UPDATE scores SET ties_ahead = ties_ahead - 1 WHERE sheet_id = old.sheet_id AND merit = old.merit AND id > old.id;
END;

CREATE TABLE ratings (
    player_id  INTEGER NOT NULL REFERENCES players,
    game       TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    PRIMARY KEY (player_id, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_strength ON ratings (game, rating DESC);

CREATE TABLE rated_pairs (
    day       INTEGER NOT NULL,
    lower_id  INTEGER NOT NULL,
    higher_id INTEGER NOT NULL,
    matches   INTEGER NOT NULL,
    PRIMARY KEY (day, lower_id, higher_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE daily_setups (
    day           INTEGER PRIMARY KEY,
    rules_version INTEGER NOT NULL,
    seed          BLOB NOT NULL,
    setup         TEXT NOT NULL
) STRICT;

-- One for each of the player's keys, so that unlinking a key earns no second attempt.
CREATE TABLE daily_attempts (
    day         INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (day, fingerprint)
) STRICT, WITHOUT ROWID;

-- Bans and mutes. The target is a player, or else a key's fingerprint or a network.
CREATE TABLE sanctions (
    id        INTEGER PRIMARY KEY,
    kind      TEXT NOT NULL,
    player_id INTEGER REFERENCES players,
    target    TEXT,
    until     INTEGER,
    reason    TEXT NOT NULL
) STRICT;
CREATE INDEX sanctions_of_player ON sanctions (player_id);

CREATE TABLE audit (
    id        INTEGER PRIMARY KEY,
    at        INTEGER NOT NULL,
    operator  TEXT NOT NULL,
    action    TEXT NOT NULL,
    player_id INTEGER REFERENCES players,
    detail    TEXT NOT NULL
) STRICT;
CREATE INDEX audit_of_player ON audit (player_id);

-- The health check writes here, because a store that can only be read is not healthy.
CREATE TABLE heartbeat (
    id    INTEGER PRIMARY KEY,
    beats INTEGER NOT NULL
) STRICT;

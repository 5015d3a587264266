-- A seed and a setup that several solo runs share: a daily's, which has a day, or a dare's.
CREATE TABLE deals (
    id            INTEGER PRIMARY KEY,
    game          TEXT NOT NULL,
    variant       TEXT NOT NULL,
    day           INTEGER,
    -- Null while a dare's run is being played.
    closes_at     INTEGER,
    -- These three are null once it has closed, and its runs are public.
    rules_version INTEGER,
    seed          BLOB,
    setup         TEXT
) STRICT;
CREATE UNIQUE INDEX daily_deals ON deals (day, game) WHERE day IS NOT NULL;
CREATE INDEX open_deals ON deals (closes_at) WHERE seed IS NOT NULL;

-- Until now only the Dungeon had a daily run.
INSERT INTO deals (game, variant, day, closes_at, rules_version, seed, setup)
    SELECT 'dungeon', 'classic', day, (day + 1) * 86400 + 3600, rules_version, seed, setup FROM daily_setups;
DROP TABLE daily_setups;

ALTER TABLE matches ADD COLUMN deal_id INTEGER;
UPDATE matches SET deal_id = (SELECT id FROM deals WHERE deals.day = matches.day) WHERE day IN (SELECT day FROM deals);
CREATE INDEX unfinished_runs ON matches (deal_id) WHERE ended_at IS NULL AND deal_id IS NOT NULL;
CREATE INDEX expiring_runs ON matches (expires_at) WHERE ended_at IS NULL AND deal_id IS NOT NULL;

-- One for each of the player's keys, so that unlinking a key earns no second attempt.
CREATE TABLE attempts (
    fingerprint TEXT NOT NULL,
    day         INTEGER NOT NULL,
    game        TEXT NOT NULL,
    PRIMARY KEY (fingerprint, day, game)
) STRICT, WITHOUT ROWID;
INSERT INTO attempts SELECT fingerprint, day, 'dungeon' FROM daily_attempts;
DROP TABLE daily_attempts;
ALTER TABLE attempts RENAME TO daily_attempts;
CREATE INDEX daily_attempts_of_day ON daily_attempts (day);

CREATE TABLE dares (
    deal_id       INTEGER PRIMARY KEY REFERENCES deals,
    code          TEXT NOT NULL UNIQUE,
    game          TEXT NOT NULL,
    variant       TEXT NOT NULL,
    ranked        INTEGER NOT NULL,
    -- anyone, code or player.
    audience      TEXT NOT NULL,
    from_id       INTEGER NOT NULL REFERENCES players,
    -- Whoever it is for, or has taken it.
    to_id         INTEGER REFERENCES players,
    -- running, waiting, taken; and then won, lost or drew, for the one who left it, or declined or expired.
    state         TEXT NOT NULL,
    -- Null until it stands.
    expires_at    INTEGER,
    given_up      INTEGER NOT NULL DEFAULT 0,
    first_run     INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE,
    second_run    INTEGER UNIQUE REFERENCES matches ON DELETE CASCADE,
    first_result  TEXT,
    second_result TEXT
) STRICT;
CREATE INDEX dares_from ON dares (from_id);
CREATE INDEX dares_to ON dares (to_id);
CREATE INDEX dares_from_by_state ON dares (from_id, state);
CREATE INDEX dares_to_by_state ON dares (to_id, state);
CREATE INDEX dares_for_anyone ON dares (game, variant, ranked, given_up, expires_at)
    WHERE state = 'waiting' AND audience = 'anyone';

CREATE TABLE news (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    read      INTEGER NOT NULL DEFAULT 0,
    game      TEXT NOT NULL,
    variant   TEXT NOT NULL,
    other_id  INTEGER REFERENCES players ON DELETE SET NULL,
    deal_id   INTEGER,
    kind      TEXT NOT NULL,
    detail    TEXT NOT NULL,
    -- So that nothing about a deal is told twice.
    UNIQUE (deal_id, player_id, kind)
) STRICT;
CREATE INDEX news_of_player ON news (player_id);
CREATE INDEX news_of_other ON news (other_id);

CREATE TABLE streaks (
    player_id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    last_day  INTEGER NOT NULL,
    length    INTEGER NOT NULL,
    longest   INTEGER NOT NULL,
    runs      INTEGER NOT NULL
) STRICT;
WITH days AS (
    SELECT player_id, day, count(*) AS runs FROM matches JOIN seats ON match_id = id
    WHERE day IS NOT NULL AND result ->> 'reason' = 'finished' GROUP BY player_id, day
), spells AS (
    SELECT player_id, max(day) AS last_day, count(*) AS length, sum(runs) AS runs
    FROM (SELECT *, day - row_number() OVER (PARTITION BY player_id ORDER BY day) AS spell FROM days)
    GROUP BY player_id, spell
)
-- Taken in order, each player's last spell is the one that stays.
INSERT OR REPLACE INTO streaks
    SELECT player_id, last_day, length, max(length) OVER player, sum(runs) OVER player FROM spells
    WINDOW player AS (PARTITION BY player_id) ORDER BY last_day;

CREATE TABLE beaten_bots (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    bot       TEXT NOT NULL,
    PRIMARY KEY (player_id, game, bot)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO beaten_bots
    SELECT winner.player_id, game, loser.bot FROM seats AS loser
    JOIN seats AS winner ON winner.match_id = loser.match_id AND winner.verdict = 'won'
    JOIN matches ON id = loser.match_id WHERE loser.bot IS NOT NULL AND loser.verdict = 'lost';

-- A solo or bot match that was set aside for this one, and that is held again afterwards.
ALTER TABLE held_seats ADD COLUMN set_aside INTEGER REFERENCES matches ON DELETE SET NULL;
CREATE INDEX matches_set_aside ON held_seats (set_aside);

ALTER TABLE scores ADD COLUMN month TEXT GENERATED ALWAYS AS (strftime('%Y-%m', at, 'unixepoch')) VIRTUAL;
CREATE INDEX scores_by_month ON scores (sheet_id, month, merit);

-- Each player's best score on a sheet: for each month, and for all time, whose month is ''.
CREATE TABLE bests (
    player_id INTEGER NOT NULL,
    sheet_id  INTEGER NOT NULL,
    month     TEXT NOT NULL,
    merit     INTEGER NOT NULL,
    score_id  INTEGER NOT NULL,
    PRIMARY KEY (player_id, sheet_id, month)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO bests SELECT player_id, sheet_id, '', merit, id FROM scores
    ORDER BY player_id, sheet_id, merit, id;
INSERT OR IGNORE INTO bests SELECT player_id, sheet_id, month, merit, id FROM scores
    ORDER BY player_id, sheet_id, merit, id;
CREATE INDEX bests_by_merit ON bests (sheet_id, month, merit, score_id);

CREATE TRIGGER enter_best AFTER INSERT ON scores BEGIN
    INSERT INTO bests
        VALUES (new.player_id, new.sheet_id, '', new.merit, new.id),
               (new.player_id, new.sheet_id, new.month, new.merit, new.id)
        ON CONFLICT DO UPDATE SET merit = excluded.merit, score_id = excluded.score_id WHERE excluded.merit < merit;
END;

-- An erased player has no bests left, so their scores go without a search for the next best.
CREATE TRIGGER replace_best AFTER DELETE ON scores
WHEN EXISTS (SELECT 1 FROM bests WHERE player_id = old.player_id AND sheet_id = old.sheet_id
             AND month = old.month AND score_id = old.id)
BEGIN
    DELETE FROM bests WHERE player_id = old.player_id AND sheet_id = old.sheet_id AND score_id = old.id;
    INSERT OR IGNORE INTO bests SELECT player_id, sheet_id, '', merit, id FROM scores
        WHERE player_id = old.player_id AND sheet_id = old.sheet_id ORDER BY merit, id LIMIT 1;
    INSERT OR IGNORE INTO bests SELECT player_id, sheet_id, month, merit, id FROM scores INDEXED BY scores_of_player
        WHERE player_id = old.player_id AND sheet_id = old.sheet_id AND month = old.month ORDER BY merit, id LIMIT 1;
END;

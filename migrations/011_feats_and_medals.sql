-- These three outlast the matches that they come from.
CREATE TABLE feats (
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    feat       TEXT NOT NULL,
    earned_at  INTEGER NOT NULL,
    match_code TEXT NOT NULL,
    PRIMARY KEY (player_id, feat)
) STRICT, WITHOUT ROWID;

CREATE TABLE medals (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    medal     TEXT NOT NULL,
    won       INTEGER NOT NULL,
    PRIMARY KEY (player_id, medal)
) STRICT, WITHOUT ROWID;

-- Each daily that was played to its end.
CREATE TABLE dailies_played (
    player_id       INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day             INTEGER NOT NULL,
    game            TEXT NOT NULL,
    -- Towards its game's feat of seven in a row.
    counts_for_feat INTEGER NOT NULL,
    PRIMARY KEY (player_id, day, game)
) STRICT, WITHOUT ROWID;

-- Finished matches whose feats or medals have yet to be worked out.
CREATE TABLE unjudged_matches (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE
) STRICT;

INSERT INTO unjudged_matches
SELECT id FROM matches WHERE ranked AND ended_at IS NOT NULL AND EXISTS (
    SELECT 1 FROM seats JOIN players ON players.id = player_id WHERE match_id = matches.id AND NOT guest AND NOT erased
);

-- Deleting a score used to renumber every later score of the same merit. Now `ties_ahead` stays as it was entered,
-- and a deleted score leaves its number here, to be taken off when a rank is worked out.
DROP TRIGGER discount_score;

CREATE TABLE struck_scores (
    sheet_id   INTEGER NOT NULL,
    merit      INTEGER NOT NULL,
    ties_ahead INTEGER NOT NULL,
    PRIMARY KEY (sheet_id, merit, ties_ahead)
) STRICT, WITHOUT ROWID;

ALTER TABLE merit_counts ADD COLUMN struck INTEGER NOT NULL DEFAULT 0;

DROP TRIGGER count_score;
CREATE TRIGGER count_score AFTER INSERT ON scores BEGIN
    INSERT INTO merit_counts (sheet_id, merit, scores) VALUES (new.sheet_id, new.merit, 1)
        ON CONFLICT DO UPDATE SET scores = scores + 1;
END;

CREATE TRIGGER discount_score AFTER DELETE ON scores BEGIN
    UPDATE merit_counts SET scores = scores - 1, struck = struck + 1
        WHERE sheet_id = old.sheet_id AND merit = old.merit;
    INSERT OR IGNORE INTO struck_scores VALUES (old.sheet_id, old.merit, old.ties_ahead);
END;

-- When a rating last moved. Its deviation grows from then on.
ALTER TABLE ratings ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET at = coalesce(
    (SELECT max(ended_at) FROM seats JOIN matches ON id = match_id
     WHERE seats.player_id = ratings.player_id AND matches.game = ratings.game AND rating_after IS NOT NULL),
    unixepoch());

-- The ratings that were established when they last moved. Only these can be established now.
CREATE INDEX settled_ratings ON ratings (game, rating DESC) WHERE deviation <= 110;

CREATE INDEX erased_players ON players (id) WHERE erased;
CREATE INDEX daily_attempts_of_key ON daily_attempts (fingerprint);

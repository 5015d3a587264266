-- Who has moved in which match, and when. Statistics read this in place of the journals, which have no times.
CREATE TABLE turnout (
    match_id  INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    -- Rounded down to a quarter of an hour, of which every time zone's midnight is one.
    at        INTEGER NOT NULL,
    game      TEXT NOT NULL,
    PRIMARY KEY (match_id, player_id, at)
) STRICT, WITHOUT ROWID;

-- It outlasts the pruning of that match.
ALTER TABLE players ADD COLUMN first_moved_at INTEGER;

-- Earlier moves are taken to be from when their match began, and from its end if it was played out.
INSERT INTO turnout
    SELECT id, player_id, started_at / 900 * 900, game FROM matches CROSS JOIN seats ON match_id = id
    WHERE player_id IS NOT NULL AND EXISTS (
        SELECT 1 FROM entries
        WHERE entries.match_id = id AND entries.seat = seats.seat AND text NOT IN ('resigned', 'timeout', 'abandoned')
    )
    ON CONFLICT DO NOTHING;
INSERT INTO turnout
    SELECT id, player_id, ended_at / 900 * 900, turnout.game FROM turnout CROSS JOIN matches ON id = match_id
    WHERE ended_at >= at + 900 AND result ->> 'reason' = 'finished'
    ON CONFLICT DO NOTHING;
UPDATE players SET first_moved_at = first.at
    FROM (SELECT player_id, min(at) AS at FROM turnout GROUP BY player_id) AS first WHERE id = player_id;
UPDATE players SET first_moved_at = 0 WHERE id IN (SELECT player_id FROM pruned_matches);

CREATE INDEX turnout_by_time ON turnout (at, game);

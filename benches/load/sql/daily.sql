-- Half of all players have a score in a daily that closes at :due. It is of a day long before the year's own.
INSERT INTO deals (game, variant, day, closes_at, rules_version, seed, setup)
    SELECT game, variant, 1, :due, rules_version, seed, setup FROM matches WHERE id = 7;
INSERT INTO sheets (game, variant, day) SELECT game, variant, day FROM deals WHERE day = 1;
INSERT INTO scores (sheet_id, match_id, player_id, score, turns, merit, ties_ahead, at)
    SELECT (SELECT id FROM sheets WHERE day = 1), id, id, 20 + id % 16, 20 + id % 16, (20 + id % 16) * 65537,
           row_number() OVER (PARTITION BY id % 16 ORDER BY id) - 1, 0
    FROM players WHERE id > 1000 AND id % 2 AND EXISTS (SELECT 1 FROM matches WHERE matches.id = players.id);

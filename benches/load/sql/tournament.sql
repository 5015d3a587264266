-- The year's weekly tournaments become one of 5,000 entrants, or as many as there are, which ends at :due.
INSERT INTO tournaments (id, code, title, game, variant, starts_at, ends_at)
    VALUES (1, 'YEARLY', 'Yearly', 'boat-race', 'classic', 0, :due);
INSERT INTO entrants (tournament_id, player_id) SELECT 1, player_id FROM entrants GROUP BY player_id LIMIT 5000;
UPDATE matches SET tournament_id = 1 WHERE tournament_id IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM seats WHERE match_id = matches.id
    AND player_id NOT IN (SELECT player_id FROM entrants WHERE tournament_id = 1));

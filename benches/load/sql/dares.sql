-- Every dare of the year is still waiting, and expires at :due.
UPDATE dares SET state = 'waiting', to_id = NULL, second_run = NULL, second_result = NULL, expires_at = :due;
UPDATE deals SET closes_at = :due, (rules_version, seed, setup) = (SELECT rules_version, seed, setup FROM matches WHERE id = 8)
    WHERE day IS NULL;

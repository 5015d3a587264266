-- Fills a database with a year of play, by copying the matches that `MODELS` in history.rs has really played.
-- :matches is how many there are to be. There is a player for every ten, and a few of them play most.

CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY, model, at, one, other, dice);
INSERT INTO copies
    WITH RECURSIVE numbers (n) AS (SELECT 1001 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000 + :matches),
    draws AS MATERIALIZED (
        SELECT n, abs(random() % 100000) / 1e5 AS u, abs(random() % (:matches / 10 - 1)) AS step FROM numbers
    ),
    regulars AS (SELECT n, step, cast(u * u * u * (:matches / 10) AS INTEGER) AS one FROM draws)
    SELECT n,
           -- Of twenty: eight races between people, two Memory duels, three races and a Dungeon with a bot,
           -- four dailies, and the two runs of a dare.
           '[1,1,1,2,2,2,3,3,4,4,5,5,5,6,7,7,7,7,8,9]' ->> ((n - 1001) % 20),
           unixepoch() - 366 * 86400 + (n - 1001) * 365 * 86400 / :matches,
           1001 + one, 1001 + (one + 1 + step) % (:matches / 10),
           abs(random() % 6) + abs(random() % 6) + abs(random() % 6)
    FROM regulars;
-- A daily is played once a day, and a dare's answer by its other player. One dare in five has found no taker yet.
UPDATE copies SET one = 1001 + n * 7919 % (:matches / 10) WHERE model = 7;
UPDATE copies SET one = (SELECT other FROM copies AS first WHERE first.n = copies.n - 1) WHERE model = 9;
UPDATE copies SET model = 5 WHERE model = 9 AND n % 100 = 0;
-- Nobody may have more than five waiting.
UPDATE copies SET one = 1001 + n / 100 / 5 % (:matches / 10) WHERE n % 100 = 99;

-- One in five was a guest, and has lost the hold on their name. Names have no digit that looks like a letter, so
-- each is its own key.
INSERT INTO players (id, name, case_key, look_key, guest, name_chosen)
    SELECT n, name, iif(n % 5, name, NULL), iif(n % 5, name, NULL), n % 5 = 0, 1
    FROM (SELECT n, replace(replace('old' || n, '0', 'a'), '1', 'b') AS name FROM copies)
    WHERE n <= 1000 + :matches / 10;
INSERT INTO keys (fingerprint, player_id, added_at) SELECT hex(randomblob(25)), id, 0 FROM players WHERE id > 1000 AND NOT guest;
INSERT INTO ratings SELECT id, game, 1200 + abs(random() % 600), 60 + abs(random() % 200), 0.06, unixepoch()
    FROM players, (SELECT DISTINCT game FROM matches) WHERE id > 1000 AND NOT guest;
INSERT INTO streaks SELECT id, unixepoch() / 86400 - id % 30, 1 + id % 9, 9, 20 FROM players WHERE id > 1000 AND NOT guest;

-- There is a tournament each week, with one match in a hundred.
INSERT INTO tournaments (id, code, title, game, variant, starts_at, ends_at, closed_at)
    SELECT at / 604800, printf('%06X', at / 604800), 'Weekly', 'boat-race', 'classic', min(at), max(at), max(at)
    FROM copies WHERE n % 100 = 1 GROUP BY 1;
INSERT OR IGNORE INTO entrants (tournament_id, player_id)
    SELECT at / 604800, one FROM copies WHERE n % 100 = 1 UNION ALL SELECT at / 604800, other FROM copies WHERE n % 100 = 1;

INSERT INTO deals (id, game, variant, closes_at, rules_version, seed, setup)
    SELECT n, game, variant, iif(n % 100 = 99, 1 << 36, at), iif(n % 100 = 99, rules_version, NULL),
           iif(n % 100 = 99, seed, NULL), iif(n % 100 = 99, setup, NULL)
    FROM copies JOIN matches ON id = model WHERE model = 8;
INSERT INTO matches (id, code, game, variant, format, ranked, day, started_at, expires_at, ended_at, result, digest,
                     rules_version, seed, setup, deal_id, tournament_id, end_order)
    SELECT n, hex(randomblob(2)) || printf('%06X', n), game, variant, format, ranked, iif(model = 7, at / 86400, NULL),
           at, expires_at, at, result, digest, rules_version, seed, setup, iif(model >= 8, n + 8 - model, NULL),
           iif(n % 100 = 1, at / 604800, NULL), iif(n % 100 = 1, n, NULL)
    FROM copies CROSS JOIN matches ON id = model;
INSERT INTO seats (match_id, seat, player_id, bot, verdict, counted_as)
    SELECT n, seat, iif(bot IS NULL, iif(seat = 0 OR model > 4, one, other), NULL), bot, verdict,
           iif(n % 100 = 1, verdict, NULL)
    FROM copies CROSS JOIN seats ON match_id = model;
INSERT INTO entries SELECT n, seq, seat, text FROM copies CROSS JOIN entries ON match_id = model;
INSERT INTO turnout SELECT n, player_id, at / 900 * 900, game
    FROM copies CROSS JOIN matches ON id = n CROSS JOIN seats ON match_id = n WHERE player_id IS NOT NULL;
UPDATE players SET first_moved_at = first.at
    FROM (SELECT player_id, min(at) AS at FROM turnout GROUP BY player_id) AS first WHERE id = player_id;
-- The first two real players have answered some twenty dares between them.
INSERT INTO dares (deal_id, code, game, variant, ranked, audience, from_id, to_id, state, expires_at, first_run,
                   second_run, first_result, second_result)
    SELECT n, printf('%08X', n), game, variant, 1, 'anyone', one,
           iif(n % 100 = 99, NULL, iif(n < 1500, 1 + n / 20 % 2, other)),
           iif(n % 100 = 99, 'waiting', '["won","lost","drew"]' ->> (dice % 3)), iif(n % 100 = 99, 1 << 36, at), n,
           iif(n % 100 = 99, NULL, n + 1), first_result, iif(n % 100 = 99, NULL, second_result)
    FROM copies JOIN dares ON first_run = model;

-- Scores are spread as dice spread them, so that most are tied with thousands of others.
INSERT INTO sheets (game, variant, day) SELECT DISTINCT game, variant, day FROM matches WHERE id > 1000 AND day IS NOT NULL;
INSERT INTO sheets (game, variant) VALUES ('dungeon', 'classic');
CREATE TEMP TABLE earned AS
    SELECT sheets.id AS sheet, n, one, at, iif(model = 6, 900 + 25 * dice, 19 + dice) AS score, 19 + dice AS turns
    FROM copies CROSS JOIN matches ON matches.id = n
    CROSS JOIN sheets ON sheets.game = matches.game AND sheets.variant = matches.variant AND sheets.day IS matches.day
    WHERE model IN (1, 2, 3, 6, 7) OR model = 5 AND n % 2;
INSERT INTO scores (sheet_id, match_id, player_id, score, turns, merit, ties_ahead, at)
    SELECT sheet, n, one, score, turns, iif(score = turns, score, -score) * 65536 + turns,
           row_number() OVER (PARTITION BY sheet, score ORDER BY n) - 1, at
    FROM earned ORDER BY n;

-- Everyone has some news, and the first two real players have fifty items each.
INSERT INTO news (player_id, at, game, variant, kind, detail)
    SELECT iif(n <= 1100, 1 + n % 2, 1001 + n % (:matches / 10)), at, 'memory', '4', 'place_lost',
           '{"kind":"place_lost","score":9}'
    FROM copies;

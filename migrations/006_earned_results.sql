-- How a seat counts in its tournament. It differs from the verdict if the match was counted before its end.
ALTER TABLE seats ADD COLUMN counted_as TEXT;
UPDATE seats SET counted_as = verdict
    WHERE match_id IN (SELECT id FROM matches WHERE tournament_id IS NOT NULL AND end_order IS NOT NULL);

-- Of a player's tournaments, the one that they entered last has the highest.
ALTER TABLE entrants ADD COLUMN visit INTEGER NOT NULL DEFAULT 0;

-- Who may not answer a dare: someone whom its player ignored when leaving it, or who has seen its deal.
CREATE TABLE dare_bars (
    deal_id   INTEGER NOT NULL REFERENCES dares ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- ignored or seen.
    why       TEXT NOT NULL,
    PRIMARY KEY (deal_id, player_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX dare_bars_of_player ON dare_bars (player_id);
INSERT INTO dare_bars SELECT deal_id, ignored_id, 'ignored' FROM dares JOIN ignores ON player_id = from_id
    WHERE state IN ('running', 'waiting') AND audience != 'player';

-- The player whom a ban without an end keeps off the boards: the one that it names, or the owner of its key.
ALTER TABLE sanctions ADD COLUMN hidden_id INTEGER REFERENCES players ON DELETE SET NULL;
CREATE INDEX hidden_players ON sanctions (hidden_id);
UPDATE sanctions SET hidden_id = coalesce(player_id, (SELECT player_id FROM keys WHERE fingerprint = target))
    WHERE kind = 'ban' AND until IS NULL;

DELETE FROM entrants WHERE tournament_id IN (SELECT id FROM tournaments WHERE closed_at IS NULL) AND player_id IN (
    SELECT id FROM players WHERE erased
    UNION SELECT coalesce(player_id, (SELECT player_id FROM keys WHERE fingerprint = target)) FROM sanctions
    WHERE kind = 'ban' AND coalesce(until > unixepoch(), 1));

-- A guest's mute also holds for the guests from this network whose ids are higher than this one.
ALTER TABLE sanctions ADD COLUMN guests_from TEXT;
ALTER TABLE sanctions ADD COLUMN guests_after INTEGER;

-- Names that an operator took from a player, who may not take them back.
CREATE TABLE barred_names (
    player_id    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    case_key     TEXT NOT NULL,
    look_key     TEXT NOT NULL,
    -- A guest can come back as someone new, so until then no guest may have the name.
    guests_until INTEGER,
    PRIMARY KEY (player_id, case_key)
) STRICT, WITHOUT ROWID;
CREATE INDEX barred_cases ON barred_names (case_key);
CREATE INDEX barred_looks ON barred_names (look_key);

-- An attempt goes when its deal closes.
DELETE FROM daily_attempts WHERE NOT EXISTS (
    SELECT 1 FROM deals WHERE deals.day = daily_attempts.day AND deals.game = daily_attempts.game AND seed IS NOT NULL);

-- What a player's pruned matches add to their record.
CREATE TABLE pruned_matches (
    player_id   INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    matches     INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    last_played INTEGER NOT NULL
) STRICT;

-- How hard a player's next deal alone is, from 0, in a variant whose deals have a difficulty.
CREATE TABLE ladders (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT NOT NULL,
    variant   TEXT NOT NULL,
    step      INTEGER NOT NULL,
    PRIMARY KEY (player_id, game, variant)
) STRICT, WITHOUT ROWID;

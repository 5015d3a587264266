-- Set from a tournament's end until every entrant has been told their place.
ALTER TABLE tournaments ADD COLUMN places_untold INTEGER NOT NULL DEFAULT 0;
CREATE INDEX untold_tournaments ON tournaments (id) WHERE places_untold;

-- A rename finds everyone with whom a player has had a dare, without reading the dares themselves.
CREATE INDEX dares_from_to ON dares (from_id, to_id);
CREATE INDEX dares_to_from ON dares (to_id, from_id);

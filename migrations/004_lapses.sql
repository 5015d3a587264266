-- What better play would have saved this seat, as its review counts it. Null until a profile has needed it.
ALTER TABLE seats ADD COLUMN lapse REAL;

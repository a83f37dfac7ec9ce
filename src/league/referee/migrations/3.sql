-- When the last guess was made, in Unix milliseconds. Practice is timed from guess to guess.
ALTER TABLE games ADD COLUMN moved INTEGER;

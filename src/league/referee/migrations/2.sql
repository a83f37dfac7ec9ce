-- Goes into every seed. A restore draws a new one, so that no day that was lost is dealt again.
ALTER TABLE league ADD COLUMN seed_salt INTEGER NOT NULL DEFAULT 0;

-- A day that a wrong clock closed opens again. For that, a game that the closing gave up keeps
-- its replay as it was, and `reveals` has the players who were sent a closed day's answers.
ALTER TABLE games ADD COLUMN before_closing TEXT;
CREATE TABLE reveals (
    day INTEGER NOT NULL,
    rules TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (day, rules, player)
) STRICT, WITHOUT ROWID;

-- What a practice game takes on the disk. Its kind is in an index too, and 200 is for the other columns.
ALTER TABLE games ADD COLUMN bytes INTEGER
    AS (iif(day IS NULL, octet_length(replay) + 2 * octet_length(kind) + 200, 0));
-- The sum over a player's games, and over all guests whom a member's challenges let in.
ALTER TABLE players ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN guest_bytes INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER count_new_game AFTER INSERT ON games WHEN new.day IS NULL BEGIN
    UPDATE players SET bytes = bytes + new.bytes WHERE id = new.player;
END;
CREATE TRIGGER count_changed_game AFTER UPDATE OF replay ON games WHEN new.day IS NULL BEGIN
    UPDATE players SET bytes = bytes + new.bytes - old.bytes WHERE id = new.player;
END;
CREATE TRIGGER count_deleted_game AFTER DELETE ON games WHEN old.day IS NULL BEGIN
    UPDATE players SET bytes = bytes - old.bytes WHERE id = old.player;
END;
CREATE TRIGGER count_guest AFTER UPDATE OF bytes ON players WHEN old.invited_to IS NOT NULL BEGIN
    UPDATE players SET guest_bytes = guest_bytes + new.bytes - old.bytes
    WHERE id = (SELECT player FROM games WHERE id = old.invited_to);
END;
-- A guest with no game still has a row and a key.
CREATE TRIGGER count_new_guest AFTER INSERT ON players WHEN new.role = 'guest' BEGIN
    UPDATE players SET bytes = 200 WHERE id = new.id;
END;

UPDATE players SET bytes = iif(role = 'guest', 200, 0)
    + (SELECT coalesce(sum(games.bytes), 0) FROM games WHERE player = players.id);

-- A day is counted from 1970-01-01, and a time is in Unix seconds.

CREATE TABLE league (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    name TEXT NOT NULL,
    timezone TEXT NOT NULL,
    secret BLOB NOT NULL,
    -- The invite and the organiser's key are derived from the secret and these numbers. A renewal
    -- draws one at random, since a count would give an old key again after a restore.
    invites INTEGER NOT NULL DEFAULT 0,
    organiser_keys INTEGER NOT NULL DEFAULT 0,
    is_invite_open INTEGER NOT NULL DEFAULT 1,
    score_script TEXT,
    -- Where the server last listened, for links made on the command line.
    url TEXT NOT NULL DEFAULT ''
) STRICT;

CREATE TABLE rulesets (
    position INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    -- A name or a full path.
    source TEXT NOT NULL,
    -- The rules and words lines of a replay, which the source must go on giving.
    identity TEXT NOT NULL
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    role TEXT NOT NULL CHECK (role IN ('member', 'guest', 'removed')),
    name TEXT,
    -- What a member's name looks like as written, and in lower case.
    shape TEXT UNIQUE,
    lower_shape TEXT UNIQUE,
    -- For a guest, the game whose challenge let them in.
    invited_to INTEGER REFERENCES games,
    settings TEXT NOT NULL DEFAULT '{}'
) STRICT;
CREATE INDEX guests ON players (invited_to) WHERE invited_to IS NOT NULL;

CREATE TABLE keys (
    hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_of_player ON keys (player);

CREATE TABLE days (
    day INTEGER NOT NULL,
    rules TEXT NOT NULL,
    seed TEXT NOT NULL,
    closes INTEGER NOT NULL,
    is_closed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (day, rules)
) STRICT, WITHOUT ROWID;
CREATE INDEX open_days ON days (closes) WHERE NOT is_closed;

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    -- Its id in routes and links.
    code TEXT NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES players,
    started INTEGER NOT NULL,
    -- A league game has a day, and its kind is its ruleset. Practice games of one kind resume each other.
    day INTEGER,
    kind TEXT NOT NULL,
    -- The game that it is played against.
    rival INTEGER REFERENCES games,
    -- The code of the link that challenges others to it.
    challenge TEXT UNIQUE,
    is_over INTEGER NOT NULL DEFAULT 0,
    replay TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_attempt ON games (day, kind, player) WHERE day IS NOT NULL;
CREATE INDEX games_of_player ON games (player, started);
CREATE INDEX open_games ON games (player, kind) WHERE NOT is_over;
CREATE INDEX rivals ON games (rival) WHERE rival IS NOT NULL;

-- All that a table needs of each finished league game.
CREATE TABLE results (
    day INTEGER NOT NULL,
    rules TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    game INTEGER NOT NULL REFERENCES games,
    is_won INTEGER NOT NULL,
    score INTEGER NOT NULL,
    -- What the score script with this fingerprint made of it.
    points REAL,
    scored_by TEXT,
    PRIMARY KEY (day, rules, player)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX result_of_game ON results (game);

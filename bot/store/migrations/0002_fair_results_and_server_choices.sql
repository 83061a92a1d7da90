BEGIN;

-- Where a table's public messages sit. This is no part of the game.
CREATE TABLE posts (
    table_id     INTEGER PRIMARY KEY,
    guild_id     INTEGER NOT NULL,
    message_id   INTEGER,
    mention_id   INTEGER,
    mention_turn INTEGER NOT NULL, -- the last turn that had its one mention
    mention_move INTEGER NOT NULL
);
INSERT INTO posts
SELECT id, guild_id,
    json_extract(snapshot, '$.state.message_id'),
    json_extract(snapshot, '$.state.nudge.message_id'),
    coalesce(json_extract(snapshot, '$.state.nudge.turn_number'), 0),
    coalesce(json_extract(snapshot, '$.state.nudge.move_number'), 0)
FROM tables WHERE typeof(snapshot) = 'text' AND json_valid(snapshot);

CREATE TRIGGER drop_posts AFTER DELETE ON tables
BEGIN
    DELETE FROM posts WHERE table_id = OLD.id;
END;

-- When the bot was up, so that the time between is not counted against a paused match.
CREATE TABLE runs (
    started_at REAL PRIMARY KEY,
    seen_at    REAL NOT NULL
);

-- What each result earns is decided once and kept, so that a rebuild needs no old rules.
ALTER TABLE results ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN may_gain INTEGER NOT NULL DEFAULT 0;
-- A bit for each seat whose forfeit had already paid this person that day.
ALTER TABLE results ADD COLUMN repeats INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN abandoned INTEGER NOT NULL DEFAULT 0;

-- Schema 1 rated any two people, and gave the win to the best placed of them.
UPDATE results SET rated = 1, may_gain = 1
WHERE user_id IS NOT NULL
    AND (SELECT count(user_id) FROM results r WHERE r.match_id = results.match_id) > 1;
UPDATE results SET won = 1
WHERE rated
    AND place = (SELECT min(place) FROM results r WHERE r.match_id = results.match_id AND r.rated);
UPDATE matches SET abandoned = 1
WHERE (SELECT min(absent) FROM results WHERE match_id = matches.id AND user_id IS NOT NULL);

-- People whom a manager has taken off a season's boards.
CREATE TABLE unlisted (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, user_id)
) WITHOUT ROWID;

ALTER TABLE servers ADD COLUMN threads INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN language TEXT; -- NULL follows whoever opens a table
ALTER TABLE servers ADD COLUMN organiser_role INTEGER; -- NULL lets anyone run a tournament

CREATE TABLE rule_sets (
    id       INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since open menus hold it
    guild_id INTEGER NOT NULL,
    name     TEXT NOT NULL,
    terms    TEXT NOT NULL,
    UNIQUE (guild_id, name)
);

-- For reviews: the hand in play as it was dealt, and the one before with how it was played.
CREATE TABLE deals (
    match_id INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    dealt    TEXT, -- NULL for a hand dealt under schema 1
    played   TEXT,
    ended_at REAL,
    PRIMARY KEY (match_id, number)
);

-- A finished tournament stays only until its last bracket has been shown.
CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    open       INTEGER NOT NULL DEFAULT 1,
    message_id INTEGER,
    snapshot   TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_tournament_per_server ON tournaments (guild_id) WHERE open;

CREATE TABLE titles (
    tournament_id INTEGER PRIMARY KEY,
    guild_id      INTEGER NOT NULL,
    user_id       INTEGER NOT NULL
);
CREATE INDEX titles_by_person ON titles (user_id, guild_id);

PRAGMA user_version = 2;
COMMIT;

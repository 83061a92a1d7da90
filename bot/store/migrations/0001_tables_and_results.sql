BEGIN;

-- A table's id is that of the interaction that opened it, so it is unique across files too.
-- A closed table stays only until its last screen has been shown.
CREATE TABLE tables (
    id          INTEGER PRIMARY KEY,
    guild_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    open        INTEGER NOT NULL DEFAULT 1,
    saved_at    REAL NOT NULL,
    move_number INTEGER,
    events      TEXT,
    snapshot    TEXT NOT NULL
);
CREATE UNIQUE INDEX one_open_table_per_channel ON tables (channel_id) WHERE open;

CREATE TABLE set_aside (
    id       INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    reason   TEXT NOT NULL,
    snapshot TEXT NOT NULL
);

CREATE TABLE moves (
    table_id    INTEGER NOT NULL,
    guild_id    INTEGER NOT NULL,
    move_number INTEGER NOT NULL,
    made_at     REAL NOT NULL,
    events      TEXT NOT NULL
);

-- This makes an ordinary move one atomic statement, and so one trip to aiosqlite's thread.
CREATE TRIGGER log_move AFTER UPDATE OF events ON tables WHEN NEW.events IS NOT NULL
BEGIN
    INSERT INTO moves VALUES (NEW.id, NEW.guild_id, NEW.move_number, NEW.saved_at, NEW.events);
END;

CREATE TABLE hands (
    match_id INTEGER NOT NULL,
    number   INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    winner   INTEGER, -- a seat; NULL for a drawn hand
    points   INTEGER NOT NULL,
    blocked  INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

CREATE TABLE matches (
    serial   INTEGER PRIMARY KEY, -- the order in which ratings were changed
    id       INTEGER NOT NULL UNIQUE,
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    terms    TEXT NOT NULL
);
CREATE INDEX matches_by_server ON matches (guild_id, serial);

CREATE TABLE results (
    match_id      INTEGER NOT NULL,
    seat          INTEGER NOT NULL,
    guild_id      INTEGER NOT NULL,
    season        INTEGER NOT NULL,
    user_id       INTEGER, -- NULL for a computer, negative for someone forgotten
    name          TEXT NOT NULL,
    level         TEXT,
    place         INTEGER NOT NULL,
    points        INTEGER NOT NULL,
    hands_won     INTEGER NOT NULL,
    best_hand     INTEGER NOT NULL,
    absent        INTEGER NOT NULL,
    rating_change INTEGER,
    PRIMARY KEY (match_id, seat),
    UNIQUE (match_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_by_person ON results (user_id, guild_id, season, match_id, place);
CREATE INDEX results_of_computers ON results (match_id, level, place) WHERE level IS NOT NULL;

-- Derived from results, and can be rebuilt from them.
CREATE TABLE standings (
    guild_id    INTEGER NOT NULL,
    season      INTEGER NOT NULL,
    period      TEXT NOT NULL, -- 'season', or a week or a month: '2026-W52', '2026-12'
    user_id     INTEGER NOT NULL,
    name        TEXT NOT NULL,
    matches     INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    points      INTEGER NOT NULL,
    hands_won   INTEGER NOT NULL,
    best_hand   INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    mu          REAL NOT NULL,
    sigma       REAL NOT NULL,
    rating      INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, period, user_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_person ON standings (user_id);

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    season   INTEGER NOT NULL DEFAULT 1,
    terms    TEXT
);

-- It has a row from an erasure until the file's unused space has been cleared.
CREATE TABLE scrub_due (id INTEGER PRIMARY KEY);

PRAGMA user_version = 1;
COMMIT;

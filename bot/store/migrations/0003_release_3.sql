BEGIN;

-- Servers that are waiting to be erased: they removed the bot, or the operator ordered it.
CREATE TABLE server_erasures (
    guild_id INTEGER PRIMARY KEY,
    due_at   REAL NOT NULL,
    ordered  INTEGER NOT NULL DEFAULT 0
);

-- Walk-outs of the last 24 hours. Someone forgotten has a negative id, and is known by the tag.
CREATE TABLE walk_outs (
    table_id INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    tag      INTEGER NOT NULL,
    made_at  REAL NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX walk_outs_by_tag ON walk_outs (guild_id, tag);

-- Set for someone who was taken off the boards and then forgotten, until they play again.
ALTER TABLE unlisted ADD COLUMN tag INTEGER;

ALTER TABLE matches ADD COLUMN voided_by INTEGER;
ALTER TABLE matches ADD COLUMN voided_by_name TEXT;
CREATE INDEX voided_matches ON matches (voided_by, id) WHERE voided_by IS NOT NULL;

-- Schema 2 paid a repeated forfeit nothing. No rating changes here, but a rebuild pays it in full.
UPDATE results SET won = 1
WHERE repeats AND place = 1 AND NOT (SELECT abandoned FROM matches WHERE id = match_id);
ALTER TABLE results DROP COLUMN repeats;

-- How many rated matches a person stayed to the end of, and when they last did. Like the rating,
-- these are kept only in the row for the whole season.
ALTER TABLE standings ADD COLUMN completed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN completed_at REAL NOT NULL DEFAULT 0;
UPDATE standings SET (completed, completed_at) = (
    SELECT count(*), coalesce(max(ended_at), 0) FROM results JOIN matches ON id = match_id
    WHERE results.user_id = standings.user_id AND results.guild_id = standings.guild_id
        AND results.season = standings.season AND rating_change IS NOT NULL AND NOT absent
) WHERE period = 'season';

-- So that a restart can give a tournament its lost time back. Schema 2 did not record it.
ALTER TABLE tournaments ADD COLUMN saved_at REAL;

PRAGMA user_version = 3;
COMMIT;

BEGIN;

-- Servers that are waiting to be erased: they removed the bot, or the operator ordered it.
-- A chat, or a server without the bot, waits here too, and each game there puts its day off.
CREATE TABLE server_erasures (
    guild_id INTEGER PRIMARY KEY,
    due_at   REAL NOT NULL,
    ordered  INTEGER NOT NULL DEFAULT 0,
    unless_used INTEGER NOT NULL DEFAULT 0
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

-- Schema 2 left a repeated forfeit out of the winner's totals. It is added to them here, so that they
-- agree with the history. Ratings and streaks stay as they are until they are worked out again.
UPDATE results SET won = 1
WHERE repeats AND place = 1 AND NOT (SELECT abandoned FROM matches WHERE id = match_id);
WITH unpaid AS (
    SELECT results.*, ended_at, date(ended_at, 'unixepoch', '-3 days', 'weekday 4') AS thursday
    FROM results JOIN matches ON id = match_id WHERE repeats AND rating_change IS NULL
), by_period AS (
    SELECT *, 'season' AS period FROM unpaid
    UNION ALL SELECT *, strftime('%Y-%m', ended_at, 'unixepoch') FROM unpaid
    -- An ISO week has the year and number of its Thursday.
    UNION ALL SELECT *,
        printf('%s-W%02d', strftime('%Y', thursday), (strftime('%j', thursday) + 6) / 7) FROM unpaid
)
INSERT INTO standings
SELECT guild_id, season, period, user_id, name, 1, won, points, hands_won, best_hand,
    0, 0, 25.0, 25.0 / 3, 1000
FROM by_period WHERE true
ON CONFLICT (guild_id, season, period, user_id) DO UPDATE SET
    matches = matches + 1, wins = wins + excluded.wins, points = points + excluded.points,
    hands_won = hands_won + excluded.hands_won, best_hand = max(best_hand, excluded.best_hand);
ALTER TABLE results DROP COLUMN repeats;

-- How many rated matches a person stayed to the end of, and when they last did. Like the rating,
-- these are kept only in the row for the whole season.
ALTER TABLE standings ADD COLUMN completed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN completed_at REAL NOT NULL DEFAULT 0;
UPDATE standings SET (completed, completed_at) = (
    SELECT count(*), coalesce(max(ended_at), 0) FROM results JOIN matches ON id = match_id
    WHERE results.user_id = standings.user_id AND results.guild_id = standings.guild_id
        AND results.season = standings.season AND rated AND NOT absent
) WHERE period = 'season';

-- So that a restart can give a tournament its lost time back. Schema 2 did not record it.
ALTER TABLE tournaments ADD COLUMN saved_at REAL;

-- Each day's daily deal, with Expert's game. A day is counted from 1970, in UTC.
CREATE TABLE daily_deals (
    day      INTEGER PRIMARY KEY,
    snapshot TEXT NOT NULL
);

-- Who opened a day's deal in which server or chat.
CREATE TABLE daily_entries (
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;
CREATE INDEX daily_entries_by_person ON daily_entries (user_id, day);
CREATE INDEX daily_entries_by_day ON daily_entries (day);

-- A person's one game of a day, from their first move. The result is NULL until it ends.
CREATE TABLE daily_games (
    user_id  INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    won      INTEGER,
    turns    INTEGER,
    points   INTEGER,
    snapshot TEXT, -- NULL once pruned
    PRIMARY KEY (user_id, day)
);

-- A game belongs to no one server, so it goes when the last server where it was opened does.
CREATE TRIGGER drop_daily_game AFTER DELETE ON daily_entries
WHEN NOT EXISTS (SELECT 1 FROM daily_entries WHERE user_id = OLD.user_id AND day = OLD.day)
BEGIN
    DELETE FROM daily_games WHERE user_id = OLD.user_id AND day = OLD.day;
END;

-- The tags of those who saw a day's deal and then asked to be forgotten.
CREATE TABLE daily_tags (
    day INTEGER NOT NULL,
    tag INTEGER NOT NULL,
    PRIMARY KEY (day, tag)
) WITHOUT ROWID;

CREATE TABLE daily_posts (
    guild_id   INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    done_day   INTEGER NOT NULL -- the last day whose post was sent, or was not needed
);

-- A server may now have a tournament in each of several channels.
DROP INDEX one_open_tournament_per_server;

-- The last snapshot of every tournament that got as far as its first round.
CREATE TABLE past_tournaments (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE INDEX past_tournaments_by_server ON past_tournaments (guild_id, ended_at);
CREATE INDEX titles_by_server ON titles (guild_id, user_id);

CREATE TABLE tournament_matches (
    match_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    round    INTEGER NOT NULL
);

ALTER TABLE servers ADD COLUMN time_zone TEXT;
ALTER TABLE servers ADD COLUMN champion_role INTEGER;
ALTER TABLE servers ADD COLUMN ping_role INTEGER; -- told when a sign-up or a public lobby opens
ALTER TABLE servers ADD COLUMN pinged_at REAL NOT NULL DEFAULT 0;

-- Whom the bot has given a champion's role to, and so must take it from later.
CREATE TABLE role_holders (
    role_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (role_id, user_id)
) WITHOUT ROWID;

-- People who chose cards in words. It holds everywhere; the server or chat is where they chose it.
CREATE TABLE card_words (
    user_id  INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL
);

PRAGMA user_version = 3;
COMMIT;

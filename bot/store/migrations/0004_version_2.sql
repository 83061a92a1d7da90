BEGIN;

-- Erasure and boards.

-- People who erased rated results, and are off a server's boards for a time. The id is NULL until
-- they play there again.
CREATE TABLE board_waits (
    guild_id INTEGER NOT NULL,
    tag      INTEGER NOT NULL,
    until    REAL NOT NULL,
    user_id  INTEGER,
    PRIMARY KEY (guild_id, tag)
) WITHOUT ROWID;

-- Forgetting a person erases their DM as a server, which must not read everyone else's rows.
CREATE INDEX moves_by_server ON moves (guild_id);
CREATE INDEX hands_by_server ON hands (guild_id);
CREATE INDEX deals_by_server ON deals (guild_id);
CREATE INDEX results_by_server ON results (guild_id);
CREATE INDEX tournament_matches_by_server ON tournament_matches (guild_id);


-- Fair play.
ALTER TABLE posts ADD COLUMN invitation_ids TEXT NOT NULL DEFAULT '[]'; -- of messages, as JSON


-- The daily deal.

-- A game's result is now that of its latest finished try. Those so far were first tries.
ALTER TABLE daily_games ADD COLUMN tries INTEGER DEFAULT 1;
ALTER TABLE daily_games ADD COLUMN at_par INTEGER DEFAULT 0;
ALTER TABLE daily_entries ADD COLUMN shared_in TEXT NOT NULL DEFAULT ''; -- channels, as <1><2>

CREATE TABLE daily_reminders (
    guild_id   INTEGER NOT NULL,
    user_id    INTEGER NOT NULL,
    unanswered INTEGER NOT NULL, -- mentions since they last opened a deal in this server
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
CREATE INDEX daily_reminders_by_person ON daily_reminders (user_id);

-- The stretches between long outages. Unlike `runs`, they are kept for as long as streaks are.
CREATE TABLE daily_uptime (
    started_at REAL NOT NULL,
    seen_at    REAL NOT NULL
);
-- Each deal was found a day ahead, so the bot ran at most until the newest one's day began.
INSERT INTO daily_uptime SELECT 0, min(day * 86400, strftime('%s', 'now') + 0)
FROM daily_deals ORDER BY day DESC LIMIT 1;


-- Game nights.

-- Seasons that turn by themselves, and where the end of one is announced.
ALTER TABLE servers ADD COLUMN season_months INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN next_season_on TEXT; -- an ISO date, in the server's time zone
ALTER TABLE servers ADD COLUMN season_channel INTEGER;
ALTER TABLE servers ADD COLUMN season_language TEXT;
ALTER TABLE servers ADD COLUMN unannounced_season INTEGER;

-- The bot makes the champion's role itself. `champion_role` is now only a role to copy.
ALTER TABLE servers ADD COLUMN gives_champion_role INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN own_champion_role INTEGER;
UPDATE servers SET gives_champion_role = 1 WHERE champion_role IS NOT NULL;


-- Tables.

-- What Auto-play did after a person's own last move, for a hand that is opened after the match.
ALTER TABLE results ADD COLUMN auto_played TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN auto_drawn INTEGER NOT NULL DEFAULT 0;


PRAGMA user_version = 4;
COMMIT;

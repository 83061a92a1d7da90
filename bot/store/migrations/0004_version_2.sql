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


-- Saved rules.


-- Fair play.
ALTER TABLE posts ADD COLUMN invitation_ids TEXT NOT NULL DEFAULT '[]'; -- of messages, as JSON


-- The daily deal.


-- Running the bot.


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

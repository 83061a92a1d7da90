BEGIN;

-- Erasure and boards.


-- Saved rules.


-- Fair play.


-- The daily deal.


-- Running the bot.


-- Game nights.


-- Tables.


PRAGMA user_version = 4;
COMMIT;

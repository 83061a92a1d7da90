BEGIN;

-- Servers that are waiting to be erased: they removed the bot, or the operator ordered it.
CREATE TABLE server_erasures (
    guild_id INTEGER PRIMARY KEY,
    due_at   REAL NOT NULL,
    ordered  INTEGER NOT NULL DEFAULT 0
);

PRAGMA user_version = 3;
COMMIT;

"""The stored format. A released step never changes: a new format is one more step."""

APPLICATION_ID = 0x534C4150  # "SLAP"

# Step N takes a database from `user_version` N to N + 1. Order comes from ids and numbers, never
# from `started_at`: a Pi has no clock battery.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        names TEXT NOT NULL,       -- JSON, as are settings, luck, seats, standing and final_view
        settings TEXT NOT NULL,
        luck TEXT NOT NULL,        -- chance outcomes of the first deal
        seats TEXT NOT NULL,
        demo INTEGER NOT NULL,
        started_at TEXT NOT NULL,
        over INTEGER NOT NULL,
        standing TEXT NOT NULL,
        final_view TEXT            -- the public view of a finished game
    );
    CREATE INDEX games_by_state ON games (demo, over, id);
    CREATE TABLE entries (
        game_id INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,   -- from 1
        actor INTEGER NOT NULL,    -- a seat, 0 for the table, -1 for the referee
        action TEXT NOT NULL,      -- JSON, as are luck and result
        luck TEXT NOT NULL,
        result TEXT NOT NULL,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE documents (
        shelf TEXT NOT NULL,
        name TEXT NOT NULL,
        body TEXT NOT NULL,        -- JSON
        PRIMARY KEY (shelf, name)
    ) WITHOUT ROWID;
    """,
)

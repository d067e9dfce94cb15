"""The stored format. A released step never changes: a new format is one more step."""

APPLICATION_ID = 0x534C4150  # "SLAP"

# Step N takes a database from `user_version` N to N + 1. Order comes from ids and numbers, never
# from `started_at`: a Pi has no clock battery.
# A new step also needs new fixtures, from `python -m tests.fixtures.make_games`.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        started_at TEXT NOT NULL,
        demo INTEGER NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0,
        over INTEGER NOT NULL DEFAULT 0,
        bot_seats INTEGER NOT NULL,  -- bit N is set if a bot has ever held seat N
        standing TEXT NOT NULL,    -- JSON, as is all that follows
        seats TEXT NOT NULL,
        names TEXT NOT NULL,
        settings TEXT NOT NULL,
        luck TEXT NOT NULL,        -- chance outcomes of the first deal
        final_view TEXT            -- the public view of a finished game
    );
    CREATE INDEX listed_games ON games (id) WHERE NOT demo AND NOT removed;
    CREATE INDEX listed_games_by_state ON games (over, id) WHERE NOT demo AND NOT removed;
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

    -- The rest is unused: the players' records have their own file (history/record_file.py).
    CREATE TABLE untallied (game_id INTEGER PRIMARY KEY REFERENCES games);
    CREATE TABLE appearances (
        player TEXT NOT NULL,      -- the name, case-folded
        game_id INTEGER NOT NULL REFERENCES games,
        name TEXT NOT NULL,
        best_round INTEGER,
        counts TEXT NOT NULL,      -- JSON
        reactions_ms TEXT,         -- JSON; null if there were none
        PRIMARY KEY (player, game_id)
    ) WITHOUT ROWID;
    CREATE INDEX appearances_by_game ON appearances (game_id);
    CREATE INDEX best_rounds ON appearances (player, best_round) WHERE best_round IS NOT NULL;
    CREATE INDEX timed_games ON appearances (player, game_id) WHERE reactions_ms IS NOT NULL;
    CREATE TABLE players (
        player TEXT PRIMARY KEY,
        name TEXT NOT NULL,        -- as last written
        last_game INTEGER NOT NULL,
        counts TEXT NOT NULL       -- JSON: the sum of the appearances' counts
    ) WITHOUT ROWID;
    CREATE INDEX players_by_last_game ON players (last_game);
    """,
)

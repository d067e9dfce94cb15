"""Today's stored format. `slaptable.upgrades` brings every other database to it."""

APPLICATION_ID = 0x534C4150  # "SLAP"
FORMAT = 5  # SQLite's `user_version`

# Order comes from ids and numbers, never from `started_at`, because a Pi has no clock battery.
SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    started_at TEXT NOT NULL,
    demo INTEGER NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    over INTEGER NOT NULL DEFAULT 0,
    bot_seats INTEGER NOT NULL,  -- bit N is set if a bot has ever held seat N
    standing TEXT NOT NULL,    -- JSON, as is all the text that follows
    seats TEXT NOT NULL,
    names TEXT NOT NULL,
    settings TEXT NOT NULL,
    luck TEXT NOT NULL,        -- chance outcomes of the first deal
    final_view TEXT,           -- the public view of a finished game
    rules_version INTEGER NOT NULL DEFAULT 1,
    view_so_far TEXT           -- the part of an unfinished game's public view that history shows
);
CREATE INDEX listed_games ON games (id) WHERE NOT demo AND NOT removed;
CREATE INDEX listed_games_by_state ON games (over, id) WHERE NOT demo AND NOT removed;
CREATE INDEX binned_games ON games (id) WHERE NOT demo AND removed;
CREATE TABLE entries (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,   -- from 1
    actor INTEGER NOT NULL,    -- a seat, 0 for the table, -1 for the referee, -2 for the seating
    action TEXT NOT NULL,      -- JSON, as are luck and result
    luck TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE TABLE people (
    id INTEGER PRIMARY KEY,    -- as in the games' seats
    name TEXT,
    handicap_ms INTEGER,
    merged_into INTEGER
);
CREATE INDEX merged_people ON people (merged_into) WHERE merged_into IS NOT NULL;

-- The table `sitters` finds a person's games. The triggers keep it equal to this view.
CREATE VIEW people_in_seats AS
    SELECT atom AS person, games.id AS game_id
    FROM games, json_tree(iif(json_valid(seats), seats, '[]'))
    WHERE key = 'person' AND type = 'integer';
CREATE TABLE sitters (
    person INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    PRIMARY KEY (person, game_id)
) WITHOUT ROWID;
CREATE TRIGGER after_seating AFTER INSERT ON games BEGIN
    REPLACE INTO sitters SELECT * FROM people_in_seats WHERE game_id = new.id;
END;
CREATE TRIGGER before_reseating BEFORE UPDATE OF seats ON games BEGIN
    DELETE FROM sitters WHERE game_id = old.id
        AND person IN (SELECT person FROM people_in_seats WHERE game_id = old.id);
END;
CREATE TRIGGER after_reseating AFTER UPDATE OF seats ON games BEGIN
    REPLACE INTO sitters SELECT * FROM people_in_seats WHERE game_id = new.id;
END;

CREATE TABLE documents (
    shelf TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL,        -- JSON
    PRIMARY KEY (shelf, name)
) WITHOUT ROWID;
"""

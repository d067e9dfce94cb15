"""Format 5 can find the bin, the merged people and a person's games without reading the rest."""

from slaptable.store.database import Database

_STATEMENTS = (
    "CREATE INDEX binned_games ON games (id) WHERE NOT demo AND removed",
    "CREATE INDEX merged_people ON people (merged_into) WHERE merged_into IS NOT NULL",
    """CREATE VIEW people_in_seats AS
        SELECT atom AS person, games.id AS game_id
        FROM games, json_tree(iif(json_valid(seats), seats, '[]'))
        WHERE key = 'person' AND type = 'integer'""",
    """CREATE TABLE sitters (
        person INTEGER NOT NULL, game_id INTEGER NOT NULL, PRIMARY KEY (person, game_id)
    ) WITHOUT ROWID""",
    "REPLACE INTO sitters SELECT * FROM people_in_seats",
    """CREATE TRIGGER after_seating AFTER INSERT ON games BEGIN
        REPLACE INTO sitters SELECT * FROM people_in_seats WHERE game_id = new.id;
    END""",
    """CREATE TRIGGER before_reseating BEFORE UPDATE OF seats ON games BEGIN
        DELETE FROM sitters WHERE game_id = old.id
            AND person IN (SELECT person FROM people_in_seats WHERE game_id = old.id);
    END""",
    """CREATE TRIGGER after_reseating AFTER UPDATE OF seats ON games BEGIN
        REPLACE INTO sitters SELECT * FROM people_in_seats WHERE game_id = new.id;
    END""",
)


def upgrade(database: Database) -> None:
    with database.write() as sql:
        for statement in _STATEMENTS:
            sql.execute(statement)

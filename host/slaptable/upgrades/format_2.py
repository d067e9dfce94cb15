"""Format 2 drops the tables that nothing uses."""

from slaptable.store.database import Database


def upgrade(database: Database) -> None:
    with database.write() as sql:
        for table in ("untallied", "appearances", "players"):
            sql.execute(f"DROP TABLE {table}")

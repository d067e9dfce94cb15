"""Everything the table remembers, in one SQLite file."""

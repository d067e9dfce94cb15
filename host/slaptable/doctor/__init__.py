"""Finding out why a table does not work, and saying what to do about it."""

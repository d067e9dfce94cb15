"""Who sits where, which phones are theirs, and who runs the table."""

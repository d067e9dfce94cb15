"""The game on the table: its record, its bots, its events and whose presses count."""

"""What a game may use of the table. Plug-ins import it from `slaptable.games`."""

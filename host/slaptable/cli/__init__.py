"""The `slaptable` command: one module for each subcommand."""

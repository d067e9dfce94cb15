"""What the table knows of its unit, its USB buttons and its computer."""

"""What people may ask of the table. All of it runs on the table's thread."""

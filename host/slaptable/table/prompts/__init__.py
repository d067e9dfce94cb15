"""What the table is showing people: notices, the open menu, and what NEXT means."""

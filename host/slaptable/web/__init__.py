"""Routes, sockets, access and the pages."""

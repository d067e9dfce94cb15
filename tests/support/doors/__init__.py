"""Every way into Slaptable, and for each a call that succeeds."""

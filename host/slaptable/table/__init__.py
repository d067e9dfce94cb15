"""The single writer: it takes one action at a time, checks it, stores it and publishes it."""

"""Looking back: stored games and their slaps, the players' records, and exports.

All of it is read from the store. A game is played again only if its `History.needs_replay` asks.
"""

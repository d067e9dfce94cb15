"""Looking back: stored games and their slaps, the players' records, and exports.

It is read from what was stored. A game is played again only if its `History.needs_replay` asks.
"""

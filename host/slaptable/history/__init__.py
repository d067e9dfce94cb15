"""Looking back: stored games and their slaps, the players' records, and exports.

All of it is read from what was stored, and none by playing a game again, so a later release
cannot change an old game.
"""

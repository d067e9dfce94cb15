"""The menus that paddles, NEXT and a TV's remote work.

steps    what a press or a key does
home, players, in_game, common    the pages
offers   what games add to them
"""

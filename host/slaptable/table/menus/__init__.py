"""The menus that paddles, NEXT and a TV's remote work.

steps    what a press or a key does
home, players, in_game, common    the pages
form, options    the pages of any form, and of a game's options and the timings
offers   what games add to them
"""

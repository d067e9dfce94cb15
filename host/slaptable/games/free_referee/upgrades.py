"""What earlier releases stored of the free referee."""

import re

from slaptable.games import OldGame, Upgrade


def _name_the_tally(game: OldGame) -> None:
    """Up to release 1.2, progress read "3 bursts" and the score was always the firsts."""
    game.needs_replay = bool(re.fullmatch(r"[\d,]+ bursts?", game.progress))


UPGRADES = [Upgrade(game=_name_the_tally)]

"""What earlier releases stored of the free referee."""

import re

from slaptable.games import OldGame, Upgrade


def _name_the_tally(game: OldGame) -> None:
    """Up to release 1.2, the firsts were stored under these words, whatever the spotlight."""
    game.needs_replay = bool(re.fullmatch(r"[\d,]+ bursts?", game.progress))


UPGRADES = [Upgrade(game=_name_the_tally)]

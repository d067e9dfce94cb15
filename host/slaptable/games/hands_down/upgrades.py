"""What earlier releases stored of Hands Down."""

from slaptable.games import OldGame, Upgrade

_FIRST_RULINGS = {"highest_card": 10, "no_pair_costs_card": True, "fake_ends_turn": False}


def _add_rulings(game: OldGame) -> None:
    """Release a25db01 had one way to play, and stored only the dealer."""
    for ruling, value in _FIRST_RULINGS.items():
        game.settings.setdefault(ruling, value)


UPGRADES = [Upgrade(game=_add_rulings)]

import doctest
from pathlib import Path

from slaptable_engine.hands_down import DECK, DealtGame
from tests.support.hands_down import NAMES, contest

PAGE = Path(__file__).parents[3] / "docs" / "hands-down.md"


def test_the_examples_in_the_manual_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_a_card_can_be_taken_at_a_prompt_with_no_luck_given():
    game = DealtGame(NAMES[:2], DECK)
    game.apply(1, {"type": "draw"})
    contest(game, 1, 2)
    game.apply(1, {"type": "take", "from": 2})
    assert game.view(1)["you"]["hand"] == [1, 1, 2, 3]

"""The teacher says each rule of the sheet, and says it by the time that it matters."""

from pathlib import Path

import pytest

from slaptable.games.hand_and_foot.rule_files import load_rules
from slaptable_engine.hand_and_foot import rules_mapping
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.hand_and_foot.rules.rule_sheet import rule_sheet
from tests.support.dealt_games import Record, stacked
from tests.support.hand_and_foot import bot_moves

HOUSE_RULES = sorted(Path(__file__).parents[3].glob("docs/house-rules/*.toml"))
LESSONS = {"type": "lessons"}


def titles(record, seat=1):
    return [lesson["title"] for lesson in record.game.ask(seat, LESSONS)["lessons"]]


def taught_in_a_round(rules):
    """Returns the lessons of every seat, since no one seat meets every rule in a round."""
    game, taught = Record(rules_mapping(rules), teams=2).game, {}
    for seat, action, luck in bot_moves(game, ["casual"] * 4):
        for lesson in game.ask(seat or 1, LESSONS)["lessons"]:
            assert taught.setdefault(lesson["title"], lesson) == lesson
        if action["type"] == "next_round":
            return taught.values()
        game.apply(seat, action, luck)
    raise AssertionError("The round never ended.")


@pytest.mark.parametrize(
    "source", [*PRESETS, *(pytest.param(f, marks=pytest.mark.slow, id=f.stem) for f in HOUSE_RULES)]
)
def test_one_round_teaches_the_whole_rule_sheet(source):
    table = {"fewest_players": 4, "most_players": 4, "rounds": 6}
    rules = load_rules(str(source)).in_round(1).changed(table)
    taught = [
        each for lesson in taught_in_a_round(rules) for each in lesson["lines"] + lesson["points"]
    ]
    # The deal's own page explains the deal.
    sheet = [each for part in rule_sheet(rules)[2:] for each in (*part.lines, *part.points)]
    untaught = [each for each in sheet if each not in taught]
    assert [each for each in untaught if "stock runs short" not in each] == []


def test_a_rule_waits_until_it_matters():
    record = stacked("six-rounds", ["4 5 6 7 8 9 10 J Q K A"], stock="4 5" + " 9" * 6 + " 2 3H")
    assert titles(record) == ["The aim", "Hand and foot", "A turn"]
    assert titles(record, seat=2) == []
    record.play(1, {"type": "draw"})
    assert titles(record) == ["Melds", "Card values", "Opening"]
    record.play(1, {"type": "discard", "card": "K"})
    for _ in range(3):
        record.turn(discard="9")
    record.play(1, {"type": "draw"})
    assert {"Wild cards", "Your 3s"} <= set(titles(record))


def test_a_low_stock_is_explained_before_it_ends_the_round():
    record = stacked("classic", [], deal={"decks": 2}, turn={"reshuffle": False})
    record.played_until(lambda view: view["stock"] <= 16 and "draw" in view["you"]["may"])
    assert "The stock" in titles(record)

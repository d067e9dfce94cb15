"""A dealt game's pauses: being ready, the finished boards, ending early and playing on."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest

from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.chance import Chance
from slaptable_engine.game import TABLE
from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from tests.support.dealt_games import Record

LUCK = Chance(Random(0))
NEXT_ROUND, END, PLAY_ON, UNDO = ({"type": t} for t in ("next_round", "end", "play_on", "undo"))


@cache
def first_round(preset="classic"):
    return Record(preset).played_until(lambda view: view["phase"] == "scored")


def replayed(record, start=GAME_TYPE.start):
    opening = record.opening
    game = start(opening.names, opening.settings, Chance(opening.luck))
    for entry in record.entries:
        game.apply(entry.actor, entry.action, Chance(entry.luck))
    return game


@pytest.fixture
def game():
    return replayed(first_round())


def views(game):
    return [game.view(seat) for seat in (None, 1, 2, 3, 4)]


def test_the_next_round_waits_until_every_seat_is_ready(game):
    view = game.view(3)
    assert view["sheet"]["totals"] == [team["total"] for team in view["last_round"]["teams"]]
    assert (view["you"]["may"], game.controls().cue) == (["next_round"], None)
    for seat in (3, 1, 4):
        game.apply(seat, NEXT_ROUND, LUCK)
    view = game.view(3)
    assert (view["phase"], view["waiting_for"], view["you"]["may"]) == ("scored", [2], [])
    assert game.controls().lamps == {2}
    with pytest.raises(IllegalMove, match="The deal waits for Ben"):
        game.apply(3, NEXT_ROUND, LUCK)

    game.apply(2, NEXT_ROUND, LUCK)
    view = game.view(None)
    assert (view["round"], view["turn"], view["teams"][0]["minimum"]) == (2, 2, 90)
    with pytest.raises(IllegalMove, match="not over yet"):
        game.apply(2, NEXT_ROUND, LUCK)


def test_the_table_deals_without_waiting(game):
    game.apply(TABLE, NEXT_ROUND, LUCK)
    assert game.view(None)["round"] == 2


def test_under_the_first_rules_version_any_seat_deals():
    game = replayed(first_round(), GAME_TYPE.earlier_rules[1])
    game.apply(3, NEXT_ROUND, LUCK)
    assert game.view(None)["round"] == 2


def test_a_bot_leaves_time_to_read_the_scores_but_never_keeps_a_person_waiting(game):
    bot = GAME_TYPE.bots["casual"](Random(0))
    assert bot.decide(game.view(2), ()).delay_ms == 45_000
    game.apply(1, NEXT_ROUND, LUCK)
    intent = bot.decide(game.view(2), ())
    assert (intent.delay_ms, intent.action) == (0, NEXT_ROUND)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_finished_boards_hold_every_card_that_was_counted(preset):
    game = first_round(preset).game
    view, boards = game.view(None), game.ask(TABLE, {"type": "boards", "round": 1})
    for team, lines, score in zip(
        view["teams"], boards["teams"], view["sheet"]["rounds"][0], strict=True
    ):
        assert sum(line["points"] + line["bonus"] for line in lines) == score["total"]
        laid = [card for meld in team["melds"] for card in meld["cards"]] + team["red_threes"]
        shown = [card for line in lines if not line["seat"] for card in line["cards"]]
        assert sorted(shown) == sorted(laid)
        for seat in (view["seats"][number - 1] for number in team["seats"]):
            left = [c for line in lines if line["seat"] == seat["seat"] for c in line["cards"]]
            assert len(left) == seat["cards"] + seat["knee"] + seat["foot"]


def test_finished_boards_outlast_the_next_deal_and_never_show_a_round_in_play(game):
    finished = game.ask(TABLE, {"type": "boards", "round": 1})
    game.apply(TABLE, NEXT_ROUND, LUCK)
    assert game.ask(2, {"type": "boards", "round": 1}) == finished
    with pytest.raises(BadInput, match="round"):
        game.ask(2, {"type": "boards", "round": 2})
    with pytest.raises(IllegalMove, match="No round"):
        Record("classic").game.ask(2, {"type": "boards", "round": 1})


def test_ending_between_rounds_makes_the_leader_the_winner(game):
    game.apply(2, END, LUCK)
    standing = game.standing()
    best = max(side.score for side in standing.sides)
    assert standing.over
    assert [side.won for side in standing.sides] == [s.score == best for s in standing.sides]
    assert (game.view(1)["phase"], game.view(1)["cut_short"]) == ("over", False)
    with pytest.raises(IllegalMove, match="game is over"):
        game.apply(TABLE, NEXT_ROUND, LUCK)


def test_only_the_table_ends_a_game_during_a_round_and_undo_brings_every_card_back(game):
    game.apply(TABLE, NEXT_ROUND, LUCK)
    game.apply(2, {"type": "draw"}, LUCK)
    before = deepcopy(views(game))
    with pytest.raises(IllegalMove, match="screen or its host"):
        game.apply(2, END, LUCK)
    game.apply(TABLE, END, LUCK)
    view = game.view(2)
    assert (view["cut_short"], view["you"]["may"], view["undo"]) == (True, [], "ending the game")
    with pytest.raises(IllegalMove, match="game is over"):
        game.apply(2, before[2]["you"]["moves"][-1], LUCK)
    game.apply(TABLE, game.controls().next_hold.action, LUCK)
    assert views(game) == before


def test_with_no_finished_round_nobody_wins():
    game = Record("ten-thousand").game
    game.apply(TABLE, END, LUCK)
    assert game.standing().over
    assert not any(side.won for side in game.standing().sides)
    with pytest.raises(IllegalMove, match="game is over"):
        game.apply(1, {"type": "grab", "depth": 22}, LUCK)


def test_one_more_round_counts_and_is_final_once_it_is_dealt():
    rules = {"extends": "classic", "game": {"rounds": 1}, "opening": {"minimums": [50]}}
    record = Record(rules).played_until(lambda view: view["phase"] == "over")
    game, first = record.game, record.game.standing()
    record.play(1, PLAY_ON)
    record.play(1, UNDO)
    assert game.standing() == first

    record.play(1, PLAY_ON)
    record.play(TABLE, NEXT_ROUND)
    with pytest.raises(IllegalMove, match="can be undone"):
        record.play(TABLE, UNDO)
    sheet = record.played_until(lambda view: view["phase"] == "over").game.view(None)["sheet"]
    assert sheet["totals"] == [sum(r[team]["total"] for r in sheet["rounds"]) for team in (0, 1)]
    assert (sheet["counted"], views(replayed(record))) == (2, views(game))

"""Programs as people wrote them from the latest release's docs. They are never updated."""

import json

import pytest

from slaptable.sim import Noise, SimulatedUnit
from slaptable.testing import NEXT, VirtualTable
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.hand_and_foot import (
    Meld,
    Move,
    Round,
    Rules,
    Score,
    load_rules,
    parse_cards,
    position,
    rules_mapping,
)
from slaptable_engine.hands_down import DECK, JOKER, DealtGame, Tracker
from slaptable_engine.referee import Landing, Lineup, Referee, Timing
from tests.support.cli import slaptable


def slap():
    referee = Referee(Lineup(frozenset({1, 2, 3}), current=1))
    assert (referee.press(1, 0), referee.press(3, 210_000)) == (None, None)
    return referee.press(2, 222_000)


def test_the_referee():
    verdict = slap()
    assert (verdict.kind, verdict.order, verdict.last) == ("slap", (1, 3, 2), (2,))
    assert (verdict.margin_us, verdict.landings[1]) == (12_000, Landing(3, 210_000))

    lineup = Lineup(frozenset({1, 2, 3}), 1)
    referee = Referee(lineup, Timing(fake_window_us=500_000), handicaps_us={2: 50_000})
    assert (referee.press(2, 0), referee.release(2, 80_000)) == (None, None)
    assert referee.advance(600_000).caught == (2,)


def test_following_real_cards():
    game = Tracker(["Ana", "Ben", "Cy"])
    verdict = json.loads(json.dumps(slap().to_json()))
    assert game.apply(-1, {"type": "verdict", **verdict})["outcome"] == "pair"
    view = json.loads(json.dumps(game.view()))
    assert [(each["cards"], each["points"]) for each in view["players"]] == [(4, 1), (3, 0), (4, 0)]
    assert view["contest"]["verdict"]["last"] == [2]
    game.apply(0, {"type": "pass"})
    assert game.view()["turn"] == 2
    game.apply(0, {"type": "undo"})
    assert game.view()["turn"] == 1
    with pytest.raises(BadInput):
        game.apply(0, {"type": "juggle"})


def test_dealing_hands_down():
    assert (len(DECK), DECK.count(JOKER)) == (41, 1)
    game = DealtGame(["Ana", "Ben"], DECK)
    with pytest.raises(IllegalMove):
        game.apply(2, {"type": "draw"})
    game.apply(1, {"type": "draw"})
    assert (game.view(1)["you"]["hand"], game.view()["you"]) == ([1, 1, 1, 1, 3], None)


def test_a_turn_of_hand_and_foot():
    game = position("ten-thousand", hand="6 6 6 10 10 joker 7 9")
    with pytest.raises(IllegalMove):
        game.play("6 6 6")
    game.play("6 6 6", "10 10 joker")
    assert [type(meld) for meld in game.board] == [Meld, Meld]
    assert sorted(game.hand) == sorted(parse_cards("7 9"))
    game.discard("7")
    assert game.to_move == 2
    json.dumps(game.view(1))


def test_going_out():
    game = position("six-rounds", hand="K 9", foot="", open=["K*6"], players=2)
    game.play("K", onto="K")
    game.discard("9")
    assert (game.over, game.went_out) == (True, 1)
    assert game.scores()[0] == Score(books=500, cards=70, left=0, bonus=0)


def test_a_round_played_by_values_under_house_rules():
    rules = load_rules({"extends": "ten-thousand", "name": "Lake house", "books": {"dirty": 200}})
    assert isinstance(rules, Rules)
    assert rules_mapping(rules)["books"]["dirty"] == 200
    assert load_rules(rules_mapping(rules)) == rules
    game = Round.deal(rules, players=4, seed=2)
    while not game.over:
        move = game.legal_moves()[0]
        assert isinstance(move, Move)
        assert all(lay.cards for lay in move.lays)
        game.push(move)
    assert len(game.scores()) == 2


def test_an_evening_with_the_fixture(slaptable_table):
    table = slaptable_table
    table.seat("Ana", "Ben", "Cy")
    table.start("hands-down")
    table.slap({1: 0, 3: 200, 2: 212})
    assert table.verdicts()[-1].last == (2,)
    assert {"game", "press", "verdict", "score", "turn"} <= {each["type"] for each in table.events}
    table.restart()
    assert [player["cards"] for player in table.state()["players"]] == [4, 3, 4]


def test_a_quiz_in_teams_at_a_table_of_ones_own(tmp_path):
    with VirtualTable(tmp_path, seed=1) as table:
        table.seat("Ana", "Ben", "Cy", "Di")
        table.start("quiz", teams=2, target=2, points=2, penalty=1, answer_s=0)
        assert table.state()["phase"] == "reading"
        table.press(NEXT)
        table.release(NEXT, after_ms=100)
        table.wait(1000)
        table.slap({3: 0, 2: 40})
        assert (table.state()["phase"], table.lamps) == ("answering", {3})
        table.act({"type": "wrong"})
        table.slap({1: 0, 4: 40})  # Ana's team is locked out
        table.press_next()
        assert (table.state()["phase"], table.state()["winners"]) == ("over", [2])
        assert [team["score"] for team in table.state()["teams"]] == [-1, 2]


def test_a_phone_and_its_host(slaptable_table):
    table = slaptable_table
    ana, ben = table.join("Ana", 1), table.join("Ben", 2)
    assert table.view(table.become_host(ana))["you"]["role"] == "host"
    table.start("hands-down-dealt")
    with pytest.raises(IllegalMove):
        table.act({"type": "draw"}, ben)
    assert len(table.state(ben)["you"]["hand"]) == 4


@pytest.mark.slow
def test_a_simulated_unit_on_a_pty(tmp_path):
    unit = SimulatedUnit(seed=1, noise=Noise(batch_us=16_000))
    unit.on_pty(tmp_path / "unit")
    try:
        assert slaptable("monitor", "--port", tmp_path / "unit", "--seconds", 2).returncode == 0
    finally:
        unit.close()


def test_judging_a_trace(tmp_path):
    trace = tmp_path / "table.csv"
    trace.write_text("time_us,paddle,edge\n1000000,1,down\n1200000,3,down\n1300000,2,down\n")
    judged = slaptable("judge", trace, "--players", 3, "--current", 1, "--json")
    assert (
        json.loads(judged.stdout).items()
        >= {"kind": "slap", "order": [1, 3, 2], "last": [2]}.items()
    )

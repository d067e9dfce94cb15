import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.game import REFEREE, TABLE
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.hand_and_foot.scoring.round_file import read_round
from slaptable_engine.hand_and_foot.scoring.score import score
from tests.support.score_pad import LIVE, Pad


def test_a_game_needs_no_options():
    state = Pad().state
    assert [team["name"] for team in state["teams"]] == ["Ana & Cy", "Ben & Di"]
    assert [team["minimum"] for team in state["teams"]] == [50, 50]
    assert (state["phase"], state["decks"]) == ("deal", 4)
    assert state["books_needed"] == ["3 clean books", "3 dirty books"]


def test_counts_add_up_as_the_cards_themselves_do():
    team = {
        "name": "Sharks",
        "went_out": True,
        "exact_grabs": 1,
        "closed": ["J*7", "Q*7", "4*7", "K*5 2 joker", "9*6 2", "A*6 2"],
        "open": ["2*5"],
        "left": "3H 3S 10 8",
    }
    rules = load_rules("ten-thousand")
    [(_, tally)] = read_round(rules, {"team": [team]})
    counted = Pad().sum(
        books={"clean": 3, "dirty": 3},
        cards={"50": 1, "20": 14, "10": 25, "5": 7},
        left={"red3": 1, "10": 1, "5": 1},
        bonus={"exact_grabs": 1},
        went_out=True,
    )
    paper = {"books": 2400, "cards": 615, "left": -515, "bonus": 200, "total": 2700}
    assert counted["score"] == score(rules, tally).to_json() == paper
    assert counted["doubts"] == []


def test_each_line_may_be_typed_or_counted():
    mixed = Pad().sum(books={"clean": 2}, cards=485, left=-35)
    assert mixed["score"] == {"books": 1000, "cards": 485, "left": -35, "bonus": 0, "total": 1450}


def test_a_subtotal_is_added_to_the_counts_of_its_line_and_stored_beside_them():
    pad = Pad()
    counts = {"books": {"clean": 1}, "cards": {"50": 1}, "left": {"red3": 1}}
    added = {"books": 300, "cards": 120, "left": -85}
    pad.score(1, **counts, added=added)
    written = pad.state["entries"][0][0]
    assert written["score"] == {"books": 800, "cards": 170, "left": -585, "bonus": 0, "total": 385}
    assert pad.sum(**written["entry"])["score"] == written["score"]


def test_an_undone_score_is_offered_until_that_team_enters_another():
    pad = Pad()
    pad.score(2, cards=120)
    entry = pad.state["entries"][0][1]["entry"]
    pad.act("undo")
    assert pad.state["undone"] == [{"round": 1, "team": 2, "entry": entry}]
    pad.score(2, cards=130)
    assert pad.state["undone"] == []


def test_house_rules_shape_what_is_counted():
    house = {"extends": "classic", "cards": {"4": 25}, "books": {"by_rank": {"7": {"clean": 1500}}}}
    pad = Pad(rules=house)
    labels = {line: [each["label"] for each in on] for line, on in pad.state["counters"].items()}
    assert labels["books"] == [
        "Clean books",
        "Dirty books",
        "Clean books of 7s",
        "Dirty books of 7s",
    ]
    assert labels["cards"] == ["Joker", "4", "A and 2", "8 to K", "5 to 7"]
    sum_ = pad.sum(books={"clean_7": 1, "dirty_7": 1}, left={"black3": 2}, bonus={"red_threes": 3})
    assert sum_["score"] == {"books": 1800, "cards": 0, "left": -10, "bonus": 300, "total": 2090}


def test_a_round_is_on_the_sheet_once_every_team_has_entered_it():
    pad = Pad()
    pad.score(2, cards=300)
    assert (pad.state["phase"], pad.totals) == ("score", [0, 0])
    pad.score(1, books=5000, cards=1575)
    assert (pad.state["phase"], pad.totals) == ("deal", [6575, 300])
    assert [team["minimum"] for team in pad.state["teams"]] == [90, 50]
    assert pad.sum(cards=25)["after"] == 6600


def test_totals_minimums_and_the_winner_follow_a_correction():
    pad = Pad().rounds((2000, 900), (4000, 4000), (4000, 4000))
    assert pad.state["sheet"]["winners"] == [1]
    assert pad.game.controls().lamps == {1, 3}

    pad.correct(1, 1, bonus=1000)
    assert (pad.state["phase"], pad.totals) == ("deal", [9000, 8900])
    assert [team["minimum"] for team in pad.state["teams"]] == [120, 120]

    pad.correct(2, 2, bonus=5100)
    assert pad.state["sheet"]["winners"] == [2]
    assert [side.best_round for side in pad.game.standing().sides] == [4000, 5100]


def test_a_half_entered_round_waits_while_a_correction_ends_the_game():
    pad = Pad().rounds((9000, 100))
    pad.score(2, bonus=700)
    pad.correct(1, 1, bonus=10_000)
    assert (pad.state["phase"], len(pad.state["entries"])) == ("over", 1)
    pad.correct(1, 1, bonus=9000)
    pad.score(1, bonus=5)
    assert pad.totals == [9005, 800]


def test_after_the_end_rounds_can_be_corrected_or_undone_but_not_added():
    pad = Pad(rules="six-rounds").rounds(*[(100, 100)] * 6)
    assert pad.state["sheet"]["winners"] == [1, 2]
    with pytest.raises(IllegalMove, match="game is over"):
        pad.act("score", round=7, team=1, entry={})
    assert pad.state["undo"] == "round 6 for Ben & Di"
    pad.act("undo")
    assert not pad.game.standing().over


def test_a_phone_enters_corrects_and_undoes_only_its_own():
    pad = Pad()
    pad.act("score", 3, round=1, entry={"cards": 100})
    for kind in ("score", "correct"):
        with pytest.raises(IllegalMove, match="only its own team"):
            pad.act(kind, 2, round=1, team=1, entry={})
    with pytest.raises(IllegalMove, match="not your move"):
        pad.act("undo", 2)
    assert (pad.game.view(2)["undo"], pad.game.view(3)["undo"]) == (None, "round 1 for Ana & Cy")


def test_partners_who_both_enter_a_round_do_not_overwrite_each_other():
    pad = Pad()
    pad.act("score", 1, round=1, entry={"cards": 100})
    with pytest.raises(IllegalMove, match="already entered round 1 for Ana & Cy"):
        pad.act("score", 3, round=1, entry={"cards": 200})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"entry": None}, "'entry' must be an object"),
        ({"entry": {"boks": 1}}, "Did you mean 'books'"),
        ({"entry": {"books": {"claen": 1}}}, "Did you mean 'clean'"),
        ({"entry": {"books": {"clean": 10**9}}}, "from 0 to 999"),
        ({"entry": {"left": 35}}, "from -999,999 to 0"),
        ({"entry": {"cards": 1.5}}, "whole number"),
        ({"entry": {"added": {"bonus": 5}}}, "'added' has no 'bonus'"),
        ({"entry": {"added": {"left": 35}}}, "from -999,999 to 0"),
        ({"entry": {"cards": 5, "added": {"cards": 5}}}, "'cards' is a subtotal already"),
        ({"team": 3}, "from 1 to 2"),
        ({"round": 2}, "This is round 1"),
        ({"type": "correct"}, "no score in round 1"),
    ],
)
def test_a_bad_entry_says_what_is_wrong(fields, message):
    with pytest.raises((BadInput, IllegalMove), match=message):
        Pad().game.apply(
            TABLE, {"type": "score", "round": 1, "team": 1, "entry": {}} | fields, None
        )


SMALL = st.integers(0, 4)
COUNTS = st.dictionaries(st.sampled_from(["clean", "dirty_7", "10", "red3", "exact_grabs"]), SMALL)
ENTRIES = st.dictionaries(
    st.sampled_from(["books", "cards", "left", "bonus", "went_out"]),
    st.sampled_from([0, -35, 500, 6000, True, None]) | COUNTS,
    max_size=2,
)
TYPES = ["score"] * 4 + ["correct", "undo", "grab", "begin", "end_turn", "ask", "answer", "x"]
ACTIONS = st.fixed_dictionaries(
    {"type": st.sampled_from(TYPES), "round": st.integers(1, 2), "team": st.integers(1, 2)}
    | {"entry": ENTRIES, "overrule": st.booleans(), "yes": st.booleans()},
    optional={"seat": SMALL},
)


@given(st.sampled_from(list(PRESETS)), st.lists(st.tuples(st.integers(REFEREE, 4), ACTIONS)))
def test_a_refusal_changes_nothing_and_undo_takes_back_anything(preset, moves):
    pad = Pad(rules=preset)

    def state():
        return pad.state | {"undone": None}

    history = [state()]
    for actor, action in moves:
        try:
            json.dumps(pad.game.apply(actor, action, LIVE))
        except (BadInput, IllegalMove):
            pass
        else:
            history = history[:-1] if action["type"] == "undo" else [*history, state()]
        assert json.loads(json.dumps(state())) == history[-1]
        controls = pad.game.controls()
        for move in filter(None, [*controls.paddles.values(), controls.next_tap]):
            copy.deepcopy(pad.game).apply(move.actor, move.action, LIVE)
    for earlier in reversed(history[:-1]):
        pad.act("undo")
        assert state() == earlier

"""The sheet is never wrong: corrections, odd scores, and several devices at once."""

from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.game import TABLE
from tests.suites import sample
from tests.support.score_pad import Pad


def test_a_game_ends_in_the_round_where_a_correction_shows_that_it_was_won():
    pad = Pad().rounds((5000, 4000), (4900, 4000), (-500, 1900))
    pad.correct(2, 1, bonus=5100)
    sheet = pad.state["sheet"]
    assert (sheet["winners"], sheet["totals"]) == ([1], [10_100, 8000])
    assert (len(sheet["rounds"]), sheet["counted"]) == (3, 2)
    assert sheet["progress"] == "Finished after 2 rounds"

    pad.correct(3, 2, bonus=9000)
    assert [side.best_round for side in pad.game.standing().sides] == [5100, 4000]
    pad.correct(2, 1, bonus=4900)
    assert (pad.state["sheet"]["winners"], pad.totals) == ([2], [9400, 17_000])


def test_a_game_won_earlier_takes_no_more_rounds_though_the_later_ones_leave_it_level():
    pad = Pad().rounds((5000, 4000), (4900, 4000), (-500, 1600))
    pad.correct(2, 1, bonus=5100)
    with pytest.raises(IllegalMove, match="game is over"):
        pad.act("score", round=4, team=1, entry={})


def test_a_tie_break_does_not_crown_a_team_that_never_reached_the_target():
    pad = Pad(players=3).rounds((10_000, 10_000, 9000), (-500, -600, 600))
    assert not pad.state["sheet"]["over"]
    assert pad.rounds((0, 0, 400)).state["sheet"]["winners"] == [3]


def test_the_sum_of_a_correction_gives_the_teams_new_total():
    pad = Pad(rules="six-rounds").rounds(*[(1000, 500)] * 5)
    question = {"type": "sum", "round": 4, "team": 1, "entry": {"bonus": 1200}}
    assert pad.game.ask(TABLE, question)["after"] == 5200


@pytest.mark.parametrize(
    ("entry", "total"),
    [
        ({"books": -900, "cards": 340}, -560),
        ({"cards": -35}, -35),
        ({"bonus": -100}, -100),
        ({"own": [{"label": "", "points": -100}]}, -100),
    ],
)
def test_a_line_below_zero_is_questioned_and_then_saved(entry, total):
    pad = Pad()
    assert len(pad.sum(**entry)["doubts"]) == 1
    with pytest.raises(IllegalMove, match="against"):
        pad.score(1, **entry)
    pad.score(1, overrule=True, **entry)
    pad.score(2)
    assert pad.totals == [total, 0]


def test_a_familys_own_lines_are_added_to_the_bonus_and_kept():
    own = [{"label": "Perfect cut", "points": 100}, {"label": "Misdeal", "points": -250}]
    pad = Pad(rules="classic")
    pad.score(1, bonus={"red_threes": 2}, own=own)
    written = pad.state["entries"][0][0]
    assert (written["score"]["bonus"], written["entry"]["own"]) == (50, own)


@pytest.mark.parametrize(
    "own",
    [5, [5], [{"points": 5}], [{"label": "x" * 31, "points": 5}], [{"label": "Cut"}]],
)
def test_a_bad_line_of_ones_own_is_refused(own):
    with pytest.raises(BadInput, match=r"'own'|'points'"):
        Pad().score(1, own=own)


def test_the_players_pick_who_starts_and_the_sheet_shows_it_with_the_minimums():
    pad = Pad(first=3)
    assert (pad.round["first"], pad.round["steps"][-1]) == (3, "Cy starts.")
    sheet = pad.rounds((3000, 100), (4000, 100), (5, 5)).state["sheet"]
    assert sheet["starters"] == [3, 4, 1]
    assert sheet["minimums"] == [[50, 50], [90, 50], [120, 50]]


@pytest.mark.parametrize("first", [0, 5, "Ana", True])
def test_whoever_starts_must_have_a_seat(first):
    with pytest.raises(BadInput, match="'first' must be one of: 1, 2, 3, 4"):
        Pad(first=first)


TARGET = 3000
GAMES = [
    {"target": TARGET, "tie": "another-round"},
    {"target": TARGET, "tie": "shared"},
    {"target": "none", "rounds": 3, "tie": "another-round"},
]
# Few values, so that ties are common.
ENTRIES = st.fixed_dictionaries(
    {"books": st.sampled_from([0, 1000, 1000, 2000, -1000])},
    optional={"left": st.just(-1000), "own": st.just([{"label": "Cut", "points": 1000}])},
)
STEPS = st.tuples(
    st.sampled_from(["score"] * 6 + ["correct"] * 3 + ["undo", "begin"]),
    st.sampled_from([TABLE, TABLE, TABLE, 1, 2, 3]),
    st.integers(0, 30),
    ENTRIES,
)


def on_paper(cells, teams, game):
    """Totals and winners, as somebody with a pencil would find them."""
    rounds = []
    while all((len(rounds) + 1, team) in cells for team in teams):
        rounds.append([cells[len(rounds) + 1, team] for team in teams])
    columns = [list(accumulate(column)) for column in zip(*rounds, strict=True)]
    totals = [0] * len(teams)
    for played in range(1, len(rounds) + 1):
        totals = [column[played - 1] for column in columns]
        leaders = [team for team in teams if totals[team - 1] == max(totals)]
        if "rounds" in game:
            winners = leaders * (played >= game["rounds"])
        else:
            winners = [team for team in leaders if max(columns[team - 1][:played]) >= TARGET]
        if winners and (len(leaders) == 1 or game["tie"] == "shared"):
            return rounds, totals, winners
    return rounds, totals, []


# A tie at the target that both teams then fall back from, which chance alone seldom makes.
TIE = [("score", TABLE, 0, {"books": books}) for books in (3000, 3000, 2000, -2000, -2000)]


@settings(max_examples=sample(100))
@given(
    st.sampled_from(GAMES),
    st.sampled_from([(2, []), (3, []), (3, TIE)]),
    st.lists(STEPS, min_size=20, max_size=50),
)
def test_the_sheet_agrees_with_a_pencil_after_anything_from_any_device(game, start, steps):
    count, first_steps = start
    pad = Pad(players=3 if count == 3 else 4, rules={"extends": "ten-thousand", "game": game})
    teams = range(1, count + 1)
    history = [{}]
    for kind, actor, pick, entry in first_steps + steps:
        cells = history[-1]
        rounds, _, winners = on_paper(cells, teams, game)
        empty = [(len(rounds) + 1, team) for team in teams if (len(rounds) + 1, team) not in cells]
        choices = sorted(cells) if kind == "correct" and cells else empty
        number, team = choices[pick % len(choices)]
        try:
            pad.act(kind, actor, round=number, team=team, entry=entry, overrule=True)
        except (BadInput, IllegalMove):
            assert not (kind == "score" and actor == TABLE and not winners)
        else:
            assert not (kind == "score" and winners)
            points = entry["books"] + entry.get("left", 0) + 1000 * ("own" in entry)
            written = cells if kind == "begin" else {**cells, (number, team): points}
            history = history[:-1] if kind == "undo" else [*history, written]

        rounds, totals, winners = on_paper(history[-1], teams, game)
        sheet = pad.state["sheet"]
        assert [[score["total"] for score in scores] for scores in sheet["rounds"]] == rounds
        assert (sheet["totals"], sheet["winners"]) == (totals, winners)
        assert [side.won for side in pad.game.standing().sides] == [t in winners for t in teams]
        assert sheet["over"] == bool(winners)
        for winner in sheet["winners"] if "rounds" not in game else ():
            assert max(row[winner - 1] for row in sheet["running_totals"]) >= TARGET

"""An evening with real cards, as the table runs it: its end, its teams, and who comes and goes."""

import csv
from io import StringIO

import pytest

from slaptable.errors import Unrecognised
from slaptable.history import archive, export
from slaptable.table.actions.replacing import replace_player
from slaptable_engine import BadInput, IllegalMove
from tests.support.past import player_records, reseat, score_round
from tests.support.table import column, inside, request

FIVE = ("Ana", "Ben", "Cy", "Di", "Ed")
END, PLAY_ON, UNDO = ({"type": kind} for kind in ("end", "play_on", "undo"))


@pytest.fixture
def table(slaptable_table):
    slaptable_table.seat(*FIVE)
    slaptable_table.start("hand-and-foot", rules="six-rounds", teams=2)
    return slaptable_table


def play(table, *rounds):
    for totals in rounds:
        score_round(table, *({"total": total} for total in totals))


def enter(table, team, entry):
    number = table.state()["round"]["number"]
    table.act({"type": "score", "round": number, "team": team, "entry": entry})


def replace(table, place, name):
    request(table, replace_player, place, name)


def teams(table):
    return [team["name"] for team in table.state()["teams"]]


def stored(table):
    with inside(table).store.database.read() as sql:
        return archive.read_game(sql, 1)


def sides(table):
    return [(side.name, side.seats, side.score, side.won) for side in stored(table).sides]


def exported(table, rows, *headings):
    text = b"".join(export.pieces(table.folder, "csv", rows)).decode("utf-8-sig")
    return [tuple(row[each] for each in headings) for row in csv.DictReader(StringIO(text))]


def wins(table):
    records = player_records(inside(table).store)
    return {name: record.wins for name, record in records.items() if record.games}


# Ending, and playing on


def test_a_half_entered_round_is_kept_through_an_end_and_counts_after_playing_on(table):
    play(table, (900, 500))
    enter(table, 2, {"total": 700})
    table.act(END)
    table.restart()
    assert (table.state()["unfinished"], table.state()["sheet"]["totals"]) == (True, [900, 500])
    assert wins(table) == {"Ana": 1, "Ben": 0, "Cy": 1, "Di": 0, "Ed": 1}

    table.put_aside()
    table.resume(1)
    table.act(PLAY_ON)
    assert (stored(table).over, sum(wins(table).values())) == (False, 0)
    enter(table, 1, {"total": 100})
    assert wins(table) == {"Ana": 0, "Ben": 1, "Cy": 0, "Di": 1, "Ed": 0}
    assert exported(table, "rounds", "total") == [("900",), ("500",), ("100",), ("700",)]


def test_undo_takes_back_playing_on_and_then_the_end_even_after_a_restart(table):
    play(table, (900, 500))
    table.act({"type": "begin"})
    before = table.state()
    table.act(END)
    ended = table.state()
    table.act(PLAY_ON)
    table.restart()
    table.act(UNDO)
    assert table.state() == ended
    table.act(UNDO)
    assert table.state() == before


def test_only_the_host_ends_a_game_but_any_player_may_play_on(table):
    ana, ben = table.join(place=1), table.join(place=2)
    table.become_host(ana)
    with pytest.raises(IllegalMove, match="screen or its host"):
        table.act(END, ben)
    table.act(END, ana)
    assert table.state()["sheet"]["winners"] == []
    table.act(PLAY_ON, ben)
    assert table.state(ben)["undo"] == "the extra round"


def test_the_paddles_end_a_game_and_play_on(table):
    play(table, (900, 500))
    table.open_menu()
    table.choose("End the game now")
    assert table.lamps == {1, 3, 5}
    table.open_menu()
    table.choose("One more round")
    assert table.state()["sheet"]["progress"] == "Round 2, one more to finish"


# Uneven teams


def test_five_play_three_against_two(table):
    state = table.state()
    assert [team["seats"] for team in state["teams"]] == [[1, 3, 5], [2, 4]]
    assert state["decks"] == 5
    table.act({"type": "ask", "seat": 5})
    table.wait(100)
    assert table.lamps == {1, 3}


def test_each_team_has_as_many_exact_grabs_as_players(table):
    table.start("hand-and-foot", teams=2)
    enter(table, 1, {"bonus": {"exact_grabs": 3}})
    with pytest.raises(IllegalMove, match="2 players cannot make 3 exact grabs"):
        enter(table, 2, {"bonus": {"exact_grabs": 3}})


def test_piles_that_go_across_stay_in_the_team_and_a_lone_player_asks_nobody(table):
    rules = {"extends": "six-rounds", "deal": {"directions": ["across"]}}
    table.start("hand-and-foot", rules=rules, teams=3)
    passes = {each["from"]: each["to"] for each in table.state()["round"]["passes"]}
    assert passes == {1: 4, 4: 1, 2: 5, 5: 2}
    table.act({"type": "end_turn", "seat": 2})
    table.press_next()
    assert table.state()["round"]["turn"] == 4


def test_the_dealt_game_says_that_its_teams_are_equal(table):
    with pytest.raises(BadInput, match="differ in size only with real cards"):
        table.start_solo("hand-and-foot-dealt", "Ana", 5, teams=2)


# Coming and going


def test_a_replacement_takes_the_chair_the_paddle_and_the_team(table):
    ben = table.join(place=2)
    play(table, (900, 500))
    replace(table, 2, "Flo")
    table.restart()
    with pytest.raises(Unrecognised):
        table.view(ben)
    assert teams(table) == ["Ana & Cy & Ed", "Flo & Di"]
    assert (table.state()["round"]["order"], table.lamps) == ([1, 6, 3, 4, 5], {2})
    assert sides(table)[1] == ("Ben & Di", (2, 4), 500, False)

    table.slap({2: 0})
    assert table.state()["round"]["turn"] == 3
    play(table, (100, 800))
    table.act(END)
    assert sides(table)[1] == ("Ben & Di & Flo", (2, 4, 6), 1300, True)
    assert wins(table) == {"Ana": 0, "Ben": 1, "Cy": 0, "Di": 1, "Ed": 0, "Flo": 1}
    sheet = stored(table).final_view["sheet"]
    assert [row[1] for row in sheet["players"]] == [[2, 4], [6, 4]]
    assert sheet["starters"] == [1, 6]

    table.put_aside()
    table.resume(1)
    table.rematch()
    assert teams(table) == ["Ana & Cy & Ed", "Flo & Di"]


def test_a_replacement_that_is_taken_back_leaves_no_trace_on_the_sheet(table):
    play(table, (900, 500))
    before = table.state()
    replace(table, 2, "Flo")
    assert table.state()["change"] == {"left": 2, "came": 6}
    replace(table, 2, "Ben")
    assert table.state() == before
    assert column(table, "paddle")[:5] == [1, 2, 3, 4, 5]


def test_one_of_two_players_can_be_replaced(table):
    reseat(table, "Ana", "Ben")
    table.start("hand-and-foot")
    replace(table, 2, "Flo")
    assert teams(table) == ["Ana", "Flo"]


def test_play_passes_over_somebody_who_is_dropped(table):
    play(table, (900, 500))
    table.empty_place(2)
    assert table.state()["round"]["passes"][0] == {"from": 1, "to": 3}
    play(table, (0, 0), (0, 0))
    assert table.state()["sheet"]["starters"] == [1, 3, 4]
    table.change_place(2, name="Ben")
    assert teams(table) == ["Ana & Cy & Ed", "Ben & Di"]


def test_a_team_with_nobody_left_keeps_its_total_and_is_not_waited_for(table):
    reseat(table, "Ana", "Ben", "Cy")
    table.start("hand-and-foot")
    play(table, (100, 200, 900))
    table.empty_place(3)
    with pytest.raises(IllegalMove, match="Nobody plays for that team in round 2"):
        enter(table, 3, {"total": 50})
    play(table, (100, 200))
    table.act(END)
    assert (table.state()["sheet"]["totals"], table.state()["sheet"]["winners"]) == (
        [200, 400, 900],
        [3],
    )


def test_mending_a_round_by_undo_keeps_who_played_it(table):
    play(table, (900, 500))
    replace(table, 2, "Flo")
    table.act(UNDO)
    table.act(UNDO)
    play(table, (900, 550))
    assert sides(table)[1] == ("Ben & Di", (2, 4), 550, False)
    assert table.state()["round"]["first"] == 6


def test_changes_that_do_not_suit_are_refused_whole(table):
    play(table, (900, 500))
    replace(table, 2, "Flo")
    before = table.view()["seats"]
    for refused, why in [
        (lambda: table.join("Gus"), "only in place of a player who leaves"),
        (lambda: replace(table, 1, "Ben"), "only to their own team"),
        (lambda: replace(table, 1, "di"), "already called Di"),
        (lambda: (enter(table, 1, {"total": 50}), replace(table, 1, "Gus")), "Score round 2 first"),
    ]:
        with pytest.raises(IllegalMove, match=why):
            refused()
        assert table.view()["seats"] == before


def test_a_ninth_person_is_told_why_they_cannot_take_over(table):
    for name in ("Flo", "Gus", "Hal"):
        replace(table, 2, name)
    with pytest.raises(IllegalMove, match="holds 8 people"):
        replace(table, 2, "Ivy")


def test_a_corrected_name_never_gives_two_teams_one_name(table):
    table.put_aside()
    table.start("hand-and-foot", teams=2, team_names=["Bea & Di"])
    table.change_place(2, name="Bea")
    table.wait(100)
    with inside(table).store.database.read() as sql:
        in_history = [side.name for side in archive.read_game(sql, 2).sides]
    assert teams(table) == in_history == ["Bea & Di (1)", "Bea & Di (2)"]


def test_a_team_that_never_played_cannot_win(slaptable_table):
    table = slaptable_table
    table.seat("Ana", "Ben", "Cy")
    table.start("hand-and-foot")
    table.empty_place(3)
    play(table, (-100, -200))
    table.act(END)
    assert table.state()["sheet"]["winners"] == [1]


def test_a_rematch_names_the_sides_if_a_leaver_has_changed_them(table):
    play(table, (100, 200))
    table.empty_place(2)
    table.act(END)
    table.rematch()
    assert "The sides are now Ana & Di v Cy & Ed." in table.view()["news"]["text"]

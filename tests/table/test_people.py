"""Seats, games, handicaps, phones and records follow the person."""

from random import Random

import pytest

from slaptable.errors import Forbidden, Missing, Unrecognised
from slaptable.history import archive
from slaptable.table.actions import people_actions, seat_actions
from slaptable.table.seating.viewer import Viewer
from slaptable_engine import BadInput, IllegalMove
from tests.support.past import finish_hands_down, player_records, reseat, score_round
from tests.support.table import column, inside, request

DEALT = "hands-down-dealt"


@pytest.fixture
def table(slaptable_table):
    return slaptable_table


def past(table, game_id):
    with inside(table).store.database.read() as sql:
        return archive.read_game(sql, game_id)


def players_of(table, game_id):
    return [seat.name for seat in past(table, game_id).seats]


def records(table):
    return player_records(inside(table).store)


def games_played(table):
    return {name: record.games for name, record in records(table).items()}


def play(table, *names):
    if names:
        reseat(table, *names)
    table.start("hands-down", highest_card=3)
    finish_hands_down(table, Random(1), [200, 300, 400])
    table.put_aside()


def from_phone(table, phone, place, **changes):
    request(table, seat_actions.change_place, place, changes, Viewer.holding(phone))


def rename(table, name, new_name):
    request(table, people_actions.rename, records(table)[name].id, new_name)


def merge(table, name, into):
    ids = [records(table)[each].id for each in (name, into)]
    request(table, people_actions.merge, *ids)
    return ids[0]


# Correcting a name


def test_a_slip_is_corrected_after_round_one(table):
    table.seat("Ana", "Bne", "Cy", "Dee")
    table.change_place(2, handicap_ms=200)
    table.start("hand-and-foot")
    score_round(table, {"cards": 500}, {"cards": 700})
    table.change_place(2, name="Ben")
    score_round(table, {"cards": 100}, {"cards": 100})
    state = table.state()
    assert "Bne" not in str(state)
    for step in (table.restart, table.put_aside, lambda: table.resume(1)):
        step()
        assert (column(table, "name")[1], column(table, "handicap_ms")[1]) == ("Ben", 200)
    assert table.state() == state
    assert [side.name for side in past(table, 1).sides] == ["Ana & Cy", "Ben & Dee"]
    assert "Bne" not in str(past(table, 1))
    assert records(table).keys() == {"Ana", "Ben", "Cy", "Dee"}


def test_a_dealt_game_whose_results_hold_names_goes_on_under_the_new_one(table):
    table.start_solo("hand-and-foot-dealt", "Bne", 2, first=1)
    table.change_place(1, bot="casual")
    table.wait(30_000)
    table.change_place(1, bot=None)
    phone = table.join(place=1)
    assert "Bne" in str(table.state())
    from_phone(table, phone, 1, name="Ben")
    table.change_place(1, bot="casual")
    table.wait(30_000)
    version = table.view()["game"]["version"]
    table.restart()
    assert table.view()["game"]["version"] >= version > 3
    assert "Ben" in str(table.state())
    assert "Bne" not in str(table.state())


def test_a_correction_leaves_the_wrong_regulars_games_and_handicap_alone(table):
    play(table, "Ana", "Ben")
    table.change_place(2, handicap_ms=200)
    table.start("hands-down")
    table.change_place(2, name="Cy")
    assert table.view()["news"]["text"] == "Ben is now Cy, with no handicap."
    assert (players_of(table, 1), players_of(table, 2)) == (["Ana", "Ben"], ["Ana", "Cy"])
    table.put_aside()
    table.change_place(3, name="Ben")
    assert column(table, "handicap_ms") == [0, 0, 200]


def test_a_slip_keeps_its_handicap_though_the_game_was_started_again(table):
    table.seat("Ana", "Tmi")
    table.change_place(2, handicap_ms=300)
    table.start("hands-down")
    table.rematch()
    table.change_place(2, name="Tim")
    assert column(table, "handicap_ms") == [0, 300]


def test_a_finished_game_that_is_still_on_the_table_is_corrected(table):
    table.seat("Ana", "Bne")
    table.start("hands-down", highest_card=3)
    finish_hands_down(table, Random(1), [200, 300])
    table.change_place(2, name="Ben")
    assert games_played(table) == {"Ana": 1, "Ben": 1}


def test_a_phone_corrects_its_own_name_and_nothing_else(table):
    ana, ben = table.join("Ana"), table.join("Bne")
    table.start(DEALT)
    cards = table.state(ben)["you"]["hand"]
    table.put_aside()
    from_phone(table, ben, 2, name="Ben")
    table.resume(1)
    assert (column(table, "name"), table.state(ben)["you"]["hand"]) == (["Ana", "Ben"], cards)
    for place, changes in ((2, {"name": "Eve"}), (1, {"handicap_ms": 500})):
        with pytest.raises(Forbidden):
            from_phone(table, ana, place, **changes)
    with pytest.raises(IllegalMove, match="already called Ben"):
        from_phone(table, ana, 1, name="ben")


def test_somebody_who_sits_out_brings_their_phone_to_the_seat_that_is_corrected(table):
    table.seat("Ana", "Bne")
    table.start("hands-down")
    table.put_aside()
    table.empty_place(2)
    ben = table.join("Ben", place=3)
    table.resume(1)
    table.change_place(2, name="Ben")
    assert table.view(ben)["you"]["seat"] == 2
    table.put_aside()
    assert (column(table, "name"), table.view(ben)["you"]["place"]) == (["Ana", "Ben"], 3)


def test_a_wrong_correction_gives_back_the_handicap_that_it_displaced(table):
    play(table, "Ben", "Cy")
    table.change_place(1, handicap_ms=50)
    reseat(table)
    table.slap({1: 0, 2: 50})
    table.change_place(1, handicap_ms=300)
    table.start("hands-down")
    for name in ("Ben", "Dan"):
        table.change_place(1, name=name)
    reseat(table, "Ben", "Dan")
    assert column(table, "handicap_ms") == [50, 300]


def test_two_whose_names_were_the_wrong_way_round_keep_their_own_handicaps(table):
    table.seat("Ana", "Ben")
    table.change_place(1, handicap_ms=200)
    table.start("hands-down")
    for place, name in ((1, "X"), (2, "Ana"), (1, "Ben")):
        table.change_place(place, name=name)
    assert column(table, "handicap_ms") == [0, 200]


def test_a_phone_that_tries_on_a_regulars_name_gives_them_nothing(table):
    play(table, "Ana", "Cy")
    table.empty_place(2)
    eve = table.join("Eve")
    table.change_place(2, handicap_ms=300)
    table.start("hands-down")
    table.put_aside()
    for name in ("Cy", "Eve"):
        from_phone(table, eve, 2, name=name)
    table.change_place(3, name="Cy")
    assert (column(table, "handicap_ms"), players_of(table, 2)) == ([0, 300, 0], ["Ana", "Eve"])


def test_a_player_cannot_take_the_name_of_somebody_who_sits_out(table):
    table.seat("Ana", "Ben")
    table.start("hands-down")
    table.put_aside()
    table.change_place(3, name="Dee")
    table.resume(1)
    with pytest.raises(IllegalMove, match="already called Dee"):
        table.change_place(2, name="Dee")


def test_a_slip_that_was_typed_over_is_pointed_out_on_resuming(table):
    table.seat("Ana", "Bne")
    table.start("hands-down")
    table.put_aside()
    table.change_place(2, name="Ben")
    table.resume(1)
    assert "If Bne is Ben, correct" in table.view()["news"]["text"]
    table.change_place(2, name="Ben")
    table.put_aside()
    assert column(table, "name") == players_of(table, 1) == ["Ana", "Ben"]


def test_a_resumed_game_brings_back_no_handicap_that_was_anothers(table):
    play(table, "Ana", "Ben")
    table.change_place(1, handicap_ms=200)
    table.start("hands-down", highest_card=3)
    finish_hands_down(table, Random(1), [200, 300])
    table.change_place(1, name="Zed")
    reseat(table)
    table.resume(2)
    assert column(table, "handicap_ms") == [0, 0]


def test_the_history_renames_by_seat_and_leaves_a_typed_team_name(table):
    table.seat("Ana", "Ben")
    table.start("quiz")
    table.change_place(1, name="Anna")
    table.change_place(3, name="Ana")
    table.act({"type": "end"})
    assert [team["name"] for team in past(table, 1).final_view["teams"]] == ["Anna", "Ben", "Ana"]
    reseat(table, "Ana", "Ben", "Cy", "Dee")
    table.start("hand-and-foot", team_names=["Cy"])
    table.change_place(3, name="Cyd")
    assert [side.name for side in past(table, 2).sides] == ["Cy", "Ben & Dee"]


# People with no name yet


def test_three_who_slapped_in_are_named_and_go_on_with_their_game(table):
    table.slap({1: 0, 2: 50, 3: 100})
    table.start("hands-down")
    table.slap({1: 0, 2: 100, 3: 200})
    state = table.state()
    table.put_aside()
    table.seat("Ana", "Ben", "Cy")
    table.change_place(3, paddle=5)
    table.resume(1)
    assert (column(table, "name"), column(table, "paddle")) == (["Ana", "Ben", "Cy"], [1, 2, 5])
    assert (table.state()["players"][2]["cards"], table.view()["news"]) == (
        state["players"][2]["cards"],
        None,
    )


def test_a_name_claims_tonights_unnamed_games_and_not_last_months(table):
    table.slap({1: 0, 2: 50})
    play(table)
    play(table)
    with inside(table).store.database.write() as sql:
        sql.execute("UPDATE games SET started_at = '2020-01-01T19:00:00+00:00' WHERE id = 1")
    table.change_place(1, name="Ana")
    assert [players_of(table, game)[0] for game in (1, 2)] == ["Player 1", "Ana"]


def test_names_that_are_passed_on_the_paddles_take_no_handicap_and_no_game(table):
    for names in (("Cy", "Dee"), ("Ana", "Ben")):
        play(table, *names)
    table.change_place(2, handicap_ms=50)
    reseat(table)
    table.slap({1: 0, 2: 50})
    table.change_place(1, handicap_ms=200)
    table.start("hands-down")
    table.put_aside()
    table.choose("Players")
    for name in ("Ben", "Dee"):
        table.choose("Choose names")
        for _ in range(5):
            if column(table, "name")[0] != name:
                table.slap({1: 0})
        table.choose("Done")
    assert players_of(table, 3) == ["Dee", "Player 2"]
    reseat(table, "Ana", "Ben", "Cy", "Dee")
    assert column(table, "handicap_ms") == [0, 50, 0, 200]


# Resuming


def test_people_who_swapped_chairs_go_on_in_the_colours_of_their_paddles(table):
    table.seat("Ana", "Ben", "Cy")
    table.start("hands-down")
    table.put_aside()
    table.swap(1, 2)
    table.resume(1)
    assert "keeps its order: Ana, Ben and Cy" in table.view()["news"]["text"]
    table.restart()
    assert column(table, "name") == ["Ana", "Ben", "Cy"]
    assert column(table, "place") == column(table, "paddle") == [2, 1, 3]
    table.wait(1500)
    table.slap({2: 0, 3: 100, 1: 200})
    assert table.verdicts()[-1].last == (2,)
    table.rematch()
    assert column(table, "name") == ["Ben", "Ana", "Cy"]


def test_somebody_whose_place_is_taken_comes_back_at_the_one_that_was_left(table):
    table.seat("Ana", "Ben")
    table.start("hands-down")
    table.put_aside()
    table.empty_place(2)
    table.swap(1, 2)
    table.resume(1)
    assert column(table, "place") == column(table, "paddle") == [2, 1]


def test_a_phone_whose_seat_is_kept_becomes_the_host_and_still_has_it(table):
    ana = table.join("Ana")
    table.start_solo(DEALT, "Ben", 2)
    assert table.become_host(ana) == ana
    table.put_aside()
    assert table.view(ana)["you"] == {"role": "host", "place": 1, "seat": 1}


# Renaming and merging


def test_a_person_is_renamed_in_every_game_and_at_the_table(table):
    play(table, "Ana", "Ben")
    table.start("hands-down")
    rename(table, "Ana", "Anna")
    table.restart()
    assert players_of(table, 1) == players_of(table, 2) == column(table, "name") == ["Anna", "Ben"]
    assert "Ana" not in str(past(table, 1)) + str(table.view()["game"])
    assert games_played(table) == {"Anna": 1, "Ben": 1}


def test_a_rename_takes_nobody_elses_name(table):
    play(table, "Ana", "Ben")
    reseat(table, "Cy", "Typed once")
    table.empty_place(2)
    for name, error in (("ben", IllegalMove), ("Cy", IllegalMove), ("Player 2", BadInput)):
        with pytest.raises(error):
            rename(table, "Ana", name)
    rename(table, "Ana", "Typed once")
    assert games_played(table) == {"Typed once": 1, "Ben": 1}
    with pytest.raises(Missing):
        request(table, people_actions.rename, 99, "Eve")


def test_a_merge_joins_two_records_and_can_be_taken_back_later(table):
    play(table, "Grandma", "Ben")
    table.change_place(1, handicap_ms=300)
    play(table, "Rose", "Ben")
    grandma = merge(table, "Grandma", "Rose")
    assert games_played(table) == {"Rose": 2, "Ben": 2}
    assert (players_of(table, 1), column(table, "handicap_ms")) == (["Rose", "Ben"], [300, 0])
    with pytest.raises(IllegalMove, match="already called Rose"):
        table.change_place(3, name="Grandma")
    play(table)
    table.restart()
    request(table, people_actions.take_merge_back, grandma)
    assert games_played(table) == {"Grandma": 1, "Rose": 2, "Ben": 3}
    assert column(table, "handicap_ms") == [0, 0]


def test_a_merged_name_goes_on_with_the_others_game(table):
    table.seat("Ana", "Bne")
    table.start("hands-down")
    play(table, "Ana", "Ben")
    ben = table.join("Ben")
    slip = merge(table, "Bne", "Ben")
    table.resume(1)
    assert table.view(ben)["you"]["seat"] == 2
    table.put_aside()
    request(table, people_actions.take_merge_back, slip)
    assert (players_of(table, 1), column(table, "name")) == (["Ana", "Bne"], ["Ana", "Ben"])


def test_two_who_sat_together_are_not_merged(table):
    play(table, "Ana", "Ben")
    play(table, "Cy", "Ben")
    play(table, "Dee", "Eve")
    merge(table, "Ben", "Dee")
    with pytest.raises(IllegalMove, match="played in one game"):
        merge(table, "Ana", "Dee")
    reseat(table, "Ana", "Cy")
    with pytest.raises(IllegalMove, match="both have a seat"):
        merge(table, "Ana", "Cy")


def test_a_team_cannot_take_the_name_that_another_has_by_default(table):
    table.seat("Ana", "Ben", "Cy", "Dee")
    for kind in ("hand-and-foot", "hand-and-foot-dealt"):
        with pytest.raises(BadInput, match="same name"):
            table.start(kind, team_names=["ben & dee"])
        for place in (1, 2, 3, 4) if kind == "hand-and-foot" else ():
            table.join(place=place)


# Latecomers


def teams(table):
    return {team["name"]: team["score"] for team in table.state()["teams"]}


def answer_rightly(table, paddle):
    table.act({"type": "open"})
    table.wait(1500)
    table.slap({paddle: 0})
    table.act({"type": "right"})
    table.wait(1500)


@pytest.mark.parametrize(
    ("arrive", "name"),
    [
        (lambda table: table.slap({4: 0}), "Player 4"),
        (lambda table: table.change_place(4, name="Dee"), "Dee"),
    ],
)
def test_a_fourth_joins_a_quiz_on_the_short_team(table, arrive, name):
    table.seat("Ana", "Ben", "Cy")
    table.start("quiz", teams=2)
    answer_rightly(table, 1)
    arrive(table)
    answer_rightly(table, 4)
    table.restart()
    assert teams(table) == {"Ana & Cy": 1, f"Ben & {name}": 1}
    table.change_place(4, name="Di")
    table.put_aside()
    assert [side.name for side in past(table, 1).sides] == ["Ana & Cy", "Ben & Di"]
    table.resume(1)
    assert teams(table) == {"Ana & Cy": 1, "Ben & Di": 1}


def test_a_latecomer_between_two_others_plays_alone_through_an_undo_and_a_rematch(table):
    for place, name in ((1, "Ana"), (3, "Cy")):
        table.change_place(place, name=name)
    table.start("quiz")
    answer_rightly(table, 3)
    ben = table.join("Ben")
    assert table.view(ben)["you"] == {"role": "seat", "place": 2, "seat": 3}
    table.act({"type": "undo"})
    table.act({"type": "right"})
    assert teams(table) == {"Ana": 0, "Cy": 1, "Ben": 0}
    table.rematch()
    assert teams(table) == {"Ana": 0, "Ben": 0, "Cy": 0}


def test_somebody_leaves_a_quiz_and_comes_back_to_their_score(table):
    table.seat("Ana", "Ben", "Cy")
    ben = table.join("Ben")
    table.start("quiz")
    answer_rightly(table, 2)
    table.empty_place(2)
    table.restart()
    assert column(table, "left") == [False, True, False]
    with pytest.raises(Unrecognised, match="emptied"):
        table.view(ben)
    with pytest.raises(IllegalMove, match="kept for Ben"):
        table.change_place(2, name="Dee")
    with pytest.raises(IllegalMove, match="2 to 8 players"):
        table.empty_place(1)
    table.put_aside()
    assert column(table, "name") == ["Ana", "Cy"]
    table.resume(1)
    table.slap({2: 0})
    answer_rightly(table, 2)
    assert teams(table) == {"Ana": 0, "Ben": 2, "Cy": 0}


def test_a_free_paddle_does_not_disturb_an_open_question(table):
    table.seat("Ana", "Ben")
    table.start("quiz")
    table.act({"type": "open"})
    table.wait(1500)
    table.slap({4: 0, 2: 40})
    assert (table.state()["buzz"]["seat"], len(column(table, "seat"))) == (2, 2)
    with pytest.raises(IllegalMove, match="whether the answer was right"):
        table.change_place(4, name="Dee")
    table.restart()
    assert len(column(table, "seat")) == 2


def test_somebody_who_sat_a_quiz_out_joins_it_with_their_own_paddle_and_phone(table):
    table.seat("Ana", "Ben")
    table.start("quiz")
    table.put_aside()
    table.change_place(3, name="Cy")
    cy = table.join("Cy")
    table.resume(1)
    table.slap({3: 0})
    assert table.view(cy)["you"]["seat"] == 3
    table.put_aside()
    assert (column(table, "name"), column(table, "paddle")) == (["Ana", "Ben", "Cy"], [1, 2, 3])


def test_somebody_who_left_comes_back_once_by_their_own_paddle_and_nobody_else_does(table):
    table.seat("Ana", "Ben", "Cy")
    table.start("quiz")
    table.act({"type": "adjust", "team": 3, "by": 3})
    table.empty_place(3)
    table.put_aside()
    table.change_place(3, name="Zed")
    table.change_place(4, name="Cy", paddle=5)
    table.resume(1)
    table.slap({3: 0})
    table.slap({5: 0})
    table.empty_place(3)
    table.slap({5: 0})
    assert teams(table) == {"Ana": 0, "Ben": 0, "Cy": 3, "Zed": 0}
    assert column(table, "paddle") == [1, 2, 5, 3]


def test_a_latecomer_who_is_typed_in_brings_their_own_paddle(table):
    table.seat("Ana", "Ben")
    table.start("quiz")
    table.put_aside()
    table.change_place(4, name="Dee", paddle=5)
    table.resume(1)
    table.change_place(3, name="Dee")
    table.put_aside()
    assert (column(table, "place"), column(table, "paddle")) == ([1, 2, 4], [1, 2, 5])


def test_a_rematch_for_fewer_players_drops_the_teams_that_no_longer_fit(table):
    table.seat("Ana", "Ben", "Cy", "Dee")
    table.start("quiz", teams=3, target=5)
    for place in (3, 4):
        table.empty_place(place)
    table.rematch()
    assert (teams(table), table.state()["settings"]["target"]) == ({"Ana": 0, "Ben": 0}, 5)

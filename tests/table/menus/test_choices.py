"""Options and timings on the paddles, and what the table remembers of them."""

import pytest

from slaptable.games import Menus, Option, Value
from slaptable.games.hand_and_foot import menus as hand_and_foot
from slaptable.games.hand_and_foot.saved_rules import SavedRules
from slaptable.table.actions import seat_actions, starting
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.forms import values_of
from slaptable_engine.hand_and_foot import load_rules
from tests.support.menus import menu, values
from tests.support.table import inside, request


@pytest.fixture
def table(slaptable_table):
    slaptable_table.seat("Ana", "Ben", "Cy")
    return slaptable_table


def change_rules(table, change):
    request(table, lambda inner: change(SavedRules(inner.store.documents)))


def save(table, name, replaces=None, **sections):
    rules = load_rules({"extends": "six-rounds", "name": name, **sections})
    change_rules(table, lambda saved: saved.save(rules, replaces))


@pytest.fixture
def at_the_lake(table):
    save(table, "Lake house")
    table.choose("Hand and Foot", "Rules", "Lake house", "Start")
    return table


@pytest.fixture
def short_deck(table):
    table.choose("Rules and who starts", "Hands Down", "Who starts", "Ben")
    table.choose("Deck", "1 to 3: 13 cards", "A fake ends the turn", "Start")
    assert (table.state()["turn"], deck(table)) == (2, 3)
    return table


def deck(table):
    return table.state()["rules"]["highest_card"]


def test_every_option_of_a_quiz_is_set_and_each_slap_repeats_a_step(table):
    table.choose("Rules and who starts", "Quiz", "Teams", "2 teams")
    table.choose("To win", "+50", "\N{MINUS SIGN}5", "Done")
    table.choose("A right answer scores")
    for _ in range(2):
        table.slap({2: 0})
    assert menu(table)["page"]["display"] == "3 points"
    table.choose("Done", "A wrong one costs", "+100", "As usual", "+1", "Done")
    table.choose("Time to answer", *["\N{MINUS SIGN}5"] * 3, "Done")
    assert values(table)["Time to answer"] == "No clock"
    table.choose("Start")
    expected = {"teams": 2, "target": 55, "points": 3, "penalty": 1, "answer_s": 0}
    assert table.state()["settings"] == expected


def test_a_timing_is_set_on_the_paddles_and_kept(table):
    table.choose("Advanced", "Timings", "Dead heat", "+0.5", "Done")
    assert values(table)["Dead heat"] == "1.5 ms"
    table.restart()
    assert table.view()["settings"]["tie_us"] == 1500


def test_the_free_referees_last_is_chosen_before_the_game_and_takes_handicaps(table):
    table.change_place(3, handicap_ms=200)
    table.choose("Rules and who starts", "Free referee", "Light the lamp of", "Last", "Start")
    table.slap({1: 0, 2: 100, 3: 150})
    assert table.verdicts()[-1].last == (2,)


def test_a_short_deck_holds_for_another_game_and_who_starts_does_not(short_deck):
    short_deck.open_menu()
    short_deck.choose("Leave the game")
    short_deck.restart()
    short_deck.choose("Hands Down")
    state = short_deck.state()
    assert (state["turn"], deck(short_deck), state["rules"]["fake_ends_turn"]) == (1, 3, True)


def test_a_short_deck_holds_against_bots(short_deck):
    answers = {"solo.players": 2}
    request(short_deck, starting.start_solo, "hands-down-dealt", answers, None, "Di", None)
    assert (len(short_deck.view()["seats"]), deck(short_deck)) == (2, 3)
    assert values_of(request(short_deck, starting.ask, "hands-down-dealt", {}, True)) == {
        "solo.players": 2,
        "solo.bot": "casual",
        "dealer": 2,
        "highest_card": 3,
        "no_pair_costs_card": True,
        "fake_ends_turn": True,
    }


def test_a_program_gets_the_documented_defaults_and_changes_no_choice(short_deck):
    short_deck.start("hands-down")
    assert deck(short_deck) == 10
    short_deck.put_aside()
    short_deck.choose("Hands Down")
    assert deck(short_deck) == 3


def test_a_deck_that_is_too_short_for_a_newcomer_is_named_before_any_game_starts(short_deck):
    short_deck.put_aside()
    short_deck.change_place(4, name="Di")
    with pytest.raises(IllegalMove, match="1 to 3: 13 cards is not on offer"):
        request(short_deck, starting.start, "hands-down", {})
    short_deck.choose("Hands Down")
    assert menu(short_deck)["page"]["note"].startswith("1 to 3: 13 cards is not on offer.")
    short_deck.choose("Start")
    assert deck(short_deck) == 4


def test_an_answer_to_no_question_is_refused(table):
    with pytest.raises(BadInput, match="no option 'deck'"):
        request(table, starting.start, "hands-down", {"deck": 3})


@pytest.mark.parametrize(
    ("game", "starter"),
    [("Hands Down", lambda state: state["turn"]), ("Hand and Foot", lambda s: s["round"]["first"])],
)
def test_whoever_was_chosen_starts_after_seats_are_swapped(table, game, starter):
    table.choose("Rules and who starts", game, "Who starts", "Ben")
    request(table, seat_actions.swap, 2, 3)
    assert values(table)["Who starts"] == "Ben"
    table.choose("Start")
    assert table.view()["seats"][starter(table.state()) - 1]["name"] == "Ben"


def test_a_form_says_when_too_many_have_sat_down(table):
    table.choose("Rules and who starts", "Hands Down")
    for place in range(4, 8):
        table.change_place(place, name=f"Guest {place}")
    assert menu(table)["page"]["note"] == "It is not for this many players."


def test_rules_stay_chosen_through_a_renaming_and_the_bin(at_the_lake):
    at_the_lake.put_aside()
    save(at_the_lake, "Cabin", replaces="Lake house")
    save(at_the_lake, "Lake house")
    change_rules(at_the_lake, lambda saved: saved.delete("Cabin"))
    at_the_lake.choose("Hand and Foot")
    assert menu(at_the_lake)["page"]["note"] == "Lake house is not on offer."
    change_rules(at_the_lake, lambda saved: saved.restore(1))
    assert (values(at_the_lake)["Rules"], menu(at_the_lake)["page"]["note"]) == ("Cabin", "")


def test_a_rematch_plays_by_changed_rules_and_says_so_once(at_the_lake):
    at_the_lake.rematch()
    assert "changed" not in at_the_lake.view()["news"]["text"]
    save(at_the_lake, "Cabin", replaces="Lake house", books={"clean": 650})
    at_the_lake.restart()
    at_the_lake.rematch()
    assert at_the_lake.state()["rules"]["books"]["clean"] == 650
    assert at_the_lake.view()["news"]["text"].startswith("Cabin has changed")
    at_the_lake.rematch()
    assert "changed" not in at_the_lake.view()["news"]["text"]


def test_a_rematch_of_a_resumed_game_follows_its_own_rules_not_the_latest(at_the_lake):
    at_the_lake.put_aside()
    at_the_lake.choose("Hand and Foot", "Rules", "Sevens", "Start")
    save(at_the_lake, "Lake house", replaces="Lake house", books={"clean": 650})
    at_the_lake.resume(1)
    assert at_the_lake.state()["rules"]["books"]["clean"] != 650
    at_the_lake.rematch()
    assert at_the_lake.state()["rules"]["books"]["clean"] == 650


def test_a_rematch_keeps_deleted_rules_and_says_so(at_the_lake):
    change_rules(at_the_lake, lambda saved: saved.delete("Lake house"))
    at_the_lake.rematch()
    assert at_the_lake.state()["rules"]["name"] == "Lake house"
    assert at_the_lake.view()["news"]["text"].startswith("Lake house is no longer on offer")


def test_moving_the_highlight_does_not_work_the_form_out_again(table, monkeypatch):
    asked = []

    def rules(starting):
        asked.append(starting)
        return Option("rules", "Rules", [Value("Classic", "classic"), Value("Sevens", "sevens")])

    monkeypatch.setitem(hand_and_foot.MENUS, "hand-and-foot", Menus([rules], asks_first=True))
    table.choose("Hand and Foot", "Rules")
    table.press_next()
    assert len(asked) == 1
    table.choose("Sevens", "Start")
    assert table.state()["rules"]["name"] == "sevens"


def test_a_pages_own_options_are_played_as_they_are_and_remembered(table):
    kind = "hands-down-dealt"
    request(table, starting.start_solo, kind, {}, {"highest_card": 4}, "Di", None)
    assert deck(table) == 4
    questions = request(table, starting.ask, kind, {}, True)
    assert inside(table).start_form(kind).remembered_values(questions) == {"highest_card": 4}


def test_a_game_from_before_an_option_was_declared_goes_on_with_its_default(slaptable_table):
    table = slaptable_table
    table.seat("Ana", "Ben")
    table.start("quiz", target=5)
    with inside(table).store.database.write() as sql:
        sql.execute("UPDATE games SET settings = json_remove(settings, '$.points')")
    table.restart()
    assert (table.state()["settings"]["points"], table.state()["settings"]["target"]) == (1, 5)

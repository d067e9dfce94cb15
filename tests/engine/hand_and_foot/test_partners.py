"""Every level, and the hints, take the same care of a partner."""

import pytest

from slaptable_engine.hand_and_foot.rules.melds import make_meld
from tests.support.carelessness import faults_of_a_game
from tests.support.hand_and_foot import game_at, house, move_of

every_level = pytest.mark.parametrize("level", ["casual", "expert", "hint"])
BOOKS = ["Q*7", "J*6 2"]
ONE_ROUND = house("classic", game={"rounds": 1})


def able_to_go_out(rules="classic"):
    """Seat 1 can lay its king and discard its 9. Its partner, seat 3, has yet to reach the foot."""
    return game_at(rules, hand="K 9", foot="", open=["K*3"], closed=BOOKS, partner=["A*3"])


def in_the_foot(game, seat, *cards):
    game._round.feet[seat], game._round.hands[seat] = (), cards


def give_the_rivals_books(game):
    books = (["5"] * 7, ["6"] * 6 + ["2"])
    game._round.boards[2] = tuple(make_meld(game._round.rules, cards) for cards in books)


@every_level
def test_nobody_goes_out_over_a_partners_whole_foot(level):
    game = able_to_go_out()
    assert move_of(level, game) == "discard 9"
    in_the_foot(game, 3, *["4"] * 11)  # The foot has just been picked up, and is still whole.
    assert move_of(level, game) == "discard 9"
    in_the_foot(game, 3, "4", "5")
    assert move_of(level, game) == "play K onto #2"


@every_level
def test_a_partners_foot_is_given_up_to_win_the_game(level):
    assert move_of(level, able_to_go_out(ONE_ROUND)) == "play K onto #2"


@every_level
def test_a_partners_foot_is_given_up_only_for_an_opponent_who_is_ready_to_go_out(level):
    game = able_to_go_out()
    in_the_foot(game, 2, "4")
    in_the_foot(game, 4, "4", "5", "6", "7")
    assert move_of(level, game) == "discard 9"
    give_the_rivals_books(game)
    assert move_of(level, game) == "play K onto #2"


@every_level
@pytest.mark.parametrize("end", [{"rounds": 1}, {"rounds": "none", "target": 5000}], ids=str)
def test_nobody_ends_a_game_that_their_side_then_loses(level, end):
    game = able_to_go_out(house("classic", game=end, books={"by_rank": {"5": {"clean": 6000}}}))
    in_the_foot(game, 3, "4")
    assert move_of(level, game) == "play K onto #2"
    give_the_rivals_books(game)
    assert move_of(level, game) == "discard 9"


@every_level
def test_leave_is_asked_for_only_when_going_out_is_wise(level):
    game = able_to_go_out("six-rounds")
    assert move_of(level, game) == "discard 9"
    in_the_foot(game, 3, "4")
    assert move_of(level, game) == "ask"


@every_level
@pytest.mark.parametrize(
    ("rounds", "cards", "answer"),
    [(6, None, "not yet"), (6, ("3H", "4"), "not yet"), (6, ("4",), "yes"), (1, None, "yes")],
)
def test_leave_is_refused_with_a_whole_foot_or_a_red_3_unless_it_wins(level, rounds, cards, answer):
    game = able_to_go_out(house("six-rounds", game={"rounds": rounds}))
    if cards:
        in_the_foot(game, 3, *cards)
    game._round.ask_partner()
    assert move_of(level, game, seat=3) == f"answer {answer}"


@every_level
def test_a_wild_goes_only_on_a_clean_meld_that_the_team_can_spare(level):
    cards = {"hand": "2 9", "open": ["K*6"]}  # The wild would also bring the foot.
    assert move_of(level, game_at(closed=["Q*7", "J*7"], **cards)) == "discard 9"
    assert move_of(level, game_at(closed=["Q*7", "J*7", "A*7"], **cards)) == "play 2 onto #1"


@every_level
def test_a_needed_clean_meld_is_not_spoiled_by_taking_the_pile(level):
    game = game_at("sevens", hand="9 5 4", open=["K*5"], discards="A A A A 2", drawn=False)
    assert "take" in game.view(1)["you"]["may"]
    assert move_of(level, game) == "draw"


@every_level
def test_a_needed_clean_meld_is_not_merged_with_a_dirty_one(level):
    game = game_at(hand="K K joker 4 9", partner=["K*4"])
    game._round.play("K K joker")
    game._round.discard("4")
    assert move_of(level, game) == "done"


def test_casual_leaves_the_pile_while_its_partner_waits_for_it_to_reach_the_foot():
    game = game_at("six-rounds", hand="9 5", open=["K*3"], discards="4 5 6 7 K", drawn=False)
    assert move_of("casual", game) == "take K onto #1"
    in_the_foot(game, 3, "4")
    assert move_of("casual", game) == "draw"


@pytest.mark.slow
@pytest.mark.parametrize("level", ["casual", "expert"])
@pytest.mark.parametrize(
    ("preset", "players", "teams"), [("ten-thousand", 4, 2), ("classic", 6, 2)]
)
def test_a_whole_game_ends_without_a_careless_move(level, preset, players, teams):
    counts = faults_of_a_game(preset, level, seed=0, players=players, teams=teams)
    assert counts["outs"] > 0
    assert (counts["unexcused"], counts["visibly lost"], counts["spoiled"]) == (0, 0, 0)

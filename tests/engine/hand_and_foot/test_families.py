"""Other families' published rules, as the files in docs/house-rules/ express them."""

import tomllib
from pathlib import Path
from random import Random

import pytest

from slaptable_engine.hand_and_foot import Round, Score, load_rules, position
from slaptable_engine.hand_and_foot.scoring import Book, Tally, missing_books, score
from tests.support.hand_and_foot import play_round_at_random, refused

FILES = sorted((Path(__file__).parents[3] / "docs/house-rules").glob("*.toml"))
FAMILIES = {path.stem: load_rules(tomllib.loads(path.read_text("utf-8"))) for path in FILES}


def openings(rules):
    return [rules.minimum(number, 0) for number in range(1, rules.rounds + 1)]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_round_can_be_played_to_its_end(family):
    assert play_round_at_random(Round.deal(FAMILIES[family]), Random(0), eagerness=0.95) > 20


def test_pachunka_trades_a_pile_each_way_and_pays_200_for_a_grab_a_dirty_book_or_going_out():
    rules = FAMILIES["pachunka"]
    assert Round.deal(rules).seating.receivers(1, 1) == (4, 2)
    tally = Tally([Book("dirty")], {"8": 7}, {"red3": 1, "black3": 1}, True, exact_grabs=1)
    assert score(rules, tally) == Score(books=200, cards=70, left=-300, bonus=400)
    assert missing_books(rules, []) == ["2 clean books", "3 dirty books"]
    assert openings(rules) == [50, 90, 120, 150]


def test_good_sams_deal_thirteen_take_six_and_go_out_on_a_discard():
    rules = FAMILIES["good-sams"]
    assert (len(Round.deal(rules).hand), openings(rules)) == (13, [90, 120, 150])
    game = position(rules, hand="K K 9", partner=["A A A"], discards="4*8 K", drawn=False)
    game.take_pile()
    assert game.hand == ("4",) * 5 + ("9",)
    game = position(rules, hand="4 4", foot="", closed=["4*7", "5*7", "6*6 2", "7*6 2"])
    game.ask_partner()
    game.answer(True)
    with refused("must be discarded"):
        game.play("4 4", onto="4")


def test_wingnut_uses_five_decks_for_six_and_pays_1500_for_clean_sevens():
    rules = FAMILIES["wingnut"]
    assert [rules.decks_for(players) for players in (4, 6)] == [4, 5]
    assert score(rules, Tally([Book("clean", "7"), Book("dirty", "7")])).books == 1800
    assert missing_books(rules, []) == ["1 red book", "2 black books"]
    assert openings(rules) == [60, 90, 120, 150]


@pytest.mark.parametrize("melds", [["4 4 4"], ["K K K"]])
def test_tanglewood_takes_three_with_a_natural_and_a_wild(melds):
    rules = FAMILIES["tanglewood"]
    game = position(rules, hand="K 2 9", open=melds, discards="4 5 6 K", drawn=False)
    game.take_pile()
    assert (game.hand, game.board[-1].cards[-3:]) == (("5", "6", "9"), ("K", "K", "2"))
    with refused("two kings you hold, or a king and a wild"):
        position(rules, hand="2 2 9", open=melds, discards="4 K", drawn=False).take_pile()


def test_roth_opens_by_score_and_goes_out_with_nine_books_and_everyone_in_the_foot():
    rules = FAMILIES["roth"]
    assert [rules.minimum(1, total) for total in (2495, 2500, 5000, 7500)] == [50, 90, 120, 150]
    books = ["4*7", "4*7", "5*7", "6*7", "7*7", "8*6 2", "9*6 2", "J*6 2", "Q*6 2"]
    with refused("still needs 1 black book"):
        position(rules, hand="5 9", foot="", closed=books[:-1]).play("5", onto="5")
    with refused("partner has not picked up their foot"):
        position(rules, hand="5 9", foot="", closed=books).play("5", onto="5")


def test_klassa_passes_both_piles_right_and_lets_half_of_a_meld_be_wild():
    rules = FAMILIES["klassa"]
    assert Round.deal(rules).seating.receivers(1, 1) == (4, 4)
    game = position(rules, hand="K K 2 2 joker 9")
    game.play("K K 2 2")
    with refused("at least as many naturals as wilds"):
        game.play("joker", onto="K")

"""A family's own lines, books that open, and 3s that meld or lie on top of the pile."""

from random import Random

import pytest

from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot import Move, Round, load_rules, position, rules_mapping
from slaptable_engine.hand_and_foot.pad.blank_sheet import blank_sheet
from slaptable_engine.hand_and_foot.rules.rule_sheet import rule_sheet
from slaptable_engine.hand_and_foot.scoring.round_file import read_round
from slaptable_engine.hand_and_foot.scoring.score import score
from tests.suites import sample
from tests.support.hand_and_foot import house, play_round_at_random, refused, start
from tests.support.score_pad import Pad

LINES = [{"label": "Ten books", "points": 1000}, {"label": "Open wilds", "points": -2000}]
OWN = house("six-rounds", bonus={"own_lines": LINES})
BOOKS_COUNT = house("ten-thousand", opening={"books_count": True})


def in_words(rules):
    return str(rule_sheet(load_rules(rules)))


def listed(game, kind):
    return [move for move in game.legal_moves() if move.type == kind]


def threes(red_melded=True, melded="any-time", **pile):
    return house(
        "six-rounds",
        threes={"melded": melded, "red_melded": red_melded},
        discard_pile={"three_top": True, "at_least": 1, **pile},
    )


class TestOwnLines:
    def test_they_are_counted_on_the_pad(self):
        pad = Pad(rules=OWN)
        keys = {each["label"]: each["key"] for each in pad.state["counters"]["bonus"]}
        answer = pad.sum(bonus={keys["Ten books"]: 1, keys["Open wilds"]: 2})
        assert (answer["score"]["bonus"], answer["doubts"]) == (-3000, [])
        assert pad.sum(bonus=-2000)["doubts"] == []

    def test_they_may_change_by_round_and_come_back_from_a_full_copy(self):
        rules = load_rules(house("six-rounds", from_round={"2": {"bonus": {"own_lines": LINES}}}))
        assert load_rules(rules_mapping(rules)) == rules
        pad = Pad(rules=rules_mapping(rules))
        assert pad.state["counters"]["bonus"] == []
        assert len(pad.rounds((0, 0)).state["counters"]["bonus"]) == 2

    def test_a_round_file_names_them(self):
        def bonus(*labels):
            rules = load_rules(OWN)
            [(_, tally)] = read_round(rules, {"team": [{"name": "Us", "own_lines": labels}]})
            return score(rules, tally).bonus

        assert bonus("ten books", "Ten books", "Open wilds") == 0
        assert bonus("Open wilds") == -2000
        with pytest.raises(BadInput, match="Did you mean 'Ten books'"):
            bonus("Ten boks")

    def test_the_sheets_have_them_and_say_that_a_dealt_game_does_not(self):
        assert "('Open wilds', -2000)" in in_words(OWN)
        for words in (in_words(OWN), start(OWN).view(None)["log"][0]["text"]):
            assert "A dealt game does not score “Ten books” or “Open wilds”." in words
        assert "Ten books: 1,000 · Open wilds: \u22122,000" in blank_sheet(load_rules(OWN))["notes"]

    @pytest.mark.parametrize(
        ("lines", "reason"),
        [
            (["Perfect cut"], "must be like { label"),
            ([{"label": " ", "points": 1}], "needs a label"),
            ([{"label": "Cut", "points": "many"}], "'Cut' must be a whole number"),
            ([*LINES, {"label": "ten books", "points": 5}], "'Ten books' twice"),
        ],
    )
    def test_bad_ones_are_refused(self, lines, reason):
        with pytest.raises(BadInput, match=reason):
            load_rules(house("classic", bonus={"own_lines": lines}))


class TestBooksCount:
    def test_seven_fours_open_at_fifty(self):
        with refused("needs 50 points, and these cards make 35"):
            position(hand="4*7 K 9").play("4*7")
        game = position(BOOKS_COUNT, hand="4*7 K 9")
        with refused("these cards make 30"):
            game.play("4*6")
        game.play("4*7")

    @pytest.mark.parametrize(
        ("hand", "minimum"), [("4*7", 50), ("4*6 2", 300), ("4*7 5*7", 1000), ("4*7 K K 2", 570)]
    )
    def test_such_an_opening_is_found(self, hand, minimum):
        opening = {"books_count": True, "by": "round", "minimums": [minimum]}
        game = position(house("classic", opening=opening), hand=f"{hand} 9 J", players=2)
        game.push(*listed(game, "play"))

    @pytest.mark.parametrize(("hand", "top"), [("4*6", "4"), ("4*5 2", "4"), ("4*7", "2")])
    def test_the_piles_top_card_may_be_in_the_book(self, hand, top):
        rules = house("six-rounds", opening={"books_count": True})
        game = position(rules, hand=f"{hand} 9 J", discards=f"9*4 {top}", drawn=False, number=6)
        game.push(Move("take"))
        assert game.board[0].closed

    def test_a_preview_counts_the_bonus(self):
        game = start(house("classic", opening={"books_count": True}))
        action = {"type": "play", "melds": [{"cards": ["4"] * 7}]}
        assert game.ask(1, {"type": "preview", "action": action})["points"] == 535


class TestThrees:
    def test_only_black_ones_meld(self):
        game = position(threes(red_melded=False), hand="red3*3 black3*3 K", open=["A*3"])
        assert [move.lays[0].cards for move in listed(game, "play")] == [("black3",) * 3]
        with refused("Only black 3s meld"):
            game.play("red3 black3 black3")

    @pytest.mark.parametrize(
        ("rules", "hand", "board", "top", "taken"),
        [
            (threes(), "3S 3C", ["A*3"], "3H", True),
            (threes(), "3S 2", ["A*3"], "3S", True),
            (threes(), "", ["black3*3"], "3H", True),
            (threes(), "3S joker", [], "3S", True),
            (threes(needs_pair=True), "3S 3H", ["black3*3"], "3D", True),
            (threes(needs_pair=True), "3S", ["black3*3"], "3S", False),
            (threes(), "3S", ["A*3"], "3S", False),
            (threes(red_melded=False), "3S 3C", ["A*3"], "3H", False),
            (threes(red_melded=False), "3H 3D", ["A*3"], "3S", False),
            (threes(melded="never"), "3S 3C", ["A*3"], "3S", False),
            (threes(melded="going-out"), "3S 3C", ["A*3"], "3S", False),
            (threes(three_top=False), "3S 3C", ["A*3"], "3S", False),
        ],
    )
    def test_the_pile_is_taken_under_one_that_can_be_melded(self, rules, hand, board, top, taken):
        game = position(rules, hand=f"{hand} K 9", open=board, discards=f"8 {top}", drawn=False)
        assert bool(listed(game, "take")) == bool(listed(game, "pick_up")) == taken

    def test_the_other_colour_does_not_strand_a_three_that_is_owed(self):
        game = position(threes(), hand="3S 3C K 9", open=["A*3"], discards="red3*3 3S", drawn=False)
        game.push(Move("pick_up"))
        game.play("red3*3")
        game.play("3S", onto="3")
        game.discard("K")

    @pytest.mark.sampled
    def test_nobody_is_stranded(self):
        for seed in range(sample(12)):
            rules = threes(seed % 3 > 0, needs_pair=seed % 2 > 0) | {
                "opening": {"books_count": True}
            }
            play_round_at_random(Round.deal(rules, 4, seed=seed), Random(seed), eagerness=0.7)


def test_the_dealer_and_the_sheet_word_the_keys_from_their_round():
    later = threes(red_melded=False) | {"opening": {"books_count": True}}
    rules = {"extends": later.pop("extends"), "from_round": {"2": later}}
    pad = Pad(rules=rules).rounds((0, 0))
    assert [stage["unusual"] for stage in pad.state["stages"]] == [
        [],
        [
            "A book's bonus counts toward an opening.",
            "Only black 3s meld.",
            "The pile may be taken with a black 3 on top.",
        ],
    ]
    for words in ("with any book's bonus", "Black 3s, but not red,", "It must not be a red 3."):
        assert words in in_words(rules)
        assert words in str(pad.round["steps"])

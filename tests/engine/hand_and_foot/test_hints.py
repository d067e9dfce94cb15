"""A hint is a whole move, and gives the reason that decided it."""

import re
from collections import Counter
from itertools import islice

import pytest

from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, rank_name
from slaptable_engine.hand_and_foot.rules.melds import make_meld
from tests.support.hand_and_foot import bot_moves, game_at, move_of, start

RANKS_BY_NAME = {rank_name(rank, count): rank for rank in NATURALS for count in (1, 2)}


def hint_at(game):
    return move_of("hint", game), game.ask(1, {"type": "hint"})["reason"]


@pytest.mark.parametrize(
    ("rules", "cards", "move", "reason"),
    [
        (
            "ten-thousand",
            {"hand": "K K 9 5", "open": ["K*3"], "closed": ["Q*7", "J*7"]},
            "play K K onto #1",
            "You need one more clean book, and these kings stay clean.",
        ),
        (
            "sevens",
            {"hand": "K 9 5", "open": ["K*3"]},
            "play K onto #1",
            "You need 2 more red books, and these kings stay red.",
        ),
        (
            "six-rounds",
            {"hand": "K K K 9 5", "open": ["K*5"]},
            "play K K K onto #1",
            "This makes a red book of kings, worth 500.",
        ),
        (
            "ten-thousand",
            {"hand": "2 2 9 5 3S", "open": ["K*4 2", "Q*3"], "stock": "4*8"},
            "play 2 2 onto #1",
            "This makes a dirty book of kings, worth 300.",
        ),
        (
            "pennies-from-heaven",
            {"hand": "2 2 9 5 3S", "open": ["2*4"]},
            "play 2 2 onto #1",
            "You need a wild book to go out, and this brings it nearer.",
        ),
        (
            "ten-thousand",
            {"hand": "9 5 5", "open": ["K*3"]},
            "discard 9",
            "It is your only 9, and your side has no meld of them.",
        ),
        (
            "classic",
            {"hand": "Q 5 5", "closed": ["Q*7"]},
            "discard Q",
            "Your book of queens is closed, so another queen adds little.",
        ),
        (
            "six-rounds",
            {"hand": "K K 5 5", "partner": ["K*3"]},
            "discard K",
            "Your side has melded kings already, so they cannot help you to open.",
        ),
        (
            "ten-thousand",
            {"hand": "4 4 4 4 4 4 2 9 3S"},
            "discard black3",
            "Wait to open: the wilds that it takes are better saved. 3s are never melded.",
        ),
        (
            "six-rounds",
            {"hand": "K 9", "foot": "", "open": ["K*3"]},
            "discard 9",
            "Do not go out yet: Cy still has a whole foot to play."
            " It is your only 9, and your side has no meld of them.",
        ),
    ],
)
def test_a_hint_says_why(rules, cards, move, reason):
    assert hint_at(game_at(rules, **cards)) == (move, reason)


def with_a_rival_meld(game, cards):
    game._round.boards[2] = (make_meld(game._round.rules, cards)._replace(id=1, seat=2),)
    game._round.opened.add(2)
    return game


def test_a_discard_names_the_next_player_only_when_they_decide_it():
    cards = {"hand": "9 8", "open": ["K*3"]}
    small = with_a_rival_meld(game_at("six-rounds", **cards), ["9"] * 3)
    assert hint_at(small) == ("discard 9", "It is your only 9, and your side has no meld of them.")
    big = with_a_rival_meld(game_at("six-rounds", discards="4 5 6 7", **cards), ["9"] * 3)
    reason = "Ben plays next, and is less likely to take the pile with an 8 on top."
    assert hint_at(big) == ("discard 8", reason)


def test_a_discard_says_when_few_of_its_rank_are_left():
    game = with_a_rival_meld(game_at(hand="9 8", open=["K*3"]), ["9"] * 13)
    reason = "Few 9s are left to draw, so a book of them is unlikely."
    assert hint_at(game) == ("discard 9", reason)


def test_a_discard_names_its_cost_only_when_that_decides_it():
    move, reason = hint_at(game_at(hand="4 A", open=["K*3"]))
    assert move == "discard A"
    assert reason.endswith("It would also cost 20 if the round ended.")
    assert "cost" not in hint_at(game_at(hand="4 4 A", open=["K*3"]))[1]


def melds_of(view, name):
    team = view["teams"][view["seats"][view["you"]["seat"] - 1]["team"] - 1]
    return [meld for meld in team["melds"] if meld["rank"] == RANKS_BY_NAME[name]], team["needs"]


def is_the_only_one(before, _now, name):
    held = [RANK_OF[card] for card in before["you"]["hand"]]
    return held.count(RANKS_BY_NAME[name]) == 1 and not melds_of(before, name)[0]


def has_a_closed_book(before, _now, name):
    return any(meld["closed"] for meld in melds_of(before, name)[0])


def makes_a_book(before, now, name):
    books = [sum(len(m["cards"]) >= 7 for m in melds_of(view, name)[0]) for view in (before, now)]
    return books[1] == books[0] + 1


def is_short_by(_before, now, missing, name):
    return any(len(meld["cards"]) == 7 - int(missing) for meld in melds_of(now, name)[0])


def is_needed_clean(before, now, count, colour, name):
    needed = f"{count.replace('one', '1')} {colour} book" in " ".join(melds_of(before, name)[1])
    return needed and any(m["kind"] == "clean" and not m["closed"] for m in melds_of(now, name)[0])


CLAIMS = {
    r"your only (\w+), and your side has no meld": is_the_only_one,
    r"Your book of (\w+) is closed": has_a_closed_book,
    r"This makes a \w+ book of (\w+)": makes_a_book,
    r"(\d) cards? short of a \w+ book of (\w+)": is_short_by,
    r"You need (\w+) more (\w+) books?, and these (\w+) stay": is_needed_clean,
}


@pytest.mark.parametrize("preset", ["ten-thousand", "sevens"])
def test_what_the_hints_of_a_round_say_is_true(preset):
    game, checked = start(preset), Counter()
    for seat, action, chance in islice(bot_moves(game, ["expert"] * 4), 200):
        if action["type"] == "next_round":
            break
        before, hint = game.view(seat), game.ask(seat, {"type": "hint"})
        assert hint["action"] == action
        game.apply(seat, action, chance)
        for words, is_true in CLAIMS.items():
            if said := re.search(words, hint["reason"]):
                assert is_true(before, game.view(seat), *said.groups()), hint
                checked[words] += 1
    assert len(checked) == len(CLAIMS)

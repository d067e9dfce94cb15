from collections import Counter

import pytest

from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot import parse_cards
from slaptable_engine.hand_and_foot.cards import RANK_OF, RANKS, copies, new_decks


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("K k, Kh", "K K KH"),
        ("10 t T♥ 10s", "10 10 10H 10S"),
        ("3H 3♥ 3♠\ufe0f red3 BLACK3 Red 3", "3H 3H 3S red3 black3 red3"),
        ("JOKER,Joker", "joker joker"),
        ("J*3 2c * 2 a×2", "J J J 2C 2C A A"),
        ("\tqueen\u00a0Q\r\n", "Q Q"),
        ("", ""),
    ],
)
def test_cards_are_read_as_people_type_them(text, cards):
    assert parse_cards(text) == cards.split()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("K 3", "3 needs its suit or colour"),
        ("3*2", "3 needs its suit or colour"),
        ("KX", "'KX' is not a card"),
        ("11", "'11' is not a card"),
        ("KKK", "spaces between cards"),
        ("K*", "needs a count"),
        ("K*0", "needs a count"),
        ("K*-1", "needs a count"),
        ("K*2*2", "needs a count"),
        ("K*999999999", "too many cards"),
        ("K*" + "9" * 5000, "too many cards"),
        ("K*600 Q*600", "too many cards"),
        ("K " * 6000, "10,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_card_is_refused_with_the_cause(text, reason):
    with pytest.raises(BadInput, match=reason):
        parse_cards(text)


def test_a_deck_is_52_cards_and_two_jokers():
    deck = Counter(new_decks(1, 2))
    assert deck.pop("joker") == 2
    assert len(deck) == deck.total() == 52


def test_copies_counts_what_the_decks_hold():
    held = Counter(RANK_OF[card] for card in new_decks(5, 3))
    assert held == {rank: copies(rank, 5, 3) for rank in RANKS}

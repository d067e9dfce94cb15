"""Cards and their notation.

A card is its text: "KH", "10S", "joker". Suits matter only to the eye, so a card may also be its
bare rank: "K". A 3's colour does matter, so "red3" and "black3" are two ranks.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache

from slaptable_engine.errors import BadInput
from slaptable_engine.words import plain_forms

NATURALS = ("4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
WILDS = ("2", "joker")
THREES = ("black3", "red3")
RANKS = THREES + NATURALS + WILDS  # in the order of a sorted hand
SUITS = "CDSH"
THREE = "3"  # as the rank of a meld, where colour does not matter

MOST_CARDS = 1000  # in one piece of text: more than the largest stock
LONGEST_TEXT = 10_000

RANK_OF = {rank: rank for rank in RANKS}
RANK_OF |= {rank + suit: rank for rank in (*NATURALS, "2") for suit in SUITS}
RANK_OF |= {"3C": "black3", "3S": "black3", "3D": "red3", "3H": "red3"}

MELD_RANK_OF = {card: THREE if rank in THREES else rank for card, rank in RANK_OF.items()}

_SUITED = tuple(card for card, rank in RANK_OF.items() if card != rank)
_ORDER = {card: 10 * RANKS.index(rank) + SUITS.find(card[-1]) for card, rank in RANK_OF.items()}
_height = {card: RANKS.index(rank) for card, rank in RANK_OF.items()}.__getitem__
_WORDS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace", "red3": "red 3", "black3": "black 3"}
_SPELLINGS = {card.lower(): card for card in RANK_OF}
_SPELLINGS |= {"t" + suit.lower(): "10" + suit for suit in ("", *SUITS)}
_SPELLINGS |= {word: rank for rank, word in _WORDS.items()}
_SYMBOLS = str.maketrans("♣♦♠♥♧♢♤♡❤×,;", "cdshcdshh*  ", "\ufe0e\ufe0f")


def new_decks(decks: int, jokers: int) -> list[str]:
    """Every card of the decks, in an order on which stored games depend."""
    return [*_SUITED, *["joker"] * jokers] * decks


def take_from_top(pile: list[str], count: int) -> list[str]:
    """Removes cards from a pile whose top card is last. Returns them with the top one first."""
    cards = pile[: -count - 1 : -1]
    del pile[len(pile) - count :]
    return cards


def copies(rank: str, decks: int, jokers: int) -> int:
    """How many cards of a rank the decks hold."""
    return decks * (jokers if rank == "joker" else 2 if rank in THREES else 4)


def parse_card(text: str) -> str:
    card = _spelled(text[:40])
    if card is not None:
        return card
    if text.strip() == "3":
        raise BadInput("A 3 needs its suit or colour: write 3H, 3♠, red3 or black3.")
    raise BadInput(
        f"{text[:20]!r} is not a card. Write a rank (A, 2 to 10, J, Q, K) with or without a suit,"
        " or joker, and put spaces between cards."
    )


def parse_cards(text: str) -> list[str]:
    """Read cards as people type them: "K K, 10♥ t joker red3 7*4"."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"A list of cards may be {LONGEST_TEXT:,} characters long at most.")
    tidy = re.sub(r" ?\* ?", "*", " ".join(_plain(text).split()))
    cards: list[str] = []
    for word in re.sub(r"\b(red|black) 3", r"\g<1>3", tidy).split():
        name, star, count = word.partition("*")
        card = parse_card(name.upper())
        if star and not (count.isascii() and count.isdigit() and count.strip("0")):
            raise BadInput(f"In {word[:20].upper()!r}, * needs a count from 1 after it, as in K*7.")
        if len(count) > 9 or len(cards) + int(count or 1) > MOST_CARDS:
            raise BadInput(f"{word[:20].upper()!r} makes too many cards: {MOST_CARDS:,} at most.")
        cards += [card] * int(count or 1)
    return cards


def by_rank(cards: Iterable[str]) -> dict[str, int]:
    """Counts the cards of each rank that is present, in order of first appearance."""
    counts: dict[str, int] = {}
    for card in cards:
        rank = RANK_OF[card]
        counts[rank] = counts[rank] + 1 if rank in counts else 1
    return counts


def start_of(hand: Sequence[str], card: str) -> int:
    """Finds where this card's rank starts, or would start, in a hand that is in order of rank."""
    return bisect_left(hand, _height(card), key=_height)


def of_rank(hand: Sequence[str], rank: str) -> Sequence[str]:
    """Returns the cards of one rank, from a hand that is in order of rank."""
    return hand[start_of(hand, rank) : bisect_left(hand, _height(rank) + 1, key=_height)]


def suit_of(card: str) -> str:
    """Returns the suit, or empty text for a bare rank."""
    return card[-1] if RANK_OF[card] != card else ""


def without(cards: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    """The cards less one for each of `gone`, where a bare rank stands for any of that rank."""
    kept = list(cards)
    for card in gone:
        kept.remove(card if card in kept else next(c for c in kept if RANK_OF[c] == card))
    return tuple(kept)


def in_order(cards: Iterable[str]) -> list[str]:
    """Sorts cards as a hand is held: 3s, then 4 up to ace, then the wilds."""
    return sorted(cards, key=_ORDER.__getitem__)


def in_order_of_rank(cards: Iterable[str]) -> list[str]:
    """Sorts cards by rank alone, so that those of one rank keep their order."""
    return sorted(cards, key=_height)


def rank_name(rank: str, count: int = 2) -> str:
    """Names a rank in words: "kings", or with a count of 1, "king"."""
    return _WORDS.get(rank, rank) + ("" if count == 1 else "s")


def a_card(rank: str) -> str:
    return f"{'an' if rank in ('A', '8') else 'a'} {rank_name(rank, 1)}"


@lru_cache(maxsize=1024)
def _spelled(text: str) -> str | None:
    return _SPELLINGS.get(_plain(text).strip())


def _plain(text: str) -> str:
    return plain_forms(text).lower().translate(_SYMBOLS)

"""Finding runs in a hand. Only here, and in a run itself, does a card's suit matter."""

from collections.abc import Iterator, Sequence

from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, SUITS, suit_of
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, Meld


def longest_runs(hand: Sequence[str]) -> Iterator[tuple[str, ...]]:
    held = set(hand)
    for suit in SUITS:
        run: list[str] = []
        for card in (*(rank + suit for rank in NATURALS), ""):
            if card in held:
                run.append(card)
                continue
            if len(run) >= SMALLEST_MELD:
                yield tuple(run)
            run = []


def shortest_runs(hand: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for run in longest_runs(hand):
        for at in range(len(run) - SMALLEST_MELD + 1):
            yield run[at : at + SMALLEST_MELD]


def neighbours(run: Meld) -> list[str]:
    """The cards that would go on either end."""
    places = [NATURALS.index(RANK_OF[card]) for card in run.cards]
    ends = (min(places) - 1, max(places) + 1)
    return [NATURALS[at] + suit_of(run.cards[0]) for at in ends if 0 <= at < len(NATURALS)]


def suited(cards: tuple[str, ...], held: set[str], onto: Sequence[str]) -> tuple[str, ...]:
    """Cards meant for a run, each bare rank with a suit that the hand holds them all in."""
    different = dict.fromkeys(cards)
    named = next(filter(None, map(suit_of, (*onto, *different))), None)
    for suit in named or SUITS:
        wanted = {card: card if suit_of(card) else card + suit for card in different}
        if held.issuperset(wanted.values()):
            return tuple(map(wanted.__getitem__, cards))
    return cards

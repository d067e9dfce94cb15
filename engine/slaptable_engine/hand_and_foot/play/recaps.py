"""Sums up each player's latest turn in one sentence, from what the whole table saw."""

from collections.abc import Iterator, Sequence

from slaptable_engine.hand_and_foot.play.layout import Event
from slaptable_engine.hand_and_foot.play.narration import book_in_words, cards_in_words
from slaptable_engine.hand_and_foot.play.wire import Recap
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.words import listed

_TURN_STARTS = frozenset({"draw", "take"})
_BOARD_CHANGES = frozenset({"play", "book", "merge"})


class Recaps:
    def __init__(self) -> None:
        # Each seat has the events of each move of its latest turn. The seat on turn is last.
        self._turns: dict[int, list[list[Event]]] = {}
        self._sentences: dict[int, str] = {}

    def note(self, events: list[Event]) -> None:
        """Takes the events of one move."""
        types = {event.type for event in events}
        if "deal" in types:
            self._turns.clear()
        elif not types.isdisjoint(_TURN_STARTS):
            self._turns.pop(events[0].seat, None)
            self._turns[events[0].seat] = [events]
        elif "take_back" in types:
            self._turns[events[0].seat].pop()
        elif "discard" in types or not types.isdisjoint(_BOARD_CHANGES):
            self._turns[events[0].seat].append(events)
        if events:
            self._sentences.pop(events[0].seat, None)

    def told(self, rules: Rules, names: Sequence[str]) -> list[Recap]:
        """Puts a turn into words only once it is seen, which most of a replayed game is not."""
        for seat in self._turns.keys() - self._sentences.keys():
            events = [event for move in self._turns[seat] for event in move if event.seat == seat]
            *deeds, last = _deeds(rules, events)
            joint = ", and " if len(deeds) > 1 else " and " * len(deeds)
            self._sentences[seat] = f"{names[seat - 1]} {', '.join(deeds)}{joint}{last}."
        return [{"seat": seat, "text": self._sentences[seat]} for seat in self._turns]


def _deeds(rules: Rules, events: list[Event]) -> Iterator[str]:
    def of(*types: str) -> list[Event]:
        return [event for event in events if event.type in types]

    yield from (f"took {event.number} from the pile" for event in of("take"))
    yield from (f"drew {event.number}" for event in of("draw"))
    if laid := tuple(card for event in of("play", "red_three") for card in event.cards):
        yield f"laid {cards_in_words(laid)}"
    if books := [f"a {book_in_words(rules, event.meld)}" for event in of("book") if event.meld]:
        yield f"closed {listed(books)}"
    for event in of("earned", "knee", "foot"):
        yield f"picked up the {rules.second_pile if event.type == 'earned' else event.type}"
    yield from (f"discarded {cards_in_words(event.cards)}" for event in of("discard"))
    yield from ("went out" for _ in of("out"))

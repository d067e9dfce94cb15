"""What just happened, in words that the whole table may read."""

from slaptable_engine.hand_and_foot.cards import a_card, by_rank, in_order, rank_name
from slaptable_engine.hand_and_foot.play.layout import Event
from slaptable_engine.hand_and_foot.play.wire import LogLine
from slaptable_engine.hand_and_foot.rules.melds import RUN, WILD, Meld, meld_name
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.rule_sheet import unscored_lines
from slaptable_engine.words import counted, listed

_SENTENCES = {
    "deal": "Round {number}: {name} starts.{unscored}",
    "grab": "{name} grabs {cards_counted}.",
    "exact_grab": "{name} grabs exactly {number}!",
    "choose": "{name} chooses a hand.",
    "draw": "{name} draws {cards_counted}.",
    "reshuffle": "The discards are shuffled into the stock.",
    "take": "{name} takes {cards_counted} from the pile.",
    "red_three": "{name} lays down a red 3.",
    "open": "{name} opens.",
    "meld": "{name} melds {cards}.",
    "play": "{name} adds {cards} to the {meld}.",
    "merge": "{name} merges the {meld}.",
    "book": "{name} closes a {book}.",
    "knee": "{name} picks up the knee.",
    "earned": "{name} adds the {second_pile} to the hand.",
    "foot": "{name} picks up the foot.",
    "discard": "{name} discards {cards}.",
    "asked": '{name} asks: "May I go out?"',
    "yes": '{name} says "Yes."',
    "no": '{name} says "Not yet."',
    "take_back": "{name} takes that back.",
    "out": "{name} goes out!",
    "stock_out": "The stock has run out. The round ends with nobody out.",
}


def cards_in_words(cards: tuple[str, ...]) -> str:
    """Names the cards, as in "three kings and a joker"."""
    counts = by_rank(in_order(cards))
    return listed(
        a_card(r) if n == 1 else f"{_number(n)} {rank_name(r)}" for r, n in counts.items()
    )


def book_in_words(rules: Rules, meld: Meld) -> str:
    of_rank = "" if meld.rank == WILD else f" of {meld_name(meld.rank)}"
    return RUN if meld.rank == RUN else f"{rules.book_name(meld.kind)} book{of_rank}"


def narrate(rules: Rules, event: Event, name: str, number: int) -> LogLine:
    meld, kind = event.meld, event.type
    if kind == "play" and meld and meld.cards == event.cards:
        kind = "meld"
    words = {"name": name, "number": event.number, "cards_counted": counted(event.number, "card")}
    words["second_pile"] = rules.second_pile
    words["unscored"] = f" {unscored_lines(rules)}" if rules.own_lines else ""
    if event.cards:
        words["cards"] = cards_in_words(event.cards)
    if meld:
        words |= {"meld": meld_name(meld.rank), "book": book_in_words(rules, meld)}
    return {
        "number": number,
        "type": kind,
        "seat": event.seat,
        "cards": list(event.cards),
        "meld": meld.id if meld else None,
        "text": _SENTENCES[kind].format_map(words),
    }


def _number(count: int) -> str:
    """Spells a small number out, since "3 4s" is hard to read."""
    names = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return names[count - 2] if count <= 10 else str(count)

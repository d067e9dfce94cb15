"""What the dealer's assistant says about a round."""

from collections.abc import Iterator, Sequence
from itertools import chain

from slaptable_engine.hand_and_foot.pad.roster import Circle
from slaptable_engine.hand_and_foot.pad.wire import DealSteps, ExactGrab, PassedPile
from slaptable_engine.hand_and_foot.rules.play_words import TURN_TOPICS
from slaptable_engine.hand_and_foot.rules.rule_sheet import (
    PILES_PASSED,
    WAYS,
    counting_out,
    dealing,
)
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.words import counted


def deal_json(setup: Circle, round_number: int, names: Sequence[str]) -> DealSteps:
    rules = setup.rules.in_round(round_number)
    passes: list[PassedPile] = [
        {"from": seat, "to": receiver}
        for seat in setup.seats
        for receiver in dict.fromkeys(setup.receivers(seat, round_number))
        if receiver != seat
    ]
    grab: ExactGrab = {"cards": rules.grab_size, "bonus": rules.exact_grab_bonus}
    steps = [*_steps(setup, round_number), f"{names[setup.starter - 1]} starts."]
    return {
        "steps": steps,
        "direction": setup.direction(round_number),
        "passes": passes,
        "exact_grab": grab if rules.exact_grab_bonus else None,
        "first": setup.starter,
    }


def _steps(setup: TableSetup, round_number: int) -> Iterator[str]:
    rules, before = (setup.rules.in_round(n) for n in (round_number, max(1, round_number - 1)))
    decks = rules.decks_for(setup.players)
    usual = {0: "without jokers", 2: "with jokers"}
    jokers = usual.get(rules.jokers, f"with {counted(rules.jokers, 'joker')} each")
    yield f"Shuffle {counted(decks, 'deck')}, {jokers}."
    if rules.exact_grab_bonus:
        yield f"Each grab about {rules.grab_size} cards, and count out {counting_out(rules)}."
    else:
        yield f"Each deal {counting_out(rules)}."
    direction = setup.direction(round_number)
    if direction != "keep":
        other = ", and the other the opposite way" if rules.passing == "each-way" else ""
        yield f"Pass {PILES_PASSED[rules.passing]} {WAYS[direction]}{other}."
    yield from dealing(rules)
    if rules is not before:
        news = chain(*(words(rules) for words in TURN_TOPICS))
        known = set(chain(*(words(before) for words in TURN_TOPICS)))
        yield from (f"New: {line}" for line in news if line not in known)

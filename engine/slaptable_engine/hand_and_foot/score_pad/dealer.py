"""What the dealer's assistant says about a round."""

from collections.abc import Iterator, Sequence

from slaptable_engine.game import Json
from slaptable_engine.hand_and_foot.rule_sheet import PILES_PASSED, WAYS, counting_out
from slaptable_engine.hand_and_foot.seating import Seating
from slaptable_engine.words import counted


def deal_json(seating: Seating, round_number: int, names: Sequence[str]) -> Json:
    passes = [
        {"from": seat, "to": receiver}
        for seat in seating.seats
        for receiver in dict.fromkeys(seating.receivers(seat, round_number))
        if receiver != seat
    ]
    first = seating.first_seat(round_number)
    steps = [*_steps(seating, round_number), f"{names[first - 1]} starts."]
    return {
        "steps": steps,
        "direction": seating.direction(round_number),
        "passes": passes,
        "first": first,
    }


def _steps(seating: Seating, round_number: int) -> Iterator[str]:
    rules = seating.rules
    yield f"Shuffle {counted(seating.decks, 'deck')}, with{'' if rules.jokers else 'out'} jokers."
    if rules.exact_grab_bonus:
        yield f"Each grab about {rules.grab_size} cards, and count out {counting_out(rules)}."
    else:
        yield f"Each deal {counting_out(rules)}."
    direction = seating.direction(round_number)
    if direction != "keep":
        other = ", and the other the opposite way" if rules.passing == "each-way" else ""
        yield f"Pass {PILES_PASSED[rules.passing]} {WAYS[direction]}{other}."
    if rules.choose_hand:
        yield "Without looking, choose which pile is your hand."
    else:
        yield "Pick up your first pile. The second is your foot."
    if rules.upcard:
        yield "Turn up a card. Bury a wild or a red 3."

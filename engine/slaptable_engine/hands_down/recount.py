"""Reading counts that the players have taken from the real cards."""

from dataclasses import replace

from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.fields import whole_number, whole_numbers
from slaptable_engine.hands_down.position import Position
from slaptable_engine.hands_down.wire import Fix


def recounted(old: Position, action: Fix) -> Position:
    """Unless the pile is given, it holds all the other cards that are not known to be missing."""
    players, deck = len(old.hands), old.rules.cards
    hands = whole_numbers(action, "hands", 0, deck)
    pairs = whole_numbers(action, "pairs", 0, old.rules.pairs)
    turn = whole_number(action, "turn", 1, players, old.turn)
    if not len(hands) == len(pairs) == players:
        raise BadInput(f"'hands' and 'pairs' each need {players} numbers, one for each seat.")
    out = sum(hands) + 2 * sum(pairs)
    pile = whole_number(action, "pile", 0, deck, max(0, deck - old.missing - out))
    if out + pile > deck:
        raise IllegalMove(f"That makes {out + pile} cards, and the deck has {deck}.")
    fixed = Position(
        old.rules, hands, pairs, pile, turn, contest=old.contest, early_end=old.early_end
    )
    return _still_asking(old, fixed)


def same_counts(one: Position, other: Position) -> bool:
    return (one.hands, one.pairs, one.pile) == (other.hands, other.pairs, other.pile)


def _still_asking(old: Position, fixed: Position) -> Position:
    """The table's open question still needs its answer, from those who now hold cards."""
    if fixed.phase == "over" or fixed.turn != old.turn or not old.claims:
        return fixed
    claim = old.claims[0]
    if claim.reason == "draw":
        return fixed.starting_turn(fixed.turn)
    among = tuple(seat for seat in claim.among if seat in fixed.rivals)
    return fixed._replace(claims=(replace(claim, among=among),) if among else ())

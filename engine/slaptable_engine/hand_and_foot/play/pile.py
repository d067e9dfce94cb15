"""Taking the discard pile: when it is forbidden, and where its top card could go."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import combinations

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import (
    MELD_RANK_OF,
    RANK_OF,
    THREE,
    THREES,
    WILDS,
    a_card,
    by_rank,
    rank_name,
)
from slaptable_engine.hand_and_foot.play.moves import Lay
from slaptable_engine.hand_and_foot.play.openings import find_opening
from slaptable_engine.hand_and_foot.play.steps import trios, unusual_steps, wilds_in
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.rules.melds import addition_fault, room_for_wilds

# Gives the ids of the melds that are worth trying with some cards, or None if they all are.
Hopes = Callable[[tuple[str, ...]], Container[int] | None]


def pile_fault(turn: Turn) -> str | None:
    """Why the discard pile cannot be taken, whatever the player holds."""
    rules = turn.rules
    if rules.pile_taken == "never":
        return "The discard pile is never taken under these rules."
    if turn.top is None:
        return "The discard pile is empty."
    if turn.pile_size < rules.pile_at_least:
        return f"The pile can be taken only when it has {rules.pile_at_least} cards or more."
    if RANK_OF[turn.top] in THREES and (fault := _three_fault(turn, RANK_OF[turn.top])):
        return fault
    if RANK_OF[turn.top] in WILDS and (turn.wild_in_pile or not rules.pile_wild_top):
        return "The pile cannot be taken with a wild on top."
    if rules.pile_needs_opening and not turn.opened:
        return "The pile can be taken only once you have opened."
    return None


def _three_fault(turn: Turn, three: str) -> str | None:
    rules = turn.rules
    if not (rules.pile_three_top and rules.meldable_threes):
        return "The pile cannot be taken with a 3 on top."
    if three not in rules.meldable_threes:
        return "The pile cannot be taken with a red 3 on top: only black 3s meld."
    brings_more = turn.cards_in_a_take + turn.stock_in_a_take > 1
    if rules.threes_melded == "going-out" and (brings_more or not turn.in_foot):
        return "3s are melded only as you go out, so you can take one only by itself, to go out."
    return None


def is_frozen(turn: Turn) -> bool:
    return turn.wild_in_pile or (turn.rules.pile_frozen == "wild-or-unopened" and not turn.opened)


def needs_pair(turn: Turn) -> bool:
    return turn.rules.pile_needs_pair or is_frozen(turn)


def has_pair(turn: Turn, rank: str, cards: Sequence[str]) -> bool:
    """Whether these cards hold the top card, of this rank, and a pair to match it."""
    ranks = [RANK_OF[card] for card in cards]
    stands_in = _wild_will_do(turn) and any(wild != rank and wild in ranks for wild in WILDS)
    matching = turn.rules.meldable_threes if rank in THREES else (rank,)
    return sum(map(ranks.count, matching)) + stands_in >= 3


def refuse_without_pair(turn: Turn, top: str, lays: Sequence[Lay]) -> None:
    """Where a pair is needed, one of these must hold the top card and a pair to match it."""
    rank = RANK_OF[top]
    if not needs_pair(turn):
        return
    for lay in lays:
        if has_pair(turn, rank, lay.cards):
            return
    rank = MELD_RANK_OF[top] if turn.rules.meldable_threes == THREES else rank
    one_wild = f", or {a_card(rank)} and a wild" if _wild_will_do(turn) else ""
    purpose = "The pile is frozen. To take it" if is_frozen(turn) else "To take the pile"
    raise IllegalMove(
        f"{purpose}, play its top card with two {rank_name(rank)} you hold{one_wild}."
    )


def _wild_will_do(turn: Turn) -> bool:
    return turn.rules.pile_wild_in_pair and not is_frozen(turn)


def ways_to_play(
    turn: Turn, top: str, helpers: tuple[str, ...], hopes: Hopes | None = None
) -> Iterator[tuple[Lay, ...]]:
    """Yields the plays of `top` with these cards, those that spend no wild first.

    Each has yet to be checked, unless `is_plain_way` holds for it. `hopes` spares the search the
    melds that are not worth trying.
    """
    rank, paired = RANK_OF[top], needs_pair(turn)
    held = by_rank((*helpers, rank))
    if paired and held[rank] + _wild_will_do(turn) < 3 and rank not in THREES:
        return
    if not turn.opened:
        helped = turn if helpers is turn.hand else turn.but(hand=helpers)
        if opening := find_opening(helped, held, top):
            yield opening
        return
    if rank in THREES:
        yield from _ways_for_a_three(turn, rank, helpers)
        return
    fewest, dearer = (rank,) * (3 if paired else 1), []
    for way in _onto_melds(turn, fewest, held, hopes) if held[rank] >= len(fewest) else ():
        if way[0].cards[0] == "2" and rank == "joker":  # This spends a 2 as a natural as well.
            dearer.append(way)
        else:
            yield way
    if held[rank] > 1 or rank in WILDS or turn.rules.has_unusual_melds:
        dearer += _other_ways(turn, top, helpers, held, hopes)
        for way in sorted(dearer, key=_wilds_spent):
            if not paired or has_pair(turn, rank, way[0].cards):
                yield way


def _ways_for_a_three(turn: Turn, top: str, helpers: tuple[str, ...]) -> list[tuple[Lay, ...]]:
    """Lists the plays of a 3 alone, with two others, with one and a wild, and with all of them."""
    held = by_rank(helpers)
    threes = [three for three in turn.rules.meldable_threes for _ in range(held.get(three, 0))]
    with_a_wild = [(three, wild) for three in threes for wild in wilds_in(held)]
    company = dict.fromkeys([(), *combinations(threes, 2), tuple(threes), *with_a_wild])
    homes = [meld.id for meld in turn.reachable if meld.rank == THREE]
    return [(Lay((top, *others), home),) for others in company for home in (*homes, None)]


def _other_ways(
    turn: Turn, top: str, helpers: tuple[str, ...], held: Mapping[str, int], hopes: Hopes | None
) -> list[tuple[Lay, ...]]:
    """Lists the plays in which a wild completes the pair, the new melds and the unusual steps."""
    rank, wilds = RANK_OF[top], wilds_in(held)
    if rank not in WILDS:
        held = {each: held[each] for each in (rank, *wilds)}
    ways: list[tuple[Lay, ...]] = []
    for wild in wilds if turn.rules.pile_needs_pair and _wild_will_do(turn) else ():
        ways += _onto_melds(turn, (rank, rank, wild), held, hopes) if wild != rank else ()
    ways += [move.lays for move in trios(turn, held, wilds) if rank in move.lays[0].cards]
    if turn.rules.has_unusual_melds:
        steps = unusual_steps(turn, (*helpers, top), held)
        ways += [(lay,) for lay in steps if top in lay.cards or rank in lay.cards]
    return ways


def is_plain_way(turn: Turn, way: tuple[Lay, ...], cards: int) -> bool:
    """Whether one of `ways_to_play` is legal as it stands, for a hand that holds so many cards."""
    rules, laid = turn.rules, way[0].cards
    unusual = rules.run_book is not None or rules.twos_melded or laid[0] in THREES
    return turn.opened and not unusual and cards - len(laid) > 1


def _wilds_spent(way: tuple[Lay, ...]) -> int:
    return way[0].cards.count("2") + way[0].cards.count("joker")


def _onto_melds(
    turn: Turn, cards: tuple[str, ...], held: Mapping[str, int], hopes: Hopes | None
) -> Iterator[tuple[Lay, ...]]:
    """Yields a play onto each meld that takes these cards, of which the first is the top card."""
    rules, top, melds = turn.rules, cards[0], turn.reachable
    if hopes and (hopeful := hopes(cards)) is not None:
        melds = tuple([meld for meld in melds if meld.id in hopeful or meld.rank in held])
    for meld in melds:
        if meld.rank == top:
            if not addition_fault(rules, meld, cards):
                yield (Lay(cards, meld.id),)
        elif top not in WILDS:
            continue
        elif room := room_for_wilds(rules, meld):
            if room >= len(cards) or meld.rank in cards:
                yield (Lay(cards, meld.id),)
        elif not meld.closed and held.get(meld.rank, 0) > cards.count(meld.rank):
            more = (meld.rank, *cards)  # The natural may make room for the wild.
            if not addition_fault(rules, meld, more):
                yield (Lay(more, meld.id),)

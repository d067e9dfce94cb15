"""Finding an opening in a hand."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, WILDS, by_rank
from slaptable_engine.hand_and_foot.play.moves import Lay
from slaptable_engine.hand_and_foot.play.runs import longest_runs
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.rules.books import Book
from slaptable_engine.hand_and_foot.rules.melds import (
    SMALLEST_MELD,
    WILD,
    make_meld,
    meld_fault,
    shape_fault,
    taken_ranks,
)
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.score import book_points, opening_points

Opening = tuple[Lay, ...]


def find_opening(turn: Turn, held: Mapping[str, int], top: str | None = None) -> Opening | None:
    """An opening that spends as few wilds as can be, with one meld of a rank.

    `top` is the discard pile's top card, which must then be part of it. `held` counts the hand and
    that card by rank.
    """
    rules, rank = turn.rules, top and RANK_OF[top]
    needs_book = rules.opening_book != "none"
    opening = None if needs_book else _of_naturals(turn, held, rank)
    if opening or not (needs_book or rules.opening_counts_books or rules.has_unusual_melds):
        return opening
    # One meld is set aside, and the rest of the hand makes up the minimum.
    cards = (top, *turn.hand) if top else turn.hand
    for first in _first_melds(rules, held, cards, rank):
        if meld_fault(rules, first) or not turn.may_start((meld := make_meld(rules, first)).rank):
            continue
        has_top = top in first or rank in first
        rest = turn.but(
            board=(*turn.board, meld._replace(closed=False)),
            minimum=turn.minimum - opening_points(rules, first),
        )
        if rest.minimum <= 0 and (has_top or top is None):
            return (Lay(first),)
        used = by_rank(first)
        left = {each: count - used.get(each, 0) for each, count in held.items()}
        if others := _of_naturals(rest, left, None if has_top else rank):
            return (Lay(first), *others)
    return None


def _first_melds(
    rules: Rules, held: Mapping[str, int], cards: Sequence[str], top: str | None
) -> Iterator[tuple[str, ...]]:
    """Yields the melds to try setting aside. A stored `take` may depend on their order."""
    wilds = [wild for wild in WILDS for _ in range(held.get(wild, 0))]
    threes = tuple(RANK_OF[card] for card in cards if RANK_OF[card] in rules.meldable_threes)
    threes = () if rules.threes_melded == "going-out" else threes[: rules.book_size]
    twos = ("2",) * min(held.get("2", 0), rules.book_size) if rules.twos_melded else ()
    unusual = [*(longest_runs(cards) if rules.run_book is not None else ()), threes, twos]
    if rules.opening_book == "none":
        yield from unusual
        yield from ((*threes, wild) for wild in dict.fromkeys(wilds) if threes)
        if not rules.opening_counts_books:
            return
    size, spare = rules.book_size, [] if rules.opening_book == "clean" else wilds
    ranks = sorted(held.keys() & set(NATURALS), key=lambda rank: (-held[rank], rank))
    cores = [*((rank,) * held[rank] for rank in ranks), (), threes]
    books = [(*core, *spare)[:size] for core in cores]
    if top in spare:  # A wild on top of the pile may have no other place than in the book.
        spare.remove(top)
        books += [(*(*core, *spare)[: size - 1], top) for core in cores]
    yield from (book for book in books if len(book) == size)


def _of_naturals(turn: Turn, held: Mapping[str, int], top: str | None) -> Opening | None:
    """Lays every three or more of a rank, and spends wilds only if those are not enough."""
    rules, points = turn.rules, turn.rules.card_points
    taken = taken_ranks(rules, turn.board)
    capped = rules.closing == "at-once" and not rules.closed_takes_naturals
    melds, pairs, short = {}, [], turn.minimum
    for rank in NATURALS:
        if rank in held and (count := held[rank]) > 1 and rank not in taken:
            if count < SMALLEST_MELD:
                pairs.append(rank)
                continue
            count = min(count, rules.book_size) if capped else count
            melds[rank] = (rank,) * count
            short -= points[rank] * count + _counted_bonus(rules, rank, count)
    if melds and short <= 0 and (top is None or top in melds):
        return tuple(map(Lay, melds.values()))
    if "2" not in held and "joker" not in held:
        return None
    pairs = [rank for rank in pairs if rules.wilds_allowed(2, rank)]
    pairs.sort(key=points.__getitem__, reverse=True)
    wilds = _dearest_first(rules, held)
    if top in pairs or top in wilds:
        first = pairs if top in pairs else wilds
        first.insert(0, first.pop(first.index(top)))
    elif top and top not in melds:
        return None
    return _with_wilds(rules, melds, pairs, wilds, short, top in pairs, WILD not in taken)


def _counted_bonus(rules: Rules, rank: str, naturals: int) -> int:
    counts = rules.opening_counts_books and naturals >= rules.book_size
    return book_points(rules, Book("clean", rank)) if counts else 0


def _dearest_first(rules: Rules, held: Mapping[str, int]) -> list[str]:
    twos, jokers = ["2"] * held.get("2", 0), ["joker"] * held.get("joker", 0)
    return twos + jokers if rules.card_points["2"] > rules.card_points["joker"] else jokers + twos


def _with_wilds(
    rules: Rules,
    melds: Mapping[str, tuple[str, ...]],
    pairs: list[str],
    wilds: list[str],
    short: int,
    needs_pair: bool,
    may_be_alone: bool,
) -> Opening | None:
    """Spends one wild after another until no points are short.

    Wilds make a meld of their own only when the other melds have no room for them.
    """
    points, further = rules.card_points, _further_homes(rules, melds, pairs)
    homes = list(pairs)
    for spent, wild in enumerate(wilds, 1):
        short -= points[wild]
        alone = 0
        if spent > len(homes):
            homes += islice(further, 1)
        if spent > len(homes):
            alone = max(SMALLEST_MELD, spent - len(homes))
            if alone > spent or not may_be_alone or shape_fault(rules, WILD, 0, alone):
                continue
        paired = pairs[: spent - alone]
        if 2 * sum(map(points.__getitem__, paired)) >= short and (paired or not needs_pair):
            return _lays(melds, paired, homes, wilds[alone:spent], wilds[:alone])
    return None


def _further_homes(
    rules: Rules, melds: Mapping[str, tuple[str, ...]], pairs: list[str]
) -> Iterator[str]:
    """Yields a meld's rank for each wild that it has room for, once every pair has had one.

    A clean book whose bonus counts toward the opening is kept clean.
    """
    for rank in (*pairs, *melds):
        naturals, wilds = (len(melds[rank]), 1) if rank in melds else (2, 2)
        while not (
            shape_fault(rules, rank, naturals, wilds) or _counted_bonus(rules, rank, naturals)
        ):
            yield rank
            wilds += 1


def _lays(
    melds: Mapping[str, tuple[str, ...]],
    pairs: list[str],
    homes: list[str],
    wilds: list[str],
    alone: list[str],
) -> Opening:
    """Each pair gets one of the dearest wilds. The rest go to their homes, cheapest first."""
    lays: dict[str, tuple[str, ...]] = {}
    for rank in pairs:
        lays[rank] = (rank, rank, wilds.pop(0))
    lays |= melds
    for rank in homes[len(pairs) : len(pairs) + len(wilds)]:
        lays[rank] += (wilds.pop(),)
    if alone:
        lays[WILD] = tuple(alone)
    return tuple(map(Lay, lays.values()))

"""The expert bot, which also gives the hints. It makes whichever play is worth most."""

from collections.abc import Iterator

from slaptable_engine.hand_and_foot.bots.care import about_to_go_out, needed_clean
from slaptable_engine.hand_and_foot.bots.outlook import Advice, Outlook
from slaptable_engine.hand_and_foot.bots.pile import discards, draws
from slaptable_engine.hand_and_foot.bots.shedding import places_for, plan_shedding, wild_counts
from slaptable_engine.hand_and_foot.bots.worth import Worth, with_cards
from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, THREES, WILDS
from slaptable_engine.hand_and_foot.play.legal import DONE, merges
from slaptable_engine.hand_and_foot.play.moves import Lay, Move, play
from slaptable_engine.hand_and_foot.play.openings import find_opening
from slaptable_engine.hand_and_foot.play.plays import refusal
from slaptable_engine.hand_and_foot.play.steps import unusual_steps
from slaptable_engine.hand_and_foot.rules.books import book_of
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, WILD, Meld, meld_name
from slaptable_engine.hand_and_foot.scoring.score import book_points, opening_points
from slaptable_engine.words import counted

_PRICE_OF_OPENING = 300  # An opening waits if its wilds would lose more than this many points.


def wishes(outlook: Outlook) -> Iterator[Advice]:
    turn, worth = outlook.turn, Worth(outlook, outlook.turns_left)
    if turn.phase == "draw":
        yield from draws(outlook, worth)
    elif turn.phase == "merge":
        yield from _merges(outlook, worth)
        yield from _closings(outlook)
        yield Advice(DONE, "The other melds are worth more apart.")
    elif turn.owed:
        yield Advice(Move("play", turn.owed.payment), "You must play the pile's top card.")
    elif turn.opened:
        yield from _closings(outlook)
        if shedding := plan_shedding(outlook):
            whole = sum(len(lay.cards) for lay in shedding.lays) == len(turn.hand)
            how = "This empties your hand, and" if whole else "With your discard, this"
            yield Advice(shedding, f"{how} takes you to your {outlook.next_pile}.")
        yield from _plays(outlook, worth)
        yield from _unusual_plays(outlook)
    else:
        yield from _opening_turn(outlook, worth)
    yield from discards(outlook, worth)


def _opening_turn(outlook: Outlook, worth: Worth) -> Iterator[Advice]:
    turn, openings = outlook.turn, _openings(outlook, worth)
    for move, loss in openings:
        if loss < _PRICE_OF_OPENING or about_to_go_out(outlook):
            points = sum(opening_points(turn.rules, lay.cards) for lay in move.lays)
            yield Advice(move, f"These make {points}, and you need {turn.minimum} to open.")
    for move, reason in discards(outlook, worth) if any(loss for _, loss in openings) else ():
        yield Advice(move, f"Wait to open: the wilds that it takes are better saved. {reason}")


def _merges(outlook: Outlook, worth: Worth) -> Iterator[Advice]:
    melds = {meld.id: meld for meld in outlook.turn.board}
    for move in merges(outlook.turn):
        one, other = melds[move.meld], melds[move.onto]
        together = worth.of_meld(with_cards(one, [RANK_OF[card] for card in other.cards]))
        if not (one.closed or other.closed) and together >= max(map(worth.of_meld, (one, other))):
            yield Advice(move, f"Together, the {meld_name(one.rank)} are nearer to a book.")


def _closings(outlook: Outlook) -> Iterator[Advice]:
    for meld in outlook.turn.reachable:
        if not meld.closed and len(meld.cards) >= outlook.rules.book_size:
            points = book_points(outlook.rules, book_of(meld))
            yield Advice(Move("close", meld=meld.id), f"Once closed, this book scores {points:,}.")


def _openings(outlook: Outlook, worth: Worth) -> list[tuple[Move, float]]:
    """Lists the engine's opening, and those without each rank, by the points that they lose."""
    turn, held, losses = outlook.turn, outlook.held, {}
    for spared in ("", *(rank for rank in NATURALS if held[rank] > 1)):
        lays = find_opening(turn, {rank: n for rank, n in held.items() if rank != spared})
        if lays:
            move, loss = _trimmed(outlook, lays), 0.0
            for cards, _ in move.lays:
                if wilds := sum(card in WILDS for card in cards):
                    rank = WILD if wilds == len(cards) else RANK_OF[cards[0]]
                    loss -= worth.of_play(Meld(rank, (), 0), len(cards) - wilds, wilds)
            losses[move] = loss
        if not any(losses.values()):
            break
    return sorted(losses.items(), key=lambda item: item[1])


def _trimmed(outlook: Outlook, lays: tuple[Lay, ...]) -> Move:
    """Leaves out the melds that an opening can do without, if they would be in a partner's way."""
    turn = outlook.turn
    for lay in sorted(lays, key=lambda lay: opening_points(turn.rules, lay.cards)):
        rest = tuple(other for other in lays if other is not lay)
        if _in_partners_way(outlook) and rest and not refusal(turn, Move("play", rest)):
            lays = rest
    return Move("play", lays)


def _in_partners_way(outlook: Outlook) -> bool:
    """Where a team has one meld of a rank, each new meld leaves a partner less to open with."""
    limited = outlook.rules.melds_per_rank != "any"
    return limited and not all(partner["opened"] for partner in outlook.partners)


def _plays(outlook: Outlook, worth: Worth) -> Iterator[Advice]:
    """Yields the plays that gain, the best for each wild that it spends first."""
    hand = outlook.turn.hand
    wilds = [RANK_OF[card] for card in reversed(hand) if RANK_OF[card] in WILDS]
    gains = {}
    for way in _ways(outlook):
        meld, naturals, count = way
        gain = worth.of_play(*way)
        if len(hand) - naturals == len(wilds) > count:
            gain -= worth.of_card(wilds[-1])  # A wild would have to be the discard.
        if gain > 0:
            gains[way] = gain / max(1, count)
    for meld, naturals, count in sorted(gains, key=gains.__getitem__, reverse=True):
        cards = [meld.rank] * naturals + wilds[:count]
        yield Advice(play(*cards, onto=meld.id or None), _why(outlook, meld, cards))


def _ways(outlook: Outlook) -> Iterator[tuple[Meld, int, int]]:
    """Yields each play worth weighing, as its meld and its numbers of naturals and wilds."""
    rules, playable, wilds = outlook.rules, outlook.playable, outlook.wilds
    for rank in NATURALS if rules.wild_book is None else (*NATURALS, WILD):
        held = min(outlook.held[rank], playable)
        for meld in places_for(outlook, rank) if held or wilds else ():
            if not meld.cards and _in_partners_way(outlook):
                continue
            missing = 0 if meld.closed else rules.book_size - len(meld.cards)
            most = held if meld.closed else min(held, missing)
            leaves_only_wilds = wilds and len(outlook.turn.hand) - most == wilds
            for naturals in {held, most, most - bool(leaves_only_wilds)}:
                if naturals > 0 and len(meld.cards) + naturals >= SMALLEST_MELD:
                    yield meld, naturals, 0
            for naturals in range(min(most + 1, missing)) if wilds else ():
                grown = with_cards(meld, [rank] * naturals)
                for count in wild_counts(outlook, grown, min(wilds, playable - naturals)):
                    if naturals == most or naturals + count == missing:
                        yield meld, naturals, count


def _why(outlook: Outlook, meld: Meld, cards: list[str]) -> str:
    rules, short, grown = outlook.rules, outlook.short, with_cards(meld, cards)
    many, kind = meld_name(meld.rank), rules.book_name(grown.kind)
    book = f"a {kind} book" + f" of {many}" * (meld.rank != WILD)
    missing, points = rules.book_size - len(grown.cards), book_points(rules, book_of(grown))
    if meld.closed:
        return f"Your book of {many} is closed, but more {many} still score there."
    if missing <= 0:
        return f"This makes {book}, worth {points:,}."
    if (meld.rank == WILD and short.wild) or meld.rank in short.clean_ranks:
        return f"You need {book} to go out, and this brings it nearer."
    board = [other for other in outlook.turn.board if other.id != meld.id]
    if short.clean and grown in needed_clean(rules, [grown, *board]):
        books = counted(short.clean, f"more {kind} book").replace("1 more", "one more")
        return f"You need {books}, and these {many} stay {kind}."
    if meld.rank != WILD and grown.wilds and not meld.wilds:
        return f"It is better to aim for {book} than to wait for more {many}."
    return f"This leaves you {counted(missing, 'card')} short of {book}, worth {points:,}."


def _unusual_plays(outlook: Outlook) -> Iterator[Advice]:
    """Runs, and 3s where they are melded, use cards that no meld of a natural rank has taken."""
    turn = outlook.turn
    for lay in unusual_steps(turn, turn.hand, outlook.held) if turn.rules.has_unusual_melds else ():
        if set(lay.cards).isdisjoint(WILDS):
            what = "3s are melded" if lay.cards[0] in THREES else "A run is a meld"
            yield Advice(Move("play", (lay,)), f"{what} under these rules, and can make a book.")

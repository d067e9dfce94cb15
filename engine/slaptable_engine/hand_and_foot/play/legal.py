"""Listing the legal moves.

Cards are listed by rank, since suits matter only in a run, and plays in their smallest steps. Any
longer play is a series of these. Openings are too many to list, so one stands for them all.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import RANKS, by_rank
from slaptable_engine.hand_and_foot.play.moves import Move
from slaptable_engine.hand_and_foot.play.openings import find_opening
from slaptable_engine.hand_and_foot.play.owing import sift_steps
from slaptable_engine.hand_and_foot.play.plays import refusal, takes
from slaptable_engine.hand_and_foot.play.steps import (
    additions,
    likeness,
    trios,
    unusual_steps,
    wilds_in,
)
from slaptable_engine.hand_and_foot.play.turn import Owed, Turn
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, Meld, merged

DRAW, ASK, DONE, TAKE_BACK = Move("draw"), Move("ask"), Move("done"), Move("take_back")
PICK_UP = Move("pick_up")

_DISCARDS = {rank: Move("discard", card=rank) for rank in RANKS}


def legal_moves(turn: Turn) -> list[Move]:
    """Lists at least one move. If the partner has been asked, the moves are their answers."""
    if turn.permission == "asked":
        return [Move("answer", yes=True), Move("answer", yes=False)]
    if turn.phase == "merge":
        return [*merges(turn), *_closings(turn), DONE]
    moves = _before_drawing(turn) if turn.phase == "draw" else _after_drawing(turn)
    if turn.in_foot and turn.permission == "unasked":
        moves.append(ASK)
    return moves


def waits_for_leave(turn: Turn, moves: Collection[Move]) -> bool:
    """Whether a partner's yes would allow a move besides these. Any such move leads out."""
    if turn.phase != "play" or len(turn.hand) > SMALLEST_MELD + 1:
        return False
    return not set(moves).issuperset(_after_drawing(turn.but(permission="yes")))


def merges(turn: Turn) -> Iterator[Move]:
    partners: dict[str, list[Meld]] = {}
    for meld in turn.board:
        if meld.seat != turn.seat:
            partners.setdefault(meld.rank, []).append(meld)
    for mine in turn.board:
        for theirs in partners.get(mine.rank, ()) if mine.seat == turn.seat else ():
            try:
                merged(turn.rules, mine, theirs)
            except IllegalMove:
                continue
            yield Move("merge", meld=mine.id, onto=theirs.id)


def _before_drawing(turn: Turn) -> list[Move]:
    rules = turn.rules
    if rules.pile_taken == "never":
        return [DRAW]
    moves = [DRAW, *takes(turn)]
    if rules.pile_may_help or rules.top_played == "optional":
        moves += [] if refusal(turn, PICK_UP) else [PICK_UP]
    elif rules.top_played == "this-turn" and len(moves) > 1:
        # The pile may be picked up exactly when it could be taken at once.
        moves.append(PICK_UP)
    return moves


def _after_drawing(turn: Turn) -> list[Move]:
    held = by_rank(turn.hand)
    if turn.owed:
        return _while_owing(turn, turn.owed, held)
    moves = _plays(turn, held) if turn.opened else _opening(turn, held)
    ranks = [rank for rank in held if rank not in turn.barred] if turn.barred else held
    moves += map(_DISCARDS.__getitem__, ranks or held)
    if len(turn.hand) <= SMALLEST_MELD + 1 and turn.keeps_a_card:
        # Only this near the last card can a move that fits the melds lead to a dead end.
        return _less_the_refused(turn, moves, [m for m in moves if not _leaves_two(turn, m)])
    return moves


def _while_owing(turn: Turn, owed: Owed, held: Mapping[str, int]) -> list[Move]:
    payment = Move("play", owed.payment)
    if not turn.opened:
        return [payment]
    steps, doubtful = sift_steps(turn, owed, held, _plays(turn, held))
    return [payment, *(_less_the_refused(turn, steps, doubtful) if doubtful else steps)]


def _less_the_refused(turn: Turn, moves: list[Move], doubtful: Iterable[Move]) -> list[Move]:
    """Tries the doubtful moves, one of each likeness, and leaves out those that are refused."""
    refusals: dict[Hashable, str | None] = {}
    refused = set()
    for move in doubtful:
        like = likeness(turn, *move.lays[0]) if move.lays else likeness(turn, (), move.meld)
        if (move.card, like) not in refusals:
            refusals[move.card, like] = refusal(turn, move)
        if refusals[move.card, like]:
            refused.add(move)
    return [move for move in moves if move not in refused] if refused else moves


def _opening(turn: Turn, held: Mapping[str, int]) -> list[Move]:
    opening = find_opening(turn, held)
    if opening is None:
        return []
    move = Move("play", opening)
    in_doubt = turn.keeps_a_card and not _leaves_two(turn, move)
    return [] if in_doubt and refusal(turn, move) else [move]


def _plays(turn: Turn, held: Mapping[str, int]) -> list[Move]:
    wilds = wilds_in(held)
    moves = additions(turn, held, wilds)
    moves += trios(turn, held, wilds)
    if turn.rules.has_unusual_melds and (lays := list(unusual_steps(turn, turn.hand, held))):
        unusual = [Move("play", (lay,)) for lay in lays]
        moves += _less_the_refused(turn, unusual, unusual)
    if turn.rules.closing == "choice":
        moves += _closings(turn)
    return moves


def _leaves_two(turn: Turn, move: Move) -> bool:
    return len(turn.hand) - sum([len(lay.cards) for lay in move.lays]) > 1


def _closings(turn: Turn) -> list[Move]:
    size, moves = turn.rules.book_size, []
    for meld in turn.reachable:
        if len(meld.cards) >= size and not meld.closed:
            moves.append(Move("close", meld=meld.id))
    return moves

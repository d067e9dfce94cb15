"""The casual bot melds whatever it can, and goes out as soon as it may."""

from collections import Counter

from slaptable_engine.hand_and_foot.cards import RANK_OF, THREES, WILDS
from slaptable_engine.hand_and_foot.going_out import going_out_fault
from slaptable_engine.hand_and_foot.legal import ASK, legal_moves
from slaptable_engine.hand_and_foot.melds import SMALLEST_MELD
from slaptable_engine.hand_and_foot.moves import Lay, Move
from slaptable_engine.hand_and_foot.plays import refusal
from slaptable_engine.hand_and_foot.scoring import left_points
from slaptable_engine.hand_and_foot.turn import Turn

_FIRST_THINGS_FIRST = ("answer", "merge", "close", "done", "take", "draw", "play", "discard", "ask")


def choose(turn: Turn) -> Move:
    moves = legal_moves(turn)
    if ASK in moves and turn.phase == "play" and _nearly_out(turn, moves):
        return ASK
    kind = min((move.type for move in moves), key=_FIRST_THINGS_FIRST.index)
    moves = [move for move in moves if move.type == kind]
    if kind == "play" and turn.opened:
        return _with_the_rest(turn, min(moves, key=lambda move: _reluctance(turn, move.lays[0])))
    if kind == "discard":
        held = Counter(RANK_OF[card] for card in turn.hand)
        return min(moves, key=lambda move: _use(turn, move.card, held[move.card]))
    return moves[0]


def _nearly_out(turn: Turn, moves: list[Move]) -> bool:
    allowed = turn._replace(permission="yes")
    if len(turn.hand) > SMALLEST_MELD + 1 or going_out_fault(allowed):
        return False
    return any(move not in moves for move in legal_moves(allowed))


def _reluctance(turn: Turn, lay: Lay) -> tuple[int, ...]:
    """Naturals before wilds, open melds before books, and a wild where it spoils least."""
    wilds = sum(card in WILDS for card in lay.cards)
    meld = next((meld for meld in turn.board if meld.id == lay.onto), None)
    if meld is None:
        return wilds > 0, 1, wilds
    if wilds:
        return True, 0 if meld.wilds else 2, -len(meld.cards) if meld.wilds else len(meld.cards)
    return False, 2 * meld.closed, -len(meld.cards)


def _with_the_rest(turn: Turn, move: Move) -> Move:
    """Lay all the naturals of a rank at once, as a person would."""
    cards, onto = move.lays[0]
    if cards[-1] in WILDS:
        return move
    every = tuple(cards[0] for card in turn.hand if RANK_OF[card] == cards[0])
    whole = Move("play", (Lay(every, onto),))
    return move if refusal(turn, whole) else whole


def _use(turn: Turn, rank: str, copies: int) -> tuple[int, ...]:
    points = left_points(turn.rules, rank)
    return (0, points) if rank in THREES else (1, rank in WILDS, copies, -points)

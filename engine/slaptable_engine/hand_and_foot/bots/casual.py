"""The casual bot melds whatever it can, and goes out as soon as it may.

It holds back only wilds that would cost its team a book that it needs to go out.
"""

from collections import Counter

from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, THREES, WILDS
from slaptable_engine.hand_and_foot.play.going_out import going_out_fault
from slaptable_engine.hand_and_foot.play.legal import ASK, PICK_UP, legal_moves
from slaptable_engine.hand_and_foot.play.moves import Lay, Move
from slaptable_engine.hand_and_foot.play.plays import refusal
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.rules.books import Shortfall, shortfall
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, WILD
from slaptable_engine.hand_and_foot.scoring.score import books_in, left_points

_FIRST_THINGS_FIRST = (
    "answer", "merge", "close", "done", "take", "pick_up", "draw", "play", "discard", "ask",
)  # fmt: skip


def choose(turn: Turn) -> Move:
    moves = legal_moves(turn)
    if PICK_UP in moves and turn.rules.top_played == "optional":
        moves.remove(PICK_UP)  # Otherwise an unplayable card might go round for ever.
    if ASK in moves and turn.phase == "play" and _nearly_out(turn, moves):
        return ASK
    short = shortfall(turn.rules, books_in(turn.board))
    if turn.opened and (short.wild or short.clean_ranks):
        spared = NATURALS if _saves_for_a_wild_book(turn, short) else short.clean_ranks
        moves = [move for move in moves if _given_wilds(turn, move).isdisjoint(spared)] or moves
    kind = min((move.type for move in moves), key=_FIRST_THINGS_FIRST.index)
    moves = [move for move in moves if move.type == kind]
    if kind == "play" and turn.opened:
        return _with_the_rest(turn, min(moves, key=lambda move: _reluctance(turn, move.lays[0])))
    if kind == "discard":
        held = Counter(RANK_OF[card] for card in turn.hand)
        return min(moves, key=lambda move: _use(turn, short, move.card, held[move.card]))
    return moves[0]


def _nearly_out(turn: Turn, moves: list[Move]) -> bool:
    allowed = turn.but(permission="yes")
    if len(turn.hand) > SMALLEST_MELD + 1 or going_out_fault(allowed, turn.board):
        return False
    return not set(moves).issuperset(legal_moves(allowed))


def _saves_for_a_wild_book(turn: Turn, short: Shortfall) -> bool:
    """Wilds are saved once a wild book is begun, could be begun, or is all that is missing."""
    begun = any(meld.rank == WILD for meld in turn.board)
    could_begin = sum(RANK_OF[card] in WILDS for card in turn.hand) >= SMALLEST_MELD
    return short.wild > 0 and (begun or could_begin or short.books == short.wild)


def _given_wilds(turn: Turn, move: Move) -> set[str]:
    """The ranks of the melds on which this move puts a wild."""
    ranks: set[str] = set()
    for cards, onto in move.lays:
        laid = {RANK_OF[card] for card in cards}
        if not laid.isdisjoint(WILDS):
            ranks.update(laid, [meld.rank] if (meld := turn.meld_with_id(onto)) else [])
    return ranks


def _reluctance(turn: Turn, lay: Lay) -> tuple[int, ...]:
    """Prefers naturals to wilds, open melds to books, and a wild where it spoils least."""
    wilds = sum(card in WILDS for card in lay.cards)
    meld = turn.meld_with_id(lay.onto)
    if meld is None:
        return wilds > 0, 1, wilds
    if wilds:
        return True, 0 if meld.wilds else 2, -len(meld.cards) if meld.wilds else len(meld.cards)
    return False, 2 * meld.closed, -len(meld.cards)


def _with_the_rest(turn: Turn, move: Move) -> Move:
    """Lay all the naturals of a rank at once, as a person would."""
    cards, onto = move.lays[0]
    if cards[-1] in WILDS or RANK_OF[cards[0]] != cards[0]:  # Only a run names suits.
        return move
    every = tuple(cards[0] for card in turn.hand if RANK_OF[card] == cards[0])
    whole = Move("play", (Lay(every, onto),))
    return move if refusal(turn, whole) else whole


def _use(turn: Turn, short: Shortfall, rank: str, copies: int) -> tuple[int, ...]:
    points = left_points(turn.rules, rank)
    needed = rank in short.clean_ranks
    return (0, points) if rank in THREES else (1, rank in WILDS, needed, copies, -points)

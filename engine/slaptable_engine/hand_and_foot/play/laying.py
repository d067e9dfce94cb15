"""Moves cards from the hand to the board."""

from collections.abc import Sequence
from operator import attrgetter

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import (
    MELD_RANK_OF,
    NATURALS,
    RANK_OF,
    THREE,
    rank_name,
    start_of,
)
from slaptable_engine.hand_and_foot.play.going_out import refuse_dead_end
from slaptable_engine.hand_and_foot.play.moves import Lay
from slaptable_engine.hand_and_foot.play.runs import suited
from slaptable_engine.hand_and_foot.play.turn import Turn, place_by_id
from slaptable_engine.hand_and_foot.rules.melds import (
    RUN,
    Meld,
    add_to_meld,
    make_meld,
    start_fault,
)
from slaptable_engine.hand_and_foot.scoring.score import opening_points

_NATURALS = frozenset(NATURALS)
_closed = attrgetter("closed")


def lay_down(turn: Turn, hand: Sequence[str], lays: Sequence[Lay], unseen: int = 0) -> Turn:
    """The turn with `lays` played and `hand` kept. `unseen` cards are about to join that hand."""
    following = with_board(turn, board_after(turn, lays))
    following.phase, following.hand, following.opened = "play", tuple(hand), True
    stays_in = not turn.in_foot or len(hand) + unseen > 1
    if turn.rules.threes_melded == "going-out" and stays_in and _holds_threes(lays):
        raise IllegalMove("3s are melded only as you go out.")
    refuse_dead_end(turn, following, unseen)
    return following


def _holds_threes(lays: Sequence[Lay]) -> bool:
    return THREE in [MELD_RANK_OF[card] for lay in lays for card in lay.cards]


def board_after(turn: Turn, lays: Sequence[Lay]) -> tuple[Meld, ...]:
    rules, board = turn.rules, list(turn.board)
    for cards, onto in lays or [Lay(())]:
        if not cards:
            raise IllegalMove("Choose the cards to play.")
        if onto is None:
            meld = make_meld(rules, cards, False, board[-1].id + 1 if board else 1, turn.seat)
            if reason := start_fault(rules, board, meld.rank):
                raise IllegalMove(reason)
            board.append(meld)
        else:
            at = place_of(turn, board, onto)
            board[at] = add_to_meld(rules, board[at], cards)
    if not turn.opened:
        _refuse_poor_opening(turn, board[len(turn.board) :])
    return tuple(board)


def with_board(turn: Turn, board: tuple[Meld, ...]) -> Turn:
    """Returns the turn with this board. A newly closed book earns any pile that waits for one."""
    following = turn.copy()
    following.board = board
    if turn.unearned and sum(map(_closed, board)) > sum(map(_closed, turn.board)):
        following.unearned = False
    return following


def _refuse_poor_opening(turn: Turn, melds: Sequence[Meld]) -> None:
    rules = turn.rules
    points = sum(opening_points(rules, meld.cards) for meld in melds)
    if points < turn.minimum:
        raise IllegalMove(
            f"Your opening needs {turn.minimum} points, and these cards make {points}."
        )
    if rules.opening_book == "none":
        return
    kinds = [meld.kind for meld in melds if len(meld.cards) >= rules.book_size]
    if rules.opening_book == "clean" and "clean" not in kinds:
        raise IllegalMove(f"Your opening must hold a whole {rules.book_name('clean')} book.")
    if not kinds:
        raise IllegalMove("Your opening must hold a whole book.")


def place_of(turn: Turn, board: Sequence[Meld], meld_id: int) -> int:
    at = place_by_id(board, meld_id)
    if at == len(board) or board[at].id != meld_id:
        raise IllegalMove("Your team has no such meld.")
    if not turn.joined and board[at].seat != turn.seat:
        raise IllegalMove("You may play on your partner's melds from the turn after you open.")
    return at


def pick_lays(turn: Turn, hand: list[str], lays: Sequence[Lay]) -> list[Lay]:
    """Take the cards out of the hand. Those named by suit go first: a bare rank can be any."""
    if turn.rules.run_book is not None:
        lays = _with_runs_suited(turn, hand, lays)
    for cards, _ in lays:
        for card in cards:
            if RANK_OF[card] != card:
                pick(hand, card)
    picked = []
    for cards, onto in lays:
        held = []
        for card in cards:
            held.append(pick(hand, card) if RANK_OF[card] == card else card)
        picked.append(Lay(tuple(held), onto))
    return picked


def _with_runs_suited(turn: Turn, hand: Sequence[str], lays: Sequence[Lay]) -> list[Lay]:
    held: set[str] = set()
    result = list(lays)
    for at, (cards, onto) in enumerate(lays):
        meld = turn.meld_with_id(onto) if onto else None
        run = meld.cards if meld and meld.rank == RUN else ()
        if run or (len(cards) > 1 and len(_NATURALS.intersection(map(RANK_OF.get, cards))) > 1):
            held = held or set(hand)
            result[at] = Lay(suited(cards, held, run), onto)
    return result


def pick(hand: list[str], wanted: str) -> str:
    """Takes a card out of a hand that is in order of rank. A bare rank takes the first of them."""
    at = start_of(hand, wanted)
    if RANK_OF[wanted] == wanted:
        if at == len(hand) or RANK_OF[hand[at]] != wanted:
            raise IllegalMove(f"You do not hold enough {rank_name(wanted)} for that.")
        return hand.pop(at)
    try:
        return hand.pop(hand.index(wanted, at))
    except ValueError:
        name = rank_name(RANK_OF[wanted], 1)
        raise IllegalMove(f"You do not hold that {name} ({wanted}).") from None

"""The rules of each move: the turn that it leads to, or why it is refused.

Cards that a move brings to light (a draw, the rest of the pile, the foot) are added by the round.
"""

from collections.abc import Callable, Sequence

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import RANK_OF, THREES, WILDS, a_card, rank_name
from slaptable_engine.hand_and_foot.going_out import last_discard_fault, refuse_dead_end
from slaptable_engine.hand_and_foot.melds import Meld, add_to_meld, make_meld, repeated_rank
from slaptable_engine.hand_and_foot.moves import Lay, Move
from slaptable_engine.hand_and_foot.scoring import meld_points
from slaptable_engine.hand_and_foot.turn import Turn

_OUT_OF_PHASE = {
    "draw": "Draw first: a turn starts with drawing.",
    "play": "You have already drawn this turn.",
    "merge": "You have discarded. Merge melds, or say that you are done.",
}
_MERGE_TIME = "Melds may be merged only as they join your partner's, after your opening turn."


def after(turn: Turn, move: Move) -> Turn:
    """Raises IllegalMove, in the player's words, if the rules forbid the move."""
    phases, rule = _RULES[move.type]
    if turn.permission == "asked" and move.type != "answer":
        raise IllegalMove("Wait for your partner's answer.")
    if turn.phase not in phases:
        raise IllegalMove(_MERGE_TIME if phases == ("merge",) else _OUT_OF_PHASE[turn.phase])
    return rule(turn, move)


def refusal(turn: Turn, move: Move) -> str | None:
    try:
        after(turn, move)
    except IllegalMove as error:
        return str(error)
    return None


def pile_fault(turn: Turn) -> str | None:
    """Why the discard pile cannot be taken, whatever the player holds."""
    rules = turn.rules
    if rules.pile_taken == "never":
        return "The discard pile is never taken under these rules."
    if turn.top is None:
        return "The discard pile is empty."
    if turn.pile_size < rules.pile_at_least:
        return f"The pile can be taken only when it has {rules.pile_at_least} cards or more."
    if RANK_OF[turn.top] in THREES:
        return "The pile cannot be taken with a 3 on top."
    if RANK_OF[turn.top] in WILDS and not rules.pile_wild_top:
        return "The pile cannot be taken with a wild on top."
    if rules.pile_needs_opening and not turn.opened:
        return "The pile can be taken only once you have opened."
    return None


def _draw(turn: Turn, _move: Move) -> Turn:
    return turn._replace(phase="play")


def _take(turn: Turn, move: Move) -> Turn:
    if fault := pile_fault(turn):
        raise IllegalMove(fault)
    top = str(turn.top)
    rank = RANK_OF[top]
    if turn.rules.pile_needs_pair and not any(_has_pair(turn, rank, lay) for lay in move.lays):
        one_wild = f", or {a_card(rank)} and a wild" if turn.rules.pile_wild_in_pair else ""
        raise IllegalMove(
            f"To take the pile, play its top card with two {rank_name(rank)} you hold{one_wild}."
        )
    # The top card comes first, so that a bare rank means it rather than a card already held.
    hand = [top, *turn.hand]
    lays = _pick_lays(hand, move.lays)
    if not any(top in lay.cards for lay in lays):
        raise IllegalMove(
            f"To take the pile you must play its top card, {a_card(rank)}, with cards you hold"
            + ("." if turn.opened else f", in an opening of {turn.minimum} points.")
        )
    following = _lay_down(turn, hand, lays)
    refuse_dead_end(following, unseen=turn.cards_in_a_take - 1)
    return following


def _has_pair(turn: Turn, top: str, lay: Lay) -> bool:
    """Whether a lay holds the top card's rank and a pair to match it."""
    ranks = [RANK_OF[card] for card in lay.cards]
    stands_in = turn.rules.pile_wild_in_pair and any(r in WILDS and r != top for r in ranks)
    return ranks.count(top) + stands_in >= 3


def _play(turn: Turn, move: Move) -> Turn:
    hand = list(turn.hand)
    lays = _pick_lays(hand, move.lays)
    following = _lay_down(turn, hand, lays)
    refuse_dead_end(following)
    return following


def _lay_down(turn: Turn, hand: Sequence[str], lays: Sequence[Lay]) -> Turn:
    if not lays or not all(lay.cards for lay in lays):
        raise IllegalMove("Choose the cards to play.")
    rules, board = turn.rules, list(turn.board)
    for cards, onto in lays:
        if onto is None:
            rank, _, wilds, closed, *_ = make_meld(rules, cards)
            meld = Meld(rank, cards, wilds, closed, board[-1].id + 1 if board else 1, turn.seat)
            # Every meld starts open, even one that is laid down as a whole book.
            if reason := repeated_rank(rules, [*board, Meld(rank, cards, wilds)]):
                raise IllegalMove(reason)
            board.append(meld)
        else:
            at = _place_of(turn, board, onto)
            board[at] = add_to_meld(rules, board[at], cards)
    if not turn.opened:
        points = sum(meld_points(rules, lay.cards) for lay in lays)
        if points < turn.minimum:
            raise IllegalMove(
                f"Your opening needs {turn.minimum} points, and these cards make {points}."
            )
    return turn._replace(phase="play", hand=tuple(hand), board=tuple(board), opened=True)


def _close(turn: Turn, move: Move) -> Turn:
    meld = turn.board[_place_of(turn, turn.board, move.meld)]
    if meld.closed:
        raise IllegalMove("That book is already closed.")
    make_meld(turn.rules, meld.cards, closed=True)
    following = turn._replace(board=turn.board_with(meld._replace(closed=True)))
    if turn.phase == "play":
        refuse_dead_end(following)
    return following


def _discard(turn: Turn, move: Move) -> Turn:
    hand = list(turn.hand)
    card = _pick(hand, move.card)
    if turn.in_foot and not hand and (fault := last_discard_fault(turn, card)):
        raise IllegalMove(f"You cannot go out: {fault}.")
    return turn._replace(hand=tuple(hand), top=card, pile_size=turn.pile_size + 1)


def _ask(turn: Turn, _move: Move) -> Turn:
    if turn.permission == "free":
        raise IllegalMove("You need nobody's permission to go out.")
    if turn.permission != "unasked":
        raise IllegalMove("Your partner has answered, and that holds for this turn.")
    if not turn.in_foot:
        raise IllegalMove("You can ask to go out only once you have picked up your foot.")
    return turn._replace(permission="asked")


def _answer(turn: Turn, move: Move) -> Turn:
    if turn.permission != "asked":
        raise IllegalMove("Nobody has asked to go out.")
    return turn._replace(permission="yes" if move.yes else "no")


def _merge(turn: Turn, move: Move) -> Turn:
    joining = turn.board[_place_of(turn, turn.board, move.meld)]
    staying = turn.board[_place_of(turn, turn.board, move.onto)]
    if joining.seat != turn.seat:
        joining, staying = staying, joining
    if joining.seat != turn.seat or staying.seat == turn.seat:
        raise IllegalMove("Merge one of your new melds with one of your partner's.")
    if joining.rank != staying.rank:
        raise IllegalMove("Only melds of one rank can be merged.")
    if joining.closed and staying.closed:
        raise IllegalMove("Two closed books cannot be merged.")
    base, added = (joining, staying) if joining.closed else (staying, joining)
    merged = add_to_meld(turn.rules, base, added.cards)._replace(id=staying.id, seat=staying.seat)
    return turn._replace(board=tuple(m for m in turn.board_with(merged) if m.id != joining.id))


def _place_of(turn: Turn, board: Sequence[Meld], meld_id: int) -> int:
    for at, meld in enumerate(board):
        if meld.id == meld_id:
            if not turn.joined and meld.seat != turn.seat:
                raise IllegalMove(
                    "You may play on your partner's melds from the turn after you open."
                )
            return at
    raise IllegalMove("Your team has no such meld.")


def _pick_lays(hand: list[str], lays: Sequence[Lay]) -> list[Lay]:
    """Take the cards out of the hand. Those named by suit go first: a bare rank can be any."""
    for lay in lays:
        for card in lay.cards:
            if RANK_OF[card] != card:
                _pick(hand, card)
    return [
        Lay(tuple([_pick(hand, card) if RANK_OF[card] == card else card for card in cards]), onto)
        for cards, onto in lays
    ]


def _pick(hand: list[str], wanted: str) -> str:
    for at, card in enumerate(hand):
        if card == wanted or RANK_OF[card] == wanted:
            return hand.pop(at)
    if RANK_OF[wanted] == wanted:
        raise IllegalMove(f"You do not hold enough {rank_name(wanted)} for that.")
    raise IllegalMove(f"You do not hold that {rank_name(RANK_OF[wanted], 1)} ({wanted}).")


_RULES: dict[str, tuple[tuple[str, ...], Callable[[Turn, Move], Turn]]] = {
    "draw": (("draw",), _draw),
    "take": (("draw",), _take),
    "play": (("play",), _play),
    "close": (("play", "merge"), _close),
    "discard": (("play",), _discard),
    "ask": (("draw", "play"), _ask),
    "answer": (("draw", "play", "merge"), _answer),
    "merge": (("merge",), _merge),
    "done": (("merge",), lambda turn, _move: turn),
    "take_back": (("draw", "play", "merge"), lambda turn, _move: turn),
}

"""The rules of each move: the turn that it leads to, or why it is refused.

Cards that a move brings to light (a draw, the rest of the pile, the foot) are added by the round.
"""

from collections.abc import Callable, Iterator, Sequence

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import (
    RANK_OF,
    a_card,
    in_order_of_rank,
    rank_name,
    start_of,
)
from slaptable_engine.hand_and_foot.play.going_out import last_discard_fault, refuse_dead_end
from slaptable_engine.hand_and_foot.play.laying import (
    lay_down,
    pick,
    pick_lays,
    place_of,
    with_board,
)
from slaptable_engine.hand_and_foot.play.moves import Lay, Move
from slaptable_engine.hand_and_foot.play.owing import play_owing, still_payable
from slaptable_engine.hand_and_foot.play.pile import (
    is_plain_way,
    pile_fault,
    refuse_without_pair,
    ways_to_play,
)
from slaptable_engine.hand_and_foot.play.turn import Owed, Turn
from slaptable_engine.hand_and_foot.rules.melds import make_meld, merged
from slaptable_engine.hand_and_foot.rules.play_words import BAN_ENDS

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


def takes(turn: Turn) -> Iterator[Move]:
    """Ways to take the discard pile and play its top card at once, the thriftiest first."""
    if turn.top is None or pile_fault(turn):
        return iter(())
    return _takes(turn, turn.top, turn.hand, _unseen_in_a_take(turn))


def _takes(turn: Turn, top: str, helpers: tuple[str, ...], unseen: int) -> Iterator[Move]:
    for lays in ways_to_play(turn, top, helpers):
        try:
            if not is_plain_way(turn, lays, 1 + len(helpers) + unseen):
                _play_top(turn, top, lays, unseen)
        except IllegalMove:
            continue
        yield Move("take", lays)


def _draw(turn: Turn, _move: Move) -> Turn:
    following = turn.copy()
    following.phase = "play"
    return following


def _take(turn: Turn, move: Move) -> Turn:
    if fault := pile_fault(turn):
        raise IllegalMove(fault)
    return _play_top(turn, str(turn.top), move.lays, _unseen_in_a_take(turn))


def _unseen_in_a_take(turn: Turn) -> int:
    return turn.cards_in_a_take - 1 + turn.stock_in_a_take


def _play_top(turn: Turn, top: str, wanted: Sequence[Lay], unseen: int) -> Turn:
    refuse_without_pair(turn, top, wanted)
    # The top card comes first of its rank, so that a bare rank means it and not a card held.
    hand = list(turn.hand)
    hand.insert(start_of(hand, top), top)
    lays = pick_lays(turn, hand, wanted)
    if not any(top in lay.cards for lay in lays):
        raise IllegalMove(_top_card_needed(turn, top))
    return lay_down(turn, hand, lays, unseen)


def _pick_up(turn: Turn, _move: Move) -> Turn:
    """Allows the pile to be picked up. The round then adds its cards to the hand."""
    if fault := pile_fault(turn):
        raise IllegalMove(fault)
    rules, top = turn.rules, str(turn.top)
    if rules.top_played == "at-once":
        raise IllegalMove("The pile's top card must be played at once, as you take it.")
    if rules.top_played == "optional":
        refuse_without_pair(turn, top, [Lay((top, *turn.hand))])
        return turn.but(phase="play")
    # A red 3 among the cards that may help is laid down, and what replaces it is unseen.
    spread = tuple([c for c in turn.spread if RANK_OF[c] != "red3" or rules.red_three_laid is None])
    helpers, unseen = turn.hand + spread, _unseen_in_a_take(turn) - len(spread)
    helped = turn.but(hand=tuple(in_order_of_rank(helpers))) if spread else turn
    for way in _takes(helped, top, helpers, unseen):
        return turn.but(phase="play", owed=Owed(top, helpers, way.lays))
    refuse_without_pair(turn, top, [Lay((top, *helpers))])
    raise IllegalMove(_top_card_needed(turn, top))


def _top_card_needed(turn: Turn, top: str) -> str:
    using = "hold or take with it" if turn.rules.pile_may_help else "hold"
    card = a_card(RANK_OF[top])
    opening = "" if turn.opened else f", in an opening of {turn.minimum} points"
    return f"To take the pile you must play its top card, {card}, with cards you {using}{opening}."


def _play(turn: Turn, move: Move) -> Turn:
    if turn.owed:
        return play_owing(turn, turn.owed, move.lays)
    hand = list(turn.hand)
    lays = pick_lays(turn, hand, move.lays)
    return lay_down(turn, hand, lays)


def _close(turn: Turn, move: Move) -> Turn:
    meld = turn.board[place_of(turn, turn.board, move.meld)]
    if meld.closed:
        raise IllegalMove("That book is already closed.")
    make_meld(turn.rules, meld.cards, closed=True)
    following = with_board(turn, turn.board_with(meld._replace(closed=True)))
    if turn.phase == "play":
        refuse_dead_end(turn, following)
    return still_payable(turn, following, turn.owed) if turn.owed else following


def _discard(turn: Turn, move: Move) -> Turn:
    hand = list(turn.hand)
    card = pick(hand, move.card)
    if turn.owed:
        raise IllegalMove(f"First play the pile's top card, {a_card(RANK_OF[turn.owed.card])}.")
    if RANK_OF[card] in turn.barred and any(RANK_OF[kept] not in turn.barred for kept in hand):
        until = BAN_ENDS[turn.rules.barred_until]
        raise IllegalMove(f"You may not discard {rank_name(RANK_OF[card])}{until}.")
    if turn.in_foot and not hand and (fault := last_discard_fault(turn, turn.board, card)):
        raise IllegalMove(f"You cannot go out: {fault}.")
    following = turn.copy()
    following.hand, following.top, following.pile_size = tuple(hand), card, turn.pile_size + 1
    return following


def _ask(turn: Turn, _move: Move) -> Turn:
    if turn.permission == "free":
        raise IllegalMove("You need nobody's permission to go out.")
    if turn.permission != "unasked":
        raise IllegalMove("Your partner has answered, and that holds for this turn.")
    if not turn.in_foot:
        raise IllegalMove("You can ask to go out only once you have picked up your foot.")
    return turn.but(permission="asked")


def _answer(turn: Turn, move: Move) -> Turn:
    if turn.permission != "asked":
        raise IllegalMove("Nobody has asked to go out.")
    return turn.but(permission="yes" if move.yes else "no")


def _merge(turn: Turn, move: Move) -> Turn:
    joining = turn.board[place_of(turn, turn.board, move.meld)]
    staying = turn.board[place_of(turn, turn.board, move.onto)]
    if joining.seat != turn.seat:
        joining, staying = staying, joining
    if joining.seat != turn.seat or staying.seat == turn.seat:
        raise IllegalMove("Merge one of your new melds with one of your partner's.")
    meld = merged(turn.rules, joining, staying)._replace(id=staying.id, seat=staying.seat)
    board = list(turn.board_with(meld))
    del board[place_of(turn, board, joining.id)]
    return with_board(turn, tuple(board))


_RULES: dict[str, tuple[tuple[str, ...], Callable[[Turn, Move], Turn]]] = {
    "draw": (("draw",), _draw),
    "take": (("draw",), _take),
    "pick_up": (("draw",), _pick_up),
    "play": (("play",), _play),
    "close": (("play", "merge"), _close),
    "discard": (("play",), _discard),
    "ask": (("draw", "play"), _ask),
    "answer": (("draw", "play", "merge"), _answer),
    "merge": (("merge",), _merge),
    "done": (("merge",), lambda turn, _move: turn),
    "take_back": (("draw", "play", "merge"), lambda turn, _move: turn),
}

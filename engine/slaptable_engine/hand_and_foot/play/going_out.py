"""When a player may go out, and so when they may play down to their last card."""

from collections.abc import Iterable
from contextlib import suppress

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import RANK_OF, THREES, a_card
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.rules.books import missing_books
from slaptable_engine.hand_and_foot.rules.melds import Meld, add_to_meld
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.score import books_in
from slaptable_engine.words import listed


def all_closed(rules: Rules, board: Iterable[Meld]) -> tuple[Meld, ...]:
    """The board as going out leaves it: every meld that is long enough is closed."""
    return tuple(
        meld if meld.closed or len(meld.cards) < rules.book_size else meld._replace(closed=True)
        for meld in board
    )


def going_out_fault(turn: Turn) -> str | None:
    """Returns why this player may not go out, leaving their cards aside. None if they may."""
    rules = turn.rules
    if missing := missing_books(rules, books_in(all_closed(rules, turn.board))):
        return f"your team still needs {listed(missing)}"
    if rules.partners_in_foot and not turn.partners_in_foot:
        return "your partner has not picked up their foot"
    if turn.permission == "no":
        return 'your partner said "not yet"'
    if turn.permission not in ("free", "yes"):
        return "you must ask your partner first"
    return None


def last_discard_fault(turn: Turn, card: str | None) -> str | None:
    """Returns why `card` may not be the last discard. An unseen card is None, and might be any."""
    if fault := going_out_fault(turn):
        return fault
    if turn.rules.last_card == "play":
        return "the last card must be played, not discarded"
    if not turn.rules.last_discard_three and (card is None or RANK_OF[card] in THREES):
        return "the last discard may not be a 3"
    for rank in turn.rules.barred:
        if card is None or RANK_OF[card] == rank:
            return f"the last discard may not be {a_card(rank)}"
    return None


def refuse_dead_end(turn: Turn, unseen: int = 0) -> None:
    """Raises unless the turn can still be ended. With two cards it can: discard one, keep one."""
    if len(turn.hand) + unseen > 1 or not turn.keeps_a_card:
        return
    if turn.unearned:
        raise IllegalMove(
            f"Keep a card to discard and one to hold: your {turn.rules.second_pile} comes only"
            " with a book."
        )
    if not turn.hand and not unseen:
        if fault := going_out_fault(turn):
            raise IllegalMove(f"You cannot go out: {fault}.")
        if turn.rules.last_card == "discard":
            raise IllegalMove("You cannot go out: the last card must be discarded.")
        return
    card = turn.hand[0] if turn.hand else None
    fault = last_discard_fault(turn, card)
    if fault and not (card and _plays_out(turn, card)):
        raise IllegalMove(f"Keep a card to discard and one to hold. You cannot go out: {fault}.")


def _plays_out(turn: Turn, card: str) -> bool:
    if turn.rules.last_card == "discard":
        return False
    for meld in turn.reachable:
        with suppress(IllegalMove):
            board = turn.board_with(add_to_meld(turn.rules, meld, (card,)))
            if going_out_fault(turn.but(board=board)) is None:
                return True
    return False

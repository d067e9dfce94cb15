"""When a player may go out, and so when they may play down to their last card."""

from collections.abc import Iterable

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import RANK_OF, THREES, a_card, without
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.rules.melds import Meld, closes_itself
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.words import listed


def all_closed(rules: Rules, board: Iterable[Meld]) -> tuple[Meld, ...]:
    """The board as going out leaves it: every meld that is long enough is closed."""
    return tuple(
        meld if meld.closed or len(meld.cards) < rules.book_size else meld._replace(closed=True)
        for meld in board
    )


def going_out_fault(turn: Turn, board: tuple[Meld, ...]) -> str | None:
    """Returns why this player may not go out with this board, leaving their cards aside."""
    if missing := turn.prospects.missing_books(board):
        return f"your team still needs {listed(missing)}"
    return _partner_fault(turn)


def _partner_fault(turn: Turn) -> str | None:
    if turn.rules.partners_in_foot and not turn.partners_in_foot:
        return "your partner has not picked up their foot"
    if turn.permission == "no":
        return 'your partner said "not yet"'
    if turn.permission not in ("free", "yes"):
        return "you must ask your partner first"
    return None


def last_discard_fault(turn: Turn, board: tuple[Meld, ...], card: str | None) -> str | None:
    """Returns why `card` may not be the last discard. An unseen card is None, and might be any."""
    return going_out_fault(turn, board) or _last_card_fault(turn.rules, card)


def _last_card_fault(rules: Rules, card: str | None) -> str | None:
    if rules.last_card == "play":
        return "the last card must be played, not discarded"
    if not rules.last_discard_three and (card is None or RANK_OF[card] in THREES):
        return "the last discard may not be a 3"
    for rank in rules.barred:
        if card is None or RANK_OF[card] == rank:
            return f"the last discard may not be {a_card(rank)}"
    return None


def refuse_dead_end(turn: Turn, following: Turn, unseen: int = 0) -> None:
    """Raises unless the turn can still be ended after a move that leads to `following`.

    With two cards it always can: the player discards one and keeps one.
    """
    hand, board = following.hand, following.board
    if len(hand) + unseen > 1 or not following.keeps_a_card:
        return
    if following.unearned:
        raise IllegalMove(
            f"Keep a card to discard and one to hold: your {turn.rules.second_pile} comes only"
            " with a book."
        )
    if not hand and not unseen:
        if fault := going_out_fault(turn, board):
            raise IllegalMove(f"You cannot go out: {fault}.")
        if turn.rules.last_card == "discard":
            raise IllegalMove("You cannot go out: the last card must be discarded.")
        return
    card = hand[0] if hand else None
    fault = last_discard_fault(turn, board, card)
    if fault and not (card and _plays_out(turn, board, card)):
        raise IllegalMove(f"Keep a card to discard and one to hold. You cannot go out: {fault}.")


def _plays_out(turn: Turn, board: tuple[Meld, ...], card: str) -> bool:
    allowed = turn.rules.last_card != "discard" and not _partner_fault(turn)
    return allowed and turn.prospects.plays_out(board, card)


def hopeful_melds(turn: Turn, cards: tuple[str, ...]) -> set[int]:
    """Returns the ids of the melds worth trying, for cards that leave one in the hand at most."""
    rules, board, rest = turn.rules, turn.board, without(turn.hand, cards)
    if turn.unearned:
        return {m.id for m in board if closes_itself(rules, len(m.cards) + len(cards))}
    last = rest[0] if rest else None
    discards = last is not None and not _last_card_fault(rules, last)
    plays = rules.last_card != "discard"
    if _partner_fault(turn) or not (discards or plays):
        return set()
    return turn.prospects.hopeful(board, cards, last if plays else None, discards or not last)

"""A partner's care, which every level and the hints share.

A level only lists the moves that it would like, the best first. `first_careful` takes the first of
them that a partner would not mind, and does the asking and answering about going out.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from operator import gt

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.bots.outlook import Advice, Outlook
from slaptable_engine.hand_and_foot.cards import NATURALS
from slaptable_engine.hand_and_foot.play.going_out import all_closed
from slaptable_engine.hand_and_foot.play.legal import ASK, legal_moves
from slaptable_engine.hand_and_foot.play.moves import Move
from slaptable_engine.hand_and_foot.play.plays import after
from slaptable_engine.hand_and_foot.play.turn import Turn
from slaptable_engine.hand_and_foot.play.wire import DealtSeat
from slaptable_engine.hand_and_foot.rules.books import shortfall
from slaptable_engine.hand_and_foot.rules.melds import Meld
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.score import Tally, books_in, left_points, score

Level = Callable[[Outlook], Iterable[Advice]]

_FEW_CARDS = 3  # An opponent with no more than this may well go out on their next turn.


def first_careful(outlook: Outlook, level: Level) -> Advice:
    """Passes over the moves that are illegal or careless. A hint then says why it stays in."""
    turn, staying = with_leave(outlook.turn), ""
    if turn.permission == "asked":
        return _answer(outlook)
    for move, reason in level(outlook):
        try:
            following = after(turn, move)
        except IllegalMove:
            continue
        if _spoils(turn, following.board):
            continue
        if not _leads_out(turn, move, following):
            return Advice(move, f"{staying} {reason}".strip())
        if len(turn.hand) == 1:
            return Advice(move, "This is your last card, and it takes you out.")
        goes, why = _verdict(outlook, following.board, outlook.me)
        if goes:
            return Advice(ASK if outlook.turn.permission == "unasked" else move, why)
        staying = f"Do not go out yet: {why}"
    return Advice(legal_moves(outlook.turn)[0], "The rules leave you no better move.")


def with_leave(turn: Turn) -> Turn:
    """Returns the turn as it would be after a partner's yes, if they can still be asked."""
    return turn.but(permission="yes") if turn.in_foot and turn.permission == "unasked" else turn


def needed_clean(rules: Rules, board: Sequence[Meld]) -> list[Meld | None]:
    """Lists the meld that is nearest to each clean book that going out takes, or None for it."""
    clean = sorted((m for m in board if m.kind == "clean"), key=lambda m: -len(m.cards))
    dirty_books = {meld.rank for meld in board if meld.closed and meld.kind == "dirty"}
    for rank in set(rules.ranks_to_go_out) - dirty_books:
        _take_out(clean, rank)  # This meld will serve as the book of its rank, in either colour.
    named = [_take_out(clean, rank) for rank in rules.clean_ranks_to_go_out]
    return named + [clean.pop(0) if clean else None for _ in range(rules.clean_to_go_out)]


def _take_out(melds: list[Meld], rank: str) -> Meld | None:
    return next((melds.pop(at) for at, meld in enumerate(melds) if meld.rank == rank), None)


def _spoils(turn: Turn, board: tuple[Meld, ...]) -> bool:
    """Whether a wild has put this board further from a clean book that the team needs."""
    if board is turn.board or not any(meld.wilds for meld in set(board).difference(turn.board)):
        return False
    before, now = _clean_progress(turn.rules, turn.board), _clean_progress(turn.rules, board)
    return any(map(gt, before, now))


def _clean_progress(rules: Rules, board: Sequence[Meld]) -> Iterator[int]:
    """Counts the cards laid toward each needed clean book. A dirty meld in its way counts -1."""
    in_the_way = {meld.rank for meld in board if meld.wilds and not meld.closed}
    for meld, rank in zip_longest(needed_clean(rules, board), rules.clean_ranks_to_go_out):
        yield min(len(meld.cards), rules.book_size) if meld else -(rank in in_the_way)


def _leads_out(turn: Turn, move: Move, following: Turn) -> bool:
    """In the foot, a play that leaves one card leaves no move but going out."""
    cards = len(following.hand) + (move.type == "discard")
    if move.type == "take":
        cards += turn.cards_in_a_take - 1 + turn.stock_in_a_take
    return turn.in_foot and cards < 2 and move.type in ("play", "take", "discard")


def _answer(outlook: Outlook) -> Advice:
    asker = outlook.seats[(outlook.view["turn"] or 0) - 1]
    yes, why = _verdict(outlook, outlook.turn.board, asker)
    return Advice(Move("answer", yes=yes), why[0].upper() + why[1:])


def _verdict(outlook: Outlook, board: tuple[Meld, ...], goer: DealtSeat) -> tuple[bool, str]:
    """Says whether `goer` should go out with this board, and why."""
    results = set(_game_results(outlook, all_closed(outlook.rules, board), goer))
    if results == {"won"}:
        return True, "Going out now should win the game."
    if "lost" in results:
        return False, "that could end the game with your side behind."
    if rival := about_to_go_out(outlook):
        return True, f"{rival['name']} is about to go out, so get there first."
    for seat in outlook.seats_of(outlook.team):
        if seat is not goer and (seat["foot"] or seat["cards"] >= outlook.rules.foot_size):
            who = "you still have" if seat is outlook.me else f"{seat['name']} still has"
            what = "a whole foot" if seat["foot"] else f"{seat['cards']} cards"
            return False, f"{who} {what} to play."
    if goer is not outlook.me and outlook.held["red3"] and outlook.rules.red_three_left:
        return False, "you still have a red 3 to throw away."
    return True, "Going out now catches the other players with cards in their hands."


def about_to_go_out(outlook: Outlook) -> DealtSeat | None:
    """Finds an opponent with few cards, whose team has all its feet up and is ready to go out."""
    for team, board in outlook.boards.items():
        seats = outlook.seats_of(team)
        nearest = min(seats, key=lambda seat: seat["cards"])
        near = nearest["cards"] <= _FEW_CARDS and all(seat["in_foot"] for seat in seats)
        if team != outlook.team and near and not shortfall(outlook.rules, books_in(board)).books:
            return nearest
    return None


def _game_results(outlook: Outlook, board: tuple[Meld, ...], goer: DealtSeat) -> Iterator[str]:
    """Yields "won", "lost" or "goes on" for two guesses at the game, were `goer` to go out.

    The first leaves out the hidden cards. In the second a partner's are average, a rival's cheap.
    """
    rules, view = outlook.rules, outlook.view
    costs = [left_points(rules, rank) for rank in outlook.unseen.elements()]
    average = sum(costs) / max(1, len(costs))
    cheap = max(average, *(left_points(rules, rank) for rank in NATURALS))
    shown: dict[int, float] = {}
    wary: dict[int, float] = {}
    for team, entry in enumerate(view["teams"], 1):
        mine, seats = team == outlook.team, outlook.seats_of(team)
        tally = Tally.of(
            board if mine else outlook.boards[team],
            went_out=mine,
            exact_grabs=sum(seat["grabbed"] == rules.grab_size for seat in seats),
            red_threes=len(entry["red_threes"]),
        )
        shown[team] = view["sheet"]["totals"][team - 1] + score(rules, tally).total
        hidden = sum(s["cards"] + s["knee"] + s["foot"] for s in seats if s is not goer)
        wary[team] = shown[team] + hidden * (average * (not rules.out_is_spared) if mine else cheap)
    last_round = rules.rounds is not None and view["round"] >= rules.rounds
    for totals in (shown, wary):
        if last_round or (rules.target is not None and max(totals.values()) >= rules.target):
            yield "won" if totals.pop(outlook.team) > max(totals.values()) else "lost"
        else:
            yield "goes on"

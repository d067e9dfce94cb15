"""The expert bot, which also gives the hints: a list of habits, the most pressing first."""

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.bots.outlook import Advice, Outlook
from slaptable_engine.hand_and_foot.bots.shedding import home_for, plan_shedding
from slaptable_engine.hand_and_foot.bots.wilds import (
    feed_a_prized_rank,
    finish_a_book,
    gather_wilds,
    naturals_to_spare,
)
from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, THREES, WILDS, rank_name
from slaptable_engine.hand_and_foot.play.going_out import all_closed
from slaptable_engine.hand_and_foot.play.legal import ASK, DONE, DRAW, legal_moves, merges
from slaptable_engine.hand_and_foot.play.moves import Lay, Move, play
from slaptable_engine.hand_and_foot.play.openings import find_opening
from slaptable_engine.hand_and_foot.play.plays import after, refusal, takes
from slaptable_engine.hand_and_foot.play.steps import unusual_steps
from slaptable_engine.hand_and_foot.play.wire import DealtState
from slaptable_engine.hand_and_foot.rules.books import Book
from slaptable_engine.hand_and_foot.rules.melds import (
    SMALLEST_MELD,
    Meld,
    meld_name,
)
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.score import book_points, left_points, opening_points

_PRICE_OF_THE_FOOT = 150  # The bot spoils clean melds worth this much to reach its foot.
_TURNS_TO_USE_A_PILE = 3
_BIG_PILE = 2  # A whole pile of this many cards is worth a wild or a few 3s.
_PILE_WORTH_A_NEEDED_WILD = 7  # This applies while the team lacks its wild book.


def advise(view: DealtState, rules: Rules) -> Advice:
    outlook = Outlook(view, rules)
    if view["phase"] == "answer":
        return _answer(outlook)
    if view["phase"] == "draw":
        return _take_the_pile(outlook) or Advice(DRAW, "A turn starts with drawing.")
    if view["phase"] == "merge":
        return _merge(outlook) or _close(outlook) or Advice(DONE, "The rest are better apart.")
    if owed := outlook.turn.owed:
        return Advice(Move("play", owed.payment), "The pile's top card must be played this turn.")
    habits = _ONCE_OPENED if outlook.turn.opened else (_open,)
    for habit in habits:
        advice = habit(outlook)
        if advice and not refusal(outlook.turn, advice.move):
            return advice
    return _discard(outlook)


def _reason_to_stay(outlook: Outlook, board: tuple[Meld, ...], seat: int) -> str | None:
    """Returns why `seat` should not go out for the team now, or None if it should.

    The team stays in rather than lose the game, or pay for a partner's foot while there is time.
    """
    lead, ends_game = outlook.lead_on_going_out(all_closed(outlook.rules, board), seat)
    if ends_game:
        return None if lead > 0 else "Going out now would probably lose the game."
    if outlook.hurried or outlook.rules.out_is_spared:
        return None
    if any(s["foot"] for s in outlook.seats if s["team"] == outlook.team):
        return "A foot that is still on the table would count against you."
    return None


def _answer(outlook: Outlook) -> Advice:
    reason = _reason_to_stay(outlook, outlook.turn.board, outlook.view["turn"] or 0)
    if outlook.held["red3"] and outlook.rules.red_three_left and not outlook.hurried:
        reason = "You still have a red 3 to throw away."
    return Advice(Move("answer", yes=not reason), reason or "This is a good time to end the round.")


def _take_the_pile(outlook: Outlook) -> Advice | None:
    turn = outlook.turn
    take = next(takes(turn), None)
    if take is None:
        return None
    wilds = sum(card in WILDS for lay in take.lays for card in lay.cards)
    if not turn.opened and not find_opening(turn, outlook.held):
        return Advice(take, "The top card of the pile gives you an opening.")
    thrown = [entry["cards"][0] for entry in outlook.view["log"] if entry["type"] == "discard"]
    threes = sum(RANK_OF[card] in THREES for card in thrown[-turn.cards_in_a_take :])
    spends_a_wild = wilds > (RANK_OF[str(turn.top)] in WILDS)
    at_the_foot = len(turn.hand) == 1 and not turn.in_foot
    wild_is_dear = spends_a_wild and outlook.short.wild
    enough = _PILE_WORTH_A_NEEDED_WILD if wild_is_dear else _BIG_PILE
    big = turn.rules.pile_taken == "all" and turn.pile_size >= enough
    late = outlook.turns_left < _TURNS_TO_USE_A_PILE
    if not big and (late or threes > 1 or spends_a_wild or at_the_foot):
        return None
    reason = f"You can play the top card, and get {turn.cards_in_a_take} cards for it."
    return Advice(take, reason)


def _merge(outlook: Outlook) -> Advice | None:
    melds = {meld.id: meld for meld in outlook.turn.board}
    for move in merges(outlook.turn):
        one, other = melds[move.meld], melds[move.onto]
        if one.closed or other.closed:
            continue
        merged = one._replace(cards=one.cards + other.cards, wilds=one.wilds + other.wilds)
        apart = max(outlook.promise(one), outlook.promise(other))
        if one.kind == other.kind or outlook.promise(merged) > apart:
            return Advice(move, f"Together the {meld_name(one.rank)} are nearer to a book.")
    return None


def _close(outlook: Outlook) -> Advice | None:
    rules = outlook.rules
    for meld in outlook.turn.reachable:
        if not meld.closed and len(meld.cards) >= rules.book_size:
            points = book_points(rules, Book(meld.kind, meld.rank))
            return Advice(Move("close", meld=meld.id), f"Once closed, this book scores {points:,}.")
    return None


def _open(outlook: Outlook) -> Advice | None:
    turn = outlook.turn
    lays = find_opening(turn, outlook.held)
    if lays is None:
        return None
    kept = list(lays)
    for lay in sorted(lays, key=lambda lay: opening_points(turn.rules, lay.cards)):
        rest = [other for other in kept if other is not lay]
        if _in_partners_way(outlook) and rest and not refusal(turn, Move("play", tuple(rest))):
            kept = rest
    points = sum(opening_points(turn.rules, lay.cards) for lay in kept)
    reason = f"These make {points}, and you need {turn.minimum} to open."
    return Advice(Move("play", tuple(kept)), reason)


def _in_partners_way(outlook: Outlook) -> bool:
    """A rank that the team has melded is one that a partner cannot open with."""
    limited = outlook.rules.melds_per_rank != "any" and not outlook.hurried
    return limited and not all(partner["opened"] for partner in outlook.partners)


def _shed(outlook: Outlook) -> Advice | None:
    turn, plan = outlook.turn, plan_shedding(outlook)
    if plan is None:
        return None
    if not turn.in_foot:
        worth_it = plan.harm <= _PRICE_OF_THE_FOOT or outlook.hurried
        reason = f"This takes you into your {outlook.next_pile}."
        return Advice(plan.move, reason) if worth_it else None
    try:
        board = after(turn.but(permission="yes"), plan.move).board
    except IllegalMove:
        return None
    if turn.permission != "yes" and _reason_to_stay(outlook, board, turn.seat):
        return None
    if turn.permission == "unasked":
        return Advice(ASK, "You can go out, if your partner agrees.")
    return Advice(plan.move, "This lets you go out, and it is a good time to.")


def _lay_naturals(outlook: Outlook) -> Advice | None:
    turn, rules = outlook.turn, outlook.rules
    held = [rank for rank in NATURALS if outlook.held[rank]]
    wilds = sum(outlook.held[wild] for wild in WILDS)
    for rank in sorted(held, key=lambda rank: -_use_of(outlook, rank)):
        count = min(outlook.held[rank], outlook.playable)
        home, name = home_for(outlook, rank), rank_name(rank)
        missing = rules.book_size - (len(home.cards) if home and not home.closed else 0)
        if count < missing and len(turn.hand) - count == wilds > 0:
            count -= 1  # Otherwise a wild would have to be the discard.
        if rank in outlook.prized and not outlook.hurried:
            count = min(count, naturals_to_spare(outlook, rank))
        if not count:
            continue
        if home and not home.closed:
            count = min(count, max(1, missing))
            return Advice(play(*[rank] * count, onto=home.id), f"The {name} get nearer to a book.")
        may_start = turn.may_start(rank)
        if home and (outlook.hurried or not may_start):
            return Advice(play(*[rank] * count, onto=home.id), "They score on the closed book.")
        if not home and may_start and count >= SMALLEST_MELD and not _in_partners_way(outlook):
            cards = [rank] * min(count, rules.book_size)
            return Advice(play(*cards), f"The {name} start a {rules.book_name('clean')} meld.")
    return None


def _use_of(outlook: Outlook, rank: str) -> float:
    """A natural's share of the bonus for the book that it would go toward."""
    home = home_for(outlook, rank)
    if home is None or home.closed:
        return 0
    return outlook.bonus(home.kind, rank) / max(1, outlook.rules.book_size - len(home.cards))


def _lay_unusual(outlook: Outlook) -> Advice | None:
    """Runs, and 3s where they are melded, use cards that no meld of a natural rank has taken."""
    turn = outlook.turn
    for lay in (
        unusual_steps(turn, turn.hand, +outlook.held) if turn.rules.has_unusual_melds else ()
    ):
        move = Move("play", (lay,))
        no_wilds = set(lay.cards).isdisjoint(WILDS)
        if no_wilds and len(lay.cards) <= outlook.playable and not refusal(turn, move):
            what = "3s are melded" if lay.cards[0] in THREES else "A run is a meld"
            return Advice(move, f"{what} under these rules, and can make a book.")
    return None


def _unload(outlook: Outlook) -> Advice | None:
    """When the round may end at any moment, cards are safer on the board."""
    if not outlook.hurried or not outlook.playable:
        return None
    dirty = {meld.id for meld in outlook.turn.board if meld.wilds}
    for move in legal_moves(outlook.turn):
        lay = move.lays[0] if move.lays else Lay(())
        if 0 < len(lay.cards) <= outlook.playable and (lay.onto is None or lay.onto in dirty):
            return Advice(move, "The round may end soon, and cards in your hand count against you.")
    return None


def _discard(outlook: Outlook) -> Advice:
    turn = outlook.turn
    moves = legal_moves(turn)
    discards = [move for move in moves if move.type == "discard"]
    if not discards:
        return Advice(moves[0], "This is how you go out.")
    move = min(discards, key=lambda move: _worth_keeping(outlook, move.card))
    if len(turn.hand) == 1:
        where = "out" if turn.in_foot else f"to your {outlook.next_pile}"
        return Advice(move, f"This takes you {where}.")
    if move.card in THREES:
        cost = -left_points(turn.rules, move.card)
        useless = "3s are never melded" if turn.rules.threes_melded == "never" else "3s seldom meld"
        return Advice(move, useless + (f", and this one costs {cost}." if cost else "."))
    waiting = "" if turn.opened else f"Keep collecting for your opening of {turn.minimum}. "
    return Advice(move, f"{waiting}This is the card that you are least likely to use.")


def _worth_keeping(outlook: Outlook, rank: str) -> int:
    """Estimates a card's worth in points. One that would feed the next player counts too."""
    turn, points = outlook.turn, left_points(outlook.rules, rank)
    if rank in THREES:
        return points - 1000
    if rank in WILDS:
        return 1000 - points
    growing = any(meld.rank == rank and not meld.closed for meld in turn.board)
    worth = 40 * outlook.held[rank] + 2 * outlook.unseen[rank] + 100 * growing
    worth += round(_use_of(outlook, rank)) + 200 * (rank in outlook.short.clean_ranks)
    if not turn.opened:
        worth -= points * outlook.held[rank]
        worth -= 100 * (not turn.may_start(rank))
    following = outlook.seats[turn.seat % len(outlook.seats)]
    if turn.rules.pile_taken != "never" and turn.pile_size + 1 >= turn.rules.pile_at_least:
        rivals = outlook.boards[following["team"]]
        danger = 30 * (turn.pile_size + 2 if turn.rules.pile_taken == "all" else 1)
        worth += danger * any(meld.rank == rank and not meld.closed for meld in rivals)
    return worth + points * outlook.hurried


_ONCE_OPENED = (
    _close,
    _shed,
    _lay_naturals,
    _lay_unusual,
    feed_a_prized_rank,
    finish_a_book,
    gather_wilds,
    _unload,
)

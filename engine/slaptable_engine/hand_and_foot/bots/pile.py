"""The expert and the discard pile: when to take it, what to throw on it, and why."""

from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import median
from typing import NamedTuple

from slaptable_engine.hand_and_foot.bots.outlook import Advice, Outlook
from slaptable_engine.hand_and_foot.bots.worth import Worth
from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, THREES, WILDS, a_card, rank_name
from slaptable_engine.hand_and_foot.play.legal import DRAW
from slaptable_engine.hand_and_foot.play.moves import Move
from slaptable_engine.hand_and_foot.play.openings import find_opening
from slaptable_engine.hand_and_foot.play.plays import takes
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, Meld
from slaptable_engine.hand_and_foot.scoring.score import left_points
from slaptable_engine.words import counted

# These are points that a card is worth besides its share of a book.
_TAKEN_CARD = 10  # any card from the pile
_TAKEN_THREE = -60  # a 3 from the pile
_OPENING = 300  # a top card that brings the opening
_FED_CARD = 20  # each extra card that an opponent gets from the pile
_PLAYABLE = 80  # a card that fits a meld
_PAIRED = 75  # a card for each other one of its rank in the hand
_KEPT_WILD = 90
_TO_OPEN = 50  # a card that could help to open, for each one of its rank in the hand
_TO_OPEN_A_POINT = 2  # the same card, for each point of its value

_NATURALS_IN_A_PILE = 0.6  # The rest of the discards that cannot be seen are taken to be 3s.
_PAIR_KEPT = 0.3  # An opponent keeps a pair that they could have played about this often.
_FEW_UNSEEN = 3


def draws(outlook: Outlook, worth: Worth) -> Iterator[Advice]:
    turn = outlook.turn
    take = next(takes(turn), None)
    if take is None:
        yield Advice(DRAW, "Every turn starts with a draw.")
        return
    opens = not turn.opened and not find_opening(turn, outlook.held)
    gain = _gain_of_taking(outlook, worth, take)
    new = counted(turn.rules.draw, "new card")
    if gain > 0:
        cards = counted(turn.cards_in_a_take, "card")
        yield Advice(take, f"The pile gives you {cards}, and should do you more good than {new}.")
    elif opens and gain + _OPENING > 0:
        yield Advice(take, "The top card of the pile lets you open.")
    yield Advice(DRAW, f"You could take the pile, but {new} should do your side more good.")


def _gain_of_taking(outlook: Outlook, worth: Worth, take: Move) -> float:
    """Returns how much more the pile's cards are worth than a draw from the stock."""
    turn, unseen = outlook.turn, outlook.unseen

    def value(rank: str, count: int = 1) -> float:
        if rank == "red3" and turn.rules.red_three_laid is not None:
            return count * turn.rules.red_three_laid
        if rank in THREES:
            return count * (_TAKEN_THREE - worth.if_caught(rank))
        return sum(worth.of_card(rank, more + 1) for more in range(count))

    seen = _top_of_the_pile(outlook)[: turn.cards_in_a_take]
    natural = median(map(value, NATURALS))
    buried = _NATURALS_IN_A_PILE * natural + (1 - _NATURALS_IN_A_PILE) * _TAKEN_THREE
    drawn = sum(value(rank) * count for rank, count in unseen.items()) / max(1, unseen.total())
    gain = sum(value(rank, count) for rank, count in Counter(seen).items())
    gain += (turn.cards_in_a_take - len(seen)) * buried + turn.cards_in_a_take * _TAKEN_CARD
    cards, onto = take.lays[0]
    if turn.opened and (wilds := sum(card in WILDS for card in cards)):
        meld = turn.meld_with_id(onto) or Meld(RANK_OF[cards[0]], (), 0)
        gain += min(0, worth.of_play(meld, len(cards) - wilds, wilds))
    return gain - (turn.rules.draw - turn.stock_in_a_take) * drawn


def _top_of_the_pile(outlook: Outlook) -> list[str]:
    """Lists the pile's ranks from the top down, as far as the log shows them."""
    ranks = []
    for line in reversed(outlook.view["log"]):
        if line["type"] in ("take", "reshuffle"):
            break
        if line["type"] == "discard":
            ranks.append(RANK_OF[line["cards"][0]])
    return ranks or [RANK_OF[str(outlook.turn.top)]]


class _Loss(NamedTuple):
    """The points that discarding a card gives up, by cause."""

    use: float
    feeds: float
    caught: float


def discards(outlook: Outlook, worth: Worth) -> Iterator[Advice]:
    """Yields every discard, the cheapest first, with what set it apart from those after it."""
    turn = outlook.turn
    ranks = [rank for rank in outlook.held if rank not in turn.barred] or list(outlook.held)
    threes = [rank for rank in ranks if rank in THREES]
    for rank in sorted(threes, key=lambda rank: left_points(turn.rules, rank)):
        useless = "never" if turn.rules.threes_melded == "never" else "seldom"
        cost = -left_points(turn.rules, rank)
        costs = f", and this one costs {cost:,} if you are caught with it" if cost else ""
        yield Advice(Move("discard", card=rank), f"3s are {useless} melded{costs}.")
    losses = {rank: _loss(outlook, worth, rank) for rank in ranks if rank not in THREES}
    while losses:
        rank = min(losses, key=lambda rank: sum(losses[rank]))
        yield Advice(Move("discard", card=rank), _why(outlook, rank, losses))
        del losses[rank]


def _loss(outlook: Outlook, worth: Worth, rank: str) -> _Loss:
    turn, held = outlook.turn, outlook.held[rank]
    use = worth.of_card(rank) + _KEPT_WILD * (rank in WILDS)
    if turn.opened and rank not in WILDS:
        use += _PLAYABLE if _fits(outlook, outlook.team, rank) else _PAIRED * (held - 1)
    elif not turn.opened and turn.may_start(rank):
        use += _TO_OPEN * (SMALLEST_MELD if rank in WILDS else held)
        use += _TO_OPEN_A_POINT * turn.rules.card_points[rank] * held
    return _Loss(use, _feeds(outlook, rank), -worth.if_caught(rank))


def _fits(outlook: Outlook, team: int, rank: str) -> bool:
    late = outlook.rules.closed_takes_naturals
    return any(meld.rank == rank and (late or not meld.closed) for meld in outlook.boards[team])


def _feeds(outlook: Outlook, rank: str) -> float:
    """Returns what the next player can be expected to gain from the pile, with this card on top."""
    rules, turn, size = outlook.rules, outlook.turn, outlook.turn.pile_size + 1
    rival = outlook.seats[turn.seat % len(outlook.seats)]
    blocks = rank in WILDS and (not rules.pile_wild_top or rules.pile_frozen != "never")
    if rules.pile_taken == "never" or size < rules.pile_at_least or blocks:
        return 0
    share, hand = outlook.unseen[rank] / (outlook.unseen.total() + 1), rival["cards"]
    chance = 1 - (1 - share) ** hand - hand * share * (1 - share) ** (hand - 1)  # of a pair
    if rival["opened"] and (rank in WILDS or _fits(outlook, rival["team"], rank)):
        chance = chance * _PAIR_KEPT if rules.pile_needs_pair or turn.wild_in_pile else 1
    cards = size if rules.pile_taken == "all" else min(size, rules.pile_cards)
    return chance * _FED_CARD * max(0, cards - rules.draw)


def _why(outlook: Outlook, rank: str, losses: Mapping[str, _Loss]) -> str:
    """Names the cause without which another card would have been chosen, or else the card's use."""
    turn, loss = outlook.turn, losses[rank]
    if len(turn.hand) == 1:
        return f"This is your last card, so it takes you to your {outlook.next_pile}."
    if len(outlook.held) == 1:
        return f"You must discard, and you hold nothing but {rank_name(rank)}."
    if len(losses) == 1:
        return "You have nothing else that you may discard."
    others = losses.values()
    if any(o.feeds > loss.feeds and o.use + o.caught <= loss.use + loss.caught for o in others):
        name = outlook.seats[turn.seat % len(outlook.seats)]["name"]
        return f"{name} plays next, and is less likely to take the pile with {a_card(rank)} on top."
    reason = _why_of_little_use(outlook, rank)
    if any(o.caught > loss.caught and o.use + o.feeds <= loss.use + loss.feeds for o in others):
        reason += f" It would also cost {-left_points(turn.rules, rank)} if the round ended."
    return reason


def _why_of_little_use(outlook: Outlook, rank: str) -> str:
    turn, many, unseen = outlook.turn, rank_name(rank), outlook.unseen[rank]
    melds = [meld for meld in turn.board if meld.rank == rank]
    if rank in WILDS:
        return "You have a wild to spare, and your other cards are harder to replace."
    if not turn.opened and not turn.may_start(rank):
        return f"Your side has melded {many} already, so they cannot help you to open."
    if melds and all(meld.closed for meld in melds):
        return f"Your book of {many} is closed, so another {rank_name(rank, 1)} adds little."
    if melds:
        return f"Your other cards do more for your books than one more {rank_name(rank, 1)} would."
    if unseen <= _FEW_UNSEEN:
        return f"Few {many} are left to draw, so a book of them is unlikely."
    if outlook.held[rank] == 1:
        return f"It is your only {rank_name(rank, 1)}, and your side has no meld of them."
    aim = "make a book" if turn.opened else f"reach the {turn.minimum} that you need to open"
    return f"Your {many} do the least to help you {aim}."

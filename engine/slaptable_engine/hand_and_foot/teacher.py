"""The teacher: the rule sheet's sentences, a few at a time, each when it matters to a seat.

A lesson's words depend on the rules alone. So a page that remembers which words were read shows
each rule once, and under other house rules shows only what differs.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import RANK_OF, THREES, WILDS
from slaptable_engine.hand_and_foot.play.views import own_hand, turn_in
from slaptable_engine.hand_and_foot.play.wire import DealtState, Lesson
from slaptable_engine.hand_and_foot.rules import play_words, rule_sheet
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.rule_sheet import Lines, Points

_FEW_CARDS = 9  # One turn often empties a hand of this size.


class _Moment:
    """What one seat can see, in the terms that decide which rules matter."""

    def __init__(self, view: DealtState, rules: Rules) -> None:
        you = own_hand(view)
        team = view["teams"][view["seats"][you["seat"] - 1]["team"] - 1]
        self.rules, self.turn = rules, turn_in(view, rules)
        self.is_scored = view["phase"] == "scored"
        self.is_asked = "answer" in you["may"]
        self.draws = "draw" in you["may"]
        self.plays = view["phase"] == "play" and bool(you["may"])
        self.may_meld = "play" in you["may"]
        self.may_take = not {"take", "pick_up"}.isdisjoint(you["may"])
        self.has_partner = len(team["seats"]) > 1
        self.has_red_threes = bool(team["red_threes"])
        is_near = self.turn.unearned or len(self.turn.hand) <= _FEW_CARDS
        self.nears_next_pile = self.plays and self.turn.opened and is_near
        self.longest_meld = max((len(meld.cards) for meld in self.turn.board), default=0)
        has_book = any(meld.closed for meld in self.turn.board)
        self.is_late = has_book or any(seat["in_foot"] for seat in view["seats"])
        self.stock_is_low = view["stock"] <= 2 * rules.draw * len(view["seats"])

    def holds(self, *ranks: str) -> bool:
        return any(RANK_OF[card] in ranks for card in self.turn.hand)


class _Topic(NamedTuple):
    title: str
    matters: Callable[[_Moment], bool]
    lines: tuple[Lines, ...]
    points: Points = lambda _rules: ()


def lessons_for(view: DealtState, rules: Rules) -> list[Lesson]:
    """Lists the lessons that matter now, in the order in which they build on one another."""
    moment = _Moment(view, rules)
    sections = (
        rule_sheet.in_words(rules, topic.title, *topic.lines, points=topic.points)
        for topic in _TOPICS
        if topic.matters(moment)
    )
    return [
        {"title": title, "lines": list(lines), "points": list(points)}
        for title, lines, points in sections
        if lines or points
    ]


def _says(*lines: str) -> Lines:
    return lambda _rules: lines


def _aim(rules: Rules) -> Iterator[str]:
    yield "Lay your cards on the table in sets, such as three kings. A set is called a meld."
    yield f"Build a meld up to {rules.book_size} cards, and it makes a book. Books score the most."


def _piles(rules: Rules) -> Iterator[str]:
    later = "Your knee and your foot wait" if rules.knee_size else "A second pile, your foot, waits"
    yield f"The cards that you hold are your hand. {later} face down for later."
    yield "The round ends when somebody has played them all."


def _partners(rules: Rules) -> Iterator[str]:
    yield "Your partner's name is beside yours, and you score together."
    yield from play_words.partners_lines(rules)


def _colours(rules: Rules) -> Iterator[str]:
    if rules.most_wilds != 0:
        clean, dirty = rules.book_name("clean"), rules.book_name("dirty")
        yield f"A meld with no wilds makes a {clean} book. One wild makes it {dirty} for good."


_TOPICS = (
    _Topic("The aim", lambda now: now.draws, (_aim,)),
    _Topic("Hand and foot", lambda now: now.draws, (_piles,)),
    _Topic(
        "A turn",
        lambda now: now.draws,
        (
            play_words.turn_lines,
            _says("When you can only draw from the face-down stock, the table does it for you."),
            _says("Stuck? Hint shows a good move, and Scores has all the rules."),
        ),
    ),
    _Topic(
        "Red 3s",
        lambda now: now.has_red_threes and (now.draws or now.plays),
        (play_words.red_three_lines, _says("The table does that for you.")),
        lambda rules: [("Red 3 laid down", rules.red_three_laid or 0)],
    ),
    _Topic(
        "Melds",
        lambda now: now.plays,
        (
            play_words.melds_lines,
            _says("A rank is a card's number or letter. Your melds lie on your board, above."),
        ),
    ),
    _Topic(
        "Wild cards",
        lambda now: now.plays and now.holds(*WILDS),
        (
            _says("Cards from 4 to ace are naturals. A wild, in purple, stands in for one."),
            play_words.wilds_lines,
        ),
    ),
    _Topic(
        "Card values", lambda now: now.plays, (rule_sheet.card_value_lines,), rule_sheet.card_values
    ),
    _Topic(
        "Opening",
        lambda now: (now.plays or now.may_take) and not now.turn.opened,
        (
            _says("To open, tap the cards of your first melds to lift them, then tap Open."),
            play_words.opening_lines,
        ),
        rule_sheet.minimums,
    ),
    _Topic(
        "Books",
        lambda now: now.may_meld,
        (play_words.books_lines, _colours),
        rule_sheet.book_bonuses,
    ),
    _Topic(
        "Your 3s",
        lambda now: now.plays and now.holds(*THREES),
        (_says("A 3 is usually your best discard."),),
        rule_sheet.threes_left,
    ),
    _Topic(
        "Cards to keep",
        lambda now: now.plays and (now.holds(*now.turn.barred) or now.turn.in_foot),
        (play_words.barred_lines,),
    ),
    _Topic(
        "The discard pile",
        lambda now: now.may_take or (now.draws and now.turn.opened),
        (play_words.discard_pile_lines,),
    ),
    _Topic(
        "Partners", lambda now: now.plays and now.has_partner and now.longest_meld > 0, (_partners,)
    ),
    _Topic(
        "Adding to melds",
        lambda now: now.plays and now.turn.opened,
        (
            _says("Now add single cards to your melds, and start new ones of any worth."),
            play_words.same_rank_lines,
        ),
    ),
    _Topic(
        "Closed books",
        lambda now: now.plays and now.longest_meld >= now.rules.book_size - 1,
        (play_words.closed_book_lines,),
    ),
    _Topic(
        "Ending the round",
        lambda now: now.nears_next_pile or (now.plays and now.is_late),
        (
            _says("To go out is to get rid of your very last card, which ends the round."),
            play_words.needed_books_lines,
        ),
    ),
    _Topic("Your next pile", lambda now: now.nears_next_pile, (play_words.next_pile_lines,)),
    _Topic(
        "Going out",
        lambda now: now.is_asked or (now.nears_next_pile and now.turn.in_foot),
        (play_words.needed_books_lines, play_words.going_out_lines),
    ),
    _Topic("The stock", lambda now: now.draws and now.stock_is_low, (play_words.stock_lines,)),
    _Topic("The score", lambda now: now.is_scored, (rule_sheet.winning_lines,)),
    _Topic("Bonuses", lambda now: now.is_scored, (rule_sheet.threes_lines,), rule_sheet.bonuses),
)

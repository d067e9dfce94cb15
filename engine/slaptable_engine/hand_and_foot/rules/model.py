"""Every house rule, declared once, as a field of `Rules`.

A field's annotation gives the rule's type, with its range or its labelled choices. `_rule` gives
its place in a file, its default, its label and its help. The checks, the mapping, the editor's
form, the API's schema and the pages' types are all made from these. After a change here, run
`make types`.
"""

# ruff: noqa: RUF009 (`_rule` returns a dataclass field, so no default is shared)

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from slaptable_engine.hand_and_foot.cards import MOST_CARDS, NATURALS, RANKS, THREE, THREES, WILDS
from slaptable_engine.hand_and_foot.rules.keys import (
    Key,
    Length,
    Line,
    Number,
    OwnLine,
    Rank,
    value_type,
)

PLAYERS = range(2, 9)
MOST_ROUNDS = 100  # A game ends here even if no team has reached the target.

SECTIONS = {
    "players": "Players",
    "deal": "The deal",
    "turn": "A turn",
    "cards": "Card values",
    "threes": "Threes",
    "opening": "Opening",
    "melds": "Melds",
    "books": "Books",
    "partners": "Partners",
    "discard_pile": "The discard pile",
    "going_out": "Going out",
    "bonus": "Bonuses",
    "game": "The end of the game",
}

WHOLE_GAME = ("players", "game")  # the sections that cannot change from round to round

Players = Annotated[int, Number(PLAYERS[0], PLAYERS[-1])]
Decks = Annotated[int, Number(1, 16)]
PileSize = Annotated[int, Number(5, 25)]
Books = Annotated[int, Number(0, 10)]
CardPoints = Annotated[int, Number(0, 1000)]
Points = Annotated[int, Number(0, 100_000)]
Penalty = Annotated[int, Number(-100_000, 0)]
PointsOrPenalty = Annotated[int, Number(-100_000, 100_000)]
TotalScore = Annotated[int, Number(1, 1_000_000)]
BonusOrPenalty = Annotated[OwnLine, Line(Number(-100_000, 100_000))]

Natural = Annotated[str, Rank(NATURALS)]
MeldRank = Annotated[str, Rank((THREE, *NATURALS))]
ScoringRank = Annotated[str, Rank(NATURALS + WILDS)]
AnyRank = Annotated[str, Rank(RANKS)]

BookColour = Annotated[Literal["clean"], "Clean"] | Annotated[Literal["dirty"], "Dirty"]
Direction = (
    Annotated[Literal["left"], "Left"]
    | Annotated[Literal["right"], "Right"]
    | Annotated[Literal["across"], "Across"]
    | Annotated[Literal["keep"], "Keep them"]
)

Value = TypeVar("Value")


def _rule(path: str, default: Value, label: str, advice: str) -> Value:
    """Declares a rule. Stored games lack a new rule, so its default must leave play unchanged."""
    metadata = {"path": path, "label": label, "help": advice}
    if isinstance(default, dict):
        return field(default_factory=lambda: copy(default), metadata=metadata)
    return field(default=default, metadata=metadata)


def card_values(lowest_ten: int) -> dict[str, int]:
    """The usual card values, given the lowest rank that is worth 10."""
    low = {str(rank): 10 if rank >= lowest_ten else 5 for rank in range(4, 11)}
    return low | {"J": 10, "Q": 10, "K": 10, "A": 20, "2": 20, "joker": 50}


@dataclass(frozen=True, repr=False)
class Rules:
    """One family's rules. Make them with `load_rules`, which refuses contradictions."""

    name: str
    extends: str  # the preset that these rules started from

    # For each round that changes the rules, in rising order, the new values by attribute.
    from_round: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)

    # fmt: off
    fewest_players: Players = _rule("players.fewest", 2,
        "Fewest players", "The smallest table that plays by these rules.")
    most_players: Players = _rule("players.most", 8,
        "Most players", "The largest table that plays by these rules.")
    team_size: Annotated[int, Number(1, 4)] = _rule("players.team_size", 2,
        "Usual team size", "Suggested when the players divide that way; 1 is everyone alone.")

    decks: Decks | Annotated[None, "Go by the players"] = _rule("deal.decks", None,
        "Decks", "A fixed number of decks, however many play.")
    extra_decks: Annotated[int, Number(-4, 8)] = _rule("deal.extra_decks", 0,
        "Decks beyond one per player", "Used when the number of decks is not fixed.")
    fewest_decks: Decks = _rule("deal.fewest_decks", 4,
        "Fewest decks", "Used when the number of decks is not fixed.")
    jokers: Annotated[int, Number(0, 4)] = _rule("deal.jokers", 2,
        "Jokers in a deck", "Besides its 52 cards.")
    hand_size: PileSize = _rule("deal.hand", 11,
        "Cards in the hand", "The pile that you play first.")
    knee_size: PileSize | Annotated[None, "No third pile"] = _rule("deal.knee", None,
        "Cards in the knee", "A third pile, played between the hand and the foot.")
    foot_size: PileSize = _rule("deal.foot", 11,
        "Cards in the foot", "The pile that you pick up when the hand is gone.")
    earned_by: (
        Annotated[Literal["none"], "By playing out the hand"]
        | Annotated[Literal["own-book"], "With your own first book"]
        | Annotated[Literal["team-book"], "With the team's first book"]
    ) = _rule("deal.earned_by", "none",
        "The second pile comes", "One that a book earns joins the cards that you hold.")
    passing: (
        Annotated[Literal["none"], "Nothing is passed"]
        | Annotated[Literal["one"], "One pile"]
        | Annotated[Literal["both"], "Both piles"]
        | Annotated[Literal["each-way"], "One pile each way"]
    ) = _rule("deal.passing", "one",
        "Piles passed", "What each player passes on after counting out two piles.")
    directions: Annotated[tuple[Direction, ...], Length(1, 12)] = _rule(
        "deal.directions", ("right", "left"),
        "Passing direction", "Round by round; the list then starts again.")
    choose_hand: bool = _rule("deal.choose", True,
        "Choose hand or foot", "Each player picks which pile is the hand.")
    cards_shown: (
        Annotated[Literal["none"], "No card"]
        | Annotated[Literal["top"], "The top card"]
        | Annotated[Literal["bottom"], "The bottom card"]
        | Annotated[Literal["both"], "Top and bottom"]
    ) = _rule("deal.shown", "none",
        "Seen before choosing", "What you may see of each pile when you choose your hand.")
    hand_is: (
        Annotated[Literal["any"], "Whichever you like"]
        | Annotated[Literal["higher"], "The higher card's"]
        | Annotated[Literal["lower"], "The lower card's"]
    ) = _rule("deal.hand_is", "any",
        "The hand is", "By the card seen: joker, ace, king, down to 2. With a tie, you choose.")
    upcard: bool = _rule("deal.upcard", False,
        "Turn up a card", "It starts the discard pile.")
    upcards: Annotated[int, Number(1, 10)] = _rule("deal.upcards", 1,
        "Cards turned up", "Used when a card is turned up.")
    buried: Annotated[tuple[AnyRank, ...], Length(0, 8)] = _rule(
        "deal.buried", ("red3", "2", "joker"),
        "Never turned up", "These go under the stock, and another card is turned.")

    draw: Annotated[int, Number(1, 8)] = _rule("turn.draw", 2,
        "Cards drawn", "From the stock, at the start of a turn.")
    reshuffle: bool = _rule("turn.reshuffle", True,
        "Shuffle the discards in", "When the stock runs short. Otherwise the round ends there.")

    card_points: Mapping[ScoringRank, CardPoints] = _rule("cards", card_values(lowest_ten=9),
        "Card values", "For you on the board, against you in a hand or foot.")

    red_three_left: Penalty = _rule("threes.red_left", -500,
        "Red 3 left over", "For each one still in a hand or foot: zero or negative.")
    black_three_left: Penalty = _rule("threes.black_left", 0,
        "Black 3 left over", "For each one still in a hand or foot: zero or negative.")
    red_three_laid: Points | Annotated[None, "Not laid down"] = _rule("threes.red_laid", None,
        "Red 3 laid down", "With a bonus here, a red 3 is laid down at once and replaced.")
    red_three_totals: Annotated[tuple[PointsOrPenalty, ...], Length(0, 32)] = _rule(
        "threes.red_laid_totals", (),
        "Red 3s by number", "A team's whole bonus for one, two and so on. More score as above.")
    red_threes_need: Annotated[tuple[Natural, ...], Length(0, 3)] = _rule(
        "threes.red_need_books", (),
        "Red 3s need a book of", "Without it, a team's laid red 3s count against it.")
    red_three_times_out: Annotated[int, Number(1, 10)] = _rule("threes.red_times_out", 1,
        "Going out multiplies red 3s by", "The bonus of the team that goes out: 2 doubles it.")
    red_three_replaced_by: Annotated[int, Number(1, 3)] = _rule("threes.red_replaced_by", 1,
        "Cards drawn for a red 3", "Used when red 3s are laid down.")
    threes_melded: (
        Annotated[Literal["never"], "Never"]
        | Annotated[Literal["going-out"], "Only when going out"]
        | Annotated[Literal["any-time"], "At any time"]
        | Annotated[Literal["for-books"],
            "At any time, but they count as left over unless in a book"]
    ) = _rule("threes.melded", "never",
        "3s are melded", "Both colours together, where red 3s meld too.")
    red_threes_melded: bool = _rule("threes.red_melded", True,
        "Red 3s meld too", "Used when 3s are melded, and red ones are not laid down.")
    three_points: CardPoints = _rule("threes.melded_value", 5,
        "3 in a meld", "Its value on the board, where 3s are melded.")

    opening_by: (
        Annotated[Literal["round"], "The round"]
        | Annotated[Literal["score"], "The team's score"]
    ) = _rule("opening.by", "score",
        "The minimum goes by", "What decides how many points your first melds need.")
    minimums: Annotated[tuple[CardPoints, ...], Length(1, 20)] = _rule(
        "opening.minimums", (50, 90, 120),
        "Opening minimums", "One for each round or band of scores. The last one carries on.")
    score_bands: Annotated[tuple[TotalScore, ...], Length(0, 19)] = _rule(
        "opening.scores", (3000, 7000),
        "Scores that raise it", "By score only: reaching each of these brings the next minimum.")
    opening_book: (
        Annotated[Literal["none"], "No book"]
        | Annotated[Literal["any"], "Any book"]
        | Annotated[Literal["clean"], "A clean book"]
    ) = _rule("opening.book", "none",
        "An opening must hold", "Besides reaching the minimum.")
    opening_counts_books: bool = _rule("opening.books_count", False,
        "A book's bonus counts", "Toward the minimum, so that seven 4s open at 50.")

    wild_share: (
        Annotated[Literal["fewer"], "Fewer than its naturals"]
        | Annotated[Literal["half"], "Half its naturals at most"]
        | Annotated[Literal["equal"], "As many as its naturals"]
        | Annotated[Literal["any"], "Any number, with two naturals"]
    ) = _rule("melds.wilds", "fewer",
        "Wilds in a meld", "How many 2s and jokers a meld may hold beside its naturals.")
    most_wilds: Annotated[int, Number(0, 10)] | Annotated[None, "No limit"] = _rule(
        "melds.most_wilds", None,
        "Most wilds in a meld", "However many naturals it has.")
    ranks_without_wilds: Annotated[tuple[MeldRank, ...], Length(0, 12)] = _rule(
        "melds.no_wilds", (),
        "Ranks that take no wilds", "Melds of these are always clean.")
    twos_melded: bool = _rule("melds.twos", False,
        "2s make a meld of their own", "As naturals: clean alone, and dirty with jokers.")
    melds_per_rank: (
        Annotated[Literal["any"], "Any number"]
        | Annotated[Literal["one"], "One per team"]
        | Annotated[Literal["one-open"], "Another once the last is closed"]
    ) = _rule("melds.per_rank", "any",
        "Melds of one rank", "Whether a team may start a rank that it already has.")

    book_size: Annotated[int, Number(4, 12)] = _rule("books.size", 7,
        "Cards in a book", "A meld of this many cards or more can be closed.")
    closing: (
        Annotated[Literal["choice"], "When the player chooses"]
        | Annotated[Literal["at-once"], "At once"]
    ) = _rule("books.closing", "choice",
        "A book closes", "Only closed books score a bonus or count for going out.")
    closed_takes_naturals: bool = _rule("books.add_to_closed", True,
        "Closed books take naturals", "Of their own rank.")
    wilds_on_closed: (
        Annotated[Literal["never"], "Never"]
        | Annotated[Literal["dirty"], "Dirty books only"]
        | Annotated[Literal["any"], "Any book: a clean one turns dirty"]
        | Annotated[Literal["keeps-colour"], "Any book: a clean one stays clean"]
    ) = _rule("books.wilds_on_closed", "never",
        "Closed books take wilds", "Within the limits for any meld.")
    book_names: (
        Annotated[Literal["clean-dirty"], "Clean and dirty"]
        | Annotated[Literal["red-black"], "Red and black"]
    ) = _rule("books.called", "clean-dirty",
        "Books are called", "Your words for a book without wilds, and one with.")
    clean_book: Points = _rule("books.clean", 500,
        "Clean (red) book", "The bonus for a book with no wilds.")
    dirty_book: Points = _rule("books.dirty", 300,
        "Dirty (black) book", "The bonus for a book with any wilds.")
    wild_book: Points | Annotated[None, "No wild books"] = _rule("books.wild", 700,
        "Wild book", "With a bonus here, 2s and jokers may be melded by themselves.")
    run_book: Points | Annotated[None, "No runs"] = _rule("books.run", None,
        "Book that is a run", "With a bonus here, naturals of one suit may be melded in a row.")
    run_extra: Points = _rule("books.run_extra", 0,
        "Each further card of a run", "A bonus for each one beyond the size of a book.")
    books_by_rank: Mapping[MeldRank, Mapping[BookColour, Points]] = _rule("books.by_rank", {},
        "Special books", "A rank's own bonus in place of the usual one, as for clean 7s.")

    boards: (
        Annotated[Literal["joined"], "Each opens, then the melds join"]
        | Annotated[Literal["separate"], "Each opens and keeps a board"]
        | Annotated[Literal["shared"], "One opens for the team"]
    ) = _rule("partners.boards", "joined",
        "Partners' boards", "Who opens alone plays on a partner's melds from their next turn.")

    pile_taken: (
        Annotated[Literal["never"], "Never"]
        | Annotated[Literal["top"], "Its top cards"]
        | Annotated[Literal["all"], "All of it"]
    ) = _rule("discard_pile.take", "never",
        "Taking the pile", "Instead of drawing.")
    pile_cards: Annotated[int, Number(1, 20)] = _rule("discard_pile.cards", 5,
        "Cards taken", "When the top cards are taken: this many, or all of a smaller pile.")
    pile_stock_cards: Annotated[int, Number(0, 4)] = _rule("discard_pile.stock_cards", 0,
        "Stock cards taken too", "As in: the top discard and one card from the stock.")
    pile_at_least: Annotated[int, Number(1, 20)] = _rule("discard_pile.at_least", 5,
        "Smallest pile", "A pile with fewer cards cannot be taken.")
    top_played: (
        Annotated[Literal["at-once"], "At once"]
        | Annotated[Literal["this-turn"], "Before the turn ends"]
        | Annotated[Literal["optional"], "Only if you wish"]
    ) = _rule("discard_pile.top_played", "at-once",
        "The top card is played", "Unless it is at once, you see the other cards first.")
    pile_may_help: bool = _rule("discard_pile.may_help", False,
        "The other cards may help", "To play the top card before the turn ends, and to open.")
    pile_needs_pair: bool = _rule("discard_pile.needs_pair", False,
        "Needs a matching pair", "Two cards of the top card's rank are played with it.")
    pile_wild_in_pair: bool = _rule("discard_pile.wild_in_pair", False,
        "One of the pair may be wild", "Used when a matching pair is needed.")
    pile_wild_top: bool = _rule("discard_pile.wild_top", True,
        "May be taken under a wild", "Otherwise a 2 or a joker on top blocks the pile.")
    pile_three_top: bool = _rule("discard_pile.three_top", False,
        "May be taken under a 3", "Used when that 3 can be melded. Otherwise it blocks the pile.")
    pile_needs_opening: bool = _rule("discard_pile.after_opening", False,
        "Only after opening", "Otherwise the top card may count toward an opening.")
    pile_frozen: (
        Annotated[Literal["never"], "Never"]
        | Annotated[Literal["wild"], "While a wild is in it"]
        | Annotated[Literal["wild-or-unopened"], "While a wild is in it, or you have not opened"]
    ) = _rule("discard_pile.frozen", "never",
        "The pile is frozen", "Only a natural pair takes a frozen pile.")
    barred: Annotated[tuple[AnyRank, ...], Length(0, 6)] = _rule("discard_pile.barred", (),
        "May not be discarded", "Unless you hold nothing else, and never to go out.")
    barred_until: (
        Annotated[Literal["always"], "All round"]
        | Annotated[Literal["own-book"], "Until your team has a book of them"]
        | Annotated[Literal["every-book"], "Until every team has a book of them"]
    ) = _rule("discard_pile.barred_until", "always",
        "That ban lasts", "Used when a rank may not be discarded.")

    clean_to_go_out: Books = _rule("going_out.clean", 3,
        "Clean (red) books needed", "Closed, on the team's boards.")
    dirty_to_go_out: Books = _rule("going_out.dirty", 3,
        "Dirty (black) books needed", "Closed, on the team's boards.")
    wild_to_go_out: Books = _rule("going_out.wild", 0,
        "Wild books needed", "Closed, on the team's boards.")
    runs_to_go_out: Books = _rule("going_out.runs", 0,
        "Runs needed", "Closed, on the team's boards.")
    ranks_to_go_out: Annotated[tuple[Natural, ...], Length(0, 11)] = _rule("going_out.ranks", (),
        "Books of a rank needed", "Clean or dirty, and besides the books above.")
    clean_ranks_to_go_out: Annotated[tuple[Natural, ...], Length(0, 11)] = _rule(
        "going_out.clean_ranks", (),
        "Clean books of a rank needed", "Besides the books above.")
    books_to_go_out: Annotated[int, Number(0, 20)] = _rule("going_out.books", 0,
        "Books needed in all", "Of any kind, those above among them.")
    ask_partner: bool = _rule("going_out.ask_partner", False,
        "Ask your partner", "They say only yes or not yet, and that binds for the turn.")
    partners_in_foot: bool = _rule("going_out.partners_in_foot", False,
        "Partners must be in the foot", "Nobody goes out while a partner's foot lies unplayed.")
    last_card: (
        Annotated[Literal["either"], "Played or discarded"]
        | Annotated[Literal["discard"], "Discarded"]
        | Annotated[Literal["play"], "Played"]
    ) = _rule("going_out.last_card", "either",
        "The last card is", "How the card that takes you out may leave your hand.")
    last_discard_three: bool = _rule("going_out.discard_three", False,
        "The last discard may be a 3", "Otherwise you cannot go out by discarding a 3.")
    out_is_spared: bool = _rule("going_out.spared", False,
        "Going out spares the team", "Its partners' left-over cards do not count against it.")

    going_out_bonus: Points = _rule("bonus.going_out", 100,
        "Going out", "For the team of the player who goes out.")
    exact_grab_bonus: Points = _rule("bonus.exact_grab", 100,
        "Exact grab", "With a bonus here, each player tries to grab just a hand and a foot.")
    one_grab_bonus: bool = _rule("bonus.grab_once", False,
        "One exact grab a team", "A second in the same round scores nothing.")
    own_lines: Annotated[tuple[BonusOrPenalty, ...], Length(0, 12)] = _rule("bonus.own_lines", (),
        "Your own lines", "Any other bonus, or a penalty with a minus. For real cards only.")

    rounds: Annotated[int, Number(1, MOST_ROUNDS)] | Annotated[None, "No set number"] = _rule(
        "game.rounds", None,
        "Rounds", "The game ends after this many.")
    target: TotalScore | Annotated[None, "No target"] = _rule("game.target", 10_000,
        "Target score", "The game ends after the round in which a team reaches it.")
    tie: (
        Annotated[Literal["shared"], "Is shared"]
        | Annotated[Literal["another-round"], "Plays another round"]
    ) = _rule("game.tie", "another-round",
        "A tie for the lead", "What happens when the leaders are level at the end.")
    # fmt: on

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"

    def changed(self, values: Mapping[str, Any]) -> "Rules":
        """A copy with these attributes changed. A rank that is not given keeps its value."""
        points = {**self.card_points, **values.get("card_points", {})}
        return replace(self, **{**values, "card_points": points})

    @cached_property
    def stages(self) -> Mapping[int, "Rules"]:
        """The rules in force from round 1, and from each round that changes them."""
        rules = replace(self, from_round={}) if self.from_round else self
        stages = {1: rules}
        for number, values in self.from_round.items():
            rules = stages[number] = rules.changed(values)
        return stages

    @property
    def later_stages(self) -> Mapping[int, "Rules"]:
        """The stages after the first that begin within the game's usual number of rounds."""
        last = self.rounds or MOST_ROUNDS
        return {first: rules for first, rules in self.stages.items() if 1 < first <= last}

    def in_round(self, number: int) -> "Rules":
        if not self.from_round:
            return self
        return self.stages[max(first for first in self.stages if first <= number)]

    @cached_property
    def board_points(self) -> Mapping[str, int]:
        """The value of each rank that can be melded."""
        return {**dict.fromkeys(self.meldable_threes, self.three_points), **self.card_points}

    @property
    def meldable_threes(self) -> tuple[str, ...]:
        if self.threes_melded == "never":
            return ()
        return THREES if self.red_threes_melded and self.red_three_laid is None else ("black3",)

    @cached_property
    def has_unusual_melds(self) -> bool:
        """Whether anything may be melded besides a natural rank, or wilds by themselves."""
        return self.threes_melded != "never" or self.twos_melded or self.run_book is not None

    @property
    def has_partners(self) -> bool:
        return self.most_players > 2

    @property
    def grab_size(self) -> int:
        return self.hand_size + (self.knee_size or 0) + self.foot_size

    @property
    def second_pile(self) -> str:
        return "knee" if self.knee_size else "foot"

    def decks_for(self, players: int) -> int:
        return self.decks or max(self.fewest_decks, players + self.extra_decks)

    def minimum(self, round_number: int, team_score: int) -> int:
        """What a team's opening must be worth. Rounds are numbered from 1."""
        rules = self.in_round(round_number)
        if rules.opening_by == "score":
            return rules.minimums[sum(team_score >= band for band in rules.score_bands)]
        return rules.minimums[min(round_number, len(rules.minimums)) - 1]

    def wilds_allowed(self, naturals: int, rank: str = "") -> int:
        """The most wilds in a meld with so many naturals."""
        if rank in self.ranks_without_wilds:
            return 0
        share, limit = self.wild_share, self.most_wilds
        if share == "fewer":
            most = naturals - 1
        elif share == "any":
            most = MOST_CARDS if naturals > 1 else 0
        else:
            most = naturals // 2 if share == "half" else naturals
        return most if limit is None or most < limit else limit

    def book_name(self, kind: str) -> str:
        """This family's word for "clean", "dirty" or "wild"."""
        colours = {"clean": "red", "dirty": "black"} if self.book_names == "red-black" else {}
        return colours.get(kind, kind)


KEYS = tuple(
    Key(rule.name, value_type(rule.type), **rule.metadata)
    for rule in fields(Rules)
    if rule.metadata
)
KEYS_OF = {section: [key for key in KEYS if key.section == section] for section in SECTIONS}

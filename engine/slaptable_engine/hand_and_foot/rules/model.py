"""Every house rule, declared once: its place in a file, its type, and its words for a form."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from slaptable_engine.hand_and_foot.cards import MOST_CARDS, THREES
from slaptable_engine.hand_and_foot.rules.keys import (
    ANY_RANK,
    MELD_RANKS,
    SCORING_RANKS,
    Choice,
    Flag,
    Key,
    ListOf,
    Number,
    Rank,
    TableOf,
    ValueType,
)
from slaptable_engine.hand_and_foot.rules.wire import Direction

PLAYERS = range(2, 9)
MOST_ROUNDS = 100  # ends even a game whose scores never reach their target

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

_PLAYERS = Number(PLAYERS[0], PLAYERS[-1])
_POINTS = Number(0, 100_000)
_PENALTY = Number(-100_000, 0)
_BOOKS = Number(0, 10)


def _key(
    path: str, value_type: ValueType, label: str, advice: str, default: object = MISSING
) -> Any:
    """A key that stored rules may lack has a default, which is how their games are played."""
    section, _, name = path.partition(".")
    metadata = {"key": (section, name, value_type, label, advice)}
    return field(default=default, kw_only=default is not MISSING, metadata=metadata)


def _choice(**labels: str) -> Choice:
    return Choice({value.replace("_", "-"): label for value, label in labels.items()})


@dataclass(frozen=True, repr=False)
class Rules:
    """One family's rules. Make them with `load_rules`, which refuses contradictions."""

    name: str
    extends: str  # the preset that these rules started from

    # What changes from each of these rounds on: values by attribute, in the order of the rounds.
    from_round: Mapping[int, Mapping[str, Any]] = field(default_factory=dict, kw_only=True)

    # fmt: off
    fewest_players: int = _key("players.fewest", _PLAYERS,
        "Fewest players", "The smallest table that plays by these rules.")
    most_players: int = _key("players.most", _PLAYERS,
        "Most players", "The largest table that plays by these rules.")
    team_size: int = _key("players.team_size", Number(1, 4),
        "Usual team size", "Suggested when the players divide that way; 1 is everyone alone.")

    decks: int | None = _key("deal.decks", Number(1, 16, none="Go by the players"),
        "Decks", "A fixed number of decks, however many play.")
    extra_decks: int = _key("deal.extra_decks", Number(-4, 8),
        "Decks beyond one per player", "Used when the number of decks is not fixed.")
    fewest_decks: int = _key("deal.fewest_decks", Number(1, 16),
        "Fewest decks", "Used when the number of decks is not fixed.")
    jokers: int = _key("deal.jokers", Number(0, 4),
        "Jokers in a deck", "Besides its 52 cards.")
    hand_size: int = _key("deal.hand", Number(5, 25),
        "Cards in the hand", "The pile that you play first.")
    knee_size: int | None = _key("deal.knee", Number(5, 25, none="No third pile"),
        "Cards in the knee", "A third pile, played between the hand and the foot.", default=None)
    foot_size: int = _key("deal.foot", Number(5, 25),
        "Cards in the foot", "The pile that you pick up when the hand is gone.")
    earned_by: str = _key("deal.earned_by", _choice(
            none="By playing out the hand", own_book="With your own first book",
            team_book="With the team's first book"),
        "The second pile comes", "One that a book earns joins the cards that you hold.",
        default="none")
    passing: str = _key("deal.passing", _choice(
            none="Nothing is passed", one="One pile", both="Both piles",
            each_way="One pile each way"),
        "Piles passed", "What each player passes on after counting out two piles.")
    directions: tuple[Direction, ...] = _key("deal.directions", ListOf(_choice(
            left="Left", right="Right", across="Across", keep="Keep them"), 1, 12),
        "Passing direction", "Round by round; the list then starts again.")
    choose_hand: bool = _key("deal.choose", Flag(),
        "Choose hand or foot", "Each player picks which pile is the hand.")
    cards_shown: str = _key("deal.shown", _choice(
            none="No card", top="The top card", bottom="The bottom card", both="Top and bottom"),
        "Seen before choosing", "What you may see of each pile when you choose your hand.",
        default="none")
    hand_is: str = _key("deal.hand_is", _choice(
            any="Whichever you like", higher="The higher card's", lower="The lower card's"),
        "The hand is", "By the card seen: joker, ace, king, down to 2. With a tie, you choose.",
        default="any")
    upcard: bool = _key("deal.upcard", Flag(),
        "Turn up a card", "It starts the discard pile.")
    upcards: int = _key("deal.upcards", Number(1, 10),
        "Cards turned up", "Used when a card is turned up.", default=1)
    buried: tuple[str, ...] = _key("deal.buried", ListOf(ANY_RANK, 0, 8),
        "Never turned up", "These go under the stock, and another card is turned.",
        default=("red3", "2", "joker"))

    draw: int = _key("turn.draw", Number(1, 8),
        "Cards drawn", "From the stock, at the start of a turn.")
    reshuffle: bool = _key("turn.reshuffle", Flag(),
        "Shuffle the discards in", "When the stock runs short. Otherwise the round ends there.")

    card_points: Mapping[str, int] = _key("cards", TableOf(SCORING_RANKS, Number(0, 1000)),
        "Card values", "For you on the board, against you in a hand or foot.")

    red_three_left: int = _key("threes.red_left", _PENALTY,
        "Red 3 left over", "For each one still in a hand or foot: zero or negative.")
    black_three_left: int = _key("threes.black_left", _PENALTY,
        "Black 3 left over", "For each one still in a hand or foot: zero or negative.")
    red_three_laid: int | None = _key("threes.red_laid", Number(0, 100_000, none="Not laid down"),
        "Red 3 laid down", "With a bonus here, a red 3 is laid down at once and replaced.")
    red_three_totals: tuple[int, ...] = _key("threes.red_laid_totals",
        ListOf(Number(-100_000, 100_000), 0, 32),
        "Red 3s by number", "A team's whole bonus for one, two and so on. More score as above.",
        default=())
    red_threes_need: tuple[str, ...] = _key("threes.red_need_books", ListOf(Rank(), 0, 3),
        "Red 3s need a book of", "Without it, a team's laid red 3s count against it.", default=())
    red_three_times_out: int = _key("threes.red_times_out", Number(1, 10),
        "Going out multiplies red 3s by", "The bonus of the team that goes out: 2 doubles it.",
        default=1)
    red_three_replaced_by: int = _key("threes.red_replaced_by", Number(1, 3),
        "Cards drawn for a red 3", "Used when red 3s are laid down.", default=1)
    threes_melded: str = _key("threes.melded", _choice(
            never="Never", going_out="Only when going out", any_time="At any time",
            for_books="At any time, but they count as left over unless in a book"),
        "3s are melded", "Both colours together, unless red 3s are laid down.", default="never")
    three_points: int = _key("threes.melded_value", Number(0, 1000),
        "3 in a meld", "Its value on the board, where 3s are melded.", default=5)

    opening_by: str = _key("opening.by", _choice(round="The round", score="The team's score"),
        "The minimum goes by", "What decides how many points your first melds need.")
    minimums: tuple[int, ...] = _key("opening.minimums", ListOf(Number(0, 1000), 1, 20),
        "Opening minimums", "One for each round or band of scores. The last one carries on.")
    score_bands: tuple[int, ...] = _key("opening.scores", ListOf(Number(1, 1_000_000), 0, 19),
        "Scores that raise it", "By score only: reaching each of these brings the next minimum.")
    opening_book: str = _key("opening.book", _choice(
            none="No book", any="Any book", clean="A clean book"),
        "An opening must hold", "Besides reaching the minimum.", default="none")

    wild_share: str = _key("melds.wilds", _choice(
            fewer="Fewer than its naturals", half="Half its naturals at most",
            equal="As many as its naturals", any="Any number, with two naturals"),
        "Wilds in a meld", "How many 2s and jokers a meld may hold beside its naturals.")
    most_wilds: int | None = _key("melds.most_wilds", Number(0, 10, none="No limit"),
        "Most wilds in a meld", "However many naturals it has.")
    ranks_without_wilds: tuple[str, ...] = _key("melds.no_wilds", ListOf(MELD_RANKS, 0, 12),
        "Ranks that take no wilds", "Melds of these are always clean.", default=())
    twos_melded: bool = _key("melds.twos", Flag(),
        "2s make a meld of their own", "As naturals: clean alone, and dirty with jokers.",
        default=False)
    melds_per_rank: str = _key("melds.per_rank", _choice(
            any="Any number", one="One per team", one_open="Another once the last is closed"),
        "Melds of one rank", "Whether a team may start a rank that it already has.")

    book_size: int = _key("books.size", Number(4, 12),
        "Cards in a book", "A meld of this many cards or more can be closed.")
    closing: str = _key("books.closing", _choice(
            choice="When the player chooses", at_once="At once"),
        "A book closes", "Only closed books score a bonus or count for going out.")
    closed_takes_naturals: bool = _key("books.add_to_closed", Flag(),
        "Closed books take naturals", "Of their own rank.")
    wilds_on_closed: str = _key("books.wilds_on_closed", _choice(
            never="Never", dirty="Dirty books only", any="Any book: a clean one turns dirty",
            keeps_colour="Any book: a clean one stays clean"),
        "Closed books take wilds", "Within the limits for any meld.", default="never")
    book_names: str = _key("books.called", _choice(
            clean_dirty="Clean and dirty", red_black="Red and black"),
        "Books are called", "Your words for a book without wilds, and one with.")
    clean_book: int = _key("books.clean", _POINTS,
        "Clean (red) book", "The bonus for a book with no wilds.")
    dirty_book: int = _key("books.dirty", _POINTS,
        "Dirty (black) book", "The bonus for a book with any wilds.")
    wild_book: int | None = _key("books.wild", Number(0, 100_000, none="No wild books"),
        "Wild book", "With a bonus here, 2s and jokers may be melded by themselves.")
    run_book: int | None = _key("books.run", Number(0, 100_000, none="No runs"),
        "Book that is a run", "With a bonus here, naturals of one suit may be melded in a row.",
        default=None)
    run_extra: int = _key("books.run_extra", _POINTS,
        "Each further card of a run", "A bonus for each one beyond the size of a book.", default=0)
    books_by_rank: Mapping[str, Mapping[str, int]] = _key("books.by_rank",
        TableOf(MELD_RANKS, TableOf(_choice(clean="Clean", dirty="Dirty"), _POINTS)),
        "Special books", "A rank's own bonus in place of the usual one, as for clean 7s.")

    boards: str = _key("partners.boards", _choice(
            joined="Each opens, then the melds join", separate="Each opens and keeps a board",
            shared="One opens for the team"),
        "Partners' boards", "Who opens alone plays on a partner's melds from their next turn.")

    pile_taken: str = _key("discard_pile.take", _choice(
            never="Never", top="Its top cards", all="All of it"),
        "Taking the pile", "Instead of drawing. Never with a 3 on top.")
    pile_cards: int = _key("discard_pile.cards", Number(1, 20),
        "Cards taken", "When the top cards are taken: this many, or all of a smaller pile.")
    pile_stock_cards: int = _key("discard_pile.stock_cards", Number(0, 4),
        "Stock cards taken too", "As in: the top discard and one card from the stock.", default=0)
    pile_at_least: int = _key("discard_pile.at_least", Number(1, 20),
        "Smallest pile", "A pile with fewer cards cannot be taken.")
    top_played: str = _key("discard_pile.top_played", _choice(
            at_once="At once", this_turn="Before the turn ends", optional="Only if you wish"),
        "The top card is played", "Unless it is at once, you see the other cards first.",
        default="at-once")
    pile_may_help: bool = _key("discard_pile.may_help", Flag(),
        "The other cards may help", "To play the top card before the turn ends, and to open.",
        default=False)
    pile_needs_pair: bool = _key("discard_pile.needs_pair", Flag(),
        "Needs a matching pair", "Two cards of the top card's rank are played with it.")
    pile_wild_in_pair: bool = _key("discard_pile.wild_in_pair", Flag(),
        "One of the pair may be wild", "Used when a matching pair is needed.")
    pile_wild_top: bool = _key("discard_pile.wild_top", Flag(),
        "May be taken under a wild", "Otherwise a 2 or a joker on top blocks the pile.")
    pile_needs_opening: bool = _key("discard_pile.after_opening", Flag(),
        "Only after opening", "Otherwise the top card may count toward an opening.")
    pile_frozen: str = _key("discard_pile.frozen", _choice(
            never="Never", wild="While a wild is in it",
            wild_or_unopened="While a wild is in it, or you have not opened"),
        "The pile is frozen", "Only a natural pair takes a frozen pile.", default="never")
    barred: tuple[str, ...] = _key("discard_pile.barred", ListOf(ANY_RANK, 0, 6),
        "May not be discarded", "Unless you hold nothing else, and never to go out.", default=())
    barred_until: str = _key("discard_pile.barred_until", _choice(
            always="All round", own_book="Until your team has a book of them",
            every_book="Until every team has a book of them"),
        "That ban lasts", "Used when a rank may not be discarded.", default="always")

    clean_to_go_out: int = _key("going_out.clean", _BOOKS,
        "Clean (red) books needed", "Closed, on the team's boards.")
    dirty_to_go_out: int = _key("going_out.dirty", _BOOKS,
        "Dirty (black) books needed", "Closed, on the team's boards.")
    wild_to_go_out: int = _key("going_out.wild", _BOOKS,
        "Wild books needed", "Closed, on the team's boards.")
    runs_to_go_out: int = _key("going_out.runs", _BOOKS,
        "Runs needed", "Closed, on the team's boards.", default=0)
    ranks_to_go_out: tuple[str, ...] = _key("going_out.ranks", ListOf(Rank(), 0, 11),
        "Books of a rank needed", "Clean or dirty, and besides the books above.")
    clean_ranks_to_go_out: tuple[str, ...] = _key("going_out.clean_ranks", ListOf(Rank(), 0, 11),
        "Clean books of a rank needed", "Besides the books above.", default=())
    books_to_go_out: int = _key("going_out.books", Number(0, 20),
        "Books needed in all", "Of any kind, those above among them.", default=0)
    ask_partner: bool = _key("going_out.ask_partner", Flag(),
        "Ask your partner", "They say only yes or not yet, and that binds for the turn.")
    partners_in_foot: bool = _key("going_out.partners_in_foot", Flag(),
        "Partners must be in the foot", "Nobody goes out while a partner's foot lies unplayed.")
    last_card: str = _key("going_out.last_card", _choice(
            either="Played or discarded", discard="Discarded", play="Played"),
        "The last card is", "How the card that takes you out may leave your hand.")
    last_discard_three: bool = _key("going_out.discard_three", Flag(),
        "The last discard may be a 3", "Otherwise you cannot go out by discarding a 3.")
    out_is_spared: bool = _key("going_out.spared", Flag(),
        "Going out spares the team", "Its partners' left-over cards do not count against it.",
        default=False)

    going_out_bonus: int = _key("bonus.going_out", _POINTS,
        "Going out", "For the team of the player who goes out.")
    exact_grab_bonus: int = _key("bonus.exact_grab", _POINTS,
        "Exact grab", "With a bonus here, each player tries to grab just a hand and a foot.")
    one_grab_bonus: bool = _key("bonus.grab_once", Flag(),
        "One exact grab a team", "A second in the same round scores nothing.", default=False)

    rounds: int | None = _key("game.rounds", Number(1, MOST_ROUNDS, none="No set number"),
        "Rounds", "The game ends after this many.")
    target: int | None = _key("game.target", Number(1, 1_000_000, none="No target"),
        "Target score", "The game ends after the round in which a team reaches it.")
    tie: str = _key("game.tie", _choice(shared="Is shared", another_round="Plays another round"),
        "A tie for the lead", "What happens when the leaders are level at the end.")
    # fmt: on

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"

    def changed(self, values: Mapping[str, Any]) -> "Rules":
        """With these attributes. Card values that are not given stay as they are."""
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

    def in_round(self, number: int) -> "Rules":
        if not self.from_round:
            return self
        return self.stages[max(first for first in self.stages if first <= number)]

    @cached_property
    def board_points(self) -> Mapping[str, int]:
        """The value of each rank that can be melded."""
        threes = THREES if self.red_three_laid is None else ("black3",)
        melded = () if self.threes_melded == "never" else threes
        return {**dict.fromkeys(melded, self.three_points), **self.card_points}

    @cached_property
    def has_unusual_melds(self) -> bool:
        """Whether anything may be melded besides a natural rank, or wilds by themselves."""
        return self.threes_melded != "never" or self.twos_melded or self.run_book is not None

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
        share = self.wild_share
        if share == "fewer":
            most = naturals - 1
        elif share == "any":
            most = MOST_CARDS if naturals > 1 else 0
        else:
            most = naturals // 2 if share == "half" else naturals
        return most if self.most_wilds is None else min(most, self.most_wilds)

    def book_name(self, kind: str) -> str:
        """This family's word for "clean", "dirty" or "wild"."""
        colours = {"clean": "red", "dirty": "black"} if self.book_names == "red-black" else {}
        return colours.get(kind, kind)


KEYS = tuple(Key(rule.name, *rule.metadata["key"]) for rule in fields(Rules) if rule.metadata)

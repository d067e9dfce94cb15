"""Every house rule, declared once: its place in a file, its type, and its words for a form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from slaptable_engine.hand_and_foot.keys import (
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

_PLAYERS = Number(PLAYERS[0], PLAYERS[-1])
_POINTS = Number(0, 100_000)
_PENALTY = Number(-100_000, 0)
_BOOKS = Number(0, 10)


def _key(path: str, value_type: ValueType, label: str, advice: str) -> Any:
    section, _, name = path.partition(".")
    return field(metadata={"key": (section, name, value_type, label, advice)})


def _choice(**labels: str) -> Choice:
    return Choice({value.replace("_", "-"): label for value, label in labels.items()})


@dataclass(frozen=True, repr=False)
class Rules:
    """One family's rules. Make them with `load_rules`, which refuses contradictions."""

    name: str
    extends: str  # the preset that these rules started from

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
    foot_size: int = _key("deal.foot", Number(5, 25),
        "Cards in the foot", "The pile that you pick up when the hand is gone.")
    passing: str = _key("deal.passing", _choice(
            none="Nothing is passed", one="One pile", both="Both piles",
            each_way="One pile each way"),
        "Piles passed", "What each player passes on after counting out two piles.")
    directions: tuple[str, ...] = _key("deal.directions", ListOf(_choice(
            left="Left", right="Right", across="Across", keep="Keep them"), 1, 12),
        "Passing direction", "Round by round; the list then starts again.")
    choose_hand: bool = _key("deal.choose", Flag(),
        "Choose hand or foot", "Each player picks, unseen, which pile is the hand.")
    upcard: bool = _key("deal.upcard", Flag(),
        "Turn up a card", "It starts the discard pile. A wild or a red 3 is buried.")

    draw: int = _key("turn.draw", Number(1, 5),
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

    opening_by: str = _key("opening.by", _choice(round="The round", score="The team's score"),
        "The minimum goes by", "What decides how many points your first melds need.")
    minimums: tuple[int, ...] = _key("opening.minimums", ListOf(Number(0, 1000), 1, 20),
        "Opening minimums", "One for each round or band of scores. The last one carries on.")
    score_bands: tuple[int, ...] = _key("opening.scores", ListOf(Number(1, 1_000_000), 0, 19),
        "Scores that raise it", "By score only: reaching each of these brings the next minimum.")

    wild_share: str = _key("melds.wilds", _choice(
            fewer="Fewer than its naturals", half="Half its naturals at most",
            equal="As many as its naturals"),
        "Wilds in a meld", "How many 2s and jokers a meld may hold beside its naturals.")
    most_wilds: int | None = _key("melds.most_wilds", Number(0, 10, none="No limit"),
        "Most wilds in a meld", "However many naturals it has.")
    melds_per_rank: str = _key("melds.per_rank", _choice(
            any="Any number", one="One per team", one_open="Another once the last is closed"),
        "Melds of one rank", "Whether a team may start a rank that it already has.")

    book_size: int = _key("books.size", Number(4, 12),
        "Cards in a book", "A meld of this many cards or more can be closed.")
    closing: str = _key("books.closing", _choice(
            choice="When the player chooses", at_once="At once"),
        "A book closes", "Only closed books score a bonus or count for going out.")
    closed_takes_naturals: bool = _key("books.add_to_closed", Flag(),
        "Closed books take naturals", "Of their own rank. They never take wilds.")
    book_names: str = _key("books.called", _choice(
            clean_dirty="Clean and dirty", red_black="Red and black"),
        "Books are called", "Your words for a book without wilds, and one with.")
    clean_book: int = _key("books.clean", _POINTS,
        "Clean (red) book", "The bonus for a book with no wilds.")
    dirty_book: int = _key("books.dirty", _POINTS,
        "Dirty (black) book", "The bonus for a book with any wilds.")
    wild_book: int | None = _key("books.wild", Number(0, 100_000, none="No wild books"),
        "Wild book", "With a bonus here, 2s and jokers may be melded by themselves.")
    books_by_rank: Mapping[str, Mapping[str, int]] = _key("books.by_rank",
        TableOf(Rank(), TableOf(_choice(clean="Clean", dirty="Dirty"), _POINTS)),
        "Special books", "A rank's own bonus in place of the usual one, as for clean 7s.")

    boards: str = _key("partners.boards", _choice(
            joined="Each opens, then the melds join", separate="Each opens and keeps a board",
            shared="One opens for the team"),
        "Partners' boards", "Who opens alone plays on a partner's melds from their next turn.")

    pile_taken: str = _key("discard_pile.take", _choice(
            never="Never", top="Its top cards", all="All of it"),
        "Taking the pile", "Instead of drawing. The top card is played at once, and is never a 3.")
    pile_cards: int = _key("discard_pile.cards", Number(1, 20),
        "Cards taken", "When the top cards are taken: this many, or all of a smaller pile.")
    pile_at_least: int = _key("discard_pile.at_least", Number(1, 20),
        "Smallest pile", "A pile with fewer cards cannot be taken.")
    pile_needs_pair: bool = _key("discard_pile.needs_pair", Flag(),
        "Needs a matching pair", "Two cards of the top card's rank are played with it.")
    pile_wild_in_pair: bool = _key("discard_pile.wild_in_pair", Flag(),
        "One of the pair may be wild", "Used when a matching pair is needed.")
    pile_wild_top: bool = _key("discard_pile.wild_top", Flag(),
        "May be taken under a wild", "Otherwise a 2 or a joker on top blocks the pile.")
    pile_needs_opening: bool = _key("discard_pile.after_opening", Flag(),
        "Only after opening", "Otherwise the top card may count toward an opening.")

    clean_to_go_out: int = _key("going_out.clean", _BOOKS,
        "Clean (red) books needed", "Closed, on the team's boards.")
    dirty_to_go_out: int = _key("going_out.dirty", _BOOKS,
        "Dirty (black) books needed", "Closed, on the team's boards.")
    wild_to_go_out: int = _key("going_out.wild", _BOOKS,
        "Wild books needed", "Closed, on the team's boards.")
    ranks_to_go_out: tuple[str, ...] = _key("going_out.ranks", ListOf(Rank(), 0, 11),
        "Books of a rank needed", "Clean or dirty, and besides the books above.")
    ask_partner: bool = _key("going_out.ask_partner", Flag(),
        "Ask your partner", "They say only yes or not yet, and that binds for the turn.")
    partners_in_foot: bool = _key("going_out.partners_in_foot", Flag(),
        "Partners must be in the foot", "Nobody goes out while a partner's foot lies unplayed.")
    last_card: str = _key("going_out.last_card", _choice(
            either="Played or discarded", discard="Discarded", play="Played"),
        "The last card is", "How the card that takes you out may leave your hand.")
    last_discard_three: bool = _key("going_out.discard_three", Flag(),
        "The last discard may be a 3", "Otherwise you cannot go out by discarding a 3.")

    going_out_bonus: int = _key("bonus.going_out", _POINTS,
        "Going out", "For the team of the player who goes out.")
    exact_grab_bonus: int = _key("bonus.exact_grab", _POINTS,
        "Exact grab", "With a bonus here, each player tries to grab just a hand and a foot.")

    rounds: int | None = _key("game.rounds", Number(1, MOST_ROUNDS, none="No set number"),
        "Rounds", "The game ends after this many.")
    target: int | None = _key("game.target", Number(1, 1_000_000, none="No target"),
        "Target score", "The game ends after the round in which a team reaches it.")
    tie: str = _key("game.tie", _choice(shared="Is shared", another_round="Plays another round"),
        "A tie for the lead", "What happens when the leaders are level at the end.")
    # fmt: on

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"

    @property
    def grab_size(self) -> int:
        return self.hand_size + self.foot_size

    def decks_for(self, players: int) -> int:
        return self.decks or max(self.fewest_decks, players + self.extra_decks)

    def minimum(self, round_number: int, team_score: int) -> int:
        """What a team's opening must be worth. Rounds are numbered from 1."""
        if self.opening_by == "score":
            return self.minimums[sum(team_score >= band for band in self.score_bands)]
        return self.minimums[min(round_number, len(self.minimums)) - 1]

    def wilds_allowed(self, naturals: int) -> int:
        """The most wilds in a meld with so many naturals."""
        share = self.wild_share
        most = naturals - 1 if share == "fewer" else naturals // 2 if share == "half" else naturals
        return most if self.most_wilds is None else min(most, self.most_wilds)

    def book_name(self, kind: str) -> str:
        """This family's word for "clean", "dirty" or "wild"."""
        colours = {"clean": "red", "dirty": "black"} if self.book_names == "red-black" else {}
        return colours.get(kind, kind)


KEYS = tuple(Key(rule.name, *rule.metadata["key"]) for rule in fields(Rules) if rule.metadata)

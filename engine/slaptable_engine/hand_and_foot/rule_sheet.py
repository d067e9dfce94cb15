"""Any set of rules in plain words, short enough for one printed page."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import NATURALS, WILDS, rank_name
from slaptable_engine.hand_and_foot.house_rules import load_rules
from slaptable_engine.hand_and_foot.melds import SMALLEST_MELD, WILD_SHARES
from slaptable_engine.hand_and_foot.presets import SUMMARIES
from slaptable_engine.hand_and_foot.rules import KEYS, Rules
from slaptable_engine.hand_and_foot.scoring import missing_books
from slaptable_engine.words import counted, listed

WAYS = {"left": "to the left", "right": "to the right", "across": "across", "keep": "not at all"}
PILES_PASSED = {"one": "one pile", "both": "both piles", "each-way": "one pile"}


class Section(NamedTuple):
    title: str
    lines: tuple[str, ...]
    points: tuple[tuple[str, int], ...] = ()  # a table under the lines: what, and how many points


def rule_sheet(rules: Rules) -> list[Section]:
    return [
        Section("Players and decks", tuple(_players(rules))),
        Section("The deal", tuple(_deal(rules))),
        Section("A turn", tuple(_turn(rules))),
        Section("The discard pile", tuple(_discard_pile(rules))),
        Section("Opening", tuple(_opening(rules)), tuple(_minimums(rules))),
        Section("Melds", tuple(_melds(rules))),
        Section("Books", tuple(_books(rules)), tuple(_book_bonuses(rules))),
        Section("Going out", tuple(_going_out(rules))),
        Section(
            "Card values",
            ("They count for you on the board, in books too, and against you in a hand or foot.",),
            tuple((ranks_name(ranks), points) for points, ranks in card_groups(rules).items()),
        ),
        Section("Threes and bonuses", (), tuple(_extras(rules))),
        Section("Winning", tuple(_winning(rules))),
    ]


def summary(rules: Rules) -> str:
    """One line, to choose by."""
    preset = load_rules(rules.extends)
    changed = [
        key.label[0].lower() + key.label[1:]
        for key in KEYS
        if getattr(rules, key.attribute) != getattr(preset, key.attribute)
    ]
    if not changed:
        return SUMMARIES[rules.extends]
    shown = changed if len(changed) <= 3 else [*changed[:2], f"{len(changed) - 2} more"]
    return f"Like {rules.extends}, but for: {'; '.join(shown)}."


def card_groups(rules: Rules) -> dict[int, tuple[str, ...]]:
    """The ranks of each value, highest value first."""
    points = rules.card_points
    return {
        value: tuple(rank for rank in (*NATURALS, *WILDS) if points[rank] == value)
        for value in sorted(set(points.values()), reverse=True)
    }


def ranks_name(ranks: tuple[str, ...]) -> str:
    """In few words: "4 to 8", "A and 2"."""
    names = []
    for included, neighbours in groupby(NATURALS, ranks.__contains__):
        run = list(neighbours) if included else []
        names += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed([*names, *(rank.capitalize() for rank in WILDS if rank in ranks)])


def counting_out(rules: Rules) -> str:
    """What each player makes of the cards that they take."""
    if rules.hand_size == rules.foot_size:
        return f"two piles of {rules.hand_size}"
    return f"a hand of {rules.hand_size} and a foot of {rules.foot_size}"


def _players(rules: Rules) -> Iterator[str]:
    fewest, most = rules.fewest_players, rules.most_players
    players = f"{fewest} to {most}" if fewest < most else fewest
    usually = f"in teams of {rules.team_size}" if rules.team_size > 1 else "alone"
    yield f"{players} players, alone or in equal teams: usually {usually}."
    yield "Partners do not sit side by side."
    each = f"each of 52 cards and {counted(rules.jokers, 'joker') if rules.jokers else 'no jokers'}"
    if rules.decks:
        yield f"Use {counted(rules.decks, 'deck')}, {each}."
        return
    extra = rules.extra_decks
    decks = f"{counted(abs(extra), 'deck')} {'more' if extra > 0 else 'fewer'} than players"
    yield f"Use {decks if extra else 'a deck per player'} (at least {rules.fewest_decks}), {each}."


def _deal(rules: Rules) -> Iterator[str]:
    if rules.exact_grab_bonus:
        yield (
            f"Each player grabs a stack and counts out {counting_out(rules)}."
            f" A grab of exactly {rules.grab_size} scores {rules.exact_grab_bonus:,}."
        )
    else:
        yield f"Each player deals {counting_out(rules)}."
    if rules.passing != "none" and set(rules.directions) != {"keep"}:
        ways = ", then ".join(WAYS[way] for way in rules.directions)
        in_turn = ", round by round" if len(rules.directions) > 1 else ""
        other = " The other pile goes the opposite way." if rules.passing == "each-way" else ""
        yield f"Pass {PILES_PASSED[rules.passing]} {ways}{in_turn}.{other}"
    if rules.choose_hand:
        yield "Choose, unseen, which pile is your hand. The other is your foot."
    else:
        yield "The first pile is your hand, and the second your foot."
    if rules.upcard:
        yield "Turn up a card to start the discard pile. Bury a wild or a red 3."
    yield "The first player moves one seat to the left each round."


def _turn(rules: Rules) -> Iterator[str]:
    yield f"Draw {rules.draw}, meld if you can and wish, then discard 1."
    if rules.red_three_laid is not None:
        yield "Lay a red 3 down at once, and draw a card in its place."
    yield (
        "Play your hand's last card, and you pick up the foot and go on."
        " Discard it, and you start on the foot next turn."
    )
    yield "Unless you are going into the foot or going out, you must discard and keep a card."
    if rules.reshuffle:
        yield (
            "When the stock runs short, shuffle in the discards but the top one."
            " If it is still short, the round ends with nobody out."
        )
    else:
        yield "When the stock runs short, the round ends with nobody out."


def _discard_pile(rules: Rules) -> Iterator[str]:
    if rules.pile_taken == "never":
        yield "It is never taken."
        return
    cards = "card" if rules.pile_cards == 1 else f"{rules.pile_cards} cards"
    taken = "the whole pile" if rules.pile_taken == "all" else f"its top {cards}"
    size = f", if it holds {rules.pile_at_least} or more" if rules.pile_at_least > 1 else ""
    yield f"Instead of drawing you may take {taken}{size}."
    using = "two matching cards" if rules.pile_needs_pair else "cards"
    if rules.pile_needs_pair and rules.pile_wild_in_pair:
        using += " (or one and a wild)"
    barred = "a 3" if rules.pile_wild_top else "a 3 or a wild"
    yield f"Play the top card at once, using {using} that you already hold. It may not be {barred}."
    if rules.pile_needs_opening:
        yield "You must have opened first."
    else:
        yield "The top card counts toward an opening."


def _opening(rules: Rules) -> Iterator[str]:
    yield {
        "joined": "Each partner opens alone. After that turn your melds join your partner's,"
        " and melds of one rank may be merged then, never later.",
        "separate": "Each partner opens alone and keeps a board."
        " From your next turn you may play on your partner's too.",
        "shared": "One partner opens for the team, which shares a board.",
    }[rules.boards]
    yield "The first melds of a round must together be worth this much, by card values alone:"


def _minimums(rules: Rules) -> Iterator[tuple[str, int]]:
    *earlier, last = rules.minimums[: rules.rounds if rules.opening_by == "round" else None]
    if not earlier:
        yield "Every round", last
    elif rules.opening_by == "score":
        for band, minimum in zip(rules.score_bands, earlier, strict=True):
            yield f"Team's score under {band:,}", minimum
        yield f"{rules.score_bands[-1]:,} or more", last
    else:
        yield from ((f"Round {number}", minimum) for number, minimum in enumerate(earlier, 1))
        final = len(earlier) + 1
        yield f"Round {final}{'' if final == rules.rounds else ' and later'}", last


def _melds(rules: Rules) -> Iterator[str]:
    yield f"A meld is {SMALLEST_MELD} or more cards of one rank. 3s are never melded."
    share = WILD_SHARES[rules.wild_share]
    most = f", and {counted(rules.most_wilds, 'wild')} at most" if rules.most_wilds else ""
    wilds = "2s and jokers" if rules.jokers else "2s"
    if rules.most_wilds == 0:
        yield f"{wilds} are wild, but may not join a meld of naturals."
    else:
        yield f"{wilds} are wild. A meld has {share}{most}."
    yield {
        "any": "A team may have any number of melds of one rank.",
        "one": "A team may have only one meld of each rank.",
        "one-open": "A team may start another meld of a rank once the last is closed.",
    }[rules.melds_per_rank]


def _books(rules: Rules) -> Iterator[str]:
    if rules.closing == "at-once":
        yield f"A meld closes as a book as soon as it has {rules.book_size} cards."
    else:
        yield (
            f"You may close a meld of {rules.book_size} or more cards as a book."
            " Only closed books score a bonus or count for going out."
        )
    if not rules.closed_takes_naturals:
        yield "A closed book takes no more cards."
    else:
        but_wild = "" if rules.wild_book is None else " A closed wild book takes nothing."
        yield f"A closed book takes only naturals of its rank.{but_wild}"


def _book_bonuses(rules: Rules) -> Iterator[tuple[str, int]]:
    yield f"{rules.book_name('clean').capitalize()} book: no wilds", rules.clean_book
    yield f"{rules.book_name('dirty').capitalize()} book: with wilds", rules.dirty_book
    if rules.wild_book is not None:
        yield "Wild book: only wilds", rules.wild_book
    for rank, bonuses in rules.books_by_rank.items():
        for kind, points in bonuses.items():
            yield f"{rules.book_name(kind).capitalize()} book of {rank_name(rank)}", points


def _going_out(rules: Rules) -> Iterator[str]:
    if needed := missing_books(rules, []):
        different = " No book counts twice." if rules.ranks_to_go_out else ""
        yield f"Your team needs {listed(needed)}.{different}"
    else:
        yield "No books are needed."
    if rules.partners_in_foot:
        yield "Every partner must have picked up their foot."
    if rules.ask_partner:
        yield "Ask your partner, who says only yes or not yet. The answer binds for that turn."
    how = {"either": "Play or discard", "discard": "Discard", "play": "Play"}[rules.last_card]
    no_three = rules.last_card != "play" and not rules.last_discard_three
    but = ", but never discard a 3 as the last" if no_three else ""
    yield f"{how} the last card of your foot{but}. That ends the round."


def _extras(rules: Rules) -> Iterator[tuple[str, int]]:
    yield "Red 3 left over", rules.red_three_left
    yield "Black 3 left over", rules.black_three_left
    if rules.red_three_laid is not None:
        yield "Red 3 laid down", rules.red_three_laid
    yield "Going out", rules.going_out_bonus
    if rules.exact_grab_bonus:
        yield "Exact grab", rules.exact_grab_bonus


def _winning(rules: Rules) -> Iterator[str]:
    yield "Each round a team scores its books, its cards and its bonuses, less the cards left over."
    ends = [counted(rules.rounds, "round")] if rules.rounds else []
    ends += [f"the round in which a team reaches {rules.target:,}"] if rules.target else []
    yield f"The game ends after {', or after '.join(ends)}. Most points wins."
    yield "A tie is shared." if rules.tie == "shared" else "A tie plays another round."

"""The rules of play in sentences, by topic, for the rule sheet and the teacher."""

from collections.abc import Iterator

from slaptable_engine.hand_and_foot.cards import THREES, WILDS, a_card, rank_name
from slaptable_engine.hand_and_foot.rules.books import missing_books
from slaptable_engine.hand_and_foot.rules.melds import SMALLEST_MELD, WILD_SHARES
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.words import counted, listed

BAN_ENDS = {
    "always": "",
    "own-book": " until your team has a book of them",
    "every-book": " until every team has a book of them",
}
_BOARDS = {
    "joined": "Each partner opens alone. After that turn your melds join your partner's,"
    " and melds of one rank may be merged then, never later.",
    "separate": "Each partner opens alone and keeps a board."
    " From your next turn you may play on your partner's too.",
    "shared": "One partner opens for the team, which shares a board.",
}


def any_of(ranks: tuple[str, ...]) -> str:
    """Names these ranks as alternatives, as in "a wild, a 3 or a 7"."""
    names, rest = [], list(dict.fromkeys(ranks))
    for pair, name in ((WILDS, "a wild"), (THREES, "a 3")):
        if set(pair) <= set(rest):
            names.append(name)
            rest = [rank for rank in rest if rank not in pair]
    return listed([*names, *map(a_card, rest)], "or")


def turn_lines(rules: Rules) -> Iterator[str]:
    yield f"Draw {rules.draw}, meld if you can and wish, then discard 1."


def red_three_lines(rules: Rules) -> Iterator[str]:
    if rules.red_three_laid is not None:
        cards = "a card" if rules.red_three_replaced_by == 1 else rules.red_three_replaced_by
        yield f"Lay a red 3 down at once, and draw {cards} in its place."


def next_pile_lines(rules: Rules) -> Iterator[str]:
    piles = ["knee", "foot"] if rules.knee_size else ["foot"]
    if rules.earned_by != "none":
        who = "you close your" if rules.earned_by == "own-book" else "your team closes its"
        yield f"When {who} first book, add your {piles.pop(0)} to the cards that you hold."
    if piles:
        yield (
            f"Play your hand's last card, and you pick up the {', later the '.join(piles)}"
            " and go on. If you discard that card, you start on the new pile next turn."
        )
    yield "Otherwise, until you go out, always keep one card to discard and one to hold."


def stock_lines(rules: Rules) -> Iterator[str]:
    if rules.reshuffle:
        yield (
            "When the stock runs short, shuffle in the discards but the top one."
            " If it is still short, the round ends with nobody out."
        )
    else:
        yield "When the stock runs short, the round ends with nobody out."


def barred_lines(rules: Rules) -> Iterator[str]:
    if rules.barred:
        until = BAN_ENDS[rules.barred_until]
        yield (
            f"Do not discard {any_of(rules.barred)}{until}, unless you hold nothing else."
            " Never discard one to go out."
        )


def discard_pile_lines(rules: Rules) -> Iterator[str]:
    if rules.pile_taken == "never":
        yield "It is never taken."
        return
    cards = "card" if rules.pile_cards == 1 else f"{rules.pile_cards} cards"
    taken = "the whole pile" if rules.pile_taken == "all" else f"its top {cards}"
    size = f", if it holds {rules.pile_at_least} or more" if rules.pile_at_least > 1 else ""
    stock = f" and {rules.pile_stock_cards} from the stock" if rules.pile_stock_cards else ""
    yield f"Instead of drawing you may take {taken}{stock}{size}."
    using = "two matching cards" if rules.pile_needs_pair else "cards"
    if rules.pile_needs_pair and rules.pile_wild_in_pair:
        using += " (or one and a wild)"
    allowed = _threes_on_top(rules) + (WILDS if rules.pile_wild_top else ())
    blocking = tuple(rank for rank in THREES + WILDS if rank not in allowed)
    barred = f" It must not be {any_of(blocking)}." if blocking else ""
    if rules.top_played == "optional":
        holding = f", but must hold {using}" if rules.pile_needs_pair else ""
        yield f"You need not play the top card{holding}.{barred}"
    else:
        when = "at once" if rules.top_played == "at-once" else "before your turn ends"
        source = "hold or take with it" if rules.pile_may_help else "already hold"
        yield f"Play the top card {when}, using {using} that you {source}.{barred}"
    yield from _three_on_top_lines(rules)
    if rules.pile_frozen != "never":
        unopened = ", or you have not opened" if rules.pile_frozen == "wild-or-unopened" else ""
        yield f"While a wild is in it{unopened}, it is frozen: only a natural pair takes it."
    if rules.pile_needs_opening:
        yield "You must have opened first."
    else:
        yield "The top card counts toward an opening."


def _threes_on_top(rules: Rules) -> tuple[str, ...]:
    """Lists the 3s under which the pile may be taken."""
    return rules.meldable_threes if rules.pile_three_top and rules.pile_taken != "never" else ()


def _three_on_top_lines(rules: Rules) -> Iterator[str]:
    if threes := _threes_on_top(rules):
        to_go_out = ", only by itself and to go out" * (rules.threes_melded == "going-out")
        yield f"The pile may be taken with {any_of(threes)} on top{to_go_out}."


def unusual_lines(rules: Rules) -> Iterator[str]:
    """Yields the rules of play that a guest would not expect, for the dealer's display."""
    if rules.opening_counts_books:
        yield "A book's bonus counts toward an opening."
    if rules.meldable_threes and not rules.red_threes_melded:
        yield "Only black 3s meld."
    yield from _three_on_top_lines(rules)


def partners_lines(rules: Rules) -> Iterator[str]:
    if rules.has_partners:
        yield _BOARDS[rules.boards]


def opening_lines(rules: Rules) -> Iterator[str]:
    if rules.opening_book != "none":
        colour = f"{rules.book_name('clean')} " if rules.opening_book == "clean" else ""
        yield f"An opening must hold a whole {colour}book."
    counting = "with any book's bonus" if rules.opening_counts_books else "by card values alone"
    yield f"The first melds of a round must together reach the minimum, {counting}."


def melds_lines(rules: Rules) -> Iterator[str]:
    which = "3s" if "red3" in rules.meldable_threes else "Black 3s, but not red,"
    threes = {
        "never": "3s are never melded.",
        "going-out": f"{which} are melded only when going out.",
        "any-time": f"{which} may be melded.",
        "for-books": f"{which} may be melded, but count as left over unless their book is closed.",
    }[rules.threes_melded]
    yield f"A meld is {SMALLEST_MELD} or more cards of one rank. {threes}"
    if rules.run_book is not None:
        yield f"A run is {SMALLEST_MELD} or more of one suit in a row, from 4 to ace: no wilds."


def wilds_lines(rules: Rules) -> Iterator[str]:
    share = WILD_SHARES[rules.wild_share]
    most = f", and {counted(rules.most_wilds, 'wild')} at most" if rules.most_wilds else ""
    wilds = "2s and jokers" if rules.jokers else "2s"
    if rules.most_wilds == 0:
        yield f"{wilds} are wild, but may not join a meld of naturals."
    else:
        yield f"{wilds} are wild. A meld has {share}{most}."
    if rules.ranks_without_wilds:
        yield f"Melds of {listed(map(rank_name, rules.ranks_without_wilds))} take no wilds."
    if rules.twos_melded:
        yield "2s may also make a meld of their own, in which only jokers are wild."


def same_rank_lines(rules: Rules) -> Iterator[str]:
    yield {
        "any": "A team may have any number of melds of one rank.",
        "one": "A team may have only one meld of each rank.",
        "one-open": "A team may start another meld of a rank once the last is closed.",
    }[rules.melds_per_rank]


def books_lines(rules: Rules) -> Iterator[str]:
    if rules.closing == "at-once":
        yield f"A meld closes as a book as soon as it has {rules.book_size} cards."
    else:
        yield (
            f"You may close a meld of {rules.book_size} or more cards as a book."
            " Only closed books score a bonus or count for going out."
        )


def closed_book_lines(rules: Rules) -> Iterator[str]:
    if not rules.closed_takes_naturals:
        yield "A closed book takes no more cards."
    elif rules.wilds_on_closed != "never":
        clean, dirty = rules.book_name("clean"), rules.book_name("dirty")
        yield (
            "A closed book takes naturals of its rank. "
            + {
                "dirty": f"It takes wilds too, unless it is {clean}.",
                "any": f"It takes wilds too, and a {clean} one then turns {dirty}.",
                "keeps-colour": f"It takes wilds too, and a {clean} one stays {clean}.",
            }[rules.wilds_on_closed]
        )
    else:
        but_wild = "" if rules.wild_book is None else " A closed wild book takes nothing."
        yield f"A closed book takes only naturals of its rank.{but_wild}"


def needed_books_lines(rules: Rules) -> Iterator[str]:
    if needed := missing_books(rules, {}):
        by_rank = rules.ranks_to_go_out or rules.clean_ranks_to_go_out
        different = " No book counts twice." if by_rank else ""
        yield f"Your team needs {listed(needed)}.{different}"
    else:
        yield "No books are needed."


def going_out_lines(rules: Rules) -> Iterator[str]:
    if rules.partners_in_foot and rules.has_partners:
        yield "Every partner must have picked up their foot."
    if rules.ask_partner and rules.has_partners:
        yield "Ask your partner, who says only yes or not yet. The answer binds for that turn."
    how = {"either": "Play or discard", "discard": "Discard", "play": "Play"}[rules.last_card]
    no_three = rules.last_card != "play" and not rules.last_discard_three
    but = ", but never discard a 3 as the last" if no_three else ""
    yield f"{how} the last card of your foot{but}. That ends the round."
    if rules.out_is_spared:
        yield "The team that goes out loses nothing for its left-over cards."


# The dealer announces a round's changes to these. Its display shows the other topics anyway.
TURN_TOPICS = (
    *(turn_lines, red_three_lines, next_pile_lines, stock_lines, barred_lines, discard_pile_lines),
    *(partners_lines, opening_lines, melds_lines, wilds_lines, same_rank_lines),
)

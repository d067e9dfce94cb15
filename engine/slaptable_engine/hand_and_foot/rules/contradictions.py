"""Finds house rules that are each valid alone, but cannot be played together."""

from collections.abc import Iterator

from slaptable_engine.hand_and_foot.cards import NATURALS, THREE, WILDS, copies
from slaptable_engine.hand_and_foot.rules.keys import plain
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.words import counted


def contradictions(rules: Rules) -> Iterator[str]:
    if rules.fewest_players > rules.most_players:
        yield "players.fewest is more than players.most, so nobody could play."
        return
    for number, stage in rules.stages.items():
        for check in _CHECKS:
            yield from _from_round(number, check(stage))
    tables = range(rules.fewest_players, rules.most_players + 1)
    if all(any(shortages(rules, players)) for players in tables):
        yield next(shortages(rules, rules.fewest_players))


def shortages(rules: Rules, players: int) -> Iterator[str]:
    """Yields each reason why the decks are too few for a table of this size."""
    for number, stage in rules.stages.items():
        yield from _from_round(number, _shortages(stage, players))


def _from_round(number: int, reasons: Iterator[str]) -> Iterator[str]:
    return reasons if number == 1 else (f"From round {number}: {reason}" for reason in reasons)


def _shortages(rules: Rules, players: int) -> Iterator[str]:
    decks = rules.decks_for(players)
    cards = decks * (52 + rules.jokers)
    wilds = sum(copies(rank, decks, rules.jokers) for rank in WILDS)
    too_few = f"With {players} players, {counted(decks, 'deck')} would be too few"
    replaced = 0 if rules.red_three_laid is None else copies("red3", decks, rules.jokers)
    needed = players * (rules.grab_size + rules.draw) + rules.upcard * rules.upcards
    needed += replaced * rules.red_three_replaced_by
    if cards < needed:
        yield f"{too_few}: the deal and one turn each take {needed} cards, and there are {cards}."
    longest = 4 * decks
    clean = rules.clean_to_go_out + len(rules.clean_ranks_to_go_out)
    if clean > len(NATURALS) * (longest // rules.book_size):
        yield f"{too_few} for the clean books needed to go out: a rank has only {longest} cards."
    if rules.opening_book != "none" and longest < rules.book_size:
        yield f"{too_few} to open with a book: a rank has only {longest} cards."
    mixed = rules.dirty_to_go_out + len(rules.ranks_to_go_out)
    if mixed and longest + rules.wilds_allowed(longest) < rules.book_size:
        yield f"{too_few} to make a book of {rules.book_size}: a rank has only {longest} cards."
    if rules.dirty_to_go_out + rules.wild_to_go_out * rules.book_size > wilds:
        yield f"{too_few} for the books needed to go out: there are only {wilds} wilds."
    in_books = max(clean + mixed, rules.books_to_go_out) * rules.book_size
    if in_books > len(NATURALS) * longest + wilds:
        yield f"{too_few} for all the books needed to go out."
    worth = sum(copies(r, decks, rules.jokers) * each for r, each in rules.card_points.items())
    if max(rules.minimums) * players > worth and not rules.opening_counts_books:
        yield (
            f"With {players} players, not everyone could open at {max(rules.minimums)}: all the"
            f" cards together are worth {worth:,}."
        )


def _in_the_deal(rules: Rules) -> Iterator[str]:
    if rules.choose_hand and rules.hand_size != rules.foot_size:
        yield (
            "Players cannot choose which pile is the hand when hand and foot differ in size:"
            " make deal.hand and deal.foot equal, or set deal.choose = false."
        )
    if rules.cards_shown != "none" and not rules.choose_hand:
        yield "deal.shown is what players see as they choose their hand: set deal.choose = true."
    if rules.hand_is != "any" and rules.cards_shown not in ("top", "bottom"):
        yield 'deal.hand_is goes by one card of each pile: set deal.shown to "top" or "bottom".'


def _in_the_melds(rules: Rules) -> Iterator[str]:
    if rules.red_three_laid is None and (rules.red_three_totals or rules.red_threes_need):
        key = "red_laid_totals" if rules.red_three_totals else "red_need_books"
        yield (
            f"threes.{key} is for red 3s that are laid down: give threes.red_laid a bonus"
            " (0 will do), or empty the list."
        )
    if rules.books_by_rank.get(THREE) and rules.threes_melded == "never":
        yield "books.by_rank scores a book of 3s, but 3s are never melded: set threes.melded."
    if rules.twos_melded and rules.wild_book is not None:
        yield 'Seven 2s cannot be both clean (melds.twos) and wild: set books.wild = "none".'
    if rules.wilds_on_closed != "never" and not rules.closed_takes_naturals:
        yield "Closed books that take wilds take naturals too: set books.add_to_closed = true."
    if rules.run_book is not None and rules.book_size > len(NATURALS):
        yield f"A run from 4 to ace has {len(NATURALS)} cards, too few for a book (books.size)."
    if rules.pile_may_help and rules.top_played == "at-once":
        yield (
            "The pile's other cards cannot help (discard_pile.may_help) if its top card is played"
            ' before they are seen: set discard_pile.top_played = "this-turn".'
        )


def _in_the_opening(rules: Rules) -> Iterator[str]:
    bands = rules.score_bands
    if rules.opening_by != "score":
        return
    if len(rules.minimums) != len(bands) + 1:
        yield (
            f"Opening by score with {counted(len(rules.minimums), 'minimum')} needs"
            f" {counted(len(rules.minimums) - 1, 'score')} in opening.scores, not {len(bands)}."
            ' For a minimum each round, set opening.by = "round".'
        )
    if list(bands) != sorted(set(bands)):
        yield "opening.scores must rise from each to the next."


def _in_going_out(rules: Rules) -> Iterator[str]:
    if rules.wild_to_go_out and rules.wild_book is None:
        yield "going_out.wild needs a wild book, but there are none: give books.wild a bonus."
    if rules.dirty_to_go_out and rules.most_wilds == 0:
        yield "going_out.dirty needs a dirty book, but melds.most_wilds allows no wilds."
    if rules.runs_to_go_out and rules.run_book is None:
        yield "going_out.runs needs a run, but there are none: give books.run a bonus."
    ranks = rules.ranks_to_go_out + rules.clean_ranks_to_go_out
    if len(set(ranks)) < len(ranks):
        yield "going_out.ranks and going_out.clean_ranks name a rank twice."
    books = max(rules.clean_to_go_out + rules.dirty_to_go_out + len(ranks), rules.books_to_go_out)
    if rules.melds_per_rank == "one" and (books > len(NATURALS) or rules.wild_to_go_out > 1):
        yield (
            f"Nobody could go out: with one meld of a rank (melds.per_rank), a team has"
            f" {len(NATURALS)} clean or dirty books and one wild book at most."
        )


def _in_the_bonuses(rules: Rules) -> Iterator[str]:
    labels = [plain(line["label"]) for line in rules.own_lines]
    for line in rules.own_lines:
        if labels.count(plain(line["label"])) > 1:
            yield f"bonus.own_lines has {line['label']!r} twice: give each line its own label."


def _in_the_ending(rules: Rules) -> Iterator[str]:
    if rules.rounds is None and rules.target is None:
        yield "The game would never end: give game.rounds or game.target a number."
    if rules.draw == 1 and rules.reshuffle:
        yield (
            "A round might never end: drawing one card and discarding one never uses up a stock"
            " that is reshuffled. Raise turn.draw, or set turn.reshuffle = false."
        )
    bonuses = rules.clean_book, rules.dirty_book, rules.wild_book, rules.going_out_bonus
    if rules.rounds is None and not any((*rules.card_points.values(), *bonuses)):
        yield "The game would never end: no card or book scores, so game.target is out of reach."


_CHECKS = (
    _in_the_deal,
    _in_the_opening,
    _in_the_melds,
    _in_going_out,
    _in_the_bonuses,
    _in_the_ending,
)

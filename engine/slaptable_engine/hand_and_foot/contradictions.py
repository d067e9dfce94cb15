"""Why a set of rules, each fine alone, could not be played together."""

from collections.abc import Iterator

from slaptable_engine.hand_and_foot.cards import NATURALS, WILDS, copies
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.words import counted


def contradictions(rules: Rules) -> Iterator[str]:
    if rules.fewest_players > rules.most_players:
        yield "players.fewest is more than players.most, so nobody could play."
        return
    yield from _in_the_deal(rules)
    yield from _in_the_opening(rules)
    yield from _in_going_out(rules)
    yield from _in_the_ending(rules)
    tables = range(rules.fewest_players, rules.most_players + 1)
    reasons = [next(shortages(rules, players), None) for players in tables]
    if all(reasons):
        yield str(reasons[0])


def shortages(rules: Rules, players: int) -> Iterator[str]:
    """Why the decks are too few for a table of this size."""
    decks = rules.decks_for(players)
    cards = decks * (52 + rules.jokers)
    wilds = sum(copies(rank, decks, rules.jokers) for rank in WILDS)
    too_few = f"With {players} players, {counted(decks, 'deck')} would be too few"
    replaced = 0 if rules.red_three_laid is None else copies("red3", decks, rules.jokers)
    needed = players * (rules.grab_size + rules.draw) + rules.upcard + replaced
    if cards < needed:
        yield f"{too_few}: the deal and one turn each take {needed} cards, and there are {cards}."
    longest = 4 * decks
    if rules.clean_to_go_out > len(NATURALS) * (longest // rules.book_size):
        yield f"{too_few} for the clean books needed to go out: a rank has only {longest} cards."
    mixed = rules.dirty_to_go_out + len(rules.ranks_to_go_out)
    if mixed and longest + rules.wilds_allowed(longest) < rules.book_size:
        yield f"{too_few} to make a book of {rules.book_size}: a rank has only {longest} cards."
    if rules.dirty_to_go_out + rules.wild_to_go_out * rules.book_size > wilds:
        yield f"{too_few} for the books needed to go out: there are only {wilds} wilds."
    if (rules.clean_to_go_out + mixed) * rules.book_size > len(NATURALS) * longest + wilds:
        yield f"{too_few} for all the books needed to go out."
    worth = sum(copies(r, decks, rules.jokers) * each for r, each in rules.card_points.items())
    if max(rules.minimums) * players > worth:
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
    if len(set(rules.ranks_to_go_out)) < len(rules.ranks_to_go_out):
        yield "going_out.ranks names a rank twice."
    books = rules.clean_to_go_out + rules.dirty_to_go_out + len(rules.ranks_to_go_out)
    if rules.melds_per_rank == "one" and (books > len(NATURALS) or rules.wild_to_go_out > 1):
        yield (
            f"Nobody could go out: with one meld of a rank (melds.per_rank), a team has"
            f" {len(NATURALS)} clean or dirty books and one wild book at most."
        )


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

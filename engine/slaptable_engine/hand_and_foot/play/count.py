"""A finished round laid face up, with what each meld and each left-over pile scored."""

from collections.abc import Iterator

from slaptable_engine.hand_and_foot.cards import in_order
from slaptable_engine.hand_and_foot.play.layout import Layout
from slaptable_engine.hand_and_foot.play.wire import CountedCards
from slaptable_engine.hand_and_foot.rules.melds import RUN, Meld, meld_name
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.score import Tally, score


def counted_cards(game: Layout, team: int) -> list[CountedCards]:
    """The points of these lines add up to the team's score for the round."""
    tally = game.tally(team)
    return [
        *_melds(game, team, tally.went_out),
        *_left_over(game, team, tally.went_out),
        *_bonuses(game, team, tally),
    ]


def _melds(game: Layout, team: int, went_out: bool) -> Iterator[CountedCards]:
    for meld in sorted(game.boards[team], key=lambda meld: not meld.closed):
        scored = score(game.rules, Tally.of([meld], went_out=went_out))
        yield {
            "label": _label(game.rules, meld),
            "seat": None,
            "cards": in_order(meld.cards),
            "points": scored.cards + scored.left,
            "bonus": scored.books,
        }


def _label(rules: Rules, meld: Meld) -> str:
    if not meld.closed:
        return meld_name(meld.rank).capitalize()
    return "Closed run" if meld.rank == RUN else f"{rules.book_name(meld.kind)} book".capitalize()


def _left_over(game: Layout, team: int, went_out: bool) -> Iterator[CountedCards]:
    for seat in game.setup.seats_of(team):
        piles = {"hand": game.hands[seat], "knee": game.knees[seat], "foot": game.feet[seat]}
        for pile, cards in piles.items():
            if cards:
                yield {
                    "label": f"Left in the {pile}",
                    "seat": seat,
                    "cards": in_order(cards),
                    "points": score(game.rules, Tally.of([], cards, went_out)).left,
                    "bonus": 0,
                }


def _bonuses(game: Layout, team: int, tally: Tally) -> Iterator[CountedCards]:
    rules = game.rules
    out = score(rules, Tally(went_out=tally.went_out)).bonus
    grabs = score(rules, Tally(exact_grabs=tally.exact_grabs)).bonus
    threes = score(rules, tally).bonus - out - grabs
    for label, cards, bonus in (
        ("Red 3s laid down", game.red_threes[team], threes),
        ("Going out", (), out),
        ("Exact grab", (), grabs),
    ):
        if cards or bonus:
            yield {"label": label, "seat": None, "cards": list(cards), "points": 0, "bonus": bonus}

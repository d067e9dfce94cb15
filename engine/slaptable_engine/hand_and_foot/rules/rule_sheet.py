"""Any set of rules in plain words, short enough for one printed page."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import NATURALS, THREE, THREES, WILDS, rank_name
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.model import KEYS, Rules
from slaptable_engine.hand_and_foot.rules.play_words import (
    any_of,
    books_lines,
    discard_pile_lines,
    going_out_lines,
    melds_lines,
    opening_lines,
    turn_lines,
)
from slaptable_engine.hand_and_foot.rules.presets import SUMMARIES, TITLES
from slaptable_engine.words import counted, listed

WAYS = {"left": "to the left", "right": "to the right", "across": "across", "keep": "not at all"}
PILES_PASSED = {"one": "one pile", "both": "both piles", "each-way": "one pile"}


class Section(NamedTuple):
    title: str
    lines: tuple[str, ...]
    points: tuple[tuple[str, int], ...] = ()  # a table of labels and points, under the lines


def rule_sheet(rules: Rules) -> list[Section]:
    """The first round's rules, then what each later stage says differently."""
    sheet = before = _sections(rules.in_round(1))
    for number, stage in list(rules.stages.items())[1:]:
        after = _sections(stage)
        sheet = [*sheet, *_changes(f"From round {number}", before, after)]
        before = after
    return sheet


def _changes(title: str, before: list[Section], after: list[Section]) -> Iterator[Section]:
    lines: list[str] = []
    points: list[tuple[str, int]] = []
    for old, new in zip(before, after, strict=True):
        added = [line for line in new.lines if line not in old.lines]
        dropped = [line for line in old.lines if line not in new.lines]
        if len(dropped) > len(added):  # A rule has gone, so the whole section is restated.
            added = [f"{new.title}: {' '.join(new.lines)}"]
        lines += added
        points += [row for row in new.points if row not in old.points]
        if gone := [what for what, _ in old.points if what not in dict(new.points)]:
            lines.append(f"{new.title} no longer has: {'; '.join(gone)}.")
    if lines or points:
        yield Section(title, tuple(lines), tuple(points))


def _sections(rules: Rules) -> list[Section]:
    return [
        Section("Players and decks", tuple(_players(rules))),
        Section("The deal", tuple(_deal(rules))),
        Section("A turn", tuple(turn_lines(rules))),
        Section("The discard pile", tuple(discard_pile_lines(rules))),
        Section("Opening", tuple(opening_lines(rules)), tuple(_minimums(rules))),
        Section("Melds", tuple(melds_lines(rules))),
        Section("Books", tuple(books_lines(rules)), tuple(_book_bonuses(rules))),
        Section("Going out", tuple(going_out_lines(rules))),
        Section(
            "Card values",
            ("They count for you on the board, in books too, and against you in a hand or foot.",),
            tuple((ranks_name(ranks), points) for points, ranks in card_groups(rules).items()),
        ),
        Section("Threes and bonuses", tuple(_threes(rules)), tuple(_extras(rules))),
        Section("Winning", tuple(_winning(rules))),
    ]


def rules_title(rules: Rules) -> str:
    """The family's name for the rules, or the title of a preset."""
    return TITLES[rules.name] if rules.name == rules.extends else rules.name


def summary(rules: Rules) -> str:
    """Describes the rules in one line, for a list to choose from."""
    preset = load_rules(rules.extends)
    changed = [
        key.label[0].lower() + key.label[1:]
        for key in KEYS
        if getattr(rules, key.attribute) != getattr(preset, key.attribute)
    ]
    changed += ["changes by round"] if rules.from_round else []
    if not changed:
        return SUMMARIES[rules.extends]
    shown = changed if len(changed) <= 3 else [*changed[:2], f"{len(changed) - 2} more"]
    return f"Like {TITLES[rules.extends]}, but for: {'; '.join(shown)}."


def card_groups(rules: Rules) -> dict[int, tuple[str, ...]]:
    """The ranks of each value, highest value first."""
    points = rules.board_points
    return {
        value: tuple(rank for rank in (*NATURALS, *WILDS, *THREES) if points.get(rank) == value)
        for value in sorted(set(points.values()), reverse=True)
    }


def ranks_name(ranks: tuple[str, ...]) -> str:
    """Names the ranks briefly, as in "4 to 8" or "A and 2"."""
    threes = [rank_name(rank, 1).capitalize() for rank in THREES if rank in ranks]
    names = [THREE] if len(threes) == len(THREES) else threes
    for included, neighbours in groupby(NATURALS, ranks.__contains__):
        run = list(neighbours) if included else []
        names += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed([*names, *(rank.capitalize() for rank in WILDS if rank in ranks)])


def counting_out(rules: Rules) -> str:
    """Names the piles that each player counts out."""
    if rules.knee_size:
        hand, knee, foot = rules.hand_size, rules.knee_size, rules.foot_size
        return f"a hand of {hand}, a knee of {knee} and a foot of {foot}"
    if rules.hand_size == rules.foot_size:
        return f"two piles of {rules.hand_size}"
    return f"a hand of {rules.hand_size} and a foot of {rules.foot_size}"


def _players(rules: Rules) -> Iterator[str]:
    fewest, most = rules.fewest_players, rules.most_players
    players = f"{fewest} to {most}" if fewest < most else fewest
    usually = f"in teams of {rules.team_size}" if rules.team_size > 1 else "alone"
    yield f"{players} players, alone or in teams: usually {usually}."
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
    yield from dealing(rules)
    yield "The first player moves one seat to the left each round."


def dealing(rules: Rules) -> Iterator[str]:
    """What is left to do once the piles have been passed."""
    seen = {"top": "top card", "bottom": "bottom card", "both": "top and bottom cards"}
    if not rules.choose_hand:
        rest = "the second your knee, and the third" if rules.knee_size else "and the second"
        yield f"The first pile is your hand, {rest} your foot."
    elif rules.cards_shown not in seen:
        yield "Choose, unseen, which pile is your hand. The other is your foot."
    elif rules.hand_is == "any":
        yield f"Look at the {seen[rules.cards_shown]} of each pile, and choose which is your hand."
    else:
        yield (
            f"The pile with the {rules.hand_is} {seen[rules.cards_shown]} is your hand."
            " Jokers are highest, then aces, and 2s lowest. With a tie, choose."
        )
    if rules.upcard:
        cards = "a card" if rules.upcards == 1 else f"{rules.upcards} cards"
        bury = f" Bury {any_of(rules.buried)}." if rules.buried else ""
        yield f"Turn up {cards} to start the discard pile.{bury}"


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


def _book_bonuses(rules: Rules) -> Iterator[tuple[str, int]]:
    yield f"{rules.book_name('clean').capitalize()} book: no wilds", rules.clean_book
    yield f"{rules.book_name('dirty').capitalize()} book: with wilds", rules.dirty_book
    if rules.wild_book is not None:
        yield "Wild book: only wilds", rules.wild_book
    if rules.run_book is not None:
        yield f"Run of {rules.book_size}", rules.run_book
        if rules.run_extra:
            yield "Each further card of a run", rules.run_extra
    for rank, bonuses in rules.books_by_rank.items():
        for kind, points in bonuses.items():
            yield f"{rules.book_name(kind).capitalize()} book of {rank_name(rank)}", points


def _threes(rules: Rules) -> Iterator[str]:
    if rules.red_three_laid is not None and rules.red_three_times_out > 1:
        yield f"The team that goes out scores its red 3s {rules.red_three_times_out} times."
    if rules.red_three_totals:
        totals = "; ".join(
            f"{total:,} for {n}" for n, total in enumerate(rules.red_three_totals, 1)
        )
        yield f"A team's red 3s, laid down, score together: {totals}."
    if rules.red_threes_need:
        books = listed(f"a book of {rank_name(rank)}" for rank in rules.red_threes_need)
        yield f"Red 3s laid down count against a team without {books}."


def _extras(rules: Rules) -> Iterator[tuple[str, int]]:
    yield "Red 3 left over", rules.red_three_left
    yield "Black 3 left over", rules.black_three_left
    if rules.red_three_laid is not None:
        label = "Each further red 3 laid" if rules.red_three_totals else "Red 3 laid down"
        yield label, rules.red_three_laid
    yield "Going out", rules.going_out_bonus
    if rules.exact_grab_bonus:
        yield f"Exact grab{', once a team' * rules.one_grab_bonus}", rules.exact_grab_bonus


def _winning(rules: Rules) -> Iterator[str]:
    yield "Each round a team scores its books, its cards and its bonuses, less the cards left over."
    ends = [counted(rules.rounds, "round")] if rules.rounds else []
    ends += [f"the round in which a team reaches {rules.target:,}"] if rules.target else []
    yield f"The game ends after {', or after '.join(ends)}. Most points wins."
    yield "A tie is shared." if rules.tie == "shared" else "A tie plays another round."

"""Any set of rules in plain words, short enough for one printed page."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from typing import NamedTuple

from slaptable_engine.hand_and_foot.cards import NATURALS, THREE, THREES, WILDS, rank_name
from slaptable_engine.hand_and_foot.rules import play_words
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.model import KEYS, Rules
from slaptable_engine.hand_and_foot.rules.presets import SUMMARIES, TITLES
from slaptable_engine.words import counted, listed

WAYS = {"left": "to the left", "right": "to the right", "across": "across", "keep": "not at all"}
PILES_PASSED = {"one": "one pile", "both": "both piles", "each-way": "one pile"}

Lines = Callable[[Rules], Iterable[str]]
Points = Callable[[Rules], Iterable[tuple[str, int]]]


class Section(NamedTuple):
    title: str
    lines: tuple[str, ...]
    points: tuple[tuple[str, int], ...] = ()  # a table of labels and points, under the lines


def rule_sheet(rules: Rules) -> list[Section]:
    """The first round's rules, then what each later stage says differently."""
    sheet = before = _sections(rules.in_round(1))
    for number, stage in rules.later_stages.items():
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


def in_words(rules: Rules, title: str, *topics: Lines, points: Points = lambda _: ()) -> Section:
    lines = (line for topic in topics for line in topic(rules))
    return Section(title, tuple(lines), tuple(points(rules)))


def _sections(rules: Rules) -> list[Section]:
    section = partial(in_words, rules)
    return [
        section("Players and decks", _players),
        section("The deal", _deal),
        section(
            "A turn",
            play_words.turn_lines,
            play_words.red_three_lines,
            play_words.next_pile_lines,
            play_words.stock_lines,
        ),
        section("The discard pile", play_words.barred_lines, play_words.discard_pile_lines),
        section("Opening", play_words.partners_lines, play_words.opening_lines, points=minimums),
        section(
            "Melds", play_words.melds_lines, play_words.wilds_lines, play_words.same_rank_lines
        ),
        section("Books", play_words.books_lines, play_words.closed_book_lines, points=book_bonuses),
        section("Going out", play_words.needed_books_lines, play_words.going_out_lines),
        section("Card values", card_value_lines, points=card_values),
        section("Threes and bonuses", threes_lines, points=_extras),
        section("Winning", winning_lines),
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
    changed += ["changes by round"] if rules.later_stages or 1 in rules.from_round else []
    if not changed:
        return SUMMARIES[rules.extends]
    shown = changed if len(changed) <= 3 else [*changed[:2], f"{len(changed) - 2} more"]
    return f"Like {TITLES[rules.extends]}, but for: {'; '.join(shown)}."


def card_groups(rules: Rules) -> dict[int, tuple[str, ...]]:
    """The ranks of each value, highest value first."""
    points = {r: each for r, each in rules.board_points.items() if rules.jokers or r != "joker"}
    return {
        value: tuple(rank for rank in (*NATURALS, *WILDS, *THREES) if points.get(rank) == value)
        for value in sorted(set(points.values()), reverse=True)
    }


def ranks_name(ranks: tuple[str, ...]) -> str:
    """Names the ranks briefly, as in "4 to 8" or "A and 2"."""
    names: list[str] = []
    ranks += (THREE,) if "red3" in ranks else ()  # Where red 3s meld, black ones do too.
    for included, neighbours in groupby((THREE, *NATURALS), ranks.__contains__):
        run = list(neighbours) if included else []
        names += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    names += [rank.capitalize() for rank in WILDS if rank in ranks]
    if "black3" in ranks and THREE not in ranks:
        names.append("black 3" if names else "Black 3")
    return listed(names)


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
    teams = f", alone or in teams: usually {usually}. Partners sit apart" * rules.has_partners
    yield f"{players} players{teams}."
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
    directions = rules.directions[: rules.rounds]
    if rules.passing != "none" and set(directions) != {"keep"}:
        ways = ", then ".join(WAYS[way] for way in directions)
        in_turn = ", round by round" if len(directions) > 1 else ""
        other = " The other pile goes the opposite way." if rules.passing == "each-way" else ""
        yield f"Pass {PILES_PASSED[rules.passing]} {ways}{in_turn}.{other}"
    yield from dealing(rules)
    if rules.rounds != 1:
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
        bury = f" Bury {play_words.any_of(rules.buried)}." if rules.buried else ""
        yield f"Turn up {cards} to start the discard pile.{bury}"


def minimums(rules: Rules) -> Iterator[tuple[str, int]]:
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


def book_bonuses(rules: Rules) -> Iterator[tuple[str, int]]:
    yield f"{rules.book_name('clean').capitalize()} book: no wilds", rules.clean_book
    if rules.most_wilds != 0:
        yield f"{rules.book_name('dirty').capitalize()} book: with wilds", rules.dirty_book
    if rules.wild_book is not None:
        yield "Wild book: only wilds", rules.wild_book
    if rules.run_book is not None:
        yield f"Run of {rules.book_size}", rules.run_book
        if rules.run_extra:
            yield "Each further card of a run", rules.run_extra
    for rank, by_kind in rules.books_by_rank.items():
        for kind, points in by_kind.items():
            yield f"{rules.book_name(kind).capitalize()} book of {rank_name(rank)}", points


def card_value_lines(_rules: Rules) -> Iterator[str]:
    yield "They count for you on the board, in books too, and against you in a hand or foot."


def card_values(rules: Rules) -> Iterator[tuple[str, int]]:
    return ((ranks_name(ranks), points) for points, ranks in card_groups(rules).items())


def threes_lines(rules: Rules) -> Iterator[str]:
    if rules.red_three_laid is not None and rules.red_three_times_out > 1:
        yield f"The team that goes out scores its red 3s {rules.red_three_times_out} times."
    if rules.red_three_totals:
        totals = "; ".join(
            f"{total:,} for {n}" for n, total in enumerate(rules.red_three_totals, 1)
        )
        yield f"A team's red 3s, laid down, score together: {totals}.".replace(
            "-", "\N{MINUS SIGN}"
        )
    if rules.red_threes_need:
        books = listed(f"a book of {rank_name(rank)}" for rank in rules.red_threes_need)
        yield f"Red 3s laid down count against a team without {books}."
    if rules.own_lines:
        yield unscored_lines(rules)


def unscored_lines(rules: Rules) -> str:
    """Names the family's own lines of every round, which only people can judge. It may be empty."""
    lines = (line for stage in rules.stages.values() for line in stage.own_lines)
    labels = dict.fromkeys(f"“{line['label']}”" for line in lines)
    return f"A dealt game does not score {listed(labels, 'or')}." if labels else ""


def threes_left(rules: Rules) -> Iterator[tuple[str, int]]:
    yield "Red 3 left over", rules.red_three_left
    yield "Black 3 left over", rules.black_three_left


def bonuses(rules: Rules) -> Iterator[tuple[str, int]]:
    if rules.red_three_laid is not None:
        label = "Each further red 3 laid" if rules.red_three_totals else "Red 3 laid down"
        yield label, rules.red_three_laid
    if rules.going_out_bonus:
        yield "Going out", rules.going_out_bonus
    if rules.exact_grab_bonus:
        yield f"Exact grab{', once a team' * rules.one_grab_bonus}", rules.exact_grab_bonus
    yield from ((line["label"], line["points"]) for line in rules.own_lines)


def _extras(rules: Rules) -> Iterator[tuple[str, int]]:
    return chain(threes_left(rules), bonuses(rules))


def winning_lines(rules: Rules) -> Iterator[str]:
    yield "Each round a team scores its books, its cards and its bonuses, less the cards left over."
    ends = [counted(rules.rounds, "round")] if rules.rounds else []
    ends += [f"the round in which a team reaches {rules.target:,}"] if rules.target else []
    yield f"The game ends after {', or after '.join(ends)}. Most points wins."
    yield "A tie is shared." if rules.tie == "shared" else "A tie plays another round."

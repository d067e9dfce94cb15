"""What is printed on a blank paper score sheet."""

from collections.abc import Iterator

from slaptable_engine.hand_and_foot.pad.counters import counters_for, values
from slaptable_engine.hand_and_foot.pad.wire import BlankSheet
from slaptable_engine.hand_and_foot.rules.books import missing_books
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.play_words import unusual_lines
from slaptable_engine.hand_and_foot.rules.rule_sheet import rules_title
from slaptable_engine.words import listed

USUAL_ROUNDS = 8  # A game to a target score gets this many columns.
MOST_COLUMNS = 12


def blank_sheet(rules: Rules) -> BlankSheet:
    rounds = range(1, min(rules.rounds or USUAL_ROUNDS, MOST_COLUMNS) + 1)
    by_round = all(rules.in_round(number).opening_by == "round" for number in rounds)
    before = _notes(rules.in_round(1))
    notes = [" · ".join(group) for group in before if group]
    for number, stage in rules.later_stages.items():
        after = _notes(stage)
        pairs = zip(before, after, strict=True)
        if changes := [note for old, new in pairs for note in new if note not in old]:
            notes.append(f"From round {number}: {' · '.join(changes)}")
        before = after
    if rules.target:
        notes.append(f"The game is to {rules.target:,}.")
    return {
        "title": rules_title(rules),
        "minimums": [rules.minimum(number, 0) if by_round else None for number in rounds],
        "notes": notes,
        "has_bonus": any(_bonuses(rules.in_round(number)) for number in rounds),
    }


def _notes(rules: Rules) -> list[list[str]]:
    counters = counters_for(rules)
    needed = missing_books(rules, {})
    return [
        *([f"{v['label']}: {_points(v['points'])}" for v in group] for group in values(counters)),
        _bonuses(rules),
        list(_openings(rules)),
        [line.removesuffix(".") for line in unusual_lines(rules)],
        [f"To go out: {listed(needed)}"] if needed else [],
    ]


def _bonuses(rules: Rules) -> list[str]:
    going_out = [f"Going out: {rules.going_out_bonus:,}"] if rules.going_out_bonus else []
    others = counters_for(rules)["bonus"].values()
    return going_out + [f"{each.label}: {each.note or _points(each.points)}" for each in others]


def _openings(rules: Rules) -> Iterator[str]:
    if rules.opening_by == "score":
        first, *others = rules.minimums
        yield f"Open at {first}"
        for band, minimum in zip(rules.score_bands, others, strict=True):
            yield f"with {band:,} points, at {minimum}"


def _points(points: int) -> str:
    return f"{points:,}".replace("-", "\N{MINUS SIGN}")

"""One team's round as it was entered: on each line, either counts or a typed subtotal."""

from collections.abc import Mapping
from dataclasses import dataclass

from slaptable_engine.errors import BadInput
from slaptable_engine.fields import flag, whole_number
from slaptable_engine.game import Json
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.hand_and_foot.score_pad.counters import Counters
from slaptable_engine.hand_and_foot.scoring import Score, Tally, score
from slaptable_engine.words import suggestion

MOST_COUNTED = 999
MOST_TYPED = 999_999


@dataclass(frozen=True)
class Entry:
    counts: Mapping[str, Mapping[str, int]]  # for every line; empty where it was typed
    typed: Mapping[str, int]
    went_out: bool
    tally: Tally
    score: Score

    @classmethod
    def read(cls, rules: Rules, counters: Counters, source: object) -> "Entry":
        if not isinstance(source, dict):
            raise BadInput(f"'entry' must be an object with any of: {', '.join(counters)}.")
        _known_keys(source, [*counters, "went_out"], "An entry")
        counts: dict[str, dict[str, int]] = {line: {} for line in counters}
        typed = {}
        for line, on_line in counters.items():
            given = source.get(line, {})
            if isinstance(given, dict):
                _known_keys(given, list(on_line), f"'{line}'")
                read = {key: whole_number(given, key, 0, MOST_COUNTED) for key in given}
                counts[line] = {key: count for key, count in read.items() if count}
            elif line == "left":
                typed[line] = whole_number(source, line, -MOST_TYPED, 0)
            else:
                typed[line] = whole_number(source, line, 0, MOST_TYPED)
        went_out = flag(source, "went_out", False)
        tally = _tally(counters, counts, went_out)
        return cls(counts, typed, went_out, tally, score(rules, tally)._replace(**typed))

    def to_json(self) -> Json:
        lines = {line: self.typed.get(line, dict(counts)) for line, counts in self.counts.items()}
        return {**lines, "went_out": self.went_out}


def _known_keys(given: Mapping[object, object], known: list[str], place: str) -> None:
    for key in given:
        if key not in known:
            advice = suggestion(str(key), known) if known else "These rules have none."
            raise BadInput(f"{place} has no {str(key)[:40]!r}. {advice}")


def _tally(counters: Counters, counts: Mapping[str, Mapping[str, int]], went_out: bool) -> Tally:
    def by_rank(line: str) -> dict[str, int]:
        """Any rank of a value can stand for them all."""
        return {counters[line][key].ranks[0]: count for key, count in counts[line].items()}

    books = [
        book
        for key, count in counts["books"].items()
        if (book := counters["books"][key].book)
        for _ in range(count)
    ]
    return Tally(books, by_rank("cards"), by_rank("left"), went_out, **counts["bonus"])

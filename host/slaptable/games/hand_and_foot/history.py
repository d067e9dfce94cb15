"""What the history and its exports read from a stored game of Hand and Foot."""

from collections.abc import Iterator

from slaptable.games import ExportRows, History, PastGame
from slaptable_engine.game import Opaque
from slaptable_engine.hand_and_foot.rules.presets import TITLES
from slaptable_engine.hand_and_foot.scoring.score import Score

_LINES = (*Score._fields, "total")


def _rules_name(settings: Opaque) -> str | None:
    name: str | None = settings.get("rules", {}).get("name")
    return name


def _rounds(game: PastGame) -> Iterator[tuple[str | int | None, ...]]:
    view = game.final_view or game.view_so_far
    sheet = view["sheet"] if view else {"rounds": []}
    for number, scores in enumerate(sheet["rounds"], 1):
        counts = int(number <= sheet["counted"])
        for side, score in zip(game.sides, scores, strict=True):
            known = {"total": score["total"]} if score.get("total_only") else score
            yield number, side.name, *map(known.get, _LINES), counts


HISTORY = History(
    rules_name=_rules_name,
    rules_title=lambda settings: TITLES.get(_rules_name(settings) or ""),
    so_far=["sheet"],
    page="hand-and-foot/past.js",
    still_secret=lambda final_view: final_view.get("cut_short", False),
)
ROUNDS = ExportRows(("round", "side", *_LINES, "counts"), _rounds)

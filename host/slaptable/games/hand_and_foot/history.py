"""What the history and its exports read from a stored game of Hand and Foot."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from slaptable.games import ExportRows, History, PastGame
from slaptable_engine.game import Opaque
from slaptable_engine.hand_and_foot.rules.presets import TITLES
from slaptable_engine.hand_and_foot.scoring.score import Score
from slaptable_engine.hand_and_foot.settings import blank_sheet
from slaptable_engine.hand_and_foot.wire import HandAndFootSettings

_LINES = (*Score._fields, "total")


def _rules_name(settings: Opaque) -> str | None:
    name: str | None = settings.get("rules", {}).get("name")
    return name


def _needs_replay(game: PastGame) -> bool:
    """An unfinished game has no sheet stored, and a sheet without `counted` may be misjudged."""
    if game.final_view is None:
        return True
    stored = game.final_view["sheet"]
    if "counted" in stored:
        return False
    names = [player.name for player in game.seats]
    rounds = tuple(
        tuple(Score(*map(score.get, Score._fields)) for score in scores)
        for scores in stored["rounds"]
    )
    sheet = replace(blank_sheet(names, cast(HandAndFootSettings, game.settings)), rounds=rounds)
    today = sheet.to_json()
    return today["counted"] < len(rounds) or today["winners"] != stored["winners"]


def _rounds(game: PastGame) -> Iterator[tuple[str | int, ...]]:
    view = game.final_view or game.view_so_far
    sheet = view["sheet"] if view else {"rounds": []}
    for number, scores in enumerate(sheet["rounds"], 1):
        counts = int(number <= sheet.get("counted", number))
        for side, score in zip(game.sides, scores, strict=True):
            yield number, side.name, *(score[line] for line in _LINES), counts


HISTORY = History(
    rules_name=_rules_name,
    rules_title=lambda settings: TITLES.get(_rules_name(settings) or ""),
    needs_replay=_needs_replay,
    so_far=["sheet"],
    page="hand-and-foot/past.js",
)
ROUNDS = ExportRows(("round", "side", *_LINES, "counts"), _rounds)

"""What earlier releases stored of Hand and Foot."""

import json
from functools import lru_cache
from itertools import chain, count
from typing import TYPE_CHECKING, Any

from slaptable.games import OldGame, Upgrade
from slaptable.games.hand_and_foot.saved_rules import names_a_preset
from slaptable_engine.hand_and_foot.rules.house_rules import LONGEST_NAME
from slaptable_engine.hand_and_foot.scoring.score import Score
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet
from slaptable_engine.hand_and_foot.settings import blank_sheet

if TYPE_CHECKING:
    from slaptable.games import Documents

_SAVED, _BIN = "house-rules", "house-rules-bin"


def _name_the_rules_version(game: OldGame) -> None:
    """Release a25db01 stored no `first`. Its score pad also played on while the leaders were level.

    A pad's settings are left without `first`, so that running this again changes nothing.
    """
    if game.kind == "hand-and-foot-dealt":
        game.settings.setdefault("first", 1)
    elif "first" in game.settings:
        game.rules_version = max(game.rules_version, 2)


def _complete_the_sheet(game: OldGame) -> None:
    """Up to release 1.4, an unfinished game had no sheet stored.

    Release a25db01 counted every round of a finished one, and so could crown the wrong team.
    """
    if game.final_view is None:
        blank = _judged_today(game, [])
        # A dealt game is slow to play again, and in its first round its sheet is still blank.
        if game.kind == "hand-and-foot-dealt" and game.progress == blank["progress"]:
            game.view_so_far = {"sheet": blank}
        else:
            game.needs_replay = True
    elif "counted" not in (stored := game.final_view["sheet"]):
        today, rounds = _judged_today(game, stored["rounds"]), len(stored["rounds"])
        game.needs_replay = today["counted"] < rounds or today["winners"] != stored["winners"]
        # If the moves cannot be played again, this sheet stays, and agrees with the stored result.
        game.final_view["sheet"] = {**today, **stored, "counted": rounds}


def _judged_today(game: OldGame, stored_rounds: list[list[Any]]) -> dict[str, Any]:
    rounds = tuple(
        tuple(Score(*map(score.get, Score._fields)) for score in scores) for scores in stored_rounds
    )
    blank = _blank_sheet(len(game.names), json.dumps({"first": 1, **game.settings}))
    return dict(Sheet(blank.setup, blank.team_names, rounds).to_json())


@lru_cache
def _blank_sheet(players: int, settings: str) -> Sheet:
    """Cached, because rules are slow to parse. Names are blank, since no stored sheet has any."""
    return blank_sheet([""] * players, json.loads(settings))


def _rename_rules_called_as_presets(documents: "Documents") -> None:
    """Rules that were saved before a preset took their name become "Classic (ours)"."""
    for collection in (_SAVED, _BIN):
        for key, rules in documents.all(collection).items():
            if isinstance(name := rules.get("name"), str) and names_a_preset(name):
                taken = {*documents.all(_SAVED), *documents.damaged(_SAVED)}
                stem = " ".join(name[: LONGEST_NAME - len(" (ours 99)")].split())
                names = chain([f"{stem} (ours)"], (f"{stem} (ours {n})" for n in count(2)))
                free = next(each for each in names if each.casefold() not in taken)
                documents.delete(collection, key)
                new_key = free.casefold() if collection == _SAVED else key
                documents.put(collection, new_key, {**rules, "name": free})


UPGRADES = [
    Upgrade(game=_name_the_rules_version),
    Upgrade(game=_complete_the_sheet),
    Upgrade(documents=_rename_rules_called_as_presets),  # List this again for each new preset.
]

"""The options and settings of both kinds of game, as JSON."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from slaptable_engine.hand_and_foot.rules.wire import RulesMapping


class HandAndFootOptions(TypedDict, total=False):
    # A preset's name, or house rules as they were typed: `load_rules` checks those.
    rules: str | Mapping[str, object] | None
    teams: int | None
    team_names: list[str] | None
    first: int | None  # the seat that starts round 1


class HandAndFootSettings(TypedDict):
    rules: RulesMapping
    teams: int
    team_names: list[str]  # an empty one stands for its players' names
    first: int

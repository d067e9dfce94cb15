"""What is chosen before a game of Hand and Foot starts, with real cards or dealt."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from typing_extensions import TypedDict

from slaptable_engine.errors import BadInput
from slaptable_engine.forms import Asking, Choice, Field, Form, everybody
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.presets import DEFAULT_PRESET
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup, team_counts
from slaptable_engine.hand_and_foot.rules.wire import RulesMapping
from slaptable_engine.words import tidy_name

_LONGEST_TEAM_NAME = 40


class _HouseRules(Field):
    """A preset's name, or house rules as they were typed. The host's menus offer the saved ones."""

    def read(self, name: str, value: object, asking: Asking) -> RulesMapping:
        return rules_mapping(load_rules(value))


class _Teams(Choice):
    def read(self, name: str, value: object, asking: Asking) -> int:
        return _setup(asking, value).teams


class _UnevenTeams(Choice):
    def read(self, name: str, value: object, asking: Asking) -> int:
        return _setup(asking, value, uneven=True).teams


class _TeamNames(Field):
    def read(self, name: str, value: object, asking: Asking) -> list[str]:
        teams = asking.values["teams"]
        if not isinstance(value, list) or len(value) > teams:
            raise BadInput(f"'{name}' must be a list of {teams} names at most.")
        names = [tidy_name(typed, _LONGEST_TEAM_NAME) for typed in value]
        if None in names:
            raise BadInput(f"A team's name is text of at most {_LONGEST_TEAM_NAME} characters.")
        given = [each.casefold() for each in names if each]
        if len(set(given)) < len(given):
            raise BadInput("Two teams cannot have the same name.")
        return [each or "" for each in names] + [""] * (teams - len(names))

    def value_of(self, answer: object, asking: Asking) -> object:
        """Leaves out any names that were typed for teams that the form no longer has."""
        teams = asking.values["teams"]
        named = teams if teams < len(asking.players) else 0
        return answer[:named] if isinstance(answer, list) else answer

    def details(self, asking: Asking) -> dict[str, Any]:
        return {"type": "other", "max": _LONGEST_TEAM_NAME}


def _setup(asking: Asking, teams: object = None, uneven: bool = False) -> TableSetup:
    return TableSetup.of(load_rules(asking.values["rules"]), len(asking.players), teams, uneven)


def _teams(field: type[Choice], counts: Callable[[int], list[int]]) -> Choice:
    def offers(asking: Asking) -> dict[int, str]:
        names = [player.name for player in asking.players]
        in_teams = {
            teams: " v ".join(" & ".join(names[first::teams]) for first in range(teams))
            for teams in counts(len(names))
        }
        return in_teams | {len(names): "Each alone"}

    return field(
        "Teams",
        offers,
        default=lambda asking: _setup(asking).teams,
        shown=lambda asking: len(offers(asking)) > 1,
        accepts=int | None,
    )


def _with_at_most_one_alone(players: int) -> list[int]:
    return list(range(2, (players + 1) // 2 + 1))


class HandAndFootSettings(TypedDict):
    """An empty team name stands for its players' names. `first` is the seat that starts round 1."""

    rules: Annotated[
        RulesMapping,
        _HouseRules("Rules", default=DEFAULT_PRESET, accepts=str | Mapping[str, object] | None),
    ]
    teams: Annotated[int, _teams(_Teams, team_counts)]
    team_names: Annotated[list[str], _TeamNames("Team names", default=[], accepts=list[str] | None)]
    first: Annotated[
        int,
        Choice(
            "Who starts", everybody, help="It moves one seat left each round.", accepts=int | None
        ),
    ]


settle = Form(HandAndFootSettings)
settle_with_real_cards = Form(HandAndFootSettings)
settle_with_real_cards.fields["teams"] = _teams(_UnevenTeams, _with_at_most_one_alone)

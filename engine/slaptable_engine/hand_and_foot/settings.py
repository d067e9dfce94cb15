"""The options of a game of Hand and Foot, with real cards or dealt."""

from collections.abc import Sequence

from slaptable_engine.errors import BadInput
from slaptable_engine.fields import check_options
from slaptable_engine.game import Json
from slaptable_engine.hand_and_foot.house_rules import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.presets import DEFAULT_PRESET
from slaptable_engine.hand_and_foot.seating import Seating
from slaptable_engine.hand_and_foot.sheet import Sheet
from slaptable_engine.words import tidy_name

LONGEST_TEAM_NAME = 40


def settle(players: int, options: Json) -> Json:
    """Complete settings. A team name left empty stands for its players' names."""
    check_options(options, ["rules", "teams", "team_names"])
    source = options.get("rules")
    rules = load_rules(DEFAULT_PRESET if source is None else source)
    teams = Seating.of(rules, players, options.get("teams")).teams
    typed = options.get("team_names") or []
    if not isinstance(typed, list) or len(typed) > teams:
        raise BadInput(f"'team_names' must be a list of {teams} names at most.")
    names = [tidy_name(name, LONGEST_TEAM_NAME) for name in typed] + [""] * (teams - len(typed))
    if None in names:
        raise BadInput(f"A team's name is text of at most {LONGEST_TEAM_NAME} characters.")
    given = [name.casefold() for name in names if name]
    if len(set(given)) < len(given):
        raise BadInput("Two teams cannot have the same name.")
    return {"rules": rules_mapping(rules), "teams": teams, "team_names": names}


def blank_sheet(names: Sequence[str], settings: Json) -> Sheet:
    seating = Seating.of(load_rules(settings["rules"]), len(names), settings["teams"])
    team_names = (
        name or " & ".join(names[seat - 1] for seat in seating.seats_of(team))
        for team, name in enumerate(settings["team_names"], 1)
    )
    return Sheet(seating, tuple(team_names))

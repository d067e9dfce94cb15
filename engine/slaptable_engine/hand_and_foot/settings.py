"""The options of a game of Hand and Foot, with real cards or dealt."""

from collections.abc import Sequence
from dataclasses import replace

from slaptable_engine.errors import BadInput
from slaptable_engine.fields import check_options, whole_number
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.presets import DEFAULT_PRESET
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet
from slaptable_engine.hand_and_foot.wire import HandAndFootOptions, HandAndFootSettings
from slaptable_engine.words import tidy_name

LONGEST_TEAM_NAME = 40


def settle(players: int, options: HandAndFootOptions) -> HandAndFootSettings:
    """Complete settings. A team name left empty stands for its players' names."""
    check_options(options, ["rules", "teams", "team_names", "first"])
    source = options.get("rules")
    rules = load_rules(DEFAULT_PRESET if source is None else source)
    teams = TableSetup.of(rules, players, options.get("teams")).teams
    typed = options.get("team_names") or []
    if not isinstance(typed, list) or len(typed) > teams:
        raise BadInput(f"'team_names' must be a list of {teams} names at most.")
    names = [tidy_name(name, LONGEST_TEAM_NAME) for name in typed] + [""] * (teams - len(typed))
    if None in names:
        raise BadInput(f"A team's name is text of at most {LONGEST_TEAM_NAME} characters.")
    given = [name.casefold() for name in names if name]
    if len(set(given)) < len(given):
        raise BadInput("Two teams cannot have the same name.")
    first = 1 if options.get("first") is None else whole_number(options, "first", 1, players)
    return {
        "rules": rules_mapping(rules),
        "teams": teams,
        "team_names": [name or "" for name in names],
        "first": first,
    }


def blank_sheet(names: Sequence[str], settings: HandAndFootSettings) -> Sheet:
    setup = TableSetup.of(load_rules(settings["rules"]), len(names), settings["teams"])
    setup = replace(setup, first=settings["first"])
    team_names = (
        name or " & ".join(names[seat - 1] for seat in setup.seats_of(team))
        for team, name in enumerate(settings["team_names"], 1)
    )
    return Sheet(setup, tuple(team_names))

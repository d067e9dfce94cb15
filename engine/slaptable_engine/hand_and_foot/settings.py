"""What follows from the settings of a game of Hand and Foot, with real cards or dealt."""

from collections.abc import Sequence
from dataclasses import replace

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput
from slaptable_engine.hand_and_foot.options import HandAndFootSettings
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet


def blank_sheet(names: Sequence[str], settings: HandAndFootSettings) -> Sheet:
    setup = TableSetup.of(load_rules(settings["rules"]), len(names), settings["teams"])
    setup = replace(setup, first=settings["first"])
    team_names = (
        name or " & ".join(names[seat - 1] for seat in setup.seats_of(team))
        for team, name in enumerate(settings["team_names"], 1)
    )
    return Sheet(setup, tuple(team_names))


def check_team_names(sheet: Sheet, chance: Chance) -> None:
    """Refuses a typed team name that equals another team's default name."""
    names = [name.casefold() for name in sheet.team_names]
    if len(set(names)) < len(names) and not chance.replaying:
        raise BadInput("Two teams cannot have the same name.")

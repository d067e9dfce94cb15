"""What follows from the settings of a game of Hand and Foot, with real cards or dealt."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput
from slaptable_engine.hand_and_foot.options import HandAndFootSettings
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet
from slaptable_engine.words import told_apart


def blank_sheet(names: Sequence[str], settings: HandAndFootSettings) -> Sheet:
    setup = TableSetup.of(load_rules(settings["rules"]), len(names), settings["teams"], uneven=True)
    seats = map(setup.seats_of, range(1, setup.teams + 1))
    return Sheet(replace(setup, first=settings["first"]), team_names(settings, names, seats))


def team_names(
    settings: HandAndFootSettings, names: Sequence[str], seats: Iterable[Sequence[int]]
) -> tuple[str, ...]:
    """The teams' names stay different, even if a player is later given a team's name."""
    players = (" & ".join(names[seat - 1] for seat in team) for team in seats)
    typed = settings["team_names"]
    return told_apart([name or theirs for name, theirs in zip(typed, players, strict=True)])


def check_team_names(sheet: Sheet, settings: HandAndFootSettings, chance: Chance) -> None:
    """Refuses a typed team name that equals another team's default name."""
    typed = zip(settings["team_names"], sheet.team_names, strict=True)
    if any(name not in ("", shown) for name, shown in typed) and not chance.replaying:
        raise BadInput("Two teams cannot have the same name.")

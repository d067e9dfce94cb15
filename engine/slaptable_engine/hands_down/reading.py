"""Reading the untrusted options and actions that the three ways to play have in common."""

from collections.abc import Sequence

from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.fields import Fields, check_options, choice, whole_number
from slaptable_engine.game import REFEREE, Json
from slaptable_engine.hands_down.position import PLAYERS, Claim
from slaptable_engine.verdict import Landing, Verdict

_LONGEST_US = 3_600_000_000


def settle(players: int, options: Json) -> Json:
    """The last seat deals unless told otherwise, so that the first starts."""
    if players not in PLAYERS:
        raise BadInput(f"Hands Down is for {PLAYERS[0]} to {PLAYERS[-1]} players, not {players}.")
    check_options(options, ["dealer"])
    return {"dealer": whole_number(options, "dealer", 1, players, players)}


def pass_the_deal(players: int, settings: Json) -> Json:
    return {"dealer": settings["dealer"] % players + 1}


def read_type(
    actor: int, action: Json, players: int, people: Sequence[str], referee: Sequence[str]
) -> str:
    """The action's type, which must be one of those open to `people`, or to the `referee`."""
    if not REFEREE <= actor <= players:
        raise BadInput(f"There is no seat {actor} in this game.")
    if actor != REFEREE and action.get("type") in referee:
        raise IllegalMove("Only the referee can do that.")
    return choice(action, "type", referee if actor == REFEREE else people)


def read_numbers(fields: Fields, key: str, low: int, high: int) -> tuple[int, ...]:
    values = fields.get(key)
    if not isinstance(values, list):
        raise BadInput(f"'{key}' must be a list of whole numbers.")
    return tuple(whole_number({key: value}, key, low, high) for value in values)


def read_seats(fields: Fields, key: str, players: int) -> tuple[int, ...]:
    return tuple(sorted(set(read_numbers(fields, key, 1, players))))


def read_giver(action: Json, claim: Claim, names: Sequence[str]) -> int:
    giver = whole_number(action, "from", 1, len(names))
    if giver not in claim.among:
        givers = " or ".join(names[seat - 1] for seat in claim.among)
        raise IllegalMove(f"The card must come from {givers}.")
    return giver


def read_verdict(action: Json, players: int) -> Verdict:
    choice(action, "kind", ("slap", "fake", "burst"))
    landings = action.get("landings")
    if not isinstance(landings, list) or not all(isinstance(entry, dict) for entry in landings):
        raise BadInput("'landings' must be a list of presses.")
    return Verdict(
        action["kind"],
        _number_or_none(action, "current", 1, players),
        tuple(_read_landing(landing, players) for landing in landings),
        last=read_seats(action, "last", players),
        caught=read_seats(action, "caught", players),
        absent=read_seats(action, "absent", players),
        first=read_seats(action, "first", players),
        margin_us=_number_or_none(action, "margin_us", 0, _LONGEST_US),
    )


def _read_landing(fields: Fields, players: int) -> Landing:
    keys = ("offset_us", "handicap_us", "uncertainty_us")
    times_us = (whole_number(fields, key, 0, _LONGEST_US) for key in keys)
    return Landing(whole_number(fields, "seat", 1, players), *times_us)


def _number_or_none(fields: Fields, key: str, low: int, high: int) -> int | None:
    return None if fields.get(key) is None else whole_number(fields, key, low, high)

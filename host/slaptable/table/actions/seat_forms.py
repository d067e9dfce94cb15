"""Forms with a field for each seat. A field's name is the number of that seat's place."""

from slaptable.people.people import HANDICAP_STEP_MS, MOST_HANDICAP_MS
from slaptable.table.actions.action import Values
from slaptable.table.actions.seat_actions import change_place
from slaptable.table.seating.seats import Seat
from slaptable.table.seating.viewer import Viewer
from slaptable.table.table import Table
from slaptable_engine.forms import Choice, Field, Number


def handicaps(table: Table) -> dict[str, Field]:
    return {
        str(seat.place): Number(
            f"Handicap for {seat.name}", 0, MOST_HANDICAP_MS, HANDICAP_STEP_MS, "{} ms".format
        )
        for seat in table.setup.seating.present()
    }


def handicaps_now(table: Table) -> Values:
    return {str(seat.place): seat.handicap_ms for seat in table.setup.seating}


def set_handicaps(table: Table, viewer: Viewer, values: Values) -> None:
    for place, handicap_ms in values.items():
        change_place(table, int(place), {"handicap_ms": handicap_ms}, viewer)


def paddles(table: Table) -> dict[str, Field]:
    seating = table.setup.seating.present()

    def offers(seat: Seat) -> dict[int | None, str]:
        numbers = range(1, table.unit.status.paddles + 1)
        free = (number for number in numbers if seating.find(paddle=number) in (None, seat))
        otherwise = "USB button" if seat.button else "Phone" if seat.token_hash else "A key"
        return {**{number: f"Paddle {number}" for number in free}, None: otherwise}

    return {str(seat.place): Choice(seat.name, offers(seat)) for seat in seating if not seat.bot}


def paddles_now(table: Table) -> Values:
    return {str(seat.place): str(seat.paddle) for seat in table.setup.seating}


def set_paddles(table: Table, viewer: Viewer, values: Values) -> None:
    for place, paddle in values.items():
        change_place(table, int(place), {"paddle": paddle}, viewer)


def could_have_bots(table: Table) -> bool:
    """Bots play only in dealt games, and those need a phone at the table."""
    has_a_phone = any(seat.token_hash or seat.bot for seat in table.setup.seating)
    return has_a_phone and any(rules.default_bot for rules in table.kinds.values())

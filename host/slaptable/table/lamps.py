"""Which lamps are lit."""

from slaptable.inputs.events import NEXT, UNIT
from slaptable.table.table import Table


def lit_lamps(table: Table) -> dict[str, frozenset[int]]:
    """The paddles and buttons to light, by source. The unit is always among the sources."""
    seating, checked = table.setup.seating, table.unit.check.paddle
    if match := table.running:
        controls = match.controls
        lit = controls.lamps
        if table.notices.interrupted and controls.lineup and controls.turn:
            lit = frozenset({controls.turn})  # The game's own lamps still show an old verdict.
    elif checked is not None:
        return {UNIT: frozenset({checked} - {NEXT})}
    else:
        lit = frozenset(range(1, len(seating) + 1))
    return {
        source: frozenset(contact for contact, seat in seats.items() if seat in lit)
        for source, seats in seating.numbers_by_contact.items()
    }

"""Which lamps are lit."""

from slaptable.inputs.events import NEXT, UNIT
from slaptable.table.play.listening import paddles_of
from slaptable.table.seating.seats import Seating
from slaptable.table.table import Table


def lit_lamps(table: Table) -> dict[str, frozenset[int]]:
    """The paddles and buttons to light, by source. The unit is always among the sources."""
    seating, checked = table.setup.seating, table.unit.check.paddle
    if match := table.running:
        controls = match.controls
        lit = controls.lamps
        if table.notices.interrupted and controls.lineup and controls.turn:
            lit = frozenset({controls.turn})  # The game's own lamps still show an old verdict.
        seats = [seating[number] for number in lit]
    elif checked is not None:
        return {UNIT: frozenset({checked} - {NEXT})}
    else:
        seats = list(seating)
    return {source: frozenset(each) for source, each in paddles_of(Seating(seats)).items()}

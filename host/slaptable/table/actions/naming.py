"""What follows when a seat is given another name.

Usually somebody else has sat down, and nothing follows. But if the name was missing or a slip,
it is the same player as before, who keeps their handicap and their games under the right name.
"""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from slaptable.store.sitters import Recast, Sitting, games_of
from slaptable.table.seating.seats import Seat
from slaptable.table.seating.setup import Setup
from slaptable.table.table import Table

_EVENING = timedelta(hours=12)  # A seat that is left unnamed is somebody else's every evening.


@dataclass(frozen=True)
class Naming:
    was: Seat
    recast: Recast
    handicap_ms: int | None  # The handicap that the new name takes over, if any.
    displaced_handicap_ms: int | None  # The handicap that the new name had before.

    def applied_to(self, setup: Setup) -> Setup:
        if not self.handicap_ms:
            return setup
        return replace(setup, people=setup.people.with_handicap(self.recast.new, self.handicap_ms))

    def take_back(self, table: Table) -> None:
        """Undoes the naming, when a player only passed this name on the way to another."""
        setup, (old, new, games) = table.setup, self.recast
        seat = replace(setup.seating.at(self.was.place), name=self.was.name, person=old)
        people = setup.people.with_handicap(new, self.displaced_handicap_ms)
        seating = setup.seating.with_seat(replace(seat, handicap_ms=0))
        table.adopt(replace(setup, seating=seating, people=people), recast=Recast(new, old, games))


def naming_at(table: Table, setup: Setup, place: int, is_own: bool) -> Naming | None:
    """Compares `setup` with the table's. `is_own` is True if that seat's own phone has asked."""
    was, seat, people = (
        table.setup.seating.find(place=place),
        setup.seating.find(place=place),
        setup.people,
    )
    if not (was and seat and was.person and seat.person and was.is_person):
        return None
    if people.are_one(was.person, seat.person):
        return None
    is_nameless = people[was.person].name is None
    is_same_player, games = False, []
    if table.match or is_nameless or is_own:
        with table.store.database.read() as sql:
            played = games_of(sql, people.ids_of(was.person))
            shared = games_of(sql, people.ids_of(seat.person)) if played and not table.match else {}
        if table.match:
            games = [table.match.id]
            is_same_player = is_nameless or played.keys() <= {*games}
        elif is_nameless or not any(game.over for game in played.values()):
            games = [id for id, game in played.items() if id not in shared and _is_recent(game)]
            is_same_player = True
    handicap_ms = was.handicap_ms if is_same_player else None
    return Naming(
        was, Recast(was.person, seat.person, games), handicap_ms, people[seat.person].handicap_ms
    )


def _is_recent(game: Sitting) -> bool:
    return not game.over or game.started_at > (datetime.now(UTC) - _EVENING).isoformat()

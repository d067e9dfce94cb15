"""Each viewer's view, built here so that a hidden card never leaves the table."""

from dataclasses import asdict

from slaptable.table.match import Match
from slaptable.table.table import Table
from slaptable.table.viewer import Viewer
from slaptable_engine.game import Json


def view_for(table: Table, viewer: Viewer) -> Json:
    seating = table.setup.seating
    own = viewer.seat_in(seating)
    number = own and seating.number_of(own)
    online = {watcher.token_hash for watcher in table.watching} - {None}
    return {
        "type": "view",
        "you": {"role": viewer.role, "place": own and own.place, "seat": number},
        "seats": [
            {
                "seat": seat_number,
                **seat.to_json(),
                "phone": seat.token_hash is not None,
                "online": seat.token_hash in online,
            }
            for seat_number, seat in seating.numbered()
        ],
        "game": table.play and _game(table.play.match, number),
        "referee": {
            "state": table.paddles.state,
            "pressed": table.paddles.pressed,
            "stuck": table.paddles.stuck,
        },
        "unit": {
            **vars(table.status),
            "simulated": table.tap_switch is not None,
            "lamps": sorted(table.lamps),
        },
        "notice": table.notice and asdict(table.notice),
        "check": table.check.view(table.clock()),
        "settings": dict(vars(table.setup.settings)),
        "join": _invitation(table) if viewer.role == "screen" else None,
    }


def _game(match: Match, seat: int | None) -> Json:
    return {
        "id": match.id,
        "kind": match.opening.kind,
        "title": match.type.title,
        "dealt": match.type.dealt,
        "bots": list(match.type.bots),
        "version": match.version,
        "over": match.over,
        "demo": match.opening.demo,
        "state": match.game.view(seat),
    }


def _invitation(table: Table) -> Json | None:
    if table.lan is None:
        return None
    code = table.setup.code
    return {"code": code, "url": table.lan.url and f"{table.lan.url}/play#{code}"}

"""Each viewer's view, built here so that a hidden card never leaves the table."""

from dataclasses import asdict

from slaptable.table.match import Match
from slaptable.table.table import Table
from slaptable.table.viewer import Viewer
from slaptable_engine.game import Json


def view_for(table: Table, viewer: Viewer) -> Json:
    return Views(table).of(viewer)


class Views:
    """Of one moment. What viewers have in common is built once."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._common = _common(table)
        self._public: Json | None = None

    def of(self, viewer: Viewer) -> Json:
        table, seating = self._table, self._table.setup.seating
        own = viewer.seat_in(seating)
        number = seating.number_of(own) if own else None
        return {
            "type": "view",
            "you": {"role": viewer.role, "place": own and own.place, "seat": number},
            "game": table.play and self._game(table.play.match, number),
            **self._common,
            "join": _invitation(table) if viewer.role == "screen" else None,
        }

    def _game(self, match: Match, seat: int | None) -> Json:
        if seat:
            return _game(match, seat)
        self._public = self._public or _game(match, None)
        return self._public


def _common(table: Table) -> Json:
    top = table.top
    online = {watcher.token_hash for watcher in table.watching} - {None}
    return {
        "seats": [
            {
                "seat": number,
                **seat.to_json(),
                "phone": seat.token_hash is not None,
                "online": seat.token_hash in online,
            }
            for number, seat in table.setup.seating.numbered()
        ],
        "referee": {
            "state": top.paddles.state,
            "pressed": top.paddles.pressed,
            "stuck": top.paddles.stuck,
        },
        "unit": {
            **vars(top.status),
            "simulated": top.tap_switch is not None,
            "lamps": sorted(top.lamps),
        },
        "notice": top.notice and asdict(top.notice),
        "check": top.check.view(table.clock()),
        "settings": dict(vars(table.setup.settings)),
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

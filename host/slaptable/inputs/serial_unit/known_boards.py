"""Which boards have answered as a unit, and which somebody has said are not one.

It is a file beside the games, since commands write it while the table has those locked, and since
a backup must not carry one computer's USB sockets to another.
"""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from slaptable.errors import Fault
from slaptable.inputs.serial_unit.usb_ports import Port, is_a_socket
from slaptable.store.drafts import writing_whole

FILE_NAME = "boards.json"

Known = Literal["unit", "other"]
_STORED = TypeAdapter(dict[str, Known])  # by identity

_log = logging.getLogger(__name__)


class KnownBoards:
    def __init__(self, data_folder: Path | None = None) -> None:
        """With no folder, they are known only for as long as this lasts."""
        self._file = data_folder and data_folder / FILE_NAME
        self._unsaved: dict[str, Known | None] = {}

    def of(self, port: Port) -> Known | None:
        if port.names_itself:
            return "unit"
        return self._all().get(port.identity) if port.identity else None

    def units_among(self, ports: Iterable[Port]) -> list[Port]:
        return [port for port in ports if self.of(port) == "unit"]

    def note(self, port: Port, known: Known | None) -> None:
        before = self._all()
        changes: dict[str, Known | None] = {}
        if known == "unit":  # a socket that the unit has left may get a printer
            changes = {
                name: None for name in before if is_a_socket(name) and before[name] == "unit"
            }
        if port.identity and not port.names_itself:
            changes[port.identity] = known
        if not port.usb_ids or all(before.get(name) == new for name, new in changes.items()):
            return
        self._unsaved |= changes
        if self._file:
            try:
                self._save(self._file)
            except (OSError, Fault) as error:
                _log.warning("The %s will be asked about again. %s", port.title, error)

    def _all(self) -> dict[str, Known]:
        try:
            stored = _STORED.validate_json(self._file.read_bytes()) if self._file else {}
        except (OSError, ValidationError):
            stored = {}  # so each board is asked about again
        return {name: known for name, known in {**stored, **self._unsaved}.items() if known}

    def _save(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        with writing_whole(file) as draft:
            draft.write_bytes(_STORED.dump_json(self._all(), indent=1))
            draft.chmod(0o644)  # the service must be able to read what sudo has written
        self._unsaved = {}

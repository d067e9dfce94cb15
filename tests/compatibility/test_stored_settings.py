"""What release 1.4.0 stores beside the games, byte for byte. These never change."""

from slaptable.inputs.serial_unit import usb_ports
from slaptable.inputs.serial_unit.known_boards import KnownBoards
from slaptable.store.store import Store
from tests.support.usb_bus import CH340, UNO, UsbBus

BOARDS = '{"2341:0043 serial 75830333238351F0": "unit", "1a86:7523 socket 1-1.2": "other"}'
DOCUMENT_WITH_CHECKSUM = (
    "snap",
    "motto",
    '{"text":"Hands down"} \t \t \t\t\t  \t\t\t\t  \t\t\t  \t   \t \t \t \t',
)


def test_boards_are_still_known(tmp_path, monkeypatch):
    (tmp_path / "boards.json").write_text(BOARDS)
    bus = UsbBus(tmp_path).take_over(monkeypatch.setattr)
    bus.plug("/a", UNO, "1-4", "75830333238351F0")
    bus.plug("/b", CH340, "1-1.2")
    assert list(map(KnownBoards(tmp_path).of, usb_ports.listed())) == ["unit", "other"]


def test_a_checksum_still_holds(tmp_path):
    with Store(tmp_path) as store:
        with store.database.write() as sql:
            sql.execute("INSERT INTO documents VALUES (?, ?, ?)", DOCUMENT_WITH_CHECKSUM)
        assert store.documents.all("snap") == {"motto": {"text": "Hands down"}}

"""The diagrams, the guide, the firmware and the host agree on every pin."""

import re
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory
from wireviz import wireviz

from slaptable.pi.pins import read_pins
from slaptable.unit import pins
from tests.support.wiring import GUIDE, ROOT, WIRING, table_rows

SEATS = range(1, 7)
HOST = {
    **{f"PADDLE_{seat}": pin for seat, pin in pins.PADDLE_PINS.items()},
    **{f"LAMP_{seat}": pin for seat, pin in pins.LAMP_PINS.items()},
    "NEXT": pins.NEXT_PIN,
    "PIEZO": pins.PIEZO_PIN,
}

# Where each signal must end up. A breadboard's lamps and piezo sit on the breadboard itself.
ENDS = {
    **{f"PADDLE_{seat}": (f"Paddle {seat}", "NO") for seat in SEATS},
    **{f"LAMP_{seat}": (f"Paddle {seat}", "A") for seat in SEATS},
    "NEXT": ("NEXT", "NO"),
    "PIEZO": ("Piezo", 1),
}
BREADBOARD_ENDS = {
    **ENDS,
    **{f"LAMP_{seat}": (f"Channel {seat}", "L") for seat in SEATS},
    "PIEZO": ("Piezo", "P"),
}


def harness(name):
    sources = (WIRING / "diagrams" / f"{part}.yml" for part in ("common", name))
    text = "\n".join(source.read_text(encoding="utf-8") for source in sources)
    return wireviz.parse(text, return_types="harness")


def traced(diagram, ends):
    """Follows the wires back from each end, to the pin where they start."""
    wires = [wire for cable in diagram.cables.values() for wire in cable.connections]
    feeds = {(wire.to_name, wire.to_pin): (wire.from_name, wire.from_pin) for wire in wires}
    assert len(feeds) == len(wires), "two wires end on one pin"

    def start(end):
        return start(feeds[end]) if end in feeds else end[1]

    return {use: start(end) for use, end in ends.items()}


def test_the_firmware_has_the_hosts_pins():
    header = (ROOT / "firmware" / "pins.h").read_text(encoding="utf-8")
    assert dict(re.findall(r"^#define PIN_(\w+) (\w+)$", header, re.MULTILINE)) == HOST


@pytest.mark.parametrize(("name", "ends"), [("soldered", ENDS), ("breadboard", BREADBOARD_ENDS)])
def test_the_wires_lead_to_the_hosts_pins(name, ends):
    power = {"supply": ("Rails", "+"), "ground": ("Rails", "G")}
    assert traced(harness(name), ends | power) == HOST | {"supply": "5V", "ground": "GND"}


def test_the_breadboard_picture_labels_its_wires_in_the_hosts_order():
    texts = ElementTree.parse(WIRING / "pictures" / "layout.svg").iterfind(".//{*}text")
    labels = sorted((float(text.get("x")), "".join(text.itertext()).strip()) for text in texts)
    left_to_right = [label for _, label in labels if re.fullmatch(r"[AD]\d", label)]
    seats = [HOST[f"{use}_{seat}"] for seat in SEATS for use in ("PADDLE", "LAMP")]
    assert left_to_right == [*seats, HOST["NEXT"], HOST["PIEZO"]]


def test_the_guide_and_the_schematic_have_the_hosts_pins():
    guide = GUIDE.read_text(encoding="utf-8")
    rows = {row[0]: row[2:] for row in table_rows(guide)}
    for seat in SEATS:
        assert rows[str(seat)] == [HOST[f"PADDLE_{seat}"], HOST[f"LAMP_{seat}"]]
    assert f"NEXT is on {HOST['NEXT']} and the piezo on {HOST['PIEZO']}" in guide
    schematic = (WIRING / "pictures" / "channel.svg").read_text(encoding="utf-8")
    for use in ("PADDLE", "LAMP"):
        assert f"{HOST[f'{use}_1']} to {HOST[f'{use}_6']}" in schematic


@pytest.fixture(scope="module")
def header():
    """What each of the Pi's 40 pins is, according to gpiozero."""
    return {n: pin.name for n, pin in MockFactory().board_info.headers["J8"].pins.items()}


def test_the_pi_diagram_names_the_headers_pins_rightly(header):
    pi = harness("pi-header").connectors["Pi"]
    assert pi.pinlabels == [header[number] for number in pi.pins]


def test_the_pi_diagram_is_wired_as_the_example_pins_file_says_and_at_3v3(header):
    example = read_pins(ROOT / "host/slaptable/pi/examples/no-microcontroller.toml")
    gpios = {
        **{f"PADDLE_{seat}": gpio for seat, gpio in enumerate(example.paddles, 1)},
        **{f"LAMP_{seat}": gpio for seat, gpio in enumerate(example.lamps, 1)},
        "NEXT": example.next,
        "PIEZO": example.buzzer,
        "SHUTDOWN": example.shutdown,
    }
    ends = ENDS | {"SHUTDOWN": ("Shutdown", "NO"), "+": ("Rails", "+"), "-": ("Rails", "G")}
    wired = {use: header[pin] for use, pin in traced(harness("pi-header"), ends).items()}
    assert wired == {use: f"GPIO{gpio}" for use, gpio in gpios.items()} | {"+": "3V3", "-": "GND"}

"""Draws the schematic of one paddle's channel: `python channel.py OUT.svg`."""

# mypy: allow-untyped-calls

import sys
from typing import Literal

import schemdraw
import schemdraw.elements as elm

INK = "#1f2933"
NOTE = "#52606d"
SWITCH_Y, LAMP_Y = 0.0, -5.5
PIN_X, CABLE_X, PADDLE_X = 0.0, 10.0, 14.5
RETURN_DROP = 2.4  # from a signal down to its ground wire


def note(
    words: str, x: float, y: float, halign: Literal["left", "center", "right"] = "center"
) -> None:
    elm.Label().theta(0).at((x, y)).label(words, ofst=0, fontsize=11, color=NOTE, halign=halign)


def area(title: str, left: float, right: float, fill: str) -> None:
    elm.Rect((left, -9.4), (right, 4.9)).at((0, 0)).theta(0).color(fill).fill(fill).zorder(0)
    elm.Label().at(((left + right) / 2, 4.3)).label(title, fontsize=16)


def pair(y: float, colour: str, name: str) -> None:
    """A signal and its ground, through the cable."""
    low = y - RETURN_DROP
    elm.Line().endpoints((CABLE_X, y), (PADDLE_X, y)).color(colour).label(name, fontsize=11)
    back = elm.Line().endpoints((CABLE_X, low), (PADDLE_X, low)).color(colour).linestyle("--")
    back.label(f"white and {name}", fontsize=11)
    elm.Line().endpoints((CABLE_X, low), (CABLE_X - 1, low))
    elm.Ground().at((CABLE_X - 1, low))
    note("one twisted pair,\nup to 3 m", (CABLE_X + PADDLE_X) / 2, y - 0.9)
    for level in (y, low):
        elm.Line().endpoints((PADDLE_X, level), (PADDLE_X + 1, level))


def switch_channel() -> None:
    y = SWITCH_Y
    elm.Dot(open=True).at((PIN_X, y)).label("D2 to D7", loc="left")
    elm.Line().endpoints((PIN_X, y), (1.2, y)).dot()
    elm.Capacitor().endpoints((1.2, y), (1.2, y - RETURN_DROP)).label("C1: 1 nF", loc="bottom")
    elm.Ground().at((1.2, y - RETURN_DROP))
    note("soaks up spikes\nfrom the cable", 1.7, y - 1.95, "left")
    elm.Resistor().endpoints((3.5, y), (8, y)).label("R2: 220 Ω").dot()
    elm.Line().endpoints((1.2, y), (3.5, y))
    note("spares the contact\nC1's discharge", 6.1, y - 0.95)
    elm.Resistor().endpoints((8, y), (8, y + 2.8)).label("R1: 3.3 kΩ", ofst=(0.6, 0.1))
    elm.Vdd().at((8, y + 2.8)).label("5 V")
    note("1.5 mA keeps the contact clean", 7.55, y + 1.35, "right")
    elm.Line().endpoints((8, y), (CABLE_X, y))
    pair(y, "#c65d00", "orange")
    x = PADDLE_X + 1
    elm.Switch().endpoints((x, y - RETURN_DROP), (x, y)).label(
        "S1: SS-01GL", loc="bottom", ofst=0.4
    )
    note("NO", x + 0.25, y, "left")
    note("COM", x + 0.25, y - RETURN_DROP, "left")


def lamp_channel() -> None:
    y = LAMP_Y
    elm.Dot(open=True).at((PIN_X, y)).label("A0 to A5", loc="left")
    elm.Line().endpoints((PIN_X, y), (1.5, y))
    elm.Resistor().endpoints((1.5, y), (CABLE_X, y)).label("R3: 470 Ω")
    note("under 10 mA\nwith any LED", 5.75, y - 0.95)
    pair(y, "#1d5fd1", "blue")
    x = PADDLE_X + 1
    elm.LED().endpoints((x, y), (x, y - RETURN_DROP)).label("LED", loc="bottom", ofst=0.4)
    note("long leg", x + 0.25, y, "left")


def main(path: str) -> None:
    schemdraw.config(font="sans-serif", fontsize=14, color=INK, bgcolor="white", margin=0.3)
    with schemdraw.Drawing(canvas="svg", file=path, show=False):
        area("In the hub", PIN_X - 2.5, CABLE_X, "#e8f3f5")
        area("Cable", CABLE_X, PADDLE_X, "#ffffff")
        area("In the paddle", PADDLE_X, PADDLE_X + 5, "#fbf3e4")
        switch_channel()
        lamp_channel()


if __name__ == "__main__":
    main(sys.argv[1])

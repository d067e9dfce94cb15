"""Draws the schematic of one paddle's channel: `python channel.py OUT.svg`.

Ordinary contacts grow a film that a small current cannot break. The SS-01 has gold ones for micro
loads, and R1 passes 1.5 mA through them (1 mA at 3.3 V), ten times what the chip's pull-up would.
A capacitor that is emptied straight into a contact pits it, so R2 holds C1's discharge to 23 mA.
R2 also damps the cable's ringing. Each signal runs beside its own ground, so that it picks up few
spikes, and C1 soaks up the rest. R3 keeps a lamp under 10 mA.
"""

# mypy: allow-untyped-calls

import sys
from typing import Literal

import schemdraw
import schemdraw.elements as elm

INK = "#1f2933"
NOTE = "#52606d"
TIP_Y, RING_Y, SLEEVE_Y = 0.0, -4.2, -7.2
PIN_X, CABLE_X, PADDLE_X = 0.0, 10.0, 14.5
LED_X, SWITCH_X = 15.5, 18.5


def note(
    words: str, x: float, y: float, halign: Literal["left", "center", "right"] = "center"
) -> None:
    elm.Label().theta(0).at((x, y)).label(words, ofst=0, fontsize=11, color=NOTE, halign=halign)


def area(title: str, left: float, right: float, fill: str) -> None:
    elm.Rect((left, -8.6), (right, 5.3)).at((0, 0)).theta(0).color(fill).fill(fill).zorder(0)
    elm.Label().at(((left + right) / 2, 4.7)).label(title, fontsize=16)


def conductor(y: float, colour: str, name: str) -> None:
    """One contact of the jack, and its wire in the lead."""
    elm.Line().endpoints((CABLE_X, y), (PADDLE_X, y)).color(colour).label(name)
    elm.Dot(open=True).at((CABLE_X, y)).zorder(5)


def switch_channel() -> None:
    y = TIP_Y
    elm.Dot(open=True).at((PIN_X, y)).label("D2 to D7\nGP1 to GP8", loc="left")
    elm.Line().endpoints((PIN_X, y), (1.2, y)).dot()
    elm.Capacitor().endpoints((1.2, y), (1.2, y - 2.2)).label("C1: 1 nF", loc="bottom")
    elm.Ground().at((1.2, y - 2.2))
    note("soaks up spikes\nfrom the lead", 1.8, y - 1.95, "left")
    elm.Resistor().endpoints((3.5, y), (8, y)).label("R2: 220 Ω").dot()
    elm.Line().endpoints((1.2, y), (3.5, y))
    note("spares the contact\nC1's discharge", 6.1, y - 0.95)
    elm.Resistor().endpoints((8, y), (8, y + 2.8)).label("R1: 3.3 kΩ", ofst=(0.6, 0.1))
    elm.Vdd().at((8, y + 2.8)).label("5 V (Pico, Pi: 3.3 V)")
    note("its current keeps the contact clean", 7.55, y + 1.35, "right")
    elm.Line().endpoints((8, y), (CABLE_X, y))
    conductor(y, "#c65d00", "tip")
    elm.Line().endpoints((PADDLE_X, y), (SWITCH_X, y))
    elm.Switch().endpoints((SWITCH_X, SLEEVE_Y), (SWITCH_X, y)).label(
        "S1: SS-01GL", loc="bottom", ofst=0.4
    )
    note("NO", SWITCH_X + 0.25, y, "left")
    note("COM", SWITCH_X + 0.25, SLEEVE_Y, "left")


def lamp_channel() -> None:
    y = RING_Y
    elm.Dot(open=True).at((PIN_X, y)).label("A0 to A5\nGP11 to GP18", loc="left")
    elm.Resistor().endpoints((PIN_X, y), (CABLE_X, y)).label("R3: 470 Ω (Pico: 680 Ω)")
    note("on this side of the jack, it also limits\nthe current through a mono plug", 5, y - 0.95)
    conductor(y, "#1d5fd1", "ring")
    elm.Line().endpoints((PADDLE_X, y), (LED_X, y))
    elm.LED().endpoints((LED_X, y), (LED_X, SLEEVE_Y)).label("LED", loc="bottom", ofst=0.4).dot()
    note("long leg", LED_X + 0.25, y, "left")


def ground() -> None:
    y = SLEEVE_Y
    elm.Ground().at((CABLE_X - 1, y))
    elm.Line().endpoints((CABLE_X - 1, y), (CABLE_X, y))
    conductor(y, INK, "sleeve")
    elm.Line().endpoints((PADDLE_X, y), (SWITCH_X, y))
    note("a mono plug joins\nring to sleeve", (CABLE_X + PADDLE_X) / 2, y + 1.6)


def main(path: str) -> None:
    schemdraw.config(font="sans-serif", fontsize=14, color=INK, bgcolor="white", margin=0.3)
    with schemdraw.Drawing(canvas="svg", file=path, show=False):
        area("In the hub", PIN_X - 3.4, CABLE_X, "#e8f3f5")
        area("3.5 mm lead", CABLE_X, PADDLE_X, "#ffffff")
        area("In the paddle", PADDLE_X, PADDLE_X + 7.8, "#fbf3e4")
        switch_channel()
        lamp_channel()
        ground()


if __name__ == "__main__":
    main(sys.argv[1])

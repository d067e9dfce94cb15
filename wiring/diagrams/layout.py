"""Draws every part in its hole on a half-size breadboard: `python layout.py OUT.svg`."""

import sys

import schemdraw
import schemdraw.elements as elm
from schemdraw.pictorial.pictorial import Breadboard, Resistor
from schemdraw.util import Point

INK = "#1f2933"
LEAD = "#8a8f98"
SEAT_COLOURS = ["#e5484d", "#3b82f6", "#f5c518", "#30a46c", "#9b5de5", "#f7841f"]
SWITCH_WIRE, LAMP_WIRE, PLAIN_WIRE = "#c65d00", "#1d5fd1", "#616e7c"
ABOVE, BELOW = 0.9, -0.9  # how far a wire runs past the rails


class Layout:
    def __init__(self) -> None:
        self.board = Breadboard().theta(90)
        self.top = self.hole("R2_1").y + ABOVE
        self.bottom = self.hole("L1_1").y + BELOW

    def hole(self, name: str) -> Point:
        return Point(getattr(self.board, name))

    def plus(self, column: int) -> Point:
        return self.hole(f"R1_{column - 1}")

    def ground(self, column: int) -> Point:
        return self.hole(f"L2_{column - 1}")

    def wire(self, start: Point, words: str, colour: str, *, up: bool, extra: float = 0) -> None:
        """A jumper that steps aside from its column and leaves the board."""
        aside = start + Point((0.35, 0.2 if up else -0.2))
        end = Point((aside.x, self.top + extra if up else self.bottom - extra))
        elm.Dot(radius=0.09).at(start).color(colour).zorder(5)
        for ends in ((start, aside), (aside, end)):
            elm.Line().endpoints(*ends).color(colour).linewidth(4).zorder(5)
        elm.Label().theta(0).at(end + Point((0, 0.3 if up else -0.3))).label(
            words, ofst=0, color=INK
        )

    def to_ground(self, column: int, colour: str, radius: float) -> None:
        """A round part between a column and the ground rail."""
        start, end = self.hole(f"A{column}"), self.ground(column)
        elm.Line().endpoints(start, end).color(LEAD).linewidth(3).zorder(3)
        elm.Dot(radius=radius).at((start + end) / 2).color(INK).fill(colour).linewidth(1).zorder(4)

    def across(self, column: int, ohms: int) -> None:
        Resistor(ohms, 5).endpoints(self.hole(f"E{column}"), self.hole(f"F{column}"))

    def switch(self, column: int, pin: str, name: str) -> None:
        Resistor(3300, 5).endpoints(self.hole(f"J{column}"), self.plus(column))
        self.across(column, 220)
        self.to_ground(column, "#c9a26b", 0.17)
        self.wire(self.hole(f"C{column}"), pin, SWITCH_WIRE, up=False)
        self.wire(self.hole(f"H{column}"), name, SWITCH_WIRE, up=True, extra=0.7)

    def output(self, column: int, pin: str, ohms: int, colour: str, wire: str) -> None:
        self.across(column, ohms)
        self.to_ground(column, colour, 0.27)
        self.wire(self.hole(f"H{column}"), pin, wire, up=True)

    def legend(self) -> None:
        lines = [
            "Top row: 3.3 kΩ to the red rail.  Across the gap: 220 Ω, but 470 Ω for each LED.",
            "Bottom row: 1 nF (tan), LEDs (short leg to the blue rail) and the piezo (black).",
            "Each button's other lead goes to the bottom blue rail.",
        ]
        for row, line in enumerate(lines):
            at = Point((self.hole("A1").x - 0.5, self.bottom - 1.1 - 0.42 * row))
            elm.Label().at(at).label(line, halign="left", fontsize=10, color=INK)


def main(path: str) -> None:
    schemdraw.config(font="sans-serif", fontsize=11, bgcolor="white", margin=0.3)
    with schemdraw.Drawing(canvas="svg", file=path, show=False, inches_per_unit=0.62):
        layout = Layout()
        for seat, colour in enumerate(SEAT_COLOURS, 1):
            layout.switch(4 * seat - 2, f"D{seat + 1}", f"button {seat}")
            layout.output(4 * seat, f"A{seat - 1}", 470, colour, LAMP_WIRE)
        layout.switch(26, "D8", "NEXT")
        layout.output(28, "D9", 220, INK, PLAIN_WIRE)
        layout.wire(layout.plus(30), "5V", "#d62828", up=True)
        layout.wire(layout.ground(30), "GND", INK, up=False)
        layout.legend()


if __name__ == "__main__":
    main(sys.argv[1])

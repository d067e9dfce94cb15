"""`slaptable monitor`: presses as they come, or the frames that carry them."""

import json
import math
import sys
import time
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Annotated

import typer

from slaptable.cli import boards, frame_lines
from slaptable.clock import now_us
from slaptable.errors import Fault
from slaptable.inputs.events import NEXT, Edge, Held, Lost, Status, UnitEvent
from slaptable.inputs.serial_unit.connection import SerialUnit
from slaptable.inputs.serial_unit.watch import Watch
from slaptable.inputs.serial_unit.wiretap import Frame, Sender, Wiretap
from slaptable.traces.recording import Recording
from slaptable.traces.transcript import EdgesInOrder
from slaptable_engine import BadInput

_BURST_US = 1_000_000  # a press this soon after another is shown with the gap
_LONGEST_WAIT_S = 0.1  # The wait is short, because frames can come without any event.


def monitor(
    port: Annotated[
        str | None,
        typer.Option(
            "--port", metavar="PORT", help="Found by itself if left out. Try sim://slaps."
        ),
    ] = None,
    frames: Annotated[
        bool, typer.Option("--frames", help="Show each frame on the line, in both directions.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="A line of JSON per edge, or per frame.")
    ] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a trace, for replay or judge.")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="N", help="Stop after this long, not at Ctrl+C.")
    ] = None,
) -> None:
    if seconds is not None and not seconds > 0:
        raise BadInput(f"--seconds must be more than 0, not {seconds:g}.")
    display = _Frames(as_json) if frames else _Edges(as_json)
    known = boards.known_here()
    port = port or boards.vouched_for(known)
    unit = SerialUnit(port, known, display.overhear if isinstance(display, _Frames) else None)
    status, connected = None, False
    with ExitStack() as cleanup, suppress(KeyboardInterrupt):
        recording = cleanup.enter_context(closing(Recording(record))) if record else None
        for event in cleanup.enter_context(closing(_events(unit, seconds or math.inf))):
            if recording and event:
                recording.hear([event])
            display.show(event)
            if isinstance(event, Status):
                status, connected = event, connected or event.state == "ready"
                if port and not connected and event.state == "failed":
                    break
            if remark := _remark(event):
                print(remark, file=sys.stderr)
    display.finish(connected)
    if not connected:
        raise Fault(_why_not(status))


def _events(unit: SerialUnit, seconds: float) -> Generator[UnitEvent | None, None, None]:
    """Yields the unit's events, and None after each short wait so that frames can be shown."""
    ends_s = time.monotonic() + seconds
    with Watch(unit) as watch:
        while (left_s := ends_s - time.monotonic()) > 0:
            yield from watch.events(min(left_s, _LONGEST_WAIT_S))
            yield None
    yield from watch.events(0)


def _remark(event: UnitEvent | None) -> str | None:
    match event:
        case Lost(reason):
            return f"Presses may be missing here ({reason})."
        case Held(paddles):
            return f"Already down: {', '.join(map(_name, sorted(paddles)))}."
        case Status(state, message, port, firmware):
            return f"Listening to {port}, firmware {firmware}." if state == "ready" else message
    return None


def _why_not(status: Status | None) -> str:
    if status and status.state != "connecting":
        return status.message
    return "No unit said hello in that time. A board takes about 2 seconds to start."


def _name(paddle: int) -> str:
    return "NEXT" if paddle == NEXT else f"paddle {paddle}"


class _Edges:
    """Prints edges in the order of their stamps."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._in_order = EdgesInOrder()
        self._pressed_us: int | None = None

    def show(self, event: UnitEvent | None) -> None:
        if event:
            self._print(self._in_order.hear(event))

    def finish(self, _connected: bool) -> None:
        self._print(self._in_order.take())

    def _print(self, edges: Iterable[Edge]) -> None:
        for edge in edges:
            fields = {"paddle": edge.paddle, "edge": edge.direction, "time_us": edge.time_us}
            print(json.dumps(fields) if self._as_json else self._in_words(edge), flush=True)

    def _in_words(self, edge: Edge) -> str:
        line = f"{edge.time_us / 1e6:12.6f} s  {_name(edge.paddle):8}  {edge.direction}"
        if edge.down:
            previous_us, self._pressed_us = self._pressed_us, edge.time_us
            if previous_us is not None and edge.time_us - previous_us < _BURST_US:
                line += f"  +{(edge.time_us - previous_us) / 1000:.3f} ms"
        return line


class _Frames:
    """The unit's thread only queues its bytes, so that a slow reader cannot stall the link."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._started_us = now_us()
        self._traffic: SimpleQueue[tuple[int, Sender, bytes]] = SimpleQueue()
        self._taps = {"host": Wiretap("host"), "unit": Wiretap("unit")}

    def overhear(self, sender: Sender, data: bytes) -> None:
        self._traffic.put((now_us(), sender, data))

    def show(self, _event: UnitEvent | None) -> None:
        while not self._traffic.empty():
            time_us, sender, data = self._traffic.get()
            self._print(self._taps[sender].feed(data), time_us)

    def finish(self, connected: bool) -> None:
        self.show(None)
        if not connected:  # After a session, the rest is only a frame that stopping cut short.
            self._print(self._taps["unit"].finish(), now_us())

    def _print(self, frames: Iterable[Frame], time_us: int) -> None:
        line = frame_lines.as_json if self._as_json else frame_lines.in_words
        for frame in frames:
            print(line(frame, time_us - self._started_us), flush=True)

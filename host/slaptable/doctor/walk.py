"""Trying each paddle in turn, with its lamp lit."""

import time
from collections.abc import Callable, Iterator, Sequence

from slaptable.clock import now_us
from slaptable.doctor.findings import JOLT_REMEDY, Finding, paddle_finding
from slaptable.inputs.events import NEXT, Tone
from slaptable.inputs.serial_unit.watch import Watch
from slaptable.table.hardware.check import CheckedPaddle, PaddleCheck
from slaptable_engine.words import listed

_CHIRP = (Tone(880, 80),)
_LAMP_S = 0.12


def exercise_link(watch: Watch) -> None:
    """Lights each lamp in turn, which tests them all and sends frames for the link's figures."""
    for paddle in (*range(1, watch.status.paddles + 1), NEXT):
        watch.unit.light(frozenset({paddle} - {NEXT}))
        time.sleep(_LAMP_S)


def walk(
    watch: Watch, paddles: Sequence[int], ask: Callable[[int], None], wait_s: float
) -> Iterator[Finding]:
    """`ask(paddle)` has somebody press it. Ends early if the unit goes away."""
    check = PaddleCheck(watch.status.paddles)
    for paddle in paddles:
        check.ask_for(None)  # This resets the counts for each paddle's turn.
        check.ask_for(paddle)
        watch.unit.light(frozenset({paddle} - {NEXT}))
        ask(paddle)
        for event in watch.events(wait_s):
            check.hear(event, now_us())
            if watch.status.state != "ready":
                return
            switch = _switches(check)[paddle]
            if switch["stuck"] or (switch["presses"] and not switch["down"]):
                break
        finding = _judge(paddle, _switches(check))
        if finding.level != "fail":
            watch.unit.play(_CHIRP)
        yield finding
    watch.unit.light(frozenset())


def _switches(check: PaddleCheck) -> dict[int, CheckedPaddle]:
    view = check.view(now_us())
    assert view
    return {switch["paddle"]: switch for switch in view["paddles"]}


def _judge(paddle: int, switches: dict[int, CheckedPaddle]) -> Finding:
    asked = switches[paddle]
    finding = paddle_finding(paddle, asked["presses"], asked["bounce_us"], asked["stuck"])
    pressed = [number for number, switch in switches.items() if switch["presses"]]
    if len(pressed) == 1 and paddle not in pressed and not asked["stuck"]:
        remedy = "If you pressed the right one, the two are wired the wrong way round: swap them."
        return Finding(finding.topic, "fail", f"{_name(pressed[0])} answered instead.", remedy)
    jolted = [_name(number) for number, switch in switches.items() if switch["jolts"]]
    if jolted and finding.level == "ok":
        return Finding(finding.topic, "warn", f"Works, but jolts {listed(jolted)}.", JOLT_REMEDY)
    return finding


def _name(paddle: int) -> str:
    return "NEXT" if paddle == NEXT else f"Paddle {paddle}"

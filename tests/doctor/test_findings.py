from dataclasses import replace

import pytest

from slaptable.doctor.findings import examine, paddle_finding
from slaptable.inputs.events import NEXT, Health, Status
from slaptable.inputs.serial_unit.messages import FIRMWARE

READY = Status("ready", "Ready.", "/dev/ttyUSB0", ".".join(map(str, FIRMWARE)))
SOUND = Health(frames=1_000, damaged_frames=1, round_trip_us=17_000)


@pytest.mark.parametrize("firmware", ["1.1.0", "1.2.0", READY.firmware])
def test_a_sound_unit_has_nothing_to_mend(firmware):
    findings = examine(replace(READY, firmware=firmware), SOUND)
    assert [finding.topic for finding in findings] == ["Unit", "Firmware", "Link", "Round trip"]
    assert {(finding.level, finding.remedy) for finding in findings} == {("ok", None)}


@pytest.mark.parametrize(
    ("status", "health", "topic", "level", "remedy"),
    [
        (READY, replace(SOUND, damaged_frames=50), "Link", "warn", "shorter USB cable"),
        (READY, replace(SOUND, resent_frames=50), "Link", "warn", "shorter USB cable"),
        (READY, replace(SOUND, round_trip_us=90_000), "Round trip", "warn", "USB hub"),
        (Status("searching", "Plug it in."), SOUND, "Unit", "fail", "Plug it in."),
        (Status("failed", "Join dialout."), SOUND, "Unit", "fail", "Join dialout."),
        (Status("connecting", "Waiting."), SOUND, "Unit", "warn", "few seconds"),
    ],
)
def test_each_fault_comes_alone_with_its_remedy(status, health, topic, level, remedy):
    (fault,) = [finding for finding in examine(status, health) if finding.level != "ok"]
    assert (fault.topic, fault.level) == (topic, level)
    assert remedy in fault.remedy


@pytest.mark.parametrize(
    ("presses", "bounce_us", "stuck", "level", "text"),
    [
        (1, None, False, "ok", "Works."),
        (1, 12_000, False, "ok", "12.0 ms"),
        (1, 12_100, False, "warn", "12.1 ms"),
        (0, None, False, "fail", "No press"),
        (1, 500, True, "fail", "Stuck"),
    ],
)
def test_a_paddle_is_judged_by_its_presses(presses, bounce_us, stuck, level, text):
    finding = paddle_finding(3, presses, bounce_us, stuck)
    assert (finding.topic, finding.level) == ("Paddle 3", level)
    assert text in finding.text
    assert (finding.remedy is None) == (level == "ok")


def test_next_has_no_seat_to_move():
    assert "seat" in paddle_finding(1, 0, None, stuck=False).remedy
    assert "seat" not in paddle_finding(NEXT, 0, None, stuck=False).remedy

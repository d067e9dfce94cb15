"""`doctor` and `flash` say what is plugged in."""

import pytest

from slaptable.cli.flash import flash
from slaptable.doctor.buttons import examine_buttons
from slaptable.errors import Fault
from slaptable.inputs.serial_unit import usb_ports
from slaptable.inputs.usb_buttons import sysfs
from tests.support.usb_buttons import BUZZ, ENCODER, KEYBOARD, WIRELESS_BUZZ, ButtonTable


@pytest.fixture
def table(tmp_path, monkeypatch):
    with ButtonTable(tmp_path) as table:
        monkeypatch.setattr(sysfs, "plugged_in", sysfs.Inputs(table.root).scan)
        yield table


def test_doctor_gives_each_devices_interval_and_uncertainty(table):
    table.add(BUZZ)
    table.add(ENCODER, interval_ms=None)
    buzz, encoder = examine_buttons(as_service=True)
    assert (buzz.level, encoder.level) == ("ok", "ok")
    assert buzz.text.startswith(
        "Logitech Buzz(tm) Controller V1 (054c:0002), polled every 10 ms: ±5.5 ms."
    )
    assert encoder.text.startswith(
        "DragonRise Joystick (0079:0006), polled at an unknown rate: ±15.5 ms."
    )


def test_doctor_and_the_screen_say_that_only_wireless_handsets_fall_asleep(table):
    table.add(BUZZ)
    table.add(WIRELESS_BUZZ, "usb-2")
    findings, devices = examine_buttons(as_service=True), table.view()["buttons"]["devices"]
    assert ["20 minutes" in finding.text for finding in findings] == [False, True]
    assert ["20 minutes" in (device["note"] or "") for device in devices] == [False, True]


def test_doctor_warns_of_buttons_that_may_not_be_read_but_not_of_a_keyboard(table, monkeypatch):
    table.add(BUZZ)
    table.add(KEYBOARD)
    monkeypatch.setattr("os.access", lambda _path, _mode: False)
    assert [finding.level for finding in examine_buttons(as_service=False)] == ["warn", "ok"]


def test_flash_says_that_buttons_need_none(table, monkeypatch):
    table.add(BUZZ)
    table.add(KEYBOARD)
    monkeypatch.setattr(usb_ports, "listed", list)
    with pytest.raises(Fault, match=r"found\. Logitech Buzz.*needs no flashing[^.]*\. Plug in"):
        flash()

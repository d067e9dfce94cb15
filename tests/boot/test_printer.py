"""A printer's bridge beside the unit's, of the same make, through the real driver and service."""

import time

from tests.support.usb_bus import Printer

SERVICE_S = 600
PRINTERS_PORT, UNITS_PORT = "/dev/ttyUSB0", "/dev/ttyUSB1"


def test_a_printer_is_left_alone_while_the_unit_is_found_replugged_and_remembered(
    new_table, packages
):
    with Printer() as printer, new_table(printer) as table:
        guest = table.guest

        def wait_with_only_the_printer(seconds):
            view = table.wait_for(lambda view: len(view["unit"]["boards"]) == 1)
            assert view["unit"]["boards"][0]["port"] == PRINTERS_PORT
            time.sleep(seconds)

        guest.install(packages["amd64"])
        view = table.wait_for(lambda view: len(view["unit"]["boards"]) == 2)
        assert "Which board" in view["unit"]["question"]

        # As on a Pi with no screen: no to the printer, and yes to the unit.
        doctor = "printf 'n\\ny\\n' | script -qec 'slaptable doctor --paddles 0' /dev/null"
        assert f"Ready on {UNITS_PORT}" in guest.run(doctor, user="pi")
        assert table.wait_for_unit()["unit"]["port"] == UNITS_PORT

        table.begin()
        table.play(slaps=1)
        assert "busy" in guest.attempt(f"timeout 5 cat {UNITS_PORT}", user="pi")[1]
        guest.unplug()
        wait_with_only_the_printer(SERVICE_S / 2)
        guest.plug(table.unit)
        table.wait_for_unit()
        table.play(slaps=1)

        guest.cut_power()
        guest.boot()
        wait_with_only_the_printer(SERVICE_S / 2)
        for command in ("doctor", "flash --yes", "monitor --seconds 3"):
            status, said = guest.attempt(f"slaptable {command}", user="pi")
            assert (status, PRINTERS_PORT in said) == (1, True)
        guest.plug(table.unit)
        table.wait_for_unit()
        table.play(slaps=1)

        assert (guest.printer_opens, printer.heard) == (0, b"")
        guest.run(f"stty -F {PRINTERS_PORT} raw -echo; printf M112 > {PRINTERS_PORT}")
        assert (guest.printer_opens, printer.heard) == (2, b"M112"), "the stand-in is deaf"

"""Replays what a real kernel made of a whole game in tests/boot/test_usb_buttons.py."""

import json
from pathlib import Path

from slaptable.table.actions import button_actions, game_actions
from tests.support.table import request
from tests.support.usb_buttons import ButtonTable

RECORDING = Path(__file__).parents[2] / "fixtures/usb-buttons-game.json"


def test_the_recorded_game_has_the_same_verdicts(tmp_path):
    recording, devices = json.loads(RECORDING.read_text()), {}
    events = sorted(recording["events"], key=lambda event: event[0])
    with ButtonTable(tmp_path) as table:
        shift_us = table.now_us - events[0][0]
        for time_us, make, what, detail in events:
            table.wait((time_us + shift_us - table.now_us) / 1000)
            view = table.view()
            if len(view["seats"]) == 2 and view["buttons"]["learning"] is None:
                request(table, button_actions.ask, 3)
            if what == "event":
                devices[make].emit(time_us + shift_us, *detail)
            elif what == "plug":
                devices[make] = table.add(detail, interval_ms=None, wait_ms=0)
            elif what == "unplug":
                devices[make].unplug()
            else:
                table.change_settings(**recording["settings"])
                request(table, game_actions.start, "hands-down", {})
        table.wait(1000)
        assert [list(verdict.order) for verdict in table.verdicts()] == recording["orders"]
        assert table.view()["game"]["over"]

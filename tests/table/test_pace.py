"""The bots' pace is a setting, which leaves contests alone."""

import pytest

from slaptable.errors import Forbidden
from slaptable.table.play.bots import LONGEST_RUN
from slaptable.table.seating.viewer import SCREEN
from slaptable.table.table import Table
from slaptable.table.views.build import Views
from slaptable.testing import VirtualTable
from tests.support.table import inside, offered, perform, request

CARDS, SLAPS = "hand-and-foot-dealt", "hands-down-dealt"


def start_bots(table, kind, pace):
    for place in (1, 2):
        table.change_place(place, bot="casual")
    table.change_settings(bot_pace=pace)
    table.start(kind)


def moves(table):
    return inside(table).match.version


def test_a_quicker_pace_plays_more_moves_in_the_same_time(tmp_path):
    played = []
    for pace in ("slow", "usual", "quick"):
        with VirtualTable(tmp_path / pace, plugged=False) as table:
            start_bots(table, CARDS, pace)
            table.wait(3000)
            played.append(moves(table))
    assert 0 < played[0] < played[1] < played[2]


def test_the_paddles_set_it_and_a_restart_keeps_it(slaptable_table):
    table = slaptable_table
    table.change_place(1, bot="casual")
    table.choose("Bots’ pace", "Pace", "Quick")
    table.restart()
    assert table.view()["settings"]["bot_pace"] == "quick"


def test_it_takes_effect_at_once_and_bots_alone_are_shown_once_a_run(slaptable_table, monkeypatch):
    table, shown = slaptable_table, []
    start_bots(table, CARDS, "slow")
    request(table, Table.watch, {SCREEN})
    table.change_settings(bot_pace="instant")
    monkeypatch.setattr(Views, "of", lambda *_: shown.append(moves(table)))
    table.wait(1000)
    assert shown == [LONGEST_RUN]


def test_a_persons_own_move_is_shown_before_the_instant_bots_reply(slaptable_table, monkeypatch):
    table, shown = slaptable_table, []
    table.change_settings(bot_pace="instant")
    ana = table.start_solo(CARDS, "Ana", 4)
    request(table, Table.watch, {SCREEN})
    monkeypatch.setattr(Views, "of", lambda *_: shown.append(moves(table)))
    action = {"type": None}
    while action["type"] != "discard":
        table.wait(1)
        action = table.ask({"type": "hint"}, ana)["action"]
        version = table.act(action, ana)
    table.wait(1)
    assert moves(table) >= version + 6
    assert shown[-2:] == [version + 1, moves(table)]  # With no time passing, one bot has drawn.


def test_a_contest_and_the_waits_around_it_are_the_same_at_every_pace(tmp_path):
    def waits_ms(pace):
        """Returns how long each move was in coming, if a contest could open or had just closed."""
        with VirtualTable(tmp_path / pace, plugged=False) as table:
            start_bots(table, SLAPS, pace)
            match, waits = inside(table).match, []
            while len(table.verdicts()) < 2 or match.entries[-1].is_verdict:
                version, since_us = match.version, table.now_us
                matters = match.controls.lineup or (version and match.entries[-1].is_verdict)
                while match.version == version:
                    table.wait(10)
                waits += [(table.now_us - since_us) / 1000] if matters else []
            return waits

    assert waits_ms("instant") == pytest.approx(waits_ms("slow"), abs=11)


def test_a_player_may_set_it_only_when_alone_with_bots(slaptable_table):
    table = slaptable_table
    ana, _ = table.join("Ana"), table.join("Ben")
    table.change_place(3, bot="casual")
    with pytest.raises(Forbidden):
        perform(table, "pace", ana, {"bot_pace": "slow"})
    table.empty_place(2)
    assert "pace" in offered(table, ana)
    perform(table, "pace", ana, {"bot_pace": "slow"})
    assert table.view()["settings"]["bot_pace"] == "slow"

"""Which ports the table may open, on a made-up USB bus and a virtual clock."""

import errno

import pytest

from slaptable.inputs.events import Status
from slaptable.inputs.serial_unit.holders import PortHeld
from slaptable.inputs.serial_unit.known_boards import FILE_NAME, KnownBoards
from slaptable.inputs.serial_unit.search import PLUG_IN_US, Search
from slaptable.inputs.serial_unit.usb_boards import USB_IDS
from tests.support.usb_bus import CH340, CP2102, PICO, UNO, UsbBus

SECOND_US = 1_000_000
SILENT = Status("failed", "It does not answer.")


class Computer:
    """Runs the search as the table does. A port whose name has "unit" in it answers."""

    def __init__(self, folder, bus):
        self.folder, self.plug, self.unplug = folder, bus.plug, bus.unplug
        self.now_us = 0
        self.restart()

    def restart(self, named=None):
        self.search = Search(named, KnownBoards(self.folder))
        self.search.question_is_shown = True

    def opens(self, seconds=1):
        """The ports that are opened in that time, in order, up to the unit's."""
        opened = []
        for _ in range(seconds):
            self.now_us += SECOND_US
            for port in self.search.look(self.now_us):
                opened.append(port.name)
                if "unit" in port.name:
                    self.search.answered(port)
                    return opened
                self.search.failed(port, SILENT, self.now_us)
        return opened

    def adopt(self, *described, **more):
        name = self.plug("/unit", *described, **more)
        self.opens()
        self.search.answer(name, True)
        assert self.opens() == [name]

    @property
    def question(self):
        return self.search.status().question


@pytest.fixture
def computer(tmp_path, monkeypatch):
    return Computer(tmp_path / "data", UsbBus(tmp_path).take_over(monkeypatch.setattr))


def test_no_board_is_opened_for_its_usb_ids(computer):
    for number, ids in enumerate([*USB_IDS, (0x2C99, 0x0002)]):
        computer.plug(f"/printer{number}", ids, socket=f"1-{number}")
    assert computer.opens(3) == []
    assert len(computer.search.status().boards) == len(USB_IDS) + 1


def test_a_pico_that_names_itself_needs_no_yes_and_another_program_on_one_does(computer):
    computer.plug("/a-pico", PICO, "1-1", "E66038B713849D31", "Pico")
    computer.plug("/unit", PICO, "1-2", "E66038B713849D32", "Slaptable")
    assert computer.opens() == ["/unit"]


def test_two_ch340s_are_told_apart_by_their_sockets_whatever_their_names(computer):
    computer.plug("/printer", CH340, "1-1")
    computer.adopt(CH340, "1-2")
    computer.unplug("/printer")
    computer.unplug("/unit")
    computer.plug("/a-unit", CH340, "1-2")
    computer.plug("/z-printer", CH340, "1-1")
    computer.restart()
    assert computer.opens() == ["/a-unit"]
    computer.unplug("/a-unit")
    assert computer.opens(600) == []


def test_a_serial_number_is_known_in_any_socket_and_its_old_socket_means_nothing(computer):
    computer.adopt(UNO, "1-1", "75830333238351F0")
    computer.unplug("/unit")
    computer.plug("/cnc", UNO, "1-1", "95530343834351A0")
    assert computer.opens(60) == []
    computer.plug("/unit", UNO, "1-4", "75830333238351F0")
    computer.restart()
    assert computer.opens() == ["/unit"]


@pytest.mark.parametrize("serial_number", ["0001", "A50285BI", "00000000", ""])
def test_a_serial_number_that_a_whole_make_shares_is_none(computer, serial_number):
    computer.adopt(CP2102, "1-1", serial_number)
    computer.unplug("/unit")
    computer.plug("/zigbee", CP2102, "1-2", serial_number)
    computer.restart()
    assert computer.opens(60) == []


def test_twins_with_one_serial_number_go_by_their_sockets(computer):
    computer.plug("/printer", UNO, "1-1", "12345678")
    computer.adopt(UNO, "1-2", "12345678")
    computer.restart()
    assert computer.opens() == ["/unit"]


def test_a_wrong_yes_costs_one_try_and_another_yes_one_more(computer):
    computer.plug("/printer", CH340)
    for _ in range(2):
        computer.opens()
        computer.search.answer("/printer", True)
        assert computer.opens(600) == ["/printer"]
        assert (computer.search.status().state, computer.question) == ("failed", None)
    computer.restart()
    assert computer.opens(60) == []


def test_a_printer_in_the_units_socket_is_tried_once_and_never_again(computer):
    computer.adopt(CH340)
    computer.unplug("/unit")
    computer.plug("/printer", CH340)
    computer.restart()
    assert computer.opens(600) == ["/printer"]
    computer.restart()
    assert computer.opens(600) == []


@pytest.mark.parametrize("successor", [(CH340,), (PICO, "1-2", "E66038B713849D32", "Slaptable")])
def test_a_socket_that_the_unit_has_left_is_forgotten(computer, successor):
    computer.adopt(CH340, "1-3")
    computer.unplug("/unit")
    computer.opens()
    computer.plug("/unit", *successor)
    assert computer.opens() == ["/unit"]
    computer.plug("/printer", CH340, "1-3")
    computer.restart()
    assert computer.opens() == ["/unit"]


def test_a_known_uno_gets_three_tries_before_it_is_taken_to_have_another_job(computer):
    computer.adopt(UNO, "1-1", "75830333238351F0")
    computer.unplug("/unit")
    computer.plug("/plotter", UNO, "1-1", "75830333238351F0")
    computer.restart()
    assert computer.opens(600) == ["/plotter"] * 3
    computer.restart()
    assert computer.opens(600) == []


def test_a_yes_does_not_wait_for_a_ports_holder_to_let_go(computer):
    computer.plug("/printer", CH340, "1-1")
    computer.plug("/unit", CH340, "1-2")
    computer.opens()
    computer.search.answer("/printer", True)
    (port,) = computer.search.look(computer.now_us)
    computer.search.refused(port, PortHeld(port.name))
    assert computer.opens(60) == []
    assert [board.in_question for board in computer.search.status().boards] == [False, True]


def test_a_printer_that_got_a_no_is_not_the_unit_coming_back(computer):
    computer.plug("/printer", CH340, "1-2")
    computer.opens()
    computer.search.answer("/printer", False)
    computer.unplug("/printer")
    computer.adopt(CH340, "1-1")
    computer.unplug("/unit")
    computer.opens()
    computer.plug("/printer", CH340, "1-2")
    assert computer.opens(60) == []


def test_a_unit_that_fails_after_answering_is_tried_ever_more_slowly(computer):
    computer.adopt(CH340)
    tries_s = []
    for second in range(200):
        for port in computer.search.look(computer.now_us + second * SECOND_US):
            tries_s.append(second)
            computer.search.failed(port, SILENT, computer.now_us + second * SECOND_US)
    assert tries_s == [0, 2, 6, 14, 30, 62, 122, 182]


def test_nobody_is_asked_about_a_printer_while_the_unit_is_here_or_once_it_has_been(computer):
    computer.plug("/printer", CH340, "1-1")
    computer.adopt(UNO, "1-2", "75830333238351F0")
    computer.restart()
    computer.search.look(computer.now_us)
    assert computer.question is None
    computer.opens()
    computer.unplug("/unit")
    assert (computer.opens(3), computer.question) == ([], None)


def test_a_no_is_remembered_and_can_be_taken_back(computer):
    computer.plug("/unit", UNO)
    computer.opens()
    assert "Is the Arduino Uno the paddle unit?" in computer.question
    computer.search.answer("/unit", False)
    computer.restart()
    assert (computer.opens(60), computer.question) == ([], None)
    assert "the Arduino Uno on /unit" in computer.search.status().message
    computer.search.answer(computer.search.status().boards[0].port, True)
    assert computer.opens() == ["/unit"]


def test_plugging_a_board_in_again_says_which_is_the_unit(computer):
    computer.plug("/printer", CH340, "1-1")
    computer.plug("/unit", CH340, "1-2")
    computer.opens()
    assert "Which board" in computer.question
    computer.unplug("/unit")
    assert computer.opens(5) == []
    assert "Plug the paddle unit in again" in computer.question
    assert not any(board.in_question for board in computer.search.status().boards)
    computer.plug("/unit", CH340, "1-3")
    assert computer.opens() == ["/unit"]


def test_a_unit_without_a_serial_number_may_come_back_in_another_socket(computer):
    computer.adopt(CH340, "1-1")
    computer.unplug("/unit")
    computer.opens()
    computer.plug("/unit", CH340, "1-2")
    assert computer.opens() == ["/unit"]


@pytest.mark.parametrize("why_not", ["unseen", "late", "declined", "another make"])
def test_plugging_in_says_nothing_unless_the_table_is_asking_for_that(computer, why_not):
    computer.plug("/printer", CH340)
    computer.opens()
    computer.search.question_is_shown = why_not != "unseen"
    if why_not == "declined":
        computer.search.answer("/printer", False)
    computer.unplug("/printer")
    computer.opens(PLUG_IN_US // SECOND_US if why_not == "late" else 1)
    computer.plug("/printer", CP2102 if why_not == "another make" else CH340)
    assert computer.opens(60) == []


def test_a_printer_that_is_switched_on_is_not_taken_for_an_answer(computer):
    assert computer.opens() == []
    computer.plug("/printer", CH340, "1-1")
    assert computer.opens(60) == []


def test_nor_is_one_that_came_while_the_unit_was_in_use(computer):
    computer.adopt(CH340, "1-1")
    computer.plug("/printer", CH340, "1-2")
    computer.unplug("/unit")
    assert computer.opens(60) == []


def test_a_named_port_is_tried_once_each_time_that_it_is_plugged_in(computer, tmp_path):
    computer.plug("/unit", PICO, product="Slaptable")
    port = tmp_path / "printer"
    computer.restart(named=str(port))
    for _ in range(2):
        port.touch()
        assert computer.opens(600) == [str(port)]
        port.unlink()
        computer.search.look(computer.now_us)


def test_a_board_that_flash_has_made_a_unit_is_picked_up(computer):
    computer.plug("/blank", UNO)
    computer.opens()
    computer.search.answer("/blank", True)
    (port,) = computer.search.look(0)
    computer.search.failed(port, SILENT, 0)
    KnownBoards(computer.folder).note(port, "unit")
    assert computer.search.look(5 * SECOND_US) == [port]


@pytest.mark.parametrize("damage", ["", "[]", '{"1a86:7523 socket 1-1": "yes"}', "\0" * 9])
def test_a_damaged_memory_only_means_that_it_asks_again(computer, damage):
    computer.adopt(CH340)
    (computer.folder / FILE_NAME).write_text(damage)
    computer.restart()
    assert computer.opens(3) == []
    computer.search.answer("/unit", True)
    computer.opens()
    computer.restart()
    assert computer.opens() == ["/unit"]


def test_what_cannot_be_stored_still_holds_until_a_restart(computer, monkeypatch, caplog):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "The disk is full")

    computer.adopt(CH340)
    computer.unplug("/unit")
    computer.plug("/printer", CH340)
    monkeypatch.setattr("pathlib.Path.write_bytes", refuse)
    assert computer.opens(600) == ["/printer"]
    assert "The disk is full" in caplog.text

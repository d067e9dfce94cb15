"""`doctor` and `flash` borrow the unit from a running table, here on a pty."""

import socket
from contextlib import closing
from pathlib import Path

import pytest
from websockets import InvalidStatus
from websockets.sync.client import connect

from slaptable.appliance import loan
from slaptable.appliance.installed import Installed
from slaptable.appliance.loan import LOAN_PATH, unit_from_the_service
from slaptable.errors import Fault
from slaptable.inputs.serial_unit.watch import greet
from tests.support.daemon import Daemon
from tests.support.units import on_pty, wait_until
from tests.support.usb_bus import UNO, UsbBus


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    flags = ("--lan", "--allow-host", "table.test")
    with (
        closing(on_pty("simulated", folder)) as unit,
        Daemon(folder, "--port", unit.port, *flags) as daemon,
    ):
        daemon.unit = unit
        yield daemon


@pytest.fixture
def service(running, monkeypatch, tmp_path):
    installed = Installed("ana", Path("python"), running.data_dir, running.port, False)
    monkeypatch.setattr(loan, "installed_service", lambda: installed)
    UsbBus(tmp_path).take_over(monkeypatch.setattr).plug(running.unit.port, UNO)
    running.wait_for(lambda view: view["unit"]["state"] == "ready")
    return running


def test_a_game_waits_for_a_borrowed_unit_and_goes_on_with_it(service):
    service.seat("Ana", "Ben")
    service.begin("hands-down")
    wait_until(lambda: service.unit.lamps == {1})
    with unit_from_the_service(service.unit.port):
        assert greet(service.unit.port).state == "ready"
        assert service.view()["referee"]["state"] == "waiting"
    service.wait_for(lambda view: view["referee"]["state"] == "armed")
    wait_until(lambda: service.unit.lamps == {1})
    service.unit.slap({1: 0, 2: 5_000})
    view = service.wait_for(lambda view: view["game"]["state"]["contest"])
    assert view["game"]["state"]["contest"]["verdict"]["last"] == [2]


def test_there_is_one_borrower_at_a_time_and_one_that_dies_returns_it(service):
    with connect(f"ws://127.0.0.1:{service.port}{LOAN_PATH}", proxy=None) as borrower:
        borrower.recv()
        with pytest.raises(Fault, match="Let it finish"), unit_from_the_service(None):
            pass
        borrower.close_socket()
    service.wait_for(lambda view: view["unit"]["state"] == "ready")


def test_a_command_about_another_port_leaves_the_table_alone(service, tmp_path):
    with unit_from_the_service(str(tmp_path / "other")):
        assert service.view()["unit"]["state"] == "ready"


def test_a_phone_cannot_borrow_it(service):
    with (
        socket.create_connection(("127.0.0.1", service.port)) as wifi,
        pytest.raises(InvalidStatus, match="403"),
    ):
        connect(f"ws://table.test:{service.port}{LOAN_PATH}", sock=wifi)


def test_a_table_that_refuses_the_loan_is_named_with_the_remedy(service, monkeypatch):
    monkeypatch.setattr(loan, "LOAN_PATH", "/api/no-such-socket")
    with pytest.raises(Fault, match=r"did not lend.*restart"), unit_from_the_service(None):
        pass

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from slaptable.appliance.hotspot import (
    Hotspot,
    find_hotspot,
    prepare_hotspot,
    switch_off,
    switch_on,
)
from slaptable.errors import Fault
from slaptable_engine import BadInput
from tests.support.cli import slaptable
from tests.support.daemon import Daemon
from tests.support.network_manager import FakeNetworkManager
from tests.support.programs import FakePrograms
from tests.support.terminal import at_a_terminal


@pytest.fixture
def programs(tmp_path, monkeypatch):
    return FakePrograms(tmp_path / "bin", monkeypatch)


@pytest.fixture
def manager(programs):
    return FakeNetworkManager(programs)


def test_one_command_starts_it_and_prints_how_to_join(manager):
    started = at_a_terminal("hotspot", "on")
    hotspot = json.loads(slaptable("hotspot", "status", "--json").stdout)
    assert (hotspot["on"], hotspot["name"], len(hotspot["password"])) == (True, "Slaptable", 10)
    assert hotspot["password"] in started.stdout
    assert "Starting the hotspot" in started.stderr
    profile = manager.state["profile"]
    assert (profile["autoconnect"], profile["wifi-sec.pmf"]) == ("yes", "disable")
    assert slaptable("hotspot", "off").stdout == "The hotspot is off.\n"
    assert not manager.state["up"]


def test_phones_that_know_it_can_still_join_after_off_and_on(manager):
    prepare_hotspot("Den: games", "-a 'b';c")
    switch_on()
    switch_off()
    assert (find_hotspot().on, manager.state["profile"]["autoconnect"]) == (False, "no")
    assert prepare_hotspot() == Hotspot(False, "Den: games", "-a 'b';c")


def test_screens_may_look_at_it_while_it_is_switched(manager):
    password = prepare_hotspot().password
    with ThreadPoolExecutor(4) as screens:
        looks = [screens.submit(find_hotspot) for _ in range(20)]
        switch_on()
    assert {look.result().password for look in looks} == {password}
    assert (find_hotspot().on, manager.state["profile"]["autoconnect"]) == (True, "yes")


def test_one_that_will_not_start_does_not_cost_the_home_wifi_at_the_next_boot(manager):
    manager.change(starts=False)
    prepare_hotspot()
    with pytest.raises(Fault, match=r"Supplicant took too long$"):
        switch_on()
    assert manager.state["profile"]["autoconnect"] == "no"


@pytest.mark.parametrize(
    ("devices", "cause"), [("wifi-p2p:unavailable", "no Wi-Fi"), ("wifi:unavailable", "country")]
)
def test_what_the_computer_lacks_is_named(manager, devices, cause):
    prepare_hotspot()
    manager.change(devices=devices)
    with pytest.raises(Fault, match=cause):
        switch_on()


def test_without_network_manager_it_says_so(programs):
    with pytest.raises(Fault, match="needs Linux with NetworkManager"):
        prepare_hotspot()


@pytest.mark.parametrize(
    "bad",
    [
        *({"name": name} for name in ("", "é" * 17, "a\nb", "den ")),
        *({"password": password} for password in ("", "seven 7", "x" * 64, "pässwörd")),
    ],
)
def test_what_wifi_cannot_carry_is_refused_before_any_change(manager, programs, bad):
    with pytest.raises(BadInput, match=f"Wi-Fi {next(iter(bad))}"):
        prepare_hotspot(**bad)
    assert programs.calls == []


def test_a_table_that_is_not_the_service_leaves_the_computers_wifi_alone(
    manager, programs, tmp_path
):
    with Daemon(tmp_path / "games", "--sim", "--lan") as daemon:
        assert daemon.api.get("/api/network").json()["hotspot"] is None
        assert daemon.api.put("/api/network/hotspot", json={"on": True}).status_code == 403
    assert programs.calls == []

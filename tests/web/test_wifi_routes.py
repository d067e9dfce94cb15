"""The adapter and the hotspot, on a table whose network is a stand-in."""

import pytest

from tests.support.daemon import Daemon
from tests.support.pi_network import fake_pi_network


@pytest.fixture(scope="module")
def pi(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pi")
    with pytest.MonkeyPatch.context() as monkeypatch:
        manager = fake_pi_network(folder, monkeypatch)
        with Daemon(folder / "games", "--sim", "--lan") as daemon:
            daemon.manager = manager
            yield daemon


def wait_for_address(daemon, ip):
    daemon.wait_for(lambda view: view["join"] and ip in view["join"]["url"])


def test_phones_are_sent_to_the_chosen_adapter_until_the_hotspot_is_switched_on(pi):
    assert pi.api.put("/api/network/adapter", json={"adapter": "eth9"}).status_code == 404
    pi.api.put("/api/network/adapter", json={"adapter": "eth0"}).raise_for_status()
    wait_for_address(pi, "192.168.1.20")

    pi.api.put("/api/network/hotspot", json={"on": True}).raise_for_status()
    wait_for_address(pi, "10.42.0.1")
    hotspot = pi.api.get("/api/network").json()["hotspot"]
    password = pi.manager.state["profile"]["802-11-wireless-security.psk"]
    assert (hotspot["on"], hotspot["password"]) == (True, password)


def test_the_paddles_menu_switches_the_hotspot_or_says_why_not(pi):
    def choose(*entries):
        for entry in entries:
            pi.api.post("/api/menu", json={"key": "choose", "entry": entry}).raise_for_status()

    pi.manager.change(starts=False, up=False)
    choose("Join with a phone", "Wi-Fi", "Use the table’s own")
    assert "took too long" in pi.wait_for(lambda view: view["notice"])["notice"]["text"]

    pi.manager.change(starts=True)
    choose("Use the table’s own")
    pi.wait_for(lambda view: view["news"]["text"] == "The Wi-Fi is switched.")
    assert pi.manager.state["up"]

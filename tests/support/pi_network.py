"""The network of a Pi that runs the service, for the daemons that a test starts."""

from slaptable.appliance import SERVICE_MARK
from tests.support.network_manager import FakeNetworkManager
from tests.support.programs import FakePrograms

_ADAPTERS = """
from types import SimpleNamespace as Thing

def get_adapters():
    return [
        Thing(nice_name=name, ips=[Thing(ip=ip, is_IPv4=True, network_prefix=24)])
        for name, ip in {"eth0": "192.168.1.20", "wlan0": "10.42.0.1"}.items()
    ]
"""


def fake_pi_network(folder, monkeypatch):
    """A cable and Wi-Fi. Returns the stand-in for NetworkManager."""
    (folder / "ifaddr.py").write_text(_ADAPTERS)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setenv(SERVICE_MARK, "1")
    return FakeNetworkManager(FakePrograms(folder / "bin", monkeypatch))

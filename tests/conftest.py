import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from slaptable.inputs.usb_buttons import sysfs
from tests.suites import sample

os.environ["SLAPTABLE_BUTTONS"] = "browser"  # no test may open this computer's input devices

# A script's background job ignores Ctrl+C, and so would every command that a test starts.
# A handler that does nothing is just as deaf, but is not inherited.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, lambda *_: None)


def pytest_configure():
    settings.register_profile(
        "seeded",
        max_examples=sample(100),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


def pytest_collection_finish():
    """Sweeping every collected test would stall a unit in this process until it seems unplugged."""
    gc.freeze()


@pytest.fixture(autouse=True)
def no_buttons_of_this_computer(monkeypatch):
    monkeypatch.setattr(sysfs, "plugged_in", list)

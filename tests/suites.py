"""Splits the tests into a quick suite, which needs nothing but Python, and a slow one."""

import math
import os
from collections import Counter
from pathlib import Path

import pytest

from tests.support.needs import NO_PROGRAMS

# The quick suite does not even import these, since it lacks their libraries.
SLOW_FOLDERS = [Path(__file__).parent / name for name in ("boot", "browser", "wiring/models")]
LEFT_OUT = """
Left out, for `make test-all`:
  the firmware, which is built, flashed and run on emulated boards
  the pages, which are played in browsers
  the 3D models and the circuits
  the fuzzing of frames, files and routes
  the longest trials, and most cases of the seeded ones
  whatever needs root or another program, such as Node.js or systemd"""

_share_of_samples = 1.0


def sample(size):
    """How many cases a seeded test tries. The quick suite tries a fifth, and the slow one all."""
    return math.ceil(size * _share_of_samples)


def pytest_addoption(parser):
    parser.addoption("--suite", choices=("quick", "slow", "all"), default="quick")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    global _share_of_samples
    config.addinivalue_line("markers", "slow: takes long, or needs root or another program")
    config.addinivalue_line("markers", "sampled: calls sample(), and so is in both suites")
    if config.option.suite == "quick":
        os.environ["PATH"] = NO_PROGRAMS  # so that it is the same whatever else is installed
        _share_of_samples = 0.2


def _in_a_slow_folder(path):
    return any(map(path.is_relative_to, SLOW_FOLDERS))


def pytest_ignore_collect(collection_path, config):
    return (config.option.suite == "quick" and _in_a_slow_folder(collection_path)) or None


@pytest.hookimpl(trylast=True)  # after Hypothesis has marked its tests
def pytest_collection_modifyitems(config, items):
    items[:] = [item for item in items if config.option.suite in ("all", *_suites_of(item))]


def _suites_of(item):
    marks = {mark.name for mark in item.iter_markers()}
    if "slow" in marks or _in_a_slow_folder(item.path):
        return ["slow"]
    return ["quick", "slow"] if marks & {"sampled", "hypothesis"} else ["quick"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may skip nothing: {_reason(report)}"
    return report


def pytest_terminal_summary(terminalreporter, config):
    reasons = Counter(map(_reason, terminalreporter.getreports("skipped")))
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"{count} skipped: {reason}")
    if config.option.suite == "quick" and config.args_source != pytest.Config.ArgsSource.ARGS:
        terminalreporter.write_line(LEFT_OUT)


def _reason(skipped):
    _file, _line, message = skipped.longrepr
    return message.removeprefix("Skipped: ")

"""What the slow tests need beside Python. A test that lacks something is skipped, and says why."""

import os
import shutil
from pathlib import Path

import pytest

NO_PROGRAMS = os.devnull  # the quick suite's PATH
_NODE_MODULES = Path(__file__).parents[2] / "node_modules"


def missing(what):
    if os.environ["PATH"] == NO_PROGRAMS:
        pytest.fail(f"This test needs {what}, so mark it slow.")
    pytest.skip(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def node_package(name):
    """Its folder."""
    program("node")
    folder = _NODE_MODULES / name
    return folder if folder.exists() else missing(f"{name} (run `npm ci`)")

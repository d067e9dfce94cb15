"""Programs that some tests need. At home a missing one skips the test; in CI it fails it."""

import os
import shutil

import pytest


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])

"""Slaptable as users install it, far from the checkout."""

import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def uv(*arguments):
    subprocess.check_call([sys.executable, "-m", "uv", "--quiet", "--system-certs", *arguments])


def built(folder, *projects):
    for project in projects:
        uv("build", "--wheel", "--out-dir", folder, project)
    return sorted(folder.glob("*.whl"))


def install(env, *packages):
    uv("venv", "--python", sys.executable, env)
    uv("pip", "install", "--python", env, *packages)

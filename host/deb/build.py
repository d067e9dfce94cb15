"""Builds Slaptable's Debian packages, with every Python dependency inside.

A package is a virtual environment on the system's Python. An extension module has Python's version
in its name, so one folder holds those of every version, and one file serves Bookworm and Trixie.
All dependencies come as wheels, so any computer with dpkg can build for any other.

The Python libraries are inside because Debian's are too old or missing, and so the Pi needs no pip.
Python itself and the programs in `control` come from Debian, and get the system's updates.
"""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from slaptable import VERSION

MACHINES = {"arm64": "aarch64", "amd64": "x86_64"}

_HERE = Path(__file__).resolve().parent
_CHECKOUT = _HERE.parents[1]
_PYTHONS = ("3.11", "3.12", "3.13")  # `control` names these too, and glibc
_GLIBC = "2_36"
# They name this computer's paths. Bytecode is made on installing, for the Python that is there.
_LEFT_OUT = ("bin", ".lock", "direct_url.json", "uv_cache.json", "__pycache__")
_HOME = "usr/lib/slaptable"
_MAINTAINER = "Slaptable <slaptable@slaptable.invalid>"


def build(architecture: str, folder: Path) -> Path:
    """Leaves one package for that architecture in the folder, so that `*` names the newest."""
    committed = _last_commit_time()
    version = f"{VERSION}+{committed:%Y%m%d.%H%M%S}"
    package = folder / f"slaptable_{version}_{architecture}.deb"
    folder.mkdir(parents=True, exist_ok=True)
    for older in folder.glob(f"slaptable_*_{architecture}.deb"):
        older.unlink()
    with TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        _add_python_packages(root / _HOME / "packages", MACHINES[architecture], Path(scratch))
        _add_environment(root)
        _add_documents(root, version, committed)
        _add_control(root, version, architecture)
        for path in (root, *root.rglob("*")):
            if not path.is_symlink():
                runs = path.is_dir() or path.read_bytes().startswith(b"#!/bin/sh")
                path.chmod(0o755 if runs else 0o644)
        _run("dpkg-deb", "--build", "--root-owner-group", "-Zgzip", "-z6", root, package)
    return package


def _add_python_packages(target: Path, machine: str, scratch: Path) -> None:
    platform = ("--python-platform", f"{machine}-manylinux_{_GLIBC}", "--only-binary", ":all:")
    pins = scratch / "pins.txt"
    _uv("build", "--wheel", "--out-dir", scratch, _CHECKOUT)
    (wheel,) = scratch.glob("*.whl")
    _uv(
        *("pip", "compile", _CHECKOUT / "pyproject.toml", "--output-file", pins, *platform),
        *("--python-version", _PYTHONS[0]),
        *("--no-emit-package", "setuptools"),  # colorzero asks for it, and never imports it
    )
    for python in _PYTHONS:
        _uv(
            *("pip", "install", "--no-deps", "--requirement", pins, wheel),
            *("--target", scratch / python, "--python", sys.executable, "--link-mode", "copy"),
            *("--python-version", python, *platform),
        )
        unwanted = shutil.ignore_patterns(*_LEFT_OUT)
        shutil.copytree(scratch / python, target, ignore=unwanted, dirs_exist_ok=True)
    _run("eu-strip", *target.rglob("*.so"))  # unlike `strip`, it knows every processor


def _add_environment(root: Path) -> None:
    home = root / _HOME
    # The system's own packages have lgpio, of which there is no wheel for Python 3.13.
    _write(home / "pyvenv.cfg", b"home = /usr/bin\ninclude-system-site-packages = true\n")
    _link(home / "bin/python", "../../../bin/python3")
    for python in _PYTHONS:
        _link(home / f"lib/python{python}/site-packages", "../../packages")
    _write(root / "usr/bin/slaptable", (_HERE / "slaptable").read_bytes())


def _add_documents(root: Path, version: str, committed: datetime) -> None:
    documents = root / "usr/share/doc/slaptable"
    others = f"\nEach library's own licence is in /{_HOME}/packages/*.dist-info.\n"
    _write(documents / "copyright", (_CHECKOUT / "LICENSE").read_bytes() + others.encode())
    changelog = (
        f"slaptable ({version}) unstable; urgency=medium\n\n"
        "  * Built from the repository, whose log has the changes.\n\n"
        f" -- {_MAINTAINER}  {format_datetime(committed)}\n"
    )
    _write(documents / "changelog.gz", gzip.compress(changelog.encode(), mtime=0))


def _add_control(root: Path, version: str, architecture: str) -> None:
    size_kib = sum(path.lstat().st_size // 1024 + 1 for path in root.rglob("*"))
    control = Template((_HERE / "control").read_text()).substitute(
        version=version, architecture=architecture, maintainer=_MAINTAINER, size_kib=size_kib
    )
    _write(root / "DEBIAN/control", control.encode())
    for name in ("postinst", "prerm", "postrm", "triggers"):
        shutil.copy(_HERE / name, root / "DEBIAN")


def _last_commit_time() -> datetime:
    """In the version, it makes apt take each later build for an upgrade."""
    seconds = subprocess.check_output(["git", "log", "-1", "--format=%ct"], cwd=_CHECKOUT)
    return datetime.fromtimestamp(int(seconds), UTC)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _link(path: Path, target: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def _uv(*arguments: str | Path) -> None:
    _run(sys.executable, "-m", "uv", "--quiet", "--system-certs", *arguments)


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description="Builds Slaptable's Debian packages.")
    parser.add_argument("folder", type=Path, help="gets a folder for each architecture")
    folder = parser.parse_args().folder
    if not (shutil.which("dpkg-deb") and shutil.which("eu-strip")):
        sys.exit("Building needs dpkg-deb and eu-strip. On Debian: sudo apt install elfutils")
    for architecture in MACHINES:
        print(os.path.relpath(build(architecture, folder / architecture)))


if __name__ == "__main__":
    main()

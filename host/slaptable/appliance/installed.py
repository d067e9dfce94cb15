"""The installed service: its settings, read back from its files, and its state."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from slaptable.appliance.service_files import KIOSK, SERVICE, UNIT
from slaptable.appliance.system import run
from slaptable.errors import Fault


@dataclass(frozen=True)
class Installed:
    user: str
    python: Path
    data: Path
    http_port: int
    kiosk: bool
    serial_port: str | None = None  # None if the table finds its unit by itself


def installed_service(root: Path = Path("/")) -> Installed | None:
    try:
        unit = os.fsdecode(under(root, UNIT).read_bytes())
    except FileNotFoundError:
        return None

    def setting(pattern: str) -> str:
        if found := re.search(pattern, unit, re.MULTILINE):
            return found[1].replace("%%", "%")
        raise Fault(f"{UNIT} is not as `slaptable service install` wrote it. Run that again.")

    port = re.search(r'--http-port \d+ --port "([^"]+)" --data "', unit)
    return Installed(
        user=setting(r"^User=(.+)"),
        python=Path(setting(r'^ExecStart="(.+?)"')),
        data=Path(setting(r"^WorkingDirectory=-?(.+)")),
        http_port=int(setting(r"--http-port (\d+)")),
        kiosk=under(root, KIOSK).exists(),
        serial_port=port[1].replace("%%", "%") if port else None,
    )


def service_state() -> dict[str, str]:
    """Returns systemd's properties of the service. In a chroot there are none."""
    shown = run("systemctl", "show", SERVICE, "--property=ActiveState,UnitFileState,NRestarts")
    return dict(line.partition("=")[::2] for line in shown.stdout.splitlines())


def under(root: Path, path: Path) -> Path:
    return root / path.relative_to("/")

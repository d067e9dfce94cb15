"""Installing and removing the service."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from slaptable.appliance import service_files as files
from slaptable.appliance.account import Account, existing_groups
from slaptable.appliance.installed import Installed, under
from slaptable.appliance.steps import MakeFolder, Remove, Run, Step, Write, changing
from slaptable.inputs.header.pins import read_pins
from slaptable.paths import data_folder

# A start may upgrade many games, so only systemd decides when it has taken too long.
RESTART = Run(
    f"systemctl restart {files.SERVICE}", "`slaptable service status` shows why.", patience_s=None
)
STOP = Run(f"systemctl stop {files.SERVICE}")

_RELOAD = (Run("systemctl daemon-reload"), Run("udevadm control --reload"))
_APPLY = (*_RELOAD, Run("udevadm trigger --subsystem-match=tty --subsystem-match=leds"))


def install_steps(
    account: Account,
    data: Path | None,
    http_port: int,
    kiosk: bool,
    root: Path = Path("/"),
    serial_port: str | None = None,
) -> list[Step]:
    data = data.absolute() if data else _data_folder_of(account)
    settings = Installed(account.name, Path(sys.executable), data, http_port, kiosk, serial_port)
    steps: list[Step] = [
        MakeFolder(under(root, data), account),
        *_file_steps(settings, root),
        *_autostart_steps(account, kiosk, root),
    ]
    if kiosk and shutil.which("raspi-config"):
        # 1 turns blanking off. A Pi with no desktop has none to turn off.
        steps.append(Run("raspi-config nonint do_blanking 1", live=False, may_fail=True))
    return [*steps, *_APPLY, Run(f"systemctl enable {files.SERVICE}", live=False), RESTART]


def upgrade_steps(earlier: Installed, root: Path = Path("/")) -> list[Step]:
    """Rewrites only our own files. What starts at boot or login, and blanking, are the owner's."""
    return [*_file_steps(earlier, root), *_APPLY]


def uninstall_steps(account: Account, root: Path = Path("/")) -> list[Step]:
    """Games, the pins file and the user's own autostart lines all stay."""
    ours = (files.UNIT, files.UDEV_RULE, files.POLKIT_RULE, files.KIOSK)
    stop = (STOP, Run(f"systemctl disable {files.SERVICE}", live=False))
    return [
        *(stop if under(root, files.UNIT).exists() else ()),
        *(Remove(under(root, path)) for path in ours),
        *_autostart_steps(account, False, root),
        *_RELOAD,
    ]


def _file_steps(settings: Installed, root: Path) -> list[Step]:
    """The files run this copy of Slaptable, even if the settings name another."""
    groups, python = existing_groups("dialout", "gpio", "input"), Path(sys.executable)
    service = files.Service(
        settings.user, groups, python, settings.data, settings.http_port, settings.serial_port
    )
    pins_file = under(root, settings.data / "pins.toml")
    if os.path.exists(pins_file):  # noqa: PTH110 (never raises)
        read_pins(pins_file)  # A bad file is refused now, and not behind a black screen.
    steps: list[Step] = [
        Write(under(root, files.UNIT), files.unit(service)),
        Write(under(root, files.UDEV_RULE), files.udev_rule()),
        Write(under(root, files.POLKIT_RULE), files.polkit_rule(service)),
    ]
    if settings.kiosk:
        steps.append(Write(under(root, files.KIOSK), files.kiosk_script(service), 0o755))
    elif under(root, files.KIOSK).exists():
        steps.append(Remove(under(root, files.KIOSK)))
    return steps


def _autostart_steps(account: Account, kiosk: bool, root: Path) -> Sequence[Step]:
    steps = []
    for autostart in files.AUTOSTARTS:
        path = under(root, account.home / autostart.path)
        with changing(path, account):
            exists = path.exists()
            old = os.fsdecode(path.read_bytes()) if exists else ""
            mode = path.stat().st_mode & 0o777 if exists else 0o644
        wanted = kiosk and (exists or not autostart.section)
        new = autostart.with_kiosk(old) if wanted else autostart.without_kiosk(old)
        if wanted or new != old:
            steps.append(Write(path, new, mode, account))
    return steps


def _data_folder_of(account: Account) -> Path:
    """Returns where that user's own table keeps games. Under sudo, ours would be root's."""
    if account.uid == os.geteuid():
        return data_folder()
    return account.home / ".local/share" / data_folder().name

"""Installing and removing the service."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from slaptable.errors import Trouble
from slaptable.paths import data_folder
from slaptable.pi import service_files as files
from slaptable.pi.account import Account, existing_groups
from slaptable.pi.pins import read_pins
from slaptable.pi.system import run


@dataclass(frozen=True)
class Write:
    path: Path
    text: str
    mode: int = 0o644
    owner: Account | None = None

    def __str__(self) -> str:
        return f"Write {self.path}"

    def do(self) -> None:
        with _changing(self.path, self.owner):
            target = self.path.resolve()  # keep a user's symbolic link
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f"{target.name}.slaptable-new")
            with draft.open("wb") as file:
                file.write(os.fsencode(self.text))
                file.flush()
                os.fsync(file.fileno())  # a Pi is often unplugged moments later
            draft.chmod(self.mode)
            draft.replace(target)


@dataclass(frozen=True)
class Remove:
    path: Path

    def __str__(self) -> str:
        return f"Remove {self.path}"

    def do(self) -> None:
        with _changing(self.path):
            self.path.unlink(missing_ok=True)


@dataclass(frozen=True)
class MakeFolder:
    path: Path
    owner: Account

    def __str__(self) -> str:
        return f"Keep games in {self.path}"

    def do(self) -> None:
        with _changing(self.path, self.owner):
            self.path.mkdir(parents=True, exist_ok=True)


@dataclass(frozen=True)
class Run:
    command: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"Run {self.command}"

    def do(self) -> None:
        done = run(*self.command.split())
        if done.returncode:
            raise Trouble(f"`{self.command}` failed: {done.stderr.strip()} {self.remedy}".strip())


Step = Write | Remove | MakeFolder | Run
_RELOAD = (Run("systemctl daemon-reload"), Run("udevadm control --reload"))


def install_steps(
    account: Account, data: Path | None, http_port: int, kiosk: bool, root: Path = Path("/")
) -> list[Step]:
    data = data.absolute() if data else _data_folder_of(account)
    groups = existing_groups("dialout", "gpio")
    service = files.Service(account.name, groups, Path(sys.executable), data, http_port)
    if os.path.exists(pins_file := _under(root, data / "pins.toml")):  # noqa: PTH110 (never raises)
        read_pins(pins_file)  # better refused here than behind a black screen
    steps: list[Step] = [
        MakeFolder(_under(root, data), account),
        Write(_under(root, files.UNIT), files.unit(service)),
        Write(_under(root, files.UDEV_RULE), files.udev_rule()),
        Write(_under(root, files.POLKIT_RULE), files.polkit_rule(service)),
    ]
    if kiosk:
        steps.append(Write(_under(root, files.KIOSK), files.kiosk_script(service), 0o755))
    elif _under(root, files.KIOSK).exists():
        steps.append(Remove(_under(root, files.KIOSK)))
    steps += _autostart_steps(account, kiosk, root)
    if kiosk and shutil.which("raspi-config"):
        steps.append(Run("raspi-config nonint do_blanking 1"))  # 1 turns blanking off
    return [
        *steps,
        *_RELOAD,
        Run(f"systemctl enable {files.SERVICE}"),
        Run(f"systemctl restart {files.SERVICE}", "`slaptable service status` shows why."),
    ]


def uninstall_steps(account: Account, root: Path = Path("/")) -> list[Step]:
    """Games, the pins file and the user's own autostart lines all stay."""
    ours = (files.UNIT, files.UDEV_RULE, files.POLKIT_RULE, files.KIOSK)
    stop = [Run(f"systemctl disable --now {files.SERVICE}")] if installed_unit(root) else []
    return [
        *stop,
        *(Remove(_under(root, path)) for path in ours),
        *_autostart_steps(account, False, root),
        *_RELOAD,
    ]


def installed_unit(root: Path = Path("/")) -> str | None:
    try:
        return os.fsdecode(_under(root, files.UNIT).read_bytes())
    except FileNotFoundError:
        return None


def _autostart_steps(account: Account, kiosk: bool, root: Path) -> Sequence[Step]:
    steps = []
    for autostart in files.AUTOSTARTS:
        path = _under(root, account.home / autostart.path)
        with _changing(path, account):
            exists = path.exists()
            old = os.fsdecode(path.read_bytes()) if exists else ""
            mode = path.stat().st_mode & 0o777 if exists else 0o644
        wanted = kiosk and (exists or not autostart.section)
        new = autostart.with_kiosk(old) if wanted else autostart.without_kiosk(old)
        if wanted or new != old:
            steps.append(Write(path, new, mode, account))
    return steps


def _data_folder_of(account: Account) -> Path:
    """Where that user's own `slaptable serve` keeps games; under sudo, ours would be root's."""
    if account.uid == os.geteuid():
        return data_folder()
    return account.home / ".local/share" / data_folder().name


def _under(root: Path, path: Path) -> Path:
    return root / path.relative_to("/")


@contextlib.contextmanager
def _changing(path: Path, owner: Account | None = None) -> Iterator[None]:
    try:
        with owner.acting() if owner else contextlib.nullcontext():
            yield
    except OSError as error:
        who = f" as {owner.name}" if owner else ""
        raise Trouble(f"Cannot change {path}{who}: {error.strerror}.") from error

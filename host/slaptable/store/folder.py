"""Checks where a data folder is, locks it for its one writer, and opens it for readers."""

import os
import re
import sys
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from slaptable.errors import Fault
from slaptable.store.database import FILE_NAME, Database, Unwritable
from slaptable_engine import BadInput

LOCK_FILE = "slaptable.lock"
RECORDS_FILE = "records.db"  # worked out from the games, by history/record_file.py
MOUNTS = Path("/proc/self/mounts")
_SHARES = {
    "afs", "ceph", "cifs", "nfs", "nfs4", "smb3",
    "fuse.glusterfs", "fuse.gvfsd-fuse", "fuse.kio-fuse", "fuse.rclone", "fuse.sshfs",
}  # fmt: skip


def lock_folder(folder: Path) -> BaseFileLock:
    """The system lets go of this lock when its process dies, so a crash leaves none behind."""
    if is_on_a_share(folder):
        raise Fault(
            f"{folder} is on a network share, where games are not safe. Choose a folder on this "
            "computer with --data. To take along any games that are there, run "
            f'`slaptable backup --data "{folder}"`, and `slaptable restore` that file.'
        )
    lock = FileLock(folder / LOCK_FILE, blocking=False, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Fault(
            f"Another Slaptable is already using {folder}. Stop it, or choose another folder "
            "with --data."
        ) from None
    except OSError as error:
        raise Unwritable(
            f"{folder} cannot be written ({error.strerror}). Make it a writable folder with some "
            "free space, or choose another with --data."
        ) from error
    return lock


def is_on_a_share(folder: Path) -> bool:
    """SQLite's journal needs locks and shared memory, which a share does not give reliably."""
    real = os.path.realpath(folder)  # on Windows, this also names the share behind a drive letter
    if real.startswith("\\\\"):
        return not re.match(r"\\\\[?.]\\(?!UNC\\)", real)  # \\?\C: is a disk of this computer
    if sys.platform != "linux" or not MOUNTS.exists():
        return False
    kinds = {}
    for line in os.fsdecode(MOUNTS.read_bytes()).splitlines():
        _, escaped, kind, *_ = line.split(" ")
        kinds[re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), escaped)] = kind
    above = map(str, (real, *Path(real).parents))
    return next((kinds[place] for place in above if place in kinds), None) in _SHARES


def reading(folder: Path) -> Database:
    """Opens the folder's database as of now, for reading. A writer may be running meanwhile."""
    database = reading_any_format(folder)
    database.require_todays_format()
    return database


def reading_any_format(folder: Path) -> Database:
    """Opens a full or read-only disk too, because then its games most need to be copied off."""
    file = folder / FILE_NAME
    if not os.path.isfile(file):  # noqa: PTH113 (never raises)
        raise BadInput(f"{folder} holds no games. Name the table's folder with --data.")
    if not os.access(file, os.R_OK):
        raise Fault(f"You are not allowed to read {file}. Run this as the table's user.")
    try:
        return Database(file, read_only=True, alone=is_on_a_share(folder))
    except Unwritable:
        if _has_a_writer(folder):
            raise
        return Database(file, read_only=True, alone=True)


def _has_a_writer(folder: Path) -> bool:
    try:
        lock_folder(folder).release()
    except Fault as refusal:
        return not isinstance(refusal, Unwritable)
    return False

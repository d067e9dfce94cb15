"""Writing a file so that it is there whole, or not at all."""

import errno
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from slaptable.store.database import Unwritable

_ABANDONED_S = 3600
# How a file system says that it has no fsync for a folder, or will not open one.
_CANNOT_FLUSH = {errno.EINVAL, errno.ENOTSUP, errno.ENOSYS, errno.EACCES, errno.EBADF}

# A Writer is given the file that is wanted, and yields the path to write it at.
Writer = Callable[[Path], AbstractContextManager[Path]]


@contextmanager
def writing_whole(target: Path) -> Iterator[Path]:
    """Yields a draft to write, which becomes `target` only once all of it is on the disk."""
    prefix = f".slaptable-{crc32(os.fsencode(target.name)):08x}-"
    draft = target.with_name(f"{prefix}{secrets.token_hex(4)}.draft")
    _remove_abandoned(target.parent, prefix)
    with writing(target):
        try:
            draft.touch(exist_ok=False)
            yield draft
            flush(draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
        flush(target.parent)


@contextmanager
def writing(place: Path) -> Iterator[Path]:
    """Turns the system's failure to write there into Fault. It is the Writer for scratch files."""
    try:
        yield place
    except OSError as error:
        raise Unwritable(f"{place} cannot be written ({error.strerror}).") from error


def flush(path: Path) -> None:
    try:
        descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if not (error.errno in _CANNOT_FLUSH and path.is_dir()):
            raise


def _remove_abandoned(folder: Path, prefix: str) -> None:
    """A killed command leaves its draft. A recent one for another file may still be in use."""
    with suppress(OSError):
        for draft in folder.glob(".slaptable-*.draft"):
            if draft.name.startswith(prefix) or time.time() - draft.stat().st_mtime > _ABANDONED_S:
                draft.unlink()

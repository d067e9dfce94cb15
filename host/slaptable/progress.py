"""How far long work has come, as a bar on a terminal."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Track(Protocol):
    """Hands back the steps of some work. `doing` names the work, as in "Exporting"."""

    def __call__(self, steps: Sequence[T], doing: str) -> Iterable[T]: ...


def unseen(steps: Sequence[T], doing: str) -> Iterable[T]:
    return steps


def on_a_terminal(steps: Sequence[T], doing: str) -> Iterable[T]:
    return _with_a_bar(steps, doing) if steps and sys.stderr.isatty() else steps


def _with_a_bar(steps: Sequence[T], doing: str) -> Iterator[T]:
    # Importing rich takes as long as a short command does, so only a terminal waits for it.
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    # Lines that are printed to the bar's own terminal go above the bar.
    is_shared = sys.stdout.isatty() and os.path.sameopenfile(1, 2)
    with Progress(console=console, transient=True, redirect_stdout=is_shared) as bar:
        yield from bar.track(steps, description=doing)

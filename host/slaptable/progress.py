"""How far long work has come, as a bar on a terminal."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

# Closing this erases the bar and shows the cursor, even if the work left its steps unfinished.
on_screen = ExitStack()


class Track(Protocol):
    """Hands back the steps of some work. `doing` names the work, as in "Exporting"."""

    def __call__(self, steps: Sequence[T], doing: str) -> Iterable[T]: ...


def unseen(steps: Sequence[T], doing: str) -> Iterable[T]:
    return steps


def on_a_terminal(steps: Sequence[T], doing: str, so_far: Callable[[], str] = str) -> Iterable[T]:
    """`so_far` gives words to keep fresh beside the bar, for work in which one step may be long."""
    return _with_a_bar(steps, doing, so_far) if steps and sys.stderr.isatty() else steps


def while_printing(steps: Sequence[T], doing: str) -> Iterable[T]:
    """For work that prints as it goes. A bar would garble any output but a regular file."""
    to_a_file = sys.stderr.isatty() and stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return on_a_terminal(steps, doing) if to_a_file else steps


@contextmanager
def waiting(doing: str) -> Iterator[None]:
    """Shows a terminal a clock, for work of unknown length. Nothing may be printed meanwhile."""
    if not sys.stderr.isatty():
        yield
        return
    with _display() as display:
        display.add_task(doing, total=None)
        yield


def _with_a_bar(steps: Sequence[T], doing: str, so_far: Callable[[], str]) -> Iterator[T]:
    with _display(so_far) as display:
        yield from display.track(steps, description=doing)


def _display(so_far: Callable[[], str] = str) -> "Progress":
    # Importing rich takes as long as a short command does, so only a terminal waits for it.
    from rich.console import Console
    from rich.progress import Progress, RenderableColumn, TimeElapsedColumn

    on_screen.close()
    display = Progress(
        TimeElapsedColumn(),
        *Progress.get_default_columns(),
        RenderableColumn(_Words(so_far)),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    on_screen.callback(display.live.stop)
    return display


@dataclass(frozen=True)
class _Words:
    """Text that rich asks for afresh each time that it draws."""

    now: Callable[[], str]

    def __rich__(self) -> str:
        return self.now()

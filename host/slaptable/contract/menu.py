"""What a game offers to the menus on the paddles. Plug-ins import it from `slaptable.games`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol

from slaptable import contract
from slaptable.contract.past import Player
from slaptable_engine.game import Opaque


class Go(Enum):
    """Where choosing an entry leads, if not to a page of its own."""

    BACK = auto()
    ON = auto()  # This goes back, and highlights the entry after the one that led here.
    CLOSE = auto()


Draw = Callable[[], "MenuPage"]  # It is called after every change, so a page is never stale.


@dataclass(frozen=True)
class MenuEntry:
    label: str
    choose: Callable[[], Draw | Go | None]  # None stays on the page. It may raise, as moves do.
    value: str = ""  # The current state, shown beside the label.
    places: tuple[int, ...] = ()  # Their shapes are shown. A slap at a lone place chooses it.
    icon: str | None = None
    key: str = ""  # The highlight follows this, so give one if the label may change.
    ends: bool = False  # True if it ends the game. A paused game's menu lists it low down.


@dataclass(frozen=True)
class MenuPage:
    title: str
    entries: Sequence[MenuEntry]
    note: str = ""
    back: str | None = "Back"  # The label of the last entry, which the table adds.
    start: str | None = None  # the key or label at which the highlight starts, if not the first
    columns: int = 1  # Several columns make a keypad, where any slap chooses the highlighted key.
    display: str | None = None  # what a keypad has typed


@dataclass(frozen=True)
class Value:
    label: str
    value: object
    places: tuple[int, ...] = ()
    key: str = ""  # The table remembers the choice by this, or else by its label.
    help: str = ""  # The screen shows this while it is chosen.


@dataclass(frozen=True)
class Option:
    """A question before a game. The answer is the game's option called `name`."""

    name: str
    label: str
    values: Sequence[Value]
    usual: int = 0  # an index in `values`
    remembered: bool = False  # True if the next game of this kind starts from this answer.
    note: str = ""  # shown with the question, such as why an answer is missing

    def __post_init__(self) -> None:
        if self.values and self.usual not in range(len(self.values)):
            raise ValueError(
                f"The option {self.name!r} has usual={self.usual!r}, "
                f"which must be an index in its values: 0 to {len(self.values) - 1}."
            )


@dataclass(frozen=True)
class Starting:
    players: Sequence[Player]
    options: Mapping[str, Any]  # the answers to the options before this one
    documents: "contract.Documents"


class Playing(Protocol):
    """The game on the table, as it stands whenever it is asked."""

    @property
    def players(self) -> Sequence[Player]: ...

    @property
    def state(self) -> Any:
        """The public view."""

    @property
    def drafts(self) -> dict[Any, Any]:
        """What its menus keep between their openings, for as long as it is on the table."""

    def ask(self, question: Opaque) -> Any: ...

    def act(self, action: Opaque) -> None:
        """Play it as the table."""


@dataclass(frozen=True)
class Menus:
    """One kind's menus. A kind with none can still be started, left, resumed and rematched."""

    # Each gives a question, or None to skip it. They are asked before the fields of the game's
    # `Form`, and each replaces the field of its name.
    options: Sequence[Callable[[Starting], Option | None]] = ()
    asks_first: bool = False  # If True, choosing the game shows its options before it starts.
    # Gives the first entries of the game's menu. It is called after every change, so keep it quick.
    entries: Callable[[Playing], Sequence[MenuEntry]] = lambda _playing: ()
    # What the screen calls an action of NEXT's. With None, it is named after its type: "End turn".
    words: Callable[[Playing, Any], str | None] = lambda _playing, _action: None

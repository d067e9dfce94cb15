"""The USB devices at the table, and what each of their buttons is for."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from typing_extensions import TypedDict

from slaptable.errors import Fault, Missing
from slaptable.inputs.events import NEXT
from slaptable.inputs.usb_buttons import roster
from slaptable.inputs.usb_buttons.buttons import Button
from slaptable.inputs.usb_buttons.contacts import Contacts
from slaptable.inputs.usb_buttons.devices import Device, DeviceKind, Wishes
from slaptable.store.documents import Documents
from slaptable.table.seating.setup import Setup
from slaptable_engine import IllegalMove

_COLLECTION, _NAME = "table", "button-devices"

# What a keyboard is used for. Only a keyboard for "paddles" is taken from the desktop.
Use = Literal["paddles", "typing"]


class ButtonView(TypedDict):
    label: str
    device: str
    away: bool
    key: str | None  # For a keyboard, the browser's name of the key, so that a page can ignore it.


class DeviceView(TypedDict):
    id: str
    name: str
    kind: DeviceKind
    usb_id: str
    interval_us: int | None  # null if it is not known
    uncertainty_us: int
    problem: str | None
    note: str | None
    use: Use | Literal["asking"] | None  # null where there is nothing to choose


class ButtonsView(TypedDict):
    devices: list[DeviceView]
    next: ButtonView | None  # The button that was learned as NEXT.
    yellow_is_next: bool  # True if the yellow button of every Buzz! handset is NEXT.
    learning: int | None  # the place whose button is being asked for; 0 is NEXT
    by_browser: bool  # True if the table's screen must report its gamepads.


class _Stored(TypedDict):
    devices: dict[str, roster.Known]
    uses: dict[str, dict[str, Use]]  # by id, and then by serial number or socket


@dataclass(frozen=True)
class Learning:
    place: int  # or NEXT
    until_us: int
    pressed: list[Button] = field(default_factory=list)  # Not yet learned or refused.


class Buttons:
    def __init__(self, documents: Documents) -> None:
        self.by_browser = False
        self.present: Mapping[str, Device] = {}  # This and `open` go by a device's lasting id.
        self.open: dict[str, Contacts] = {}
        self.learning: Learning | None = None
        stored = documents.recover(_COLLECTION, _NAME, _Stored)
        self._known = stored["devices"] if stored else {}
        self._uses = stored["uses"] if stored else {}
        self._documents = documents

    def find(self, devices: Iterable[Device]) -> list[str]:
        """Notes the devices. Returns the ids that are guesses among several of the same make."""
        before = {id: device.handle for id, device in self.present.items()}
        self.present = roster.identify(list(devices), self.present, self._known)
        seen, guessed = {}, []
        for id, device in self.present.items():
            twins = set(roster.alike(device, self._known))
            # A browser tells no socket, only the order in which pads were woken.
            moved = id in twins and (self.by_browser or self._known[id].port != device.port)
            if moved and len(twins) > 1 and before.get(id) != device.handle:
                guessed.append(id)
            if not moved or twins <= self.present.keys():  # A missing twin may yet come back.
                seen[id] = roster.Known(device.name, device.port, device.serial)
        if not seen.items() <= self._known.items():
            self._known |= seen
            with suppress(Fault):  # The buttons still work, and a move reports a full disk.
                self._save(self._uses)
        return guessed

    def set_use(self, id: str, use: Use) -> None:
        device = self.present.get(id)
        if device is None or device.kind != "keyboard":
            raise Missing(f"No keyboard {id[:40]!r} is plugged in. Plug it in, and answer again.")
        if device.built_in:
            raise IllegalMove("This computer's own keyboard is always left for typing.")
        answers = self._uses.get(id, {}) | {device.serial or device.port: use}
        self._save(self._uses | {id: answers})

    def _save(self, uses: dict[str, dict[str, Use]]) -> None:
        self._documents.put(_COLLECTION, _NAME, {"devices": self._known, "uses": uses})
        self._uses = uses

    def _use(self, setup: Setup, id: str) -> Use | Literal["asking"] | None:
        """Says what a keyboard is for. Encoders call themselves keyboards, so the table asks.

        A keyboard in a new socket may be another of the same make, and is asked about again.
        """
        device, answers = self.present[id], self._uses.get(id, {})
        if device.kind != "keyboard" or device.built_in:
            return None
        if use := answers.get(device.serial or device.port):
            return use
        if set(answers.values()) == {"typing"}:
            return "typing"
        return "paddles" if device.is_known_encoder else "asking" if _serves(setup, id) else None

    def id_of(self, handle: str) -> str:
        return next(id for id, device in self.present.items() if device.handle == handle)

    def title(self, device: str) -> str:
        return roster.title(device, self._known[device].name if device in self._known else "")

    def is_here(self, button: str | None) -> bool:
        return button is not None and Button.named(button).device in self.open

    def role(self, setup: Setup, button: Button) -> int | None:
        if str(button) == setup.next_button:
            return NEXT
        if button.colour == "red" or setup.seating.find(button=str(button), is_person=True):
            return button.number
        # Yellow is the furthest from the red one that is slapped.
        return NEXT if button.colour == "yellow" and not self.is_here(setup.next_button) else None

    def wishes(self, setup: Setup, lamps: Mapping[str, frozenset[int]]) -> Wishes:
        keys = {device.handle: frozenset(setup.users_of(id)) for id, device in self.present.items()}
        return Wishes(
            {device.handle: lamps[id] for id, device in self.present.items() if id in lamps},
            {handle: numbers for handle, numbers in keys.items() if numbers},
            self.learning is not None,
            frozenset(
                device.handle
                for id, device in self.present.items()
                if self._use(setup, id) == "paddles" and (self.learning or _serves(setup, id))
            ),
        )

    def button_view(self, name: str | None) -> ButtonView | None:
        if name is None:
            return None
        button = Button.named(name)
        device, away = self.title(button.device), not self.is_here(name)
        return {"label": button.label, "device": device, "away": away, "key": button.key}

    def view(self, setup: Setup) -> ButtonsView:
        has_buzz = any(self.present[id].kind == "buzz" for id in self.open)
        return {
            "devices": [
                {
                    "id": id,
                    "name": self.title(id),
                    "kind": device.kind,
                    "usb_id": device.usb_id,
                    "interval_us": device.interval_us,
                    "uncertainty_us": device.uncertainty_us,
                    "problem": device.problem,
                    "note": device.note,
                    "use": self._use(setup, id),
                }
                for id, device in sorted(self.present.items())
            ],
            "next": self.button_view(setup.next_button),
            "yellow_is_next": has_buzz and not self.is_here(setup.next_button),
            "learning": self.learning.place if self.learning else None,
            "by_browser": self.by_browser,
        }


def _serves(setup: Setup, device: str) -> bool:
    """Whether anybody has a button on the device, even somebody who is sitting this game out."""
    waiting = (Button.named(seat.button) for seat in setup.waiting or () if seat.button)
    return bool(setup.users_of(device)) or any(button.device == device for button in waiting)

"""Hears USB buttons, and learns whose they are. All of it runs on the table's thread."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from slaptable.errors import Fault
from slaptable.inputs.events import NEXT, Lost, UnitEvent
from slaptable.inputs.usb_buttons.buttons import Button
from slaptable.inputs.usb_buttons.contacts import Contacts
from slaptable.inputs.usb_buttons.devices import ButtonEvent, Closed, Device, Found, Opened, Reading
from slaptable.table.hardware import tunes
from slaptable.table.hardware.buttons import Learning, Use
from slaptable.table.seating.setup import Setup
from slaptable.table.table import Table
from slaptable_engine import IllegalMove
from slaptable_engine.words import listed

LEARNING_US = 30_000_000  # Keyboards are listened to for no longer than this.
_NOT_HELD = "That was only a tap. Hold it down: a button that lets go by itself cannot be NEXT."


def hear(table: Table, event: ButtonEvent) -> Iterator[tuple[str, list[UnitEvent]]]:
    """Turns what a USB device reports into a unit's events, for each source."""
    buttons = table.buttons
    if isinstance(event, Found):
        yield from _find(table, event.devices)
        return
    id = buttons.id_of(event.handle)
    if isinstance(event, Reading):
        yield id, buttons.open[id].read(event, partial(_role_or_lesson, table, id))
        _follow_lesson(table)
        return
    if buttons.open.pop(id, None):
        yield id, [Lost("overflow" if isinstance(event, Opened) else "unplugged")]
        held = table.setup.next_button
        if isinstance(event, Closed) and held and Button.named(held).device == id:
            table.notices.tell_news(f"{buttons.title(id)} was unplugged, and NEXT is on it.")
    if isinstance(event, Opened):
        buttons.open[id] = Contacts(
            buttons.present[id], event, lambda number: buttons.role(table.setup, Button(id, number))
        )
        yield id, buttons.open[id].opening()


def ask(table: Table, place: int | None) -> None:
    """Gives the next pressed button to that place, or the next held one to NEXT. None stops."""
    if place and table.match:
        table.setup.seating.present().at(place)
    if place and (seat := table.setup.seating.find(place=place)) and not seat.is_person:
        raise IllegalMove(f"{seat.name} is a bot, and needs no button.")
    table.buttons.learning = None if place is None else Learning(place, table.clock() + LEARNING_US)


def give_up_asking(table: Table, learning: Learning) -> None:
    ask(table, None)
    gesture = "held" if learning.place == NEXT else "pressed"
    table.notices.tell_news(f"No button was {gesture}, so nothing has changed.")


def forget(table: Table, place: int) -> None:
    """A seat goes back to its phone or number key."""
    if place == NEXT:
        table.adopt(replace(table.setup, next_button=None))
    else:
        seating = table.setup.seating
        table.reseat(seating.with_seat(replace(seating.at(place), button=None)))


def say_use(table: Table, device: str, use: Use) -> None:
    table.buttons.set_use(device, use)
    reach = "reach no other program" if use == "paddles" else "reach other programs too"
    table.notices.tell_news(f"The keys of {table.buttons.title(device)} {reach}.")


def _find(table: Table, devices: Sequence[Device]) -> Iterator[tuple[str, list[UnitEvent]]]:
    buttons, before = table.buttons, table.buttons.present
    handles = {device.handle for device in devices}
    for id in [id for id in buttons.open if before[id].handle not in handles]:
        yield from hear(table, Closed(before[id].handle))
    guessed = buttons.find(devices)
    mistaken = [id for id in buttons.open if buttons.id_of(before[id].handle) != id]
    renamed = {buttons.id_of(before[id].handle): buttons.open.pop(id) for id in mistaken}
    for id in mistaken:
        yield id, [Lost("unplugged")]
    buttons.open |= renamed
    for id, contacts in renamed.items():
        yield id, contacts.opening()
    if guesses := [
        f"{buttons.title(id)} is taken to be for {listed(users)}."
        for id in guessed
        if (users := list(table.setup.users_of(id).values()))
    ]:
        table.notices.tell_news(f"{' '.join(guesses)} If that is wrong, learn the buttons again.")


def _role_or_lesson(table: Table, device: str, number: int) -> int | None:
    """A press that is learned does nothing else. During a game, a button in use keeps its job."""
    setup, button = table.setup, Button(device, number)
    role, learning = table.buttons.role(setup, button), table.buttons.learning
    if learning is None:
        return role
    keys = setup.seating.keys(setup.next_button)
    anothers_key = any(str(key) == button.key for at, key in keys.items() if at != learning.place)
    owner = setup.seating.find(button=str(button), is_person=True)
    if table.match and (role == NEXT or owner or anothers_key):
        return role
    if button not in learning.pressed:
        learning.pressed.append(button)
    return None


def _follow_lesson(table: Table) -> None:
    """Learns a pressed button. One for NEXT must be held, or its holds might later read as taps."""
    if not (learning := table.buttons.learning):
        return
    for button in list(learning.pressed):
        if learning.place != NEXT or (is_held := _is_held(table, button)):
            _learn(table, button, learning.place)
            return
        if is_held is False:
            learning.pressed.remove(button)
            table.notices.tell_news(_NOT_HELD)


def _is_held(table: Table, button: Button) -> bool | None:
    contacts = table.buttons.open.get(button.device)
    return (
        contacts.is_held(button.number, table.setup.settings.timing.hold_us) if contacts else None
    )


def _learn(table: Table, button: Button, place: int) -> None:
    setup, name = table.setup, str(button)
    ask(table, None)
    loser = _loser(setup, name, place)
    if setup.seating.find(place=place, is_person=False):
        return  # A bot has sat down there meanwhile.
    if place and table.match and not setup.seating.present().find(place=place):
        return  # A game has begun without that place.
    try:
        if place == NEXT:
            table.adopt(replace(setup, next_button=name))
        else:
            setup = replace(setup, next_button=None) if setup.next_button == name else setup
            table.adopt(setup.reseated(setup.seating.changed(place, button=name)))
    except Fault as fault:
        table.notices.tell("trouble", f"That button was not saved. {fault}")
        return
    whose = "NEXT" if place == NEXT else f"{table.setup.seating.at(place).name}'s"
    losing = f" {loser} needs another." if loser else ""
    table.notices.tell_news(f"{button.label} is {whose}.{losing}")
    table.sound(tunes.SEATED)


def _loser(setup: Setup, button: str, place: int) -> str | None:
    """Names whoever loses this button, who may be somebody sitting this game out."""
    if setup.next_button == button:
        return None if place == NEXT else "NEXT"
    learner = setup.seating.find(place=place)
    own = learner and setup.seat_of(learner.person, setup.sitting_out)  # A solo player has two.
    others = (*setup.seating.without(place), *(seat for seat in setup.sitting_out if seat != own))
    return next((seat.name for seat in others if seat.button == button and seat.is_person), None)

"""What people may ask about seats, and pressing for one. Each runs on the table's thread."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from slaptable.errors import Fault, Forbidden
from slaptable.inputs.events import UNIT
from slaptable.inputs.usb_buttons.buttons import Button
from slaptable.table.actions import host_actions
from slaptable.table.hardware import tunes
from slaptable.table.seating import lobby
from slaptable.table.seating.consent import Petition, Waiting
from slaptable.table.seating.holders import Holders
from slaptable.table.seating.seats import Seat, Seating
from slaptable.table.seating.viewer import SCREEN, Viewer, new_token
from slaptable.table.table import Table
from slaptable_engine import IllegalMove
from slaptable_engine.game import GameType


def change_place(
    table: Table, place: int, changes: Mapping[str, Any], viewer: Viewer | None = None
) -> None:
    table.unit.require_paddle(changes.get("paddle"))
    before = table.setup.seating.find(place=place)
    if before and changes.get("paddle", 0) is None:
        # Keys stand in for a unit or a button that is away, and only until it is back.
        if not table.unit.is_ready:
            changes = {**changes, "awaited_paddle": before.off_paddle().awaited_paddle}
        if before.button:
            changes = {**changes, "awaits_button": not table.buttons.is_here(before.button)}
    playing, kinds = _playing(table), table.kinds.values()
    seating = lobby.change_place(table.setup.seating, playing, kinds, place, changes)
    if "handicap_ms" not in changes:
        seating = _with_own_handicap(table, seating, place)
    if "bot" in changes:
        _confine(table, viewer)
    table.reseat(seating)
    if before and not before.bot and seating.at(place).stands_in:
        table.notices.tell_news(f"A bot plays for {before.name} in this game.")


def empty_place(table: Table, place: int) -> None:
    table.reseat(lobby.empty_place(table.setup.seating, _playing(table), place))


def swap(table: Table, place: int, other: int) -> None:
    table.reseat(lobby.swap(table.setup.seating, _playing(table), place, other))


def join(
    table: Table,
    name: str | None,
    place: int | None,
    viewer: Viewer = SCREEN,
    token: str | None = None,
) -> tuple[str, int]:
    """Returns the token, which is new unless the host has shown its own, and its place."""
    setup, playing, token = table.setup, _playing(table), token or new_token()
    token_hash = Viewer.holding(token).token_hash
    assert token_hash
    if setup.seating.find(token_hash=token_hash):
        raise Forbidden("This phone already has a seat.")
    if setup.waiting and setup.waiting.find(token_hash=token_hash):
        raise IllegalMove("You are not in this game. Your seat is kept for the next one.")
    seating = setup.seating
    place = place or lobby.place_to_join(seating, playing, name)
    if table.match and table.match.over and (seat := seating.find(place=place)):
        seating = seating.with_seat(seat.without_stand_in())
    phone = {"token_hash": token_hash, "address": viewer.address}
    seating = lobby.join(seating, playing, place, name, **phone)
    seat = seating.at(place)
    holders = _holders(table)
    if holders and not holders.allow(seating.number_of(seat), token_hash, viewer.address, setup):
        petition = Petition(viewer.token_hash or viewer.address, "hand", seat.name, place)
        if not host_actions.agreed(table, petition):
            raise Waiting(
                "This device may have run this game, or held another hand in it. "
                f"It gets {seat.name}'s cards only if the table's own screen agrees. "
                f"{host_actions.how_to_agree(table)}"
            )
    table.reseat(_with_own_handicap(table, seating, place))
    if holders:
        table.notices.tell_news(f"A phone has taken {seat.name}'s cards.")
    return token, place


def free_phone(table: Table, viewer: Viewer, place: int) -> None:
    if not viewer.runs(table.setup) and seat_of(table, viewer).place != place:
        raise Forbidden("That is not your seat.")
    seating = table.setup.seating
    freed = seating.with_seat(seating.at(place).without_phone())
    _confine(table, viewer)
    table.reseat(freed)


def change_settings(table: Table, changes: Mapping[str, Any]) -> None:
    table.adopt(replace(table.setup, settings=replace(table.setup.settings, **changes)))


def claim(table: Table, source: str, number: int) -> None:
    here = {*table.buttons.open, *([UNIT] if table.unit.is_ready else [])}
    before = table.setup.seating
    seating = lobby.claim(before, source, number, here)
    if seat := seating is not before and seating.find(contact=(source, number)):
        table.reseat(seating)
        table.sound(tunes.SEATED)
        if (was := before.find(place=seat.place)) and (was.paddle or was.button):
            slapped = f"Paddle {number}" if source == UNIT else Button(source, number).label
            table.notices.tell_news(
                f"{slapped} is now {seat.name}'s, in place of one that is unplugged."
            )


def hand_out_paddles(table: Table) -> None:
    """When a unit or a button appears: to each their own, and to nobody another's."""
    if list(table.fitted(table.setup).seating) != list(table.setup.seating):
        with suppress(Fault):  # this is a convenience; a move will report the fault
            table.adopt(table.setup)


def tap(table: Table, viewer: Viewer, place: int | None, time_us: int, uncertainty_us: int) -> None:
    """A press on a phone or, for a person with no paddle, on the screen's keyboard."""
    seating, seat = table.setup.seating, viewer.seat_in(table.setup)
    if seat is None or place not in (None, seat.place):
        if not viewer.runs(table.setup):
            raise Forbidden("That is not your paddle.")
        seat = seating.find(place=place, contact=None, bot=None)
    if seat and table.running:
        table.presses.tap(seating.number_of(seat), time_us, uncertainty_us, table.clock())


def seat_of(table: Table, viewer: Viewer) -> Seat:
    if seat := viewer.seat_in(table.setup):
        return seat
    raise Forbidden("Take a seat first.")


def _with_own_handicap(table: Table, seating: Seating, place: int) -> Seating:
    """Somebody who has just sat down has the handicap that they last had."""
    seat, before = seating.at(place), table.setup.seating.find(place=place)
    was_there = before and before.is_person and before.name == seat.name
    if was_there or not seat.is_person or seat.handicap_ms:
        return seating
    return seating.with_seat(replace(seat, handicap_ms=table.setup.handicap_of(seat.name) or 0))


def _holders(table: Table) -> Holders | None:
    """None unless there are hidden cards on the table."""
    match = table.match
    if match is None or match.over or not match.type.dealt:
        return None
    holders = Holders.load(table.store.documents, match.id)
    holders.note(table.setup)
    return holders


def _confine(table: Table, viewer: Viewer | None) -> None:
    """A device that frees a hand must not be the one to pick up another's.

    With no viewer it was done in the table's menus, which the host can work too.
    """
    device = viewer or table.setup.host
    if device and device.token_hash and (holders := _holders(table)):
        holders.confine(device.token_hash, device.address)
        holders.save(table.store.documents, table.in_play().id)


def _playing(table: Table) -> GameType | None:
    return table.match.type if table.match else None

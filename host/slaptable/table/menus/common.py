"""The entries that every main menu has: phones, sound, timings and switching off."""

from collections.abc import Iterator

from slaptable.contract.menu import Go, MenuEntry, MenuPage
from slaptable.table.actions import host_actions, power, seat_actions
from slaptable.table.menus.options import timings_page
from slaptable.table.prompts.menu import PanelPage
from slaptable.table.table import Table

_NEXT_SOUND = {
    "On": {"sound": False},
    "Off": {"sound": True, "announcer": False},
    "No announcer": {"announcer": True},
}


def table_entries(table: Table) -> Iterator[MenuEntry]:
    if table.computer.lan:
        yield MenuEntry("Join with a phone", lambda: lambda: _joining(table), icon="phone")
    sound, announcer = table.setup.settings.sound, table.setup.settings.announcer
    words = "Off" if not sound else "On" if announcer else "No announcer"
    yield MenuEntry(
        "Sound",
        lambda: seat_actions.change_settings(table, _NEXT_SOUND[words]),
        words,
        icon="sound" if sound else "mute",
    )
    yield MenuEntry("Timings", lambda: timings_page(table), icon="sliders")
    if table.computer.power:
        yield MenuEntry("Switch off", lambda: lambda: _switching_off(table), icon="power")


def _joining(table: Table) -> MenuPage:
    wifi = MenuEntry("Wi-Fi", lambda: lambda: _wifi(table), icon="wifi")
    renew = MenuEntry("Make a new code", lambda: host_actions.renew_code(table), icon="again")
    entries = [wifi, renew] if table.computer.power else [renew]
    return PanelPage("Join with a phone", entries, start="back", panel="join")


def _wifi(table: Table) -> MenuPage:
    def switch(on: bool) -> None:
        table.outbox.hotspot = on

    entries = [
        MenuEntry("Use the table’s own", lambda: switch(True), icon="wifi"),
        MenuEntry("Use the home’s", lambda: switch(False), icon="home"),
    ]
    return PanelPage("Wi-Fi", entries, start="back", panel="wifi")


def _switching_off(table: Table) -> MenuPage:
    """Switching off cannot be undone from the table, so the highlight starts on "Stay on"."""
    entries = [
        MenuEntry("Stay on", lambda: Go.BACK, icon="back"),
        MenuEntry("Switch off", lambda: power.switch_off(table), icon="power"),
    ]
    playing = table.match and not table.match.over
    note = "This game is saved, and goes on next time." if playing else "Every game is saved."
    return MenuPage("Switch off?", entries, table.computer.upkeep.fault or note, back=None)

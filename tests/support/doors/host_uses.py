"""For each of the host's public names, work that calls all its methods and returns results."""

import asyncio
import sqlite3
import tomllib
from contextlib import closing
from types import SimpleNamespace

import tomli_w

from slaptable.catalog import installed
from slaptable.games import History, Storage, naming, parse_toml, read_toml
from slaptable.sim import SimulatedUnit
from slaptable.store.store import Store
from slaptable.testing import VirtualTable
from tests.support.doors.names import Use
from tests.support.doors.scene import NAMES
from tests.support.doors.traces import slaps
from tests.support.recording import written


def _toml(given):
    teams = [
        {"name": f"Team {number}", "closed": [f"{given.rng.choice('456789')}*7"], "went_out": False}
        for number in range(given.size)
    ]
    return tomli_w.dumps({"team": teams}).encode()


def _parsing(given):
    data = _toml(given)
    return lambda: parse_toml(data)


def _reading(given):
    (file := given.folder / "round.toml").write_bytes(_toml(given))
    return lambda: read_toml(file)


def _parsing_strictly(given):
    text = _toml(given).decode()
    return lambda: tomllib.loads(text)


def _committing(given):
    def work():
        with closing(sqlite3.connect(given.folder / "bare.db", isolation_level=None)) as sql:
            sql.executescript("PRAGMA journal_mode = WAL; CREATE TABLE rows (number)")
            for number in range(given.size):
                sql.execute("INSERT INTO rows VALUES (?)", [number])

    return work


def _naming(_given):
    def work():
        with naming("round.toml"):
            pass

    return work


def _keeping(given):
    view = {str(number): given.rng.random() for number in range(given.size)}
    return lambda: History(so_far=list(view)).kept_view(False, lambda: view)


def _shelved(given):
    store = given.cleanup.enter_context(Store(given.folder))
    with store.database.write():
        for number in range(given.size):
            store.documents.put("mottos", str(number), {"luck": given.rng.random()})
    return store


def _documents(given):
    documents = _shelved(given).documents

    def work():
        documents.put("mottos", "new", documents.get("mottos", "0", dict))
        documents.delete("mottos", "0")
        documents.sweep()
        documents.set_aside("mottos", "0")
        damage = documents.damaged("mottos"), documents.find_damage(), documents.any_set_aside()
        return documents.all("mottos"), damage

    return work


def _storage(given):
    table = SimpleNamespace(store=_shelved(given))

    async def call(job):
        return job(table)

    async def work():
        storage = Storage(SimpleNamespace(data_folder=given.folder, call=call))
        await storage.write(lambda documents: documents.put("mottos", "new", {}))
        return await storage.read(lambda documents: documents.all("mottos"))

    return lambda: asyncio.run(work())


def _at_a_table(play):
    def make(given):
        def work():
            with VirtualTable(given.folder, seed=given.rng.randrange(10**6)) as table:
                table.seat(*NAMES)
                play(table, given)
                return table.events, table.view()

        return work

    return make


def _slapping(table, given):
    table.start("free-referee")
    for _ in range(given.size):
        table.slap({paddle: given.rng.uniform(0, 200) for paddle in (1, 2, 3, 4)})
    assert len(table.verdicts()) == given.size


def _waiting(table, given):
    table.start("hands-down")
    table.wait(1000 * given.size)


def _playing_a_trace(table, given):
    table.start("free-referee")
    table.play(written(given.folder, slaps(given.size, given.rng)))


def _an_evening(table, _given):
    table.change_settings(sound=False)
    table.swap(1, 2)
    phone = table.join("Eve")
    table.become_host(phone)
    table.start("hand-and-foot", teams=5)
    table.ask({"type": "sum", "round": 1, "team": 1, "entry": {}})
    table.put_aside()
    table.start("hands-down")
    table.act({"type": "pass"})
    table.tap(phone)
    table.pulse(1, 1)
    table.stall(100)
    table.wait(3000)
    table.unplug()
    table.plug()
    table.restart()
    table.rematch()
    table.wait(2000)
    table.open_menu()
    table.choose("Leave the game")
    table.free_phone(5)
    table.empty_place(5)
    table.resume(1)
    table.start_solo("hands-down-dealt", "Ana", 4)
    table.state()


def _unit(given):
    unit = given.cleanup.enter_context(closing(SimulatedUnit(given.rng.randrange(10**6))))

    def work():
        unit.attach(given)
        for _ in range(given.size):
            unit.slap({1: 0, 2: given.rng.randrange(200_000)})
        unit.tap(3)
        unit.press(4)
        unit.release(4)
        unit.switch(5, True, unit.now_us + 1000)
        unit.send(given, b"\0")
        unit.interrupt()
        unit.fetch(given, 0)
        unit.wait_for_host(0)
        unit.detach(given)
        unit.reset()
        unit.unplug()
        unit.plug()
        unit.on_pty(given.folder / "unit")
        unit.close()

    return work


def _manifests(_given):
    games = installed().games.values()
    return lambda: [(bool(game.load_router()), list(game.commands_by_name())) for game in games]


HOST_USES = [
    Use("Manifest", _manifests),
    Use("parse_toml", _parsing, "tables", 40, _parsing_strictly),
    Use("read_toml", _reading, "tables", 40, _parsing_strictly),
    Use("naming", _naming),
    Use("History", _keeping, "keys", 100),
    Use("Documents", _documents, "documents", 100),
    Use("Storage", _storage, "documents", 100),
    Use("VirtualTable (slaps)", _at_a_table(_slapping), "slaps", 10, _committing),
    Use("VirtualTable (waiting)", _at_a_table(_waiting), "seconds", 10, _committing),
    Use("VirtualTable (a trace)", _at_a_table(_playing_a_trace), "contests", 10, _committing),
    Use("VirtualTable (an evening)", _at_a_table(_an_evening), bare=_committing),
    Use("SimulatedUnit", _unit, "slaps", 100),
]

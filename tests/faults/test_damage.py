"""A database that is damaged, foreign or from a later release."""

import json
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from slaptable.catalog import installed
from slaptable.errors import Fault, Missing
from slaptable.history import export
from slaptable.history.archive import list_games
from slaptable.store.folder import reading
from slaptable.store.store import Store
from slaptable.table.actions.game_actions import resume
from slaptable.table.seating.viewer import SCREEN
from slaptable.table.table import Table
from slaptable.table.views.build import view_for
from slaptable.testing import VirtualTable
from slaptable_engine import IllegalMove
from tests.support.cli import slaptable
from tests.support.daemon import Daemon
from tests.support.folders import contents, refusal_to_serve
from tests.support.past import player_records

PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A database's bytes: game 1 was put aside, and game 2 is being played."""
    with VirtualTable(tmp_path_factory.mktemp("sound")) as table:
        table.seat("Ana", "Ben")
        for _game in (1, 2):
            table.start("hands-down")
            table.slap({1: 0, 2: 30})
            table.act({"type": "pass"})
    return (table.folder / "slaptable.db").read_bytes()


@pytest.fixture
def file(tmp_path, sound):
    (tmp_path / "slaptable.db").write_bytes(sound)
    return tmp_path / "slaptable.db"


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as sql:
        sql.executescript(script)


def make_foreign(file):
    file.unlink()
    run_sql(file, "CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(Random(1).randbytes(5 * PAGE)), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[: 2 * PAGE + 100]), "is damaged"),
        (make_foreign, "is not a Slaptable database"),
        (lambda file: run_sql(file, "PRAGMA user_version = 99"), "newer Slaptable"),
    ],
    ids=["noise", "cut short", "foreign", "newer"],
)
def test_the_table_names_the_file_and_the_cause_and_changes_nothing(file, spoil, cause):
    spoil(file)
    before = contents(file.parent)
    message = refusal_to_serve(file.parent)
    assert str(file) in message
    assert cause in message
    assert contents(file.parent) == before


def test_a_damaged_old_game_does_not_stop_the_one_being_played(file):
    run_sql(file, "UPDATE entries SET action = '{\"ty' WHERE game_id = 1")
    with VirtualTable(file.parent) as table:
        with pytest.raises(Fault, match="damaged"):
            table.resume(1)
        assert table.act({"type": "pass"}) == 3


def test_a_damaged_game_in_play_is_announced_and_another_can_start(file):
    run_sql(file, "UPDATE entries SET result = '{}' WHERE game_id = 2")
    with VirtualTable(file.parent) as table:
        view = table.view()
        assert (view["game"], view["notice"]["kind"]) == (None, "trouble")
        table.resume(1)
        assert table.act({"type": "pass"}) == 3


@pytest.mark.parametrize(
    "damage",
    ["standing = replace(standing, 'won', 'wan')", "settings = '{'", "kind = 'hands-dowl'"],
)
def test_a_damaged_game_leaves_the_others_listed(file, damage):
    run_sql(file, f"UPDATE games SET {damage} WHERE id = 2")
    with reading(file.parent) as database, database.read() as sql:
        assert list_games(sql, 20).games[-1].id == 1
        assert list_games(sql, 1).next == 2


def test_an_export_holds_the_sound_games_and_names_the_damaged(file):
    run_sql(file, "UPDATE entries SET action = '{\"ty' WHERE game_id = 1")
    target = file.with_name("games.json")
    answer = slaptable("export", target, "--data", file.parent)
    assert answer.returncode == 1
    assert "left out: 1." in answer.stderr
    assert [game["id"] for game in json.loads(target.read_bytes())["games"]] == [2]
    with Daemon(file.parent) as daemon:
        download = daemon.api.get("/api/export?rows=slaps").raise_for_status()
    assert "-incomplete.csv" in download.headers["content-disposition"]
    assert [line[0] for line in download.text.splitlines()[1:]] == ["2", "2"]


def damaged_copies(sound):
    """Each page wiped in turn, then single bits flipped wherever there is data."""
    for start in range(0, len(sound), PAGE):
        yield f"page at {start}", sound[:start] + bytes(PAGE) + sound[start + PAGE :]
    chance = Random(1)
    for at in chance.sample([at for at, byte in enumerate(sound) if byte], 250):
        flipped = sound[at] ^ 1 << chance.randrange(8)
        yield f"bit in {sound[at - 8 : at + 8]}", sound[:at] + bytes([flipped]) + sound[at + 1 :]


def test_any_damage_gets_a_message_and_never_a_traceback(sound, tmp_path):
    crashes, refusals = {}, 0
    for damage, data in damaged_copies(sound):
        (tmp_path / "slaptable.db").unlink(missing_ok=True)  # overwriting would wait for the disk
        (tmp_path / "slaptable.db").write_bytes(data)
        try:
            with Store(tmp_path) as store:
                with store.database.read() as sql:
                    sql.execute("PRAGMA synchronous = OFF")
                table = Table(store, installed().kinds)
                view_for(table, SCREEN)
                with suppress(Missing, IllegalMove):
                    resume(table, 1)
                view_for(table, SCREEN)
                player_records(store)
                list(export.pieces(tmp_path, "json", "games"))
        except Fault:
            refusals += 1
        except Exception as crash:  # noqa: BLE001 (every one is reported)
            crashes[damage] = repr(crash)
    assert not crashes, "\n".join(f"{damage}: {crash}" for damage, crash in crashes.items())
    assert refusals

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from slaptable.history.record_file import RecordFile
from slaptable.history.records import list_records
from slaptable.store.copies import back_up
from slaptable.store.store import Store
from slaptable.testing import VirtualTable
from slaptable.upgrades import restore
from tests.suites import sample

FIXTURE = Path(__file__).parents[1] / "fixtures" / "games-1.db"
GAME_IDS = [game["id"] for game in json.loads(FIXTURE.with_suffix(".json").read_text())["games"]]


@pytest.fixture
def folder(tmp_path):
    restore(FIXTURE, tmp_path)
    return tmp_path


def records(folder):
    return RecordFile(folder, frozenset).read(list_records)


def remove_every_game(store):
    for game_id in GAME_IDS:
        store.games.set_removed(game_id, True)


def test_records_are_tallied_while_the_table_holds_its_write_lock(folder):
    with Store(folder) as store, store.database.write():
        assert records(folder)


def test_records_follow_the_games_that_change_while_the_table_runs(folder):
    with Store(folder) as store:
        file = RecordFile(folder, lambda: store.games.changed)
        assert file.read(list_records)
        remove_every_game(store)
        assert file.read(list_records) == []


def test_another_releases_records_are_made_again_with_no_talk_of_damage(
    folder, monkeypatch, caplog
):
    before = records(folder)
    monkeypatch.setattr("slaptable.history.record_file._FORMAT", 1)
    assert (records(folder), caplog.text) == (before, "")


def test_records_follow_a_restored_backup(folder):
    before = records(folder)
    back_up(folder, folder / "backup.db")
    with Store(folder) as store:
        remove_every_game(store)
    assert records(folder) == []
    restore(folder / "backup.db", folder)
    assert records(folder) == before


def test_records_follow_a_restored_game_that_differs_only_in_its_times(tmp_path):
    """Two copies of one table, played on apart to the same score."""
    with VirtualTable(tmp_path / "quick") as table:
        table.seat("Ana", "Ben")
        table.start("hands-down")
    shutil.copytree(tmp_path / "quick", tmp_path / "slow")
    for name, reaction_ms in (("quick", 200), ("slow", 400)):
        with VirtualTable(tmp_path / name) as table:
            table.wait(2000)
            table.slap({1: 0, 2: reaction_ms})
            table.act({"type": "pass"})
    assert records(tmp_path / "quick") != records(tmp_path / "slow")
    restore(tmp_path / "slow" / "slaptable.db", tmp_path / "quick")
    assert records(tmp_path / "quick") == records(tmp_path / "slow")


@pytest.mark.sampled
def test_no_flipped_bit_changes_a_figure(folder):
    before, file, chance = records(folder), folder / "records.db", Random(1)
    sound = file.read_bytes()
    figures = [found.end() + 1 for found in re.finditer(rb"people", sound)]
    anywhere = [at for at, byte in enumerate(sound) if byte]
    for at in (*chance.sample(figures, sample(20)), *chance.sample(anywhere, sample(20))):
        file.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        assert records(folder) == before


def test_a_sound_file_spares_the_next_start_from_reading_the_games(folder, monkeypatch):
    before = records(folder)
    monkeypatch.delattr("slaptable.history.sums.appearances")
    assert records(folder) == before


@pytest.mark.parametrize(
    "damage", [None, "UPDATE appearances SET won = 7", "PRAGMA user_version=1"]
)
def test_a_damaged_or_outdated_file_is_made_again(folder, damage):
    before = records(folder)
    if damage:
        with closing(sqlite3.connect(folder / "records.db")) as sql:
            sql.executescript(damage)
    else:
        (folder / "records.db").write_bytes(b"noise" * 1000)
    assert records(folder) == records(folder) == before

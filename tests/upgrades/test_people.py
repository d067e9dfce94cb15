"""Names that earlier releases stored become people."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from slaptable.errors import Unrecognised
from slaptable.table.seating.viewer import Viewer
from slaptable.testing import VirtualTable
from tests.support.past import player_records
from tests.support.table import inside

FIRST_RELEASE = Path(__file__).parents[1] / "fixtures" / "games-1.db"
HANDS_DOWN = 5  # It is unfinished. Ana, Ben, Zoë and Grandpa Joe play it, and sit at the table.


def first_release(folder, change_setup, *statements):
    file = shutil.copy(FIRST_RELEASE, folder / "slaptable.db")
    with closing(sqlite3.connect(file)) as sql, sql:
        (body,) = sql.execute("SELECT body FROM documents WHERE name = 'setup'").fetchone()
        setup = json.loads(body) | {"game_id": HANDS_DOWN}
        change_setup(setup)
        sql.execute("UPDATE documents SET body = ? WHERE name = 'setup'", (json.dumps(setup),))
        for statement in statements:
            sql.execute(statement)
    return VirtualTable(folder)


def phone(token):
    return {"token_hash": Viewer.holding(token).token_hash}


def test_two_look_alikes_that_sat_together_keep_their_seats_phones_and_records(tmp_path):
    def seat_both(setup):
        setup["seats"][0] |= phone("latin")
        setup["seats"][1] |= {"name": "\u0410na", **phone("cyrillic")}

    renaming = (
        "UPDATE games SET names = replace(names, 'Ben', '\u0410na'),"
        f" seats = replace(seats, 'Ben', '\u0410na') WHERE id = {HANDS_DOWN}"
    )
    with first_release(tmp_path, seat_both, renaming) as table:
        table.put_aside()
        table.swap(1, 2)
        table.resume(HANDS_DOWN)
        assert [table.view(token)["you"]["seat"] for token in ("latin", "cyrillic")] == [1, 2]
        assert player_records(inside(table).store).keys() >= {"Ana", "\u0410na"}


def test_a_stale_copy_of_a_seat_brings_no_old_phone_back(tmp_path):
    def keep_two_copies(setup):
        setup["waiting"] = [seat | phone("old") for seat in setup["seats"][:1]]
        setup["seats"][0] |= phone("new")

    with first_release(tmp_path, keep_two_copies) as table:
        with pytest.raises(Unrecognised, match="no seat"):
            table.view("old")
        table.put_aside()
        assert table.view("new")["you"]["place"] == 1

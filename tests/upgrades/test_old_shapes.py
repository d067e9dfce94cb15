"""Each shape that an earlier release stored, as today's table reads it."""

import json

import pytest

from slaptable.errors import Fault, Unrecognised
from slaptable.games.hand_and_foot.saved_rules import SavedRules
from slaptable.history import archive
from slaptable.store.database import Damaged
from slaptable.table.seating.viewer import Viewer
from slaptable.testing import VirtualTable
from slaptable.upgrades import open_store
from slaptable_engine import IllegalMove
from tests.support import past
from tests.support.old_folders import EVENING, FIRST, MISJUDGED, old_folder, put_plain, query
from tests.support.table import inside

SOLO = 13  # In the first release's fixture, Ana against a bot.
TIED = {"type": "fix", "hands": [0, 1, 0], "pairs": [8, 6, 6]}
IMPOSSIBLE = {"type": "faces", "seat": 1, "total": 160}


@pytest.fixture
def first(tmp_path):
    return old_folder(FIRST, tmp_path / "data")


def read(store, game_id):
    with store.database.read() as sql:
        return archive.read_game(sql, game_id)


def rules_versions(folder, kind):
    return [n for (n,) in query(folder, "SELECT rules_version FROM games WHERE kind = ?", kind)]


def seat(place, name, token=None, bot=None):
    token_hash = token and Viewer.holding(token).token_hash
    kept = {"paddle": None, "bot": bot, "handicap_ms": 0, "token_hash": token_hash}
    return {"place": place, "name": name, **kept}


def leave_solo_on_the_table(folder, waiting):
    ((setup,),) = query(folder, "SELECT body FROM documents WHERE name = 'setup'")
    seats = [seat(1, "Ana", "new"), seat(2, "Cog", bot="casual")]
    changes = {"game_id": SOLO, "seats": seats, "waiting": waiting}
    put_plain(folder, "table", "setup", json.loads(setup) | changes)


def test_a_table_that_was_lent_gets_its_own_seats_back(first):
    leave_solo_on_the_table(first, waiting=[seat(3, "Di", "di")])
    with VirtualTable(first) as table:
        assert (table.view()["game"]["solo"], table.view("new")["you"]["seat"]) == (True, 1)
        table.put_aside()
        assert [each["name"] for each in table.view()["seats"]] == ["Di"]
        assert table.view("di")["you"]["place"] == 3


def test_of_two_copies_of_a_seat_the_newer_is_kept(first):
    leave_solo_on_the_table(first, waiting=[seat(1, "Ana", "old")])
    with VirtualTable(first) as table:
        table.put_aside()
        assert table.view("new")["you"]["place"] == 1
        with pytest.raises(Unrecognised):
            table.view("old")


def test_only_one_persons_game_against_bots_borrows_the_table(first):
    with VirtualTable(first) as table:
        for game in (SOLO - 1, SOLO):
            table.resume(game)
            assert table.view()["game"]["solo"] == (game == SOLO)


def test_documents_gain_checksums_and_missing_keys(first):
    put_plain(first, "snap", "motto", {"text": "Zoë"})
    put_plain(first, "table", "button-devices", {"devices": {}})
    with VirtualTable(first) as table:
        documents = inside(table).store.documents
        assert (documents.all("snap"), documents.any_set_aside()) == (
            {"motto": {"text": "Zoë"}},
            False,
        )
        put_plain(first, "snap", "motto", {"text": "Zoe"})
        with pytest.raises(Damaged):
            documents.get("snap", "motto", dict)


def test_rules_that_a_preset_has_taken_the_name_of_become_ours(first):
    for name, clean in (("Pennies from heaven", 600), ("Pennies from heaven (ours)", 700)):
        rules = {"extends": "six-rounds", "name": name, "books": {"clean": clean}}
        put_plain(first, "house-rules", name.lower(), rules)
    with open_store(first) as store:
        rules = SavedRules(store.documents)
        renamed = rules.find("Pennies from heaven (ours 2)")
        assert (renamed.clean_book, len(rules.sets())) == (600, 3)
        rules.save(renamed, replaces=renamed.name)


def test_a_score_pad_keeps_its_rules_version_and_a_rematch_has_todays(tmp_path):
    folder = old_folder(MISJUDGED, tmp_path / "data")
    with VirtualTable(folder) as table:
        table.rematch()
        inside(table).store.documents.delete("upgrades", "hand-and-foot")
        table.restart()  # The upgrades run again, as they do if their note is damaged.
        table.resume(2)
    assert rules_versions(folder, "hand-and-foot") == [1] * 6 + [2]
    open_store(old_folder(EVENING, folder)).close()
    assert rules_versions(folder, "hand-and-foot") == [2, 2]


def test_every_sheet_is_stored_whole_and_is_read_without_its_moves(tmp_path):
    folder = old_folder(MISJUDGED, tmp_path / "data")
    query(folder, "UPDATE entries SET action = '[' WHERE game_id = 6")
    with VirtualTable(folder) as table:
        table.resume(5)
        past.score_round(table, {"bonus": 100}, {"bonus": 200})
        so_far = table.state()["sheet"]
        query(folder, "DELETE FROM entries")
        games = [read(inside(table).store, game) for game in range(1, 7)]
    sheets = [(game.final_view or game.view_so_far)["sheet"] for game in games]
    assert [sheet["counted"] for sheet in sheets] == [2, 2, 2, 1, 3, 3]
    assert (sheets[4], {*map(frozenset, sheets)}) == (so_far, {frozenset(so_far)})


def test_only_an_old_record_may_hold_a_total_that_the_deck_cannot(slaptable_table):
    table = slaptable_table
    table.seat("Ana", "Ben", "Cy")
    table.start("hands-down")
    table.act(TIED)
    table.act(IMPOSSIBLE | {"total": 90})
    table.put_aside()
    query(table.folder, "UPDATE entries SET action = ? WHERE number = 2", json.dumps(IMPOSSIBLE))
    with pytest.raises(Fault, match="does not fit the rules"):
        table.resume(1)
    query(table.folder, "UPDATE games SET rules_version = 1")
    table.resume(1)
    assert table.state()["players"][0]["faces"] == 160
    with pytest.raises(IllegalMove, match="The deck has no"):
        table.act(IMPOSSIBLE)


def test_a_game_of_later_rules_is_refused_and_left_as_it_is(slaptable_table):
    table = slaptable_table
    table.seat("Ana", "Ben")
    table.start("hands-down")
    query(table.folder, "UPDATE games SET rules_version = 3")
    before = query(table.folder, "SELECT * FROM games")
    table.restart()
    assert table.view()["game"] is None
    with pytest.raises(Fault, match="version 3 of the rules of Hands Down, and version 2 is"):
        table.resume(1)
    assert query(table.folder, "SELECT * FROM games") == before

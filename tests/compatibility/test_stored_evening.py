"""Release 1.4.0's seats, phones, host and rules: see tests/fixtures/make_evening.py."""

import json
import shutil
from dataclasses import asdict

import pytest

from slaptable.games.hand_and_foot.saved_rules import SavedRules
from slaptable.testing import VirtualTable
from slaptable_engine.hand_and_foot import rules_mapping
from tests.compatibility.record import FIXTURES
from tests.support.past import player_records
from tests.support.recorded import assert_holds
from tests.support.saved_rules import binned_rules
from tests.support.table import inside

EVENING = FIXTURES / "release-6b44e17/evening.db"
THEN = json.loads(EVENING.with_suffix(".json").read_text())


@pytest.fixture
def table(tmp_path):
    shutil.copy(EVENING, tmp_path / "slaptable.db")
    with VirtualTable(tmp_path) as table:
        yield table


def test_every_game_resumes_and_every_phone_has_its_own_hand(table):
    assert table.view()["notice"] is None or "amage" not in table.view()["notice"]["text"]
    for game, who, seen in THEN["steps"]:
        if game:
            table.resume(game)
        assert_holds(table.view(THEN["phones"][who]), seen, f"game {game} for {who}")


def test_the_code_settings_records_and_rules_are_the_same(table):
    store = inside(table).store
    assert inside(table).setup.code == THEN["code"]
    assert_holds(table.view()["settings"], THEN["settings"])
    players = [asdict(record) for record in player_records(store).values()]
    assert_holds(json.loads(json.dumps(players)), THEN["players"])
    rules = SavedRules(store.documents)
    assert_holds([each.mapping for each in rules.sets()], THEN["saved"])
    assert_holds(list(map(rules_mapping, binned_rules(store.documents))), THEN["binned"])


def test_the_menu_remembers_its_rules_and_an_absent_player_keeps_her_handicap(table):
    table.put_aside()
    table.choose("Hand and Foot", "Start")
    assert table.state()["rules"]["name"] == "Lake house"
    table.put_aside()
    table.change_place(3, name="Zoë")
    assert table.view()["seats"][2]["handicap_ms"] == 150

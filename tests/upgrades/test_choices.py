"""Release 1.4 remembered the labels of choices, and its screen kept the rules in the browser."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from slaptable.games.hand_and_foot.saved_rules import SavedRules
from slaptable.table.actions import starting
from slaptable.testing import VirtualTable
from slaptable_engine.hand_and_foot import load_rules
from tests.support.table import inside, request

FIXTURE = Path(__file__).parents[1] / "fixtures/games-1.db"


def upgraded(folder, labels):
    shutil.copy(FIXTURE, folder / "slaptable.db")
    with closing(sqlite3.connect(folder / "slaptable.db")) as sql, sql:
        for kind, chosen in labels.items():
            row = ("menu-options", kind, json.dumps(chosen))
            sql.execute("INSERT INTO documents VALUES (?, ?, ?)", row)
    return VirtualTable(folder)


def form(table, kind):
    questions = request(table, starting.ask, kind, {})
    return {each.name: each.note or each.words for each in questions if each.field.remembered}


def test_each_label_becomes_the_choice_that_it_named(tmp_path):
    labels = {
        "hands-down-dealt": {
            "highest_card": "1 to 6: 25 cards",
            "no_pair_costs_card": "Costs nothing",
            "fake_ends_turn": "The turn ends",
        },
        "quiz": {"target": "No end"},
        "hand-and-foot": {"rules": "Lake house"},
    }
    with upgraded(tmp_path, labels) as table:
        assert [*form(table, "hands-down").values()] == ["1 to 6: 25 cards", "No", "Yes"]
        assert form(table, "quiz")["target"] == "No end"
        cabin = load_rules({"extends": "classic", "name": "Cabin"})
        SavedRules(inside(table).store.documents).save(cabin, replaces="Lake house")
        assert form(table, "hand-and-foot") == {"rules": "Cabin"}


@pytest.mark.parametrize(
    ("label", "shown"), [("Six rounds", "Six rounds"), ("Gone", "Gone is not on offer.")]
)
def test_a_preset_stays_chosen_and_rules_that_are_gone_are_named(tmp_path, label, shown):
    with upgraded(tmp_path, {"hand-and-foot": {"rules": label}}) as table:
        assert form(table, "hand-and-foot") == {"rules": shown}


def test_without_a_label_the_latest_games_rules_are_chosen_and_noted_with_it(tmp_path):
    upgrading = tmp_path / "slaptable.db"
    shutil.copy(FIXTURE, upgrading)
    with closing(sqlite3.connect(upgrading)) as sql, sql:
        (latest,) = sql.execute("SELECT max(id) FROM games WHERE kind LIKE 'hand-and%'").fetchone()
        change = "UPDATE games SET settings = json_set(settings, '$.rules.name', 'Lake house')"
        sql.execute(f"{change} WHERE id = ?", (latest,))
    with VirtualTable(tmp_path) as table:
        assert form(table, "hand-and-foot") == {"rules": "Lake house"}
        chosen = inside(table).store.documents.all("game-choices")[str(latest)]
        assert chosen["rules"]["answer"] == "saved lake house"

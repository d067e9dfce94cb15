"""Every release reads the databases of all earlier ones: see tests/fixtures/make_games.py."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from slaptable.history import archive, export
from slaptable.store.copies import restore
from slaptable.store.rule_shelf import RuleShelf
from slaptable.store.schema import MIGRATIONS
from slaptable_engine.catalog import KINDS, game_type
from slaptable_engine.game import Move
from slaptable_engine.hand_and_foot.house_rules import rules_mapping
from slaptable_engine.hand_and_foot.presets import PRESETS
from tests.support.past import player_records
from tests.support.table import Evening

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMATS = range(1, len(MIGRATIONS) + 1)


def recorded(version):
    return json.loads((FIXTURES / f"games-{version}.json").read_text())


@pytest.fixture(params=FORMATS, ids="format {}".format)
def version(request):
    return request.param


@pytest.fixture
def evening(version, tmp_path):
    restore(FIXTURES / f"games-{version}.db", tmp_path)
    with Evening(tmp_path) as evening:
        yield evening


def as_recorded(actual, expected):
    """`actual` as JSON, without the keys that later releases have added."""
    if isinstance(expected, dict):
        return {key: as_recorded(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_recorded(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def test_the_fixtures_hold_every_kind_and_preset_finished_and_not():
    games = [game for version in FORMATS for game in recorded(version)["games"]]
    assert {game["kind"] for game in games if not game["over"]} == set(KINDS)
    assert {game["kind"] for game in games if game["over"]} == set(KINDS) - {"free-referee"}
    for kind in ("hand-and-foot", "hand-and-foot-dealt"):
        assert {game["rules"] for game in games if game["kind"] == kind} > set(PRESETS)


def test_the_table_starts_where_it_stood_with_its_house_rules(evening, version):
    expected = recorded(version)
    assert evening.view()["game"]["id"] == expected["on_the_table"]
    saved = [rules_mapping(rules) for rules in RuleShelf(evening.store.documents).saved()]
    assert as_recorded(saved, expected["house_rules"]) == expected["house_rules"]


def test_the_history_and_the_export_read_as_recorded(evening, version):
    expected = recorded(version)["games"]
    for game in expected:
        del game["moves"], game["next_moves"]
    games = json.loads(b"".join(export.pieces(evening.folder, "json", "games")))["games"]
    for game in games:
        game["contests"] = [contest["status"] for contest in game["contests"]]
    assert as_recorded(games, expected) == expected


@pytest.mark.parametrize("afresh", [False, True], ids=["as stored", "tallied again"])
def test_the_players_have_their_recorded_records(evening, version, afresh):
    if afresh:
        with evening.store.database.write() as sql:
            sql.execute("INSERT INTO untallied SELECT id FROM games")
    players = player_records(evening.store)
    expected = recorded(version)["players"]
    assert len(players) == len(expected)
    assert [as_recorded(asdict(players[each["name"]]), each) for each in expected] == expected


def test_every_game_replays_to_its_recorded_score_and_goes_on(evening, version):
    for expected in recorded(version)["games"]:
        evening.table.resume(expected["id"])  # which checks each move's result against the record
        match = evening.table.play.match
        standing = asdict(match.game.standing())
        assert as_recorded(standing["sides"], expected["sides"]) == expected["sides"]
        assert (standing["over"], match.version) == (expected["over"], expected["moves"])
        assert evening.view()["game"]["title"] == game_type(expected["kind"]).title

        assert expected["over"] != bool(expected["next_moves"])
        for move in expected["next_moves"]:
            match.play(Move(move["actor"], move["action"]), move["luck"])
        with evening.store.database.read() as sql:
            assert archive.read_game(sql, match.id).sides == list(match.game.standing().sides)

"""Each release's database, opened by today's table, says all that it said then."""

import csv
import io
import json
import lzma

import pytest

from slaptable_engine.chance import Chance
from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from tests.compatibility.record import (
    EARLIER,
    EXPORTS,
    LATEST,
    RELEASES,
    answers,
    released,
    serving_the_stored_games,
)
from tests.support.cli import slaptable
from tests.support.recorded import assert_holds


def assert_holds_rows(today, then):
    """Rows may have been added anywhere, and columns on the right."""
    old, new = (list(csv.reader(io.StringIO(each.decode()))) for each in (then, today))
    remaining = (row[: len(old[0])] for row in new)
    for row in old:
        assert row in remaining


@pytest.fixture(
    scope="module",
    params=[*(pytest.param(each, marks=pytest.mark.slow) for each in EARLIER), LATEST],
    ids=lambda release: release.name,
)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def table(release, tmp_path_factory):
    with serving_the_stored_games(tmp_path_factory.mktemp("data"), RELEASES[release]) as daemon:
        yield daemon


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_has_every_value_that_it_had(release, table, tmp_path, name):
    stem, form = name.split(".")
    rows = ["--rows", stem] if form == "csv" else []
    assert slaptable("export", tmp_path / name, "--data", table.data_dir, *rows).returncode == 0
    download = table.api.get(f"/api/export?{EXPORTS[name]}").content
    for exported in (download, (tmp_path / name).read_bytes()):
        if form == "csv":
            assert_holds_rows(exported, released(release, name))
        else:
            assert_holds(json.loads(exported), json.loads(released(release, name)))


def test_every_game_is_listed_and_resumes_where_it_stood(release, tmp_path):
    then = json.loads(released(release, "answers.json"))
    for seat in (seat for answer in then.values() if "seats" in answer for seat in answer["seats"]):
        if seat["name"] == "Zoë" and release == EARLIER[0]:
            seat["handicap_ms"] = 150  # hers at the stored table, which that release rolled back
    with serving_the_stored_games(tmp_path, RELEASES[release]) as daemon:
        assert_holds(answers(daemon), then)


@pytest.mark.slow
def test_games_dealt_under_the_first_releases_house_rules_replay_alike():
    """See tests/fixtures/make_dealt.py."""
    games = lzma.decompress((EARLIER[0] / "dealt.jsonl.xz").read_bytes()).splitlines()
    assert len(games) == 30
    for names, settings, luck, entries in map(json.loads, games):
        game = GAME_TYPE.start(names, {**settings, "first": 1}, Chance(luck))
        for actor, action, outcomes, result in entries:
            assert game.apply(actor, action, Chance(outcomes)) == result

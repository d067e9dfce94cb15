"""Each game's standings and the dates of games, through the routes."""

import json
import time
from collections import defaultdict
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from random import Random

import httpx
import pytest

from slaptable.history import export, records
from slaptable.history.sums import Scope
from slaptable.table.actions.replacing import replace_player
from slaptable.testing import VirtualTable
from tests.support import past
from tests.support.old_folders import query
from tests.support.served import served
from tests.support.table import inside, request

NEW_YORK = "EST5EDT,M3.2.0,M11.1.0"
ONE_ROUND = {"extends": "ten-thousand", "game": {"rounds": 1}}
FAMILY = ["Ana", "Ben", "Cy", "Di", "Eve", "Flo"]


@contextmanager
def in_zone(zone):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            yield
    finally:
        time.tzset()


def play(table, names, *totals):
    past.reseat(table, *names)
    table.start("hand-and-foot", rules=ONE_ROUND, teams=len(totals))
    past.score_round(table, *({"bonus": total} for total in totals))


def standings(table, partnerships=False, game="hand-and-foot", opponents="people", **span):
    scope = Scope(game, opponents, **span)
    rows = past.read_records(
        inside(table).store, lambda sums: records.list_standings(sums, scope, partnerships)
    )
    return [(row.name, row.games, row.wins, row.total, row.average) for row in rows]


def test_the_standings_match_a_sum_by_pencil(table):
    rng, pencil = Random(4), {False: defaultdict(list), True: defaultdict(list)}
    for _game in range(8):
        names, totals = rng.sample(FAMILY, 4), [5 * rng.randint(-40, 600) for _team in "ab"]
        play(table, names, *totals)
        for team, total in zip((names[::2], names[1::2]), totals, strict=True):
            for name in (*team, " & ".join(sorted(team))):
                pencil["&" in name][name].append((total == max(totals), total))
    for partnerships, results in pencil.items():
        expected = []
        for name, games in results.items():
            wins, total = map(sum, zip(*games, strict=True))
            expected.append((name, len(games), wins, total, total / len(games)))
        expected.sort(key=lambda row: (-row[2], -row[4], row[0]))
        assert standings(table, partnerships) == expected


def test_a_games_kinds_count_together_and_other_games_and_bots_apart(table):
    store = inside(table).store
    past.reseat(table, "Ana", "Ben")
    table.start("hands-down")
    past.finish_hands_down(table, Random(1), [200, 300])
    past.store_dealt(store, "hands-down-dealt", ["Ana", "Ben"], seed=1)
    past.store_dealt(store, "hands-down-dealt", ["Ana", "Cog"], seed=1, bots=[2])
    past.store_dealt(store, "hands-down-dealt", ["Ana", "Ben"], seed=1, moves=30)
    play(table, ["Ana", "Cy"], 900, 500)
    assert {row[:2] for row in standings(table, game="hands-down")} == {("Ana", 2), ("Ben", 2)}
    assert [row[:2] for row in standings(table, game="hands-down", opponents="bots")] == [
        ("Ana", 1)
    ]
    assert standings(table) == [("Ana", 1, 1, 900, 900), ("Cy", 1, 0, 500, 500)]
    played = {
        name: [(each.game, each.bots) for each in record.played]
        for name, record in past.player_records(store).items()
    }
    assert (played["Ben"], played["Cy"]) == ([("hands-down", False)], [("hand-and-foot", False)])


def test_an_uneven_team_shares_an_early_end_with_whoever_was_replaced(table):
    past.reseat(table, *FAMILY[:5])
    table.start("hand-and-foot", teams=2)
    table.act({"type": "end"})
    assert standings(table) == [], "a game with no round counts for nobody"
    table.act({"type": "undo"})
    past.score_round(table, {"total": 700}, {"total": 500})
    request(table, replace_player, 2, "Flo")
    table.act({"type": "end"})
    winners = [(name, 1, 1, 700, 700) for name in ("Ana", "Cy", "Eve")]
    assert standings(table) == [*winners, ("Ben", 1, 0, 500, 500), ("Di", 1, 0, 500, 500)]
    table.act({"type": "play_on"})
    assert standings(table) == []
    past.score_round(table, {"total": 100}, {"total": 400})
    assert standings(table, partnerships=True) == [
        ("Ben & Di & Flo", 1, 1, 900, 900),
        ("Ana & Cy & Eve", 1, 0, 800, 800),
    ]


def test_the_paddles_menu_and_file_names_use_the_tables_day(table):
    table.start("hands-down")
    table.put_aside()
    inside(table).store.games.redate(1, "2020-07-05T03:30Z")
    with in_zone(NEW_YORK):
        table.choose("Unfinished games")
        assert "Jul 4, 2020 · Ana" in json.dumps(table.view()["menu"], ensure_ascii=False)
    for zone, hours in (("EAST-14", 14), ("WEST12", -12)):
        with in_zone(zone):
            day = (datetime.now(UTC) + timedelta(hours=hours)).date()
            assert export.file_name("csv", "games") == f"slaptable-games-{day}.csv"


def test_the_days_of_saved_records_follow_a_new_time_zone(table):
    play(table, ["Ana", "Ben"], 900, 500)
    inside(table).store.games.redate(1, "2025-12-31T23:30Z")
    for zone, counted in (("UTC0", 2), ("CET-1", 0)):
        with in_zone(zone):
            assert len(standings(table, last_day="2025-12-31")) == counted


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """Serves four games in New York. The third is on the table, and the fourth is a plug-in's."""
    folder = tmp_path_factory.mktemp("data")
    with VirtualTable(folder) as table:
        play(table, ["Ana", "Ben"], 900, 500)
        play(table, ["Anna", "Cy"], 100, 200)
        play(table, ["Ana", "Ben"], 300, 600)
        play(table, ["Di", "Eve"], 5, 10)
        table.resume(3)
    query(folder, "UPDATE games SET kind = 'gin' WHERE id = 4")
    with (
        in_zone(NEW_YORK),
        served(folder) as table,
        httpx.Client(base_url=f"http://127.0.0.1:{table.port}/api", trust_env=False) as api,
    ):
        yield api


def totals(api, **span):
    rows = api.get("/standings", params={"game": "hand-and-foot", **span}).raise_for_status().json()
    return {row["name"]: row["total"] for row in rows}


def redate(api, game, started_at):
    api.patch(f"/games/{game}", json={"started_at": started_at}).raise_for_status()
    return api.get(f"/games/{game}").json()


def test_a_game_that_is_no_longer_installed_keeps_its_standings(api):
    assert totals(api, game="gin") == {"Eve": 10, "Di": 5}


def test_a_rename_a_merge_and_the_bin_show_at_once(api):
    assert totals(api, to="") == {"Ana": 1200, "Ben": 1100, "Cy": 200, "Anna": 100}
    ids = {player["name"]: player["id"] for player in api.get("/players").json()}
    api.patch(f"/players/{ids['Cy']}", json={"name": "Cyrus"})
    api.post(f"/players/{ids['Anna']}/merge", json={"into": ids["Ana"]})
    assert totals(api) == {"Ana": 1300, "Ben": 1100, "Cyrus": 200}
    api.patch("/games/2", json={"removed": True})
    assert totals(api) == {"Ana": 1200, "Ben": 1100}


@pytest.mark.parametrize(
    ("typed", "stored", "day"),
    [
        ("2025-12-31T23:59:59", "2026-01-01T04:59:59+00:00", "2025-12-31"),
        ("2026-01-01T00:00", "2026-01-01T05:00:00+00:00", "2026-01-01"),
        ("2026-01-01T05:30:00.5+01:00", "2026-01-01T04:30:00+00:00", "2025-12-31"),
        ("2026-03-09T04:30Z", "2026-03-09T04:30:00+00:00", "2026-03-09"),
        ("2026-03-08T04:30Z", "2026-03-08T04:30:00+00:00", "2026-03-07"),
        ("2025-11-02T23:30", "2025-11-03T04:30:00+00:00", "2025-11-02"),
    ],
)
def test_a_game_counts_on_its_day_in_the_tables_zone(api, typed, stored, day):
    game = redate(api, 1, typed)
    assert (game["started_at"], game["local_time"][:10]) == (stored, day)
    before, after = (str(date.fromisoformat(day) + timedelta(days)) for days in (-1, 1))
    assert totals(api, **{"from": day, "to": day}) == {"Ana": 900, "Ben": 500}
    assert totals(api, to=before) == totals(api, **{"from": after, "to": after}) == {}
    assert api.get("/export").text.splitlines()[1].endswith(f",{day}")


def test_a_date_alone_keeps_the_time_of_day_and_the_game_keeps_its_place(api):
    redate(api, 3, "2025-12-25T19:30")
    assert redate(api, 3, "2026-07-04")["local_time"] == "2026-07-04T19:30:00-04:00"
    assert [game["id"] for game in api.get("/games?limit=2").json()["games"]] == [4, 3]
    assert api.get("/view").json()["game"]["id"] == 3


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"started_at": "12/25/2025"}, "Write it as 2026-12-25"),
        ({"started_at": "2025-02-30"}, "is not a date"),
        ({"started_at": "0025-12-25"}, "Check the year"),
        ({"started_at": "2205-12-25"}, "Check the year"),
        ({"started_at": "9999-12-31T23:59-12:00"}, "Check the year"),
        ({"started_at": 2025}, "started_at"),
        ({"started_at": "2020-01-01", "removed": True}, "on the table"),
        ({}, "Say what to change"),
    ],
)
def test_a_bad_correction_is_refused_and_changes_nothing(api, change, words):
    before = api.get("/games/3").json()
    assert words in api.patch("/games/3", json=change).json()["error"]
    assert api.get("/games/3").json() == before


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("game=rummy", "no game called 'rummy'. Choose from: "),
        ("", "game: Field required"),
        ("game=quiz&from=86400", "`from` must be a date"),
        ("game=quiz&to=2025-02-30", "`to` must be a date"),
        ("game=quiz&from=2026-01-02&to=2026-01-01", "Swap the two dates"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(api, asked, words):
    assert words in api.get(f"/standings?{asked}").json()["error"]

"""Hand and Foot in the history: unfinished games, partnerships, the bin, and old misjudgements."""

import csv
import shutil
from pathlib import Path

import pytest

from slaptable.history import archive, export, records
from slaptable.testing import VirtualTable
from slaptable.upgrades import open_store
from tests.support import past
from tests.support.daemon import Daemon
from tests.support.old_folders import query
from tests.support.table import inside

MISJUDGED = Path(__file__).parents[1] / "fixtures/release-a25db01/misjudged.db"
# By game, as tests/fixtures/make_misjudged.py tells them: totals, winning teams, rounds written.
RIGHT = {
    1: ([9500, 9400, 9600], [], 2),
    2: ([10_100, 8000], [1], 4),
    3: ([10_100, 8000], [1], 3),
    4: ([4000, 10_000], [2], 1),
    5: ([2000, 865], [], 2),
    6: ([10_100, 8000], [1], 3),
}


@pytest.fixture
def upgraded(tmp_path):
    shutil.copy(MISJUDGED, tmp_path / "slaptable.db")
    return tmp_path


def exported(folder, rows):
    text = b"".join(export.pieces(folder, "csv", rows)).decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_games_that_an_earlier_release_misjudged_are_listed_and_resumed_rightly(upgraded):
    with Daemon(upgraded, "--sim") as daemon:
        assert daemon.view()["game"]["state"]["sheet"]["winners"] == [1]
        for game in daemon.api.get("/api/games").json()["games"]:
            totals, winners, _ = RIGHT[game["id"]]
            won = [team for team, side in enumerate(game["sides"], 1) if side["won"]]
            assert ([side["score"] for side in game["sides"]], won) == (totals, winners)
            assert game["over"] == bool(winners)
            daemon.api.post(f"/api/games/{game['id']}/resume").raise_for_status()
            view = daemon.wait_for(lambda view, game=game: view["game"]["id"] == game["id"])
            sheet = view["game"]["state"]["sheet"]
            assert (sheet["totals"], sheet["winners"], len(sheet["rounds"])) == RIGHT[game["id"]]
        unfinished = daemon.api.get("/api/games?over=false").json()["games"]
        assert [game["id"] for game in unfinished] == [5, 1]
        wins = {player["name"]: player["wins"] for player in daemon.api.get("/api/players").json()}
        assert wins == {"Ana": 3, "Ben": 1, "Cy": 3, "Di": 1}


def test_the_exports_are_right_before_the_table_has_been_started(upgraded):
    winners = [row["player"] for row in exported(upgraded, "games") if row["won"] == "1"]
    assert winners == ["Ana", "Cy", "Ana", "Cy", "Ben", "Di", "Ana", "Cy"]
    rounds = exported(upgraded, "rounds")
    assert [row["counts"] for row in rounds if row["game"] == "6"] == list("111100")
    assert [row["total"] for row in rounds if row["game"] == "5"] == ["1200", "900", "800", "-35"]


def test_a_misjudged_game_comes_out_of_the_bin_corrected(upgraded, caplog):
    query(upgraded, "UPDATE games SET removed = 1 WHERE id = 2")
    with open_store(upgraded) as store, store.database.read() as sql:
        [binned] = archive.list_games(sql, 10, removed=True).games
    assert (binned.id, [side.won for side in binned.sides]) == (2, [True, False])
    assert [f"game {n} has been corrected" in caplog.text for n in (2, 4)] == [True, False]


def test_an_unfinished_dealt_game_shows_its_sheet_and_no_more(slaptable_table):
    slaptable_table.start_solo("hand-and-foot-dealt", "Ana", 4, rules="classic")
    with inside(slaptable_table).store.database.read() as sql:
        game = archive.read_game(sql, 1)
    assert game.view_so_far == {"sheet": slaptable_table.state()["sheet"]}
    assert (game.rules, game.rules_title) == ("classic", "Classic")


def test_partners_have_one_record_whatever_their_seats_and_team_name(tmp_path):
    def play(*names, **options):
        past.reseat(table, *names)
        table.start("hand-and-foot", **options)
        past.score_round(table, {"bonus": 10_000}, {"bonus": 700})

    def partnerships():
        found = past.read_records(inside(table).store, records.list_partnerships)
        return {" ".join(each.names): (each.wins, each.games, each.best_round) for each in found}

    with VirtualTable(tmp_path) as table:
        play("Ana", "Ben", "Cy", "Di", team_names=["Otters"])
        play("Di", "Cy", "Ben", "ana")
        play("Ana", "Cy", "Ben", "Player 4")
        assert partnerships() == {
            "Ana Ben": (1, 1, 10_000),
            "Ana Cy": (1, 2, 10_000),
            "Ben Di": (1, 2, 10_000),
        }
        assert set(past.player_records(inside(table).store)) == {"Ana", "Ben", "Cy", "Di"}
        table.act({"type": "undo"})
        assert partnerships()["Ana Ben"] == (0, 0, None)


def test_a_round_known_only_by_its_total_exports_no_lines_and_outlasts_a_restart(tmp_path):
    with VirtualTable(tmp_path) as table:
        table.seat("Ana", "Ben")
        table.start("hand-and-foot")
        past.score_round(table, {"total": 2345}, {"cards": 200})
    with VirtualTable(tmp_path) as table:
        assert table.state()["sheet"]["totals"] == [2345, 200]
    rows = [(row["books"], row["cards"], row["total"]) for row in exported(tmp_path, "rounds")]
    assert rows == [("", "", "2345"), ("0", "200", "200")]

import csv
import io
import json
import time
from random import Random

import pytest

from slaptable.history import export
from slaptable.store.games import Opening
from slaptable.store.replay import replay
from slaptable_engine.entries import Entry
from tests.support import past
from tests.support.catalog import game_type
from tests.support.table import inside


def columns_of(table, rows, *columns):
    text = b"".join(export.pieces(table.folder, "csv", rows)).decode("utf-8-sig")
    lines = csv.DictReader(io.StringIO(text, newline=""))
    return [tuple(line[column] for column in columns) for line in lines]


def games(table):
    return json.loads(b"".join(export.pieces(table.folder, "json", "games")))["games"]


def test_an_empty_history_is_still_a_table_and_a_document(table):
    assert (columns_of(table, "games"), games(table)) == ([], [])


def test_games_have_a_row_for_each_player_and_rounds_for_each_team(table):
    past.reseat(table, "Ana", 'Ben, "Jr."', "Zoë", "Di")
    table.start("hand-and-foot", team_names=["Sharks"])
    past.score_round(table, {"books": 9000, "cards": 1050, "left": -50}, {"cards": 70})
    assert columns_of(table, "games", "player", "side", "score", "won", "rules")[:3] == [
        ("Ana", "Sharks", "10000", "1", "ten-thousand"),
        ('Ben, "Jr."', 'Ben, "Jr." & Di', "70", "0", "ten-thousand"),
        ("Zoë", "Sharks", "10000", "1", "ten-thousand"),
    ]
    lines = ("round", "side", "books", "cards", "left", "total")
    assert columns_of(table, "rounds", *lines)[0] == ("1", "Sharks", "9000", "1050", "-50", "10000")


def test_slaps_have_a_row_for_everybody_who_took_part(table):
    table.start("hands-down")
    table.slap({1: 0, 2: 212})
    table.act({"type": "undo"})
    assert columns_of(table, "slaps", "player", "status", "on_turn", "last", "reaction_us") == [
        ("Ana", "undone", "1", "0", ""),
        ("Ben", "undone", "0", "0", "212000"),
        ("Cy", "undone", "0", "1", ""),
    ]


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+Ana", "-Ana", "@Ana", "＝A1", "007", "1/2", "true", "May 4", "Sept2", "Okt 2"],
)
def test_a_name_that_a_spreadsheet_would_interpret_is_marked_as_text(table, name):
    past.reseat(table, name, "May", "Ana 2")
    table.start("hands-down")
    table.slap({1: 0, 2: 20, 3: 30})
    table.start("hand-and-foot", rules={"extends": "ten-thousand", "name": name})
    past.score_round(table, {"cards": 10_000}, {}, {})
    names = [(f"'{name}",), ("May",), ("Ana 2",)]
    assert columns_of(table, "slaps", "player") == columns_of(table, "rounds", "side") == names
    assert columns_of(table, "games", "player", "side", "rules")[3] == (f"'{name}",) * 3
    assert games(table)[0]["seats"][0]["name"] == name


def test_a_name_is_quoted_and_marked_wherever_a_spreadsheet_may_split_it(table):
    past.reseat(table, "Ana;=1+1", "Ben; Cy")
    table.start("hands-down")
    text = b"".join(export.pieces(table.folder, "csv", "games")).decode()
    assert ',"Ana;\'=1+1",' in text
    assert ',"Ben; Cy",' in text


@pytest.mark.parametrize(
    ("started_at", "zone", "date"),
    [
        ("2026-12-25T23:30:00+00:00", "CET-1", "2026-12-26"),
        ("2026-12-26T02:30:00+00:00", "PST8", "2026-12-25"),
        ("2026-92-26T02:30:00+00:00", "UTC0", ""),
    ],
)
def test_the_local_date_is_the_day_by_this_computers_clock(table, started_at, zone, date):
    table.start("hands-down")
    with inside(table).store.database.write() as sql:
        sql.execute("UPDATE games SET started_at = ?", (started_at,))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        first = columns_of(table, "games", "started_at", "local_date")[0]
    time.tzset()
    assert first == (started_at, date)


def test_json_holds_enough_to_play_a_game_again(table):
    past.store_dealt(inside(table).store, "hands-down-dealt", ["Ana", "Ben"], seed=1)
    table.start("hands-down")
    past.finish_hands_down(table, Random(1), [200, 300, 400])
    dealt, real = games(table)
    for game in (dealt, real):
        names = [seat["name"] for seat in game["seats"]]
        opening = Opening(game["kind"], names, game["settings"], game["luck"])
        again = replay(game_type(opening.kind), opening, [Entry(**move) for move in game["moves"]])
        assert again.view(None) == game["final_view"]


@pytest.mark.parametrize("kind", ["hands-down-dealt", "hand-and-foot-dealt"])
def test_an_unfinished_dealt_game_reads_the_same_whatever_cards_were_dealt(table, kind):
    for seed in (1, 2):
        past.store_dealt(inside(table).store, kind, ["Ana", "Ben"], seed, moves=1)
    one, other = (game | {"id": 0, "started_at": ""} for game in games(table))
    assert one == other
    assert one["luck"] is one["moves"] is one["final_view"] is None

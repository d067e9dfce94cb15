import csv
import io
import json
from random import Random

import pytest

from slaptable.history import export
from slaptable.store.games import Entry, Opening
from slaptable.table.match import replay
from tests.support import past


def table(evening, rows, *columns):
    text = b"".join(export.pieces(evening.folder, "csv", rows)).decode("utf-8-sig")
    lines = csv.DictReader(io.StringIO(text, newline=""))
    return [tuple(line[column] for column in columns) for line in lines]


def games(evening):
    return json.loads(b"".join(export.pieces(evening.folder, "json", "games")))["games"]


def test_an_empty_history_is_still_a_table_and_a_document(evening):
    assert (table(evening, "games"), games(evening)) == ([], [])


def test_games_have_a_row_for_each_player_and_rounds_for_each_team(evening):
    past.reseat(evening, "Ana", 'Ben, "Jr."', "Zoë", "Di")
    evening.begin("hand-and-foot", team_names=["Sharks"])
    past.score_round(evening, {"books": 9000, "cards": 1050, "left": -50}, {"cards": 70})
    assert table(evening, "games", "player", "side", "score", "won", "rules")[:3] == [
        ("Ana", "Sharks", "10000", "1", "ten-thousand"),
        ('Ben, "Jr."', 'Ben, "Jr." & Di', "70", "0", "ten-thousand"),
        ("Zoë", "Sharks", "10000", "1", "ten-thousand"),
    ]
    lines = ("round", "side", "books", "cards", "left", "total")
    assert table(evening, "rounds", *lines)[0] == ("1", "Sharks", "9000", "1050", "-50", "10000")


def test_slaps_have_a_row_for_everybody_who_took_part(evening):
    evening.begin("hands-down")
    evening.slap({1: 0, 2: 212})
    evening.act({"type": "undo"})
    assert table(evening, "slaps", "player", "status", "on_turn", "last", "reaction_us") == [
        ("Ana", "undone", "1", "0", ""),
        ("Ben", "undone", "0", "0", "212000"),
        ("Cy", "undone", "0", "1", ""),
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", "+Ana", "-Ana", "@Ana", "＝A1", "007", "1/2", "true", "May 4", "Sept2"]
)
def test_a_name_that_a_spreadsheet_would_interpret_is_marked_as_text(evening, name):
    past.reseat(evening, name, "May", "Ana 2")
    evening.begin("hands-down")
    evening.slap({1: 0, 2: 20, 3: 30})
    evening.begin("hand-and-foot", rules={"extends": "ten-thousand", "name": name})
    past.score_round(evening, {"cards": 10_000}, {}, {})
    names = [(f"'{name}",), ("May",), ("Ana 2",)]
    assert table(evening, "slaps", "player") == table(evening, "rounds", "side") == names
    assert table(evening, "games", "player", "side", "rules")[3] == (f"'{name}",) * 3
    assert games(evening)[0]["seats"][0]["name"] == name


def test_json_holds_enough_to_play_a_game_again(evening):
    past.store_dealt(evening.store, "hands-down-dealt", ["Ana", "Ben"], seed=1)
    evening.begin("hands-down")
    past.finish_hands_down(evening, Random(1), [200, 300, 400])
    dealt, real = games(evening)
    for game in (dealt, real):
        names = [seat["name"] for seat in game["seats"]]
        opening = Opening(game["kind"], names, game["settings"], game["luck"])
        again = replay(opening, [Entry(**move) for move in game["moves"]])
        assert again.view(None) == game["final_view"]


@pytest.mark.parametrize("kind", ["hands-down-dealt", "hand-and-foot-dealt"])
def test_an_unfinished_dealt_game_reads_the_same_whatever_cards_were_dealt(evening, kind):
    for seed in (1, 2):
        past.store_dealt(evening.store, kind, ["Ana", "Ben"], seed, moves=1)
    one, other = (game | {"id": 0, "started_at": ""} for game in games(evening))
    assert one == other
    assert one["luck"] is one["moves"] is one["final_view"] is None

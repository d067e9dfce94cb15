"""The plainest export: export.py DATABASE games|rounds|slaps|json FILE

It reads the stored columns that the file needs, and checks, renames and marks nothing.
"""

import csv
import json
import sqlite3
import sys

database, wanted, target = sys.argv[1:]
sql = sqlite3.connect(database)
LISTED = "NOT demo AND NOT removed"


def games():
    query = f"SELECT id, started_at, kind, settings, standing, seats FROM games WHERE {LISTED}"
    for *start, settings, standing_text, seats in sql.execute(query):
        rules, standing = json.loads(settings).get("rules", {}), json.loads(standing_text)
        sides = {seat: side for side in standing["sides"] for seat in side["seats"]}
        for number, seat in enumerate(json.loads(seats), 1):
            side = sides.get(number, {})
            result = map(side.get, ("name", "score", "won", "best_round"))
            player = (number, seat["name"], seat["bot"])
            yield *start, rules.get("name"), standing["over"], *player, *result


def rounds():
    query = (
        "SELECT id, started_at, kind, standing, coalesce(final_view, view_so_far) FROM games"
        f" WHERE {LISTED} AND kind LIKE 'hand-and-foot%'"
    )
    for *start, standing, view in sql.execute(query):
        sides, sheet = json.loads(standing)["sides"], json.loads(view)["sheet"]
        for number, scores in enumerate(sheet["rounds"], 1):
            for side, score in zip(sides, scores, strict=True):
                yield *start, number, side["name"], *score.values(), number <= sheet["counted"]


def slaps():
    query = (
        "SELECT id, started_at, kind, seats, action FROM games JOIN entries ON game_id = id"
        f" WHERE {LISTED} AND actor = -1"
    )
    for *start, seats_text, action in sql.execute(query):
        seats, verdict = json.loads(seats_text), json.loads(action)
        for landing in verdict.get("landings", ()):
            seat = landing["seat"]
            roles = (seat == verdict["current"], seat in verdict["last"], seat in verdict["caught"])
            yield *start, verdict["kind"], seats[seat - 1]["name"], *roles, *landing.values()


def whole_games():
    columns = ("standing", "seats", "settings", "luck", "final_view", "view_so_far")
    query = f"SELECT id, kind, over, {', '.join(columns)} FROM games WHERE {LISTED}"
    for id, kind, over, *texts in sql.execute(query):
        game = {"id": id, "kind": kind}
        game |= {key: text and json.loads(text) for key, text in zip(columns, texts, strict=True)}
        if over or not kind.endswith("-dealt"):
            entries = "SELECT actor, action, luck, result FROM entries WHERE game_id = ?"
            game["moves"] = [
                dict(zip(("action", "luck", "result"), map(json.loads, parts), strict=True))
                | {"actor": actor}
                for actor, *parts in sql.execute(entries, (id,))
            ]
        yield game


with open(target, "w", newline="") as file:  # noqa: PTH123 (A bare script does without pathlib.)
    if wanted == "json":
        file.writelines(json.dumps(game) + "\n" for game in whole_games())
    else:
        csv.writer(file).writerows({"games": games, "rounds": rounds, "slaps": slaps}[wanted]())

import json
import os

import pytest

from tests.support.cli import slaptable
from tests.support.terminal import at_a_terminal


def totals(*arguments, **options):
    run = slaptable("simulate", *arguments, "--json", **options)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_the_same_seed_plays_the_same_games():
    games = ("hands-down", "--bots", "easy,random,Expert", "--games", 3)
    first, other = (totals(*games, "--seed", seed) for seed in (5, 6))
    again = totals(*games, "--seed", 5, env=os.environ | {"PYTHONHASHSEED": "1"})
    assert first | {"seconds": 0} == again | {"seconds": 0}
    assert first["table_seconds"] != other["table_seconds"]
    assert (first["games"], len(first["wins"])) == (3, 3)
    assert sum(first["wins"]) >= 3


def test_hand_and_foot_counts_wins_by_team_under_house_rules(tmp_path):
    rules = tmp_path / "ours.toml"
    rules.write_text('extends = "six-rounds"\n[books]\nclean = 700\n')
    played = totals("hand-and-foot", "--rules", rules, "--teams", 2, "--games", 1, "--seed", 1)
    assert sorted(played["wins"]) == [0, 1]


def test_a_terminal_is_shown_progress_apart_from_the_json():
    ran = at_a_terminal("simulate", "hands-down", "--games", 1, "--json")
    assert ran.returncode == 0
    assert "Playing" in ran.stderr
    assert f"{json.loads(ran.stdout)['moves']:,} moves" in ran.stderr


def test_without_json_it_names_each_seat():
    assert "seat 2 (casual)" in slaptable("simulate", "hands-down", "--games", 1).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("poker", "hands-down or hand-and-foot"),
        ("hands-down --players 999999999999", "2 to 6 players"),
        ("hands-down --games 0", "--games"),
        ("hands-down --bots easy,wizard", "'wizard'"),
        ("hands-down --bots easy,easy,easy --players 2", "3 bots for 2 players"),
        ("hands-down --rules sevens", "for hand-and-foot"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    run = slaptable("simulate", *arguments.split())
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr

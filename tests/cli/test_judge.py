import json

import pytest

from tests.support.cli import slaptable
from tests.support.recording import close_finish, written
from tests.support.terminal import at_a_terminal

EVENING = """time_us,paddle,edge
1000000,1,down
1080000,1,up
1200000,3,down
1210000,2,down
1222500,4,down
1300000,2,up
1300000,3,up
1300000,4,up
1900000,0,down
2300000,3,down
2400000,2,down
2500000,2,up
2500000,3,up
5000000,1,down
5000100,0,lost
6500000,2,down
6600000,1,down
6700000,5,down
"""


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(EVENING)
    return path


def test_it_prints_a_line_of_json_for_each_contest(table):
    result = slaptable("judge", table, "--players", 4, "--current", 1, "--json")
    assert result.stdout.startswith('{"kind": "slap", "order": [1, 3, 2, 4], "last": [4]}\n')
    assert [json.loads(line) for line in result.stdout.splitlines()[1:]] == [
        {"kind": "fake", "caught": [2, 3]},
        {"kind": "void"},
        {"kind": "slap", "order": [2, 1], "last": [3, 4]},
    ]
    assert "Ignoring paddle 5" in result.stderr
    assert "use `slaptable replay`" in result.stderr


@pytest.mark.parametrize(("uncertainty_us", "last"), [(0, [3]), (2_000, [2, 3])])
def test_presses_within_their_uncertainties_tie(tmp_path, uncertainty_us, last):
    path = written(tmp_path, close_finish(uncertainty_us))
    result = slaptable("judge", path, "--players", 3, "--current", 1, "--json")
    assert json.loads(result.stdout)["last"] == last


def test_it_says_the_same_in_words(table):
    lines = slaptable("judge", table, "--players", 4, "--current", 1).stdout.splitlines()
    assert [line.partition(" (")[0] for line in lines] == [
        "Slap: seat 4 was last.",
        "Fake: seats 2 and 3 fell for it.",
        "Void: the unit was lost during this contest.",
        "Slap: seats 3 and 4 never pressed.",
    ]
    assert "seat 4 +222.500 ms" in lines[0]


def test_a_remark_with_commas_and_a_repeated_header_change_no_verdict(table):
    annotated = table.with_name("annotated.csv")
    annotated.write_text(
        EVENING.replace("1210000,", "# Ana, Ben, Cy\ntime_us,paddle,edge\n1210000,")
    )
    result = slaptable("judge", annotated, "--players", 4, "--current", 1, "--json")
    assert result.stdout.startswith('{"kind": "slap", "order": [1, 3, 2, 4], "last": [4]}\n')


@pytest.mark.parametrize(
    ("name", "players", "current", "message"),
    [
        ("table.csv", 9, 1, "--players must be 2 to 8"),
        ("table.csv", 4, 5, "--current must be a seat from 1 to 4"),
        ("missing.csv", 4, 1, "missing.csv: No such file"),
        ("torn.csv", 4, 1, "torn.csv, line 20: no edge"),
        ("two.csv", 4, 1, "two.csv, line 20: a second recording"),
    ],
)
def test_bad_input_gets_one_line_and_no_verdicts(table, name, players, current, message):
    table.with_name("torn.csv").write_text(EVENING + "7000000,1")
    table.with_name("two.csv").write_text(EVENING + "time_us,paddle,edge\n1100000,4,down\n")
    result = slaptable("judge", table.with_name(name), "--players", players, "--current", current)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_a_terminal_is_shown_progress_and_a_pipe_only_the_verdicts(table):
    arguments = ("judge", table, "--players", 4, "--current", 1)
    ran = at_a_terminal(*arguments)
    assert "Judging" in ran.stderr
    assert ran.stdout == slaptable(*arguments).stdout

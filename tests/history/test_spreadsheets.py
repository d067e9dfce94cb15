"""The exports, opened in LibreOffice with its guessing of dates and formulas switched on."""

import subprocess
from datetime import datetime
from xml.etree import ElementTree

import pytest

from slaptable.history import export
from slaptable.history.rows import on_offer
from slaptable.testing import VirtualTable
from tests.support import past
from tests.support.needs import program

pytestmark = pytest.mark.slow

ENGLISH, GERMAN = 1033, 1031
TABLES = [
    ("Ana;=1+1", "Ben;=2+2;", 'Cy";=3+3;"', "Di; =4+4;", "Eve;5;", "=6+6"),
    ("May 4", "Mai 4", "März 2020", "Mon 4/5/2020", "Mo 4. Mai", "Sep. 4"),
    ("true", "WAHR", "Flo;falsch;", "1,5", "007", "Zoë"),
]
NAMES = [name for names in TABLES for name in names]
TABLE, OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{n}:1.0}}" for n in ("table", "office"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Has every export, with each name in it as a player and a side."""
    folder = tmp_path_factory.mktemp("exports")
    with VirtualTable(folder / "data") as table:
        for names in TABLES:
            past.reseat(table, *names)
            table.start("hands-down")
            table.slap({seat: 20 * seat for seat in range(1, 7)})
            table.start("hand-and-foot", teams=6)
            past.score_round(table, *[{"cards": 100}] * 6)
        for rows in on_offer():
            export.save(table.folder, folder / f"{rows}.csv", "csv", rows)
    return folder


def sheets(folder, separators, language):
    """Each is a list of rows, and each row a list of the cells that are not empty."""
    codes = "/".join(str(ord(separator)) for separator in separators)
    options = [f"--infilter=CSV:{codes},34,76,1,,{language},false,true", "--convert-to", "fods"]
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    files = sorted(folder.glob("*.csv"))
    command = [program("soffice"), profile, "--headless", *options, *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    for file in files:
        rows = ElementTree.parse(opened := file.with_suffix(".fods")).iter(f"{TABLE}table-row")
        opened.unlink()
        yield [[cell for cell in row if kind(cell)] for row in rows]


def kind(cell):
    return "formula" if cell.get(f"{TABLE}formula") else cell.get(f"{OFFICE}value-type")


def text(cell):
    return "".join(cell.itertext()).strip()


@pytest.mark.parametrize("separators", [",", ",;\t"])
@pytest.mark.parametrize("language", [ENGLISH, GERMAN])
def test_names_stay_text_and_the_local_date_is_a_date(folder, separators, language):
    for _headings, *rows in sheets(folder, separators, language):
        texts = [text(cell) for row in rows for cell in row if kind(cell) == "string"]
        assert {each.replace("'", "") for each in texts} >= set(NAMES)
        for row in rows:
            day = datetime.fromisoformat(text(row[1])).astimezone().date()
            assert row[-1].get(f"{OFFICE}date-value") == day.isoformat()


@pytest.mark.parametrize("language", [ENGLISH, GERMAN])
def test_split_at_semicolons_alone_no_part_of_a_name_is_worked_out(folder, language):
    for rows in sheets(folder, ";", language):
        assert {kind(cell) for row in rows for cell in row} == {"string"}

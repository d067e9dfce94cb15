"""The build guide and the parts list agree with the files that they describe."""

import re

import pytest
import trimesh

from tests.support.wiring import GUIDE, WIRING, table_rows

TEXT = GUIDE.read_text(encoding="utf-8")
ELECTRONICS, PADDLES = "Electronics, for every build", "Six printed paddles"


def prices():
    """Each section's prices in dollars, with its total last."""
    sections = (WIRING / "parts.md").read_text(encoding="utf-8").split("\n## ")[1:]
    return {part.splitlines()[0]: list(map(int, re.findall(r"\$(\d+)", part))) for part in sections}


def test_the_parts_list_adds_up():
    for section, (*lines, total) in prices().items():
        assert sum(lines) == total, section


@pytest.mark.parametrize(
    ("build", "sections"),
    [
        ("Soldered", [ELECTRONICS, PADDLES, "The soldered unit"]),
        ("Breadboard", [ELECTRONICS, "The breadboard unit"]),
        ("Pi header", [ELECTRONICS, PADDLES, "The Pi-header build"]),
    ],
)
def test_the_guide_has_the_parts_lists_totals(build, sections):
    (row,) = (row for row in table_rows(TEXT) if row[0].startswith(f"[{build}]"))
    assert row[2].split()[0] == f"${sum(prices()[section][-1] for section in sections)}"


def test_the_guide_shows_every_picture_and_links_to_nothing_missing_in_wiring():
    linked = {WIRING / path for path in re.findall(r"\]\(\.\./wiring/(.+?)\)", TEXT)}
    assert {path for path in linked if not path.exists()} == set()
    assert set(WIRING.glob("pictures/*")) <= linked


@pytest.mark.parametrize("stl", sorted(WIRING.glob("stl/*")), ids=lambda path: path.stem)
def test_the_guide_has_each_prints_size(stl):
    (row,) = (row for row in table_rows(TEXT) if stl.name in row[0])
    assert row[2] == " × ".join(f"{mm:.0f}" for mm in trimesh.load_mesh(stl).extents)

"""The build guide and the parts list agree with the files that they describe."""

import re

import pytest

from tests.support.wiring import DESIGN, GUIDE, PARTS, WIRING, prose, row_with

TEXT = prose(GUIDE)
PADDLES = ["Electronics", "Six printed paddles"]


def prices():
    """Each section's prices in dollars, with its total last."""
    sections = PARTS.read_text(encoding="utf-8").split("\n## ")[1:]
    return {part.splitlines()[0]: list(map(int, re.findall(r"\$(\d+)", part))) for part in sections}


def cost(sections):
    return f"${sum(prices()[section][-1] for section in sections)}"


def test_the_parts_list_adds_up():
    for section, (*lines, total) in prices().items():
        assert sum(lines) == total, section


@pytest.mark.parametrize(
    ("choice", "sections"),
    [
        ("Buy", ["Bought buzzers"]),
        ("Ten minutes", ["A board and bare buttons"]),
        ("The full build", [*PADDLES, "The hub with a Pico"]),
    ],
)
def test_each_choice_costs_what_its_parts_do(choice, sections):
    assert row_with(f"[{choice}]")[2] == cost(sections)


def test_the_other_costs_are_the_parts_lists_too():
    assert re.findall(r"an estimated (\$\d+)", TEXT) == [
        cost(["The Pi end"]),
        cost([*PADDLES, "The hub with an Uno or Nano"]),
        cost(["Electronics", "The breadboard unit"]),
        cost([*PADDLES, "The Pi-header build"]),
    ]


def test_the_docs_show_every_picture_and_link_to_nothing_missing_in_wiring():
    paths = re.findall(r"\]\(\.\./wiring/([^)#]+)", TEXT + prose(DESIGN))
    linked = {WIRING / path for path in paths}
    assert {path for path in linked if not path.exists()} == set()
    assert set(WIRING.glob("pictures/*")) <= linked

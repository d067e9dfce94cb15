"""Names that look alike are one name."""

import pytest

from slaptable.history.record_file import RecordFile
from slaptable.history.records import list_records
from slaptable_engine import BadInput, IllegalMove

ALIKE = [
    ("D'Arcy", "D\u2019Arcy"),
    ("D'Arcy", "d\u02bcarcy"),
    ("D'Arcy", "D\u00b4Arcy"),
    ("Ana", "A\u200bna"),
    ("Ana B", "Ana \u2060 B"),
    ("Ana", "\u0410n\u0430"),  # Cyrillic
    ("Ben", "\u0412en"),
    ("Ana", "\uff21\uff4e\uff41"),  # full width
    ("Jo-Ann", "Jo\u2011Ann"),
    ("Ana \u2764", "Ana \u2764\ufe0f"),
    ("\u0412\u0435\u0440\u0430", "\u0432\u0435\u0440\u0430"),
]


def records(table):
    return RecordFile(table.folder, frozenset).read(list_records)


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_they_never_sit_together(slaptable_table, one, other):
    with pytest.raises(IllegalMove, match="already called"):
        slaptable_table.seat(one, other)


def test_different_people_do(slaptable_table):
    slaptable_table.seat("Mamie", "Marnie", "Zoe", "Zoë", "Al", "AI", "\u7f8e", "\U0001f996")
    assert len(slaptable_table.view()["seats"]) == 8


def test_a_name_with_nothing_to_see_is_refused(slaptable_table):
    for name in ("\u3164", "\u2800 \u2800", "\u115f\u1160", "\ufe0f", "\u034f", "\u0301", "\xad"):
        with pytest.raises(BadInput, match="that show"):
            slaptable_table.seat(name)


def test_a_name_that_is_too_long_is_refused_with_the_limit(slaptable_table):
    for sit in (slaptable_table.seat, slaptable_table.join):
        with pytest.raises(BadInput, match="20 characters at most"):
            sit("Maximiliana-Josephine")


def test_they_share_one_record(slaptable_table):
    for name in ALIKE[0]:
        slaptable_table.seat("Ana", name)
        slaptable_table.start("hands-down")
        slaptable_table.slap({1: 0, 2: 200})
        slaptable_table.put_aside()
    assert len(records(slaptable_table)) == 2
    assert {each.name: each.slaps for each in records(slaptable_table)}[ALIKE[0][1]] == 2

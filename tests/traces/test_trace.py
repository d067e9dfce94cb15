import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.traces import trace
from slaptable_engine import BadInput
from tests.suites import sample

HEADER = "time_us,paddle,edge\n"
PLAIN = HEADER + "500000,1,down\n1204551,2,down\n1300000,1,up\n"
DOUBTS = "time_us,paddle,edge,uncertainty_us\n"
ROWS = [(500_000, 1, "down", 0), (1_204_551, 2, "down", 0), (1_300_000, 1, "up", 0)]


def parse(text):
    return trace.parse(text if isinstance(text, bytes) else text.encode(), "t.csv")


def with_times(*times):
    return HEADER + "".join(
        f'"{at}",{row[1]},{row[2]}\n' for at, row in zip(times, ROWS, strict=False)
    )


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN,
        *(
            PLAIN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        *(PLAIN.replace("\n", ending) for ending in ("\r\n", "\r", "\r\r\n", "\n,,\n\n", ",,\n")),
        *(PLAIN.replace(",", delimiter) for delimiter in (";", "\t", "|", " , ")),
        "sep=;\n" + PLAIN.replace(",", ";"),
        f'Soirée, "the final\n,,\n{PLAIN}'.encode("cp1252"),
        PLAIN.upper(),
        PLAIN.replace("time_us", "Time (µs)"),
        PLAIN.replace("1,up", "1.0,up") + "# the cat\n",
        PLAIN + PLAIN,
        re.sub(r"\w+", r'"\g<0>"', PLAIN),
        ",edge,note,paddle,time_us\n,up,,1,1300000\n,,hm,,\n,down,Ben,2,1204551\n,down,,1,500000",
        with_times("500,000", "1,204,551", "1,300,000"),
        with_times("500.000", "1.204.551", "1.300.000"),
        with_times("500\u202f000", "1 204 551", "1'300'000"),
        with_times("5,00,000", "12,04,551", "13,00,000"),
        with_times("500000,000", "1204551,000", "1300000,000"),
        with_times("5.00000E+05", "1.204551e6", "'1300000"),
    ],
)
def test_a_trace_is_the_same_however_it_was_saved(saved):
    assert parse(saved) == ROWS


@pytest.mark.parametrize(
    "saved",
    [
        DOUBTS + "1204551,2,down,2500\n1300000,2,up,0\n",
        DOUBTS + "1204551,2,down,2500\n1300000,2,up\n# Ben, by a hair, again\n",
        "Uncertainty (µs);edge;paddle;time_us\n2.500;down;2;1.204.551\n;up;2;1.300.000\n",
    ],
)
def test_an_uncertainty_is_read_and_an_empty_one_is_zero(saved):
    assert parse(saved) == [(1_204_551, 2, "down", 2_500), (1_300_000, 2, "up", 0)]


@given(
    st.permutations(
        ["5,1,down", "9,1,up", "9,1,down", "9,2,down", "9,2,up", "9,3,down", "12,1,up", "9,0,lost"]
    )
)
def test_the_order_of_rows_does_not_matter_even_at_equal_stamps(lines):
    assert [",".join(map(str, row[:3])) for row in parse(HEADER + "\n".join(lines))] == [
        *("5,1,down", "9,0,lost", "9,1,up", "9,2,down", "9,3,down", "9,1,down", "9,2,up"),
        "12,1,up",
    ]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("", "line 1: no column is called time_us or paddle or edge"),
        ("Friday\ntime_ms,paddle,edge\n", "line 2: no column is called time_us."),
        ("time_us,paddle,edge,Edge\n", "line 1: there are two columns called edge"),
        (PLAIN + "\n7,1,pressed", "line 6: edge 'pressed' is neither down nor up"),
        (PLAIN + "7,9,down", "line 5: paddle '9' is not 1 to 8"),
        (PLAIN + "7,1", "line 5: no edge"),
        (PLAIN + "-7,1,up", "line 5: time_us '-7' is not a whole number"),
        (PLAIN + "1.5,1,up", "line 5: time_us '1.5' is not a whole number"),
        (PLAIN + "9" * 5000 + ",1,up", "line 5: time_us '9999"),
        (PLAIN + "#REF!,1,up", "line 5: time_us '#REF!'"),
        (PLAIN + '"7,1,up\n8,1,down', "line 5: this is not CSV"),
        (with_times("1.20E+06"), "line 2: time_us '1.20E+06' has been rounded"),
        (with_times("500.000"), "line 2: time_us '500.000' could be 500 or 500000"),
        (DOUBTS + "7,1,down,-1", "line 2: uncertainty_us '-1' is not a whole number"),
        (DOUBTS + "7,1,down,65536", "line 2: uncertainty_us '65536' is over 65535"),
        (DOUBTS + "7,1,down,2.000", "line 2: uncertainty_us '2.000' could be 2 or 2000"),
        (DOUBTS + "#REF!,1,down,", "line 2: time_us '#REF!'"),
        (b"PK\x03\x04", "workbook. Save it as CSV"),
        (b"\n" * (trace.LARGEST_BYTES + 1), "5 MB at most"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_refusal_names_the_file_the_line_and_the_cause(saved, message):
    with pytest.raises(BadInput, match=rf"^t\.csv.*{re.escape(message)}"):
        parse(saved)


splinters = st.binary(max_size=6) | st.text('0123456789.,;"e+-\n\r\t\0 ²٣#', max_size=9).map(
    str.encode
)


@settings(max_examples=sample(1_000))
@given(
    st.sampled_from(["utf-8", "utf-16"]),
    st.lists(st.tuples(st.integers(0, 2 * len(PLAIN)), st.integers(0, 8), splinters), max_size=4),
)
def test_any_damage_gives_sound_rows_or_a_refusal(encoding, damage):
    data = bytearray(PLAIN.encode(encoding))
    for at, length, splinter in damage:
        at %= len(data) + 1
        data[at : at + length] = splinter
    try:
        rows = parse(bytes(data))
    except BadInput as refusal:
        rows, message = [], str(refusal)
        assert re.fullmatch(r"t\.csv, line \d+: .+", message)
    assert [row.time_us for row in rows] == sorted(row.time_us for row in rows)
    assert all(0 <= row.paddle <= 6 and row.time_us >= 0 for row in rows)

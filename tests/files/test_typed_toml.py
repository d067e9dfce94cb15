import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.files.typed_toml import LARGEST_BYTES, parse_toml, read_toml
from slaptable_engine import BadInput
from tests.suites import sample

PLAIN = 'name = "Zoë’s"\n\n[books]\nwild = 1500\n'
MEANT = {"name": "Zoë’s", "books": {"wild": 1500}}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_editors_encoding_and_line_ends(encoding, newline):
    assert parse_toml(PLAIN.replace("\n", newline).encode(encoding)) == MEANT


@pytest.mark.parametrize(
    "name", ["PÉPÉ", "ÅÄÖ", "عائلة", "家族", "€5 – £3", "É", "🐢🐢", "♠♥♦♣ ♠♥♦♣"]
)
@pytest.mark.parametrize("ending", ["", "\n", "\r\n\x1a"])
def test_a_name_in_a_tiny_file_is_never_taken_for_another_encoding(name, ending):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        data = f'name = "{name}"{ending}'.encode(encoding, errors="replace")
        saved = name.encode(encoding, errors="replace").decode(encoding)
        assert parse_toml(data) == {"name": saved}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("name = “Grandma’s Gang” # hers", {"name": "Grandma’s Gang"}),
        ("name = ‘Grandma’s Gang’", {"name": "Grandma’s Gang"}),
        ('name = "Half curly”', {"name": "Half curly"}),
        ("closed = [“J*7”, „K K K“]", {"closed": ["J*7", "K K K"]}),
        ('name = "The “Best”, = 1,500 # YES"', {"name": "The “Best”, = 1,500 # YES"}),
        ("wild = 1,500", {"wild": 1500}),
        ("wild = 1\u202f500", {"wild": 1500}),
        ("left = −1,000", {"left": -1000}),
        ("left\u00a0=\u00a0–300", {"left": -300}),
        ("7 = { clean = 1,500, dirty = 300,8 = 5 }", {"7": {"clean": 1500, "dirty": 300, "8": 5}}),
        ("minimums = [50,90,120,150]", {"minimums": [50, 90, 120, 150]}),
        ("Went_Out = TRUE\nasked = No", {"went_out": True, "asked": False}),
        ("[[Team]]\n[[TEAM]]", {"team": [{}, {}]}),
        ("# Ben's “rules\nx = 1", {"x": 1}),
    ],
)
def test_what_people_type_is_read_as_they_meant_it(typed, meant):
    assert parse_toml(typed.encode()) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("\n\nextends = ten-thousand", r"line 3 \(extends = ten-thousand\): .*between quotes"),
        ("left = 3H 3S", "line 1 .*between quotes"),
        ('x = 1\nname = "Lake house\ny = 2', "line 2 .*quote is not closed"),
        ("clean = 5\nClean = 6", "line 2 .*once for each key"),
        ("[team]\n[team]", r"line 2 .*\[\[team\]\]"),
        ("steps = [\n500, 1,500]", "line 2 .*1,500 could be one number or two.*write 1500"),
        ("steps = [3,000]", "write 3000"),
        ("wild = 1,50", "line 1"),
        ("target = 10.000", "could be a decimal.*write 10000"),
        ("scores = [\n3.000]", "line 2 .*write 3000"),
        ('closed = ["J*7"\n', r"line 1 .*a list as \[1, 2\]"),
        ("Our rules\nx = 1", "line 1 .*key = value"),
        ("{\\rtf1\\ansi", "not a plain text file"),
        ("PK\3\4\0\0", "not a plain text file"),
    ],
)
def test_the_rest_is_refused_with_its_line_and_cause(typed, message):
    with pytest.raises(BadInput, match=message):
        parse_toml(typed.encode())


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("#" * (LARGEST_BYTES + 1), "larger than 32 KiB"),
        ("x = " + "[" * 10_000, "nested more than 8 deep"),
        ("x = " + "{y = " * 5_000, "nested more than 8 deep"),
        ("x." * 10_000 + "y = 1", "nested more than 8 deep"),
        ('"x".' * 5_000 + "y = 1", "nested more than 8 deep"),
        ("x = " + "9" * 10_000, "longer than 60 characters"),
        ("x = 1" + ",000" * 5_000, "longer than 60 characters"),
        ("x = " + "‘x" * 8_000, "quote is not closed"),
    ],
    ids=lambda value: value[:12],
)
def test_limits(typed, message):
    with pytest.raises(BadInput, match=message) as refusal:
        parse_toml(typed.encode())
    assert len(str(refusal.value)) < 200


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    with pytest.raises(BadInput, match="No such file"):
        read_toml(tmp_path / "absent.toml")
    with pytest.raises(BadInput, match="directory"):
        read_toml(tmp_path)


KEYS = st.text("abc_019", min_size=1, max_size=5)
VALUES = st.recursive(
    st.booleans() | st.integers(-(10**9), 10**9) | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@given(st.dictionaries(KEYS, VALUES, max_size=4), st.booleans())
def test_strict_toml_keeps_its_meaning(document, multiline):
    written = tomli_w.dumps(document, multiline_strings=multiline)
    assert parse_toml(written.encode()) == tomllib.loads(written)


SCRAPS = [*"\"'“”‘’[]{}=,.#\\\n\r \t-−\ufeff", '"""', "'''", "a", "1", ",500", "yes", "0x", "a = "]


@settings(max_examples=sample(400))
@given(st.binary(max_size=40) | st.lists(st.sampled_from(SCRAPS)).map("".join).map(str.encode))
def test_any_bytes_are_read_or_refused_in_one_line(data):
    try:
        outcome = parse_toml(data)
    except BadInput as refusal:
        outcome = str(refusal)
    assert isinstance(outcome, dict) or outcome.isprintable()

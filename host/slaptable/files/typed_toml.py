"""TOML as people type it, in Notepad, in a word processor or on a phone.

The text is tidied into strict TOML line for line, so that `tomli` does the parsing and its line
numbers still hold. What stands between quotes is never changed.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli

from slaptable.files import decoded
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.words import plain_forms

LARGEST_BYTES = 32 * 1024
DEEPEST = 8
LONGEST_WORD = 60

_PIECE = re.compile(
    r"""(?P<comment>\#[^\n]*)
    | (?P<text>"{3}(?s:\\.|[^\\])*?"{3,5} | '{3}(?s:.)*?'{3,5}
        | (?:"(?!"")(?:\\.|[^"\\\n])*" | '(?!'')[^'\n]*') (?![^\s,.=\]}\#]))
    | (?P<curly>(?:["“”„«].*?["“”»] | ['‘’‚].*?['‘’]) (?=[^\S\n]*(?:[\n,=\]}\#]|\Z)))
    | (?P<unclosed>["'“”„«‘’‚])
    | (?P<bare>[^"'“”„«‘’‚\#]+)""",
    re.VERBOSE,
)
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\x1a", "")
)
_GROUPED_VALUE = re.compile(r"(= *[+-]?)([1-9]\d{0,2}(?:[, ]\d{3})+)(?!\d)")
_YES_OR_NO = re.compile(r"(= *)(yes|no)\b")
_NUMBER_LIST = re.compile(r"\[[-+\d\s,]*\]")
_HEADING_ADVICE = "A [heading] has a line to itself, and comes once. Each team is headed [[team]]"
_VALUE_ADVICE = (
    "Write key = value, once for each key, with words and cards between quotes, "
    "and a list as [1, 2]. A remark starts with #"
)


def read_toml(path: Path) -> dict[str, Any]:
    """A file's contents, with bare keys in lower case. Use `naming` to say which file it was."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read it: {error.strerror}.") from None
    return parse_toml(data)


def parse_toml(data: bytes) -> dict[str, Any]:
    if len(data) > LARGEST_BYTES:
        raise BadInput(f"The file is larger than {LARGEST_BYTES // 1024} KiB.")
    text = re.sub(r"(?<!\r)\r+\n|\r", "\n", _plain_text(data))
    try:
        return tomli.loads("".join(_tidy(text)))
    except tomli.TOMLDecodeError as error:
        raise _explained(error, text) from None


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Puts the name of a file before any refusal of its contents."""
    try:
        yield
    except (BadInput, IllegalMove) as refusal:
        raise BadInput(f"{source}: {refusal}") from None


def _plain_text(data: bytes) -> str:
    text = decoded(data)
    if "\0" in text or "\ufffd" in text or text.startswith(("{\\rtf", "%PDF")):
        raise BadInput("This is not a plain text file. Save it as plain text, in UTF-8.")
    return text


def _tidy(text: str) -> Iterator[str]:
    nesting = _Nesting()
    line = 1
    for piece in _PIECE.finditer(text):
        found = piece[0]
        if piece.lastgroup == "unclosed":
            raise _at_line(line, text, "A quote is not closed, or a comma is missing after one")
        if piece.lastgroup == "bare":
            tidied = _tidy_bare(found)
            if problem := nesting.problem(tidied) or _unclear_list(tidied) or _unclear_dot(tidied):
                offset, cause = problem
                raise _at_line(line + tidied.count("\n", 0, offset), text, cause)
            yield tidied
        elif piece.lastgroup == "curly":
            yield json.dumps(found[1:-1], ensure_ascii=False)
        elif piece.lastgroup == "text":
            yield found
        line += found.count("\n")


def _tidy_bare(bare: str) -> str:
    bare = plain_forms(bare).translate(_LOOKALIKES).lower()
    bare = re.sub(r"[^\S\n]+", " ", bare)
    bare = _GROUPED_VALUE.sub(lambda found: found[1] + re.sub("[, ]", "", found[2]), bare)
    return _YES_OR_NO.sub(lambda found: found[1] + str(found[2] == "yes").lower(), bare)


def _unclear_list(bare: str) -> tuple[int, str] | None:
    """[50,90,120] is three numbers, but nobody can tell how many [500, 1,500] is."""
    for numbers in _NUMBER_LIST.finditer(bare):
        grouped = re.search(r"\d+,\d{3}(?!\d)", numbers[0])
        if grouped and re.search(r",\s+[-+\d]|,0\d", numbers[0]):
            whole = grouped[0].replace(",", "")
            cause = f"In a list, {grouped[0]} could be one number or two. For one, write {whole}"
            return numbers.start() + grouped.start(), cause
    return None


def _unclear_dot(bare: str) -> tuple[int, str] | None:
    """10.000 is ten to TOML, and ten thousand in much of Europe."""
    if dotted := re.search(r"(?<![\w.])[1-9]\d{0,2}\.\d\d0(?![\w.])", bare):
        whole = dotted[0].replace(".", "")
        return dotted.start(), f"{dotted[0]} could be a decimal. For thousands, write {whole}"
    return None


class _Nesting:
    """Checked before parsing, as deep brackets, long dotted keys and long numbers are slow."""

    def __init__(self) -> None:
        self._brackets = 0
        self._dots = 0

    def problem(self, bare: str) -> tuple[int, str] | None:
        for mark in re.finditer(r"[][{}.,=\n]|\w+", bare):
            self._brackets += (mark[0] in "[{") - (mark[0] in "]}")
            self._dots = 0 if mark[0] in ",\n" else self._dots + (mark[0] == ".")
            if self._brackets + self._dots > DEEPEST:
                return mark.start(), f"This is nested more than {DEEPEST} deep"
            if len(mark[0]) > LONGEST_WORD:
                return mark.start(), f"A key or number is longer than {LONGEST_WORD} characters"
        return None


def _explained(error: tomli.TOMLDecodeError, text: str) -> BadInput:
    lines = text.rstrip().split("\n")
    line = min(error.lineno, len(lines))  # what is never closed is noticed at the very end
    advice = _HEADING_ADVICE if lines[line - 1].lstrip().startswith("[") else _VALUE_ADVICE
    return _at_line(line, text, f"{error.msg[:100]}. {advice}")


def _at_line(line: int, text: str, cause: str) -> BadInput:
    typed = text.split("\n")[line - 1].strip()
    shown = "".join(char if char.isprintable() else " " for char in typed[:50])
    return BadInput(f"line {line} ({shown}{'...' if len(typed) > 50 else ''}): {cause}.")

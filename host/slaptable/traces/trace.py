"""Recordings of presses as CSV: written plainly, and read however a spreadsheet has saved them."""

import csv
import io
import math
import re
import sys
from array import array
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import chain, groupby, islice, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from slaptable.files import decoded
from slaptable.inputs.events import MOST_PADDLES, NEXT
from slaptable_engine import BadInput

# "lost": the unit went away or came back. "restart": the table restarted. "lan": phones can join.
Mark = Literal["lost", "restart", "lan"]
INTERRUPTIONS = ("lost", "restart")
_Edge = Literal["down", "up", Mark]
_Columns = list[list[Any]]  # the values of each of `COLUMNS`

COLUMNS = ("time_us", "paddle", "edge", "uncertainty_us")
LARGEST_BYTES = 5_000_000  # some 250,000 rows
MOST_UNCERTAINTY_US = 65_535  # the most that a unit can tell of one press

_REQUIRED = COLUMNS[:3]
_TITLE_LINES = 100  # how far down the header may be
_DELIMITERS = ",;\t|"
_EDGES = get_args(_Edge)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WHOLE_NUMBER = {
    mark: re.compile(
        rf"\+?(\d{{1,18}}|\d{{1,3}}(?:[{grouper}\s'’_]\d{{2,3}}){{0,4}}[{grouper}\s'’_]\d{{3}})"
        rf"(?:[{mark}]0*)?"
    )
    for mark, grouper in (".,", ",.")
}
_SCIENTIFIC = re.compile(r"([1-9])[.,]?(\d{0,17})e\+?(\d{1,2})", re.IGNORECASE)


class Row(NamedTuple):
    time_us: int
    paddle: int
    edge: _Edge
    uncertainty_us: int = 0  # how far the true time may lie to either side


class _Sheet:
    """The cells of a trace's rows, as text."""

    def __init__(self) -> None:
        self.cells: list[str] = []  # row after row, each in the order of `COLUMNS`
        self.lines = array("L")  # each row's line in the file
        self.headers: dict[int, int] = {}  # each repeated header's line, by the next row's index

    def column(self, name: str) -> list[str]:
        return self.cells[COLUMNS.index(name) :: len(COLUMNS)]


class _BadCell(Exception):
    """Its message says what is wrong with the cell's text."""


class _BadLine(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line


def csv_line(cells: Iterable[object]) -> str:
    return ",".join(map(str, cells)) + "\n"


def read(path: Path) -> list[Row]:
    return parse(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    """Reads at most one byte over the limit, which is enough to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from error


def parse(data: bytes, name: str) -> list[Row]:
    """The rows in time order, which does not depend on their order in the file."""
    if len(data) > LARGEST_BYTES:
        raise BadInput(f"{name}: a trace may be {LARGEST_BYTES // 10**6} MB at most. Split it.")
    try:
        if data.startswith(_WORKBOOKS):
            raise _BadLine(1, "this is a workbook. Save it as CSV.")
        sheet = _sheet(_text(data))
        rows = _rows(sheet)
        _refuse_second_recording(sheet, rows)
        return _in_order(rows)
    except _BadLine as bad:
        raise BadInput(f"{name}, {bad}") from None


def _text(data: bytes) -> str:
    return re.sub("[\ufeff\u200b\x1a]", "", decoded(data))  # Nobody can see these marks.


def _sheet(text: str) -> _Sheet:
    lines = io.StringIO(text, newline=None)
    top = list(islice(lines, _TITLE_LINES))
    header_line, delimiter, header = _find_header(top)
    keys = map(_plain, COLUMNS)
    places = [header.index(key) if key in header else sys.maxsize for key in keys]
    reader = csv.reader(
        chain(top[header_line:], lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    sheet, line = _Sheet(), header_line + 1
    try:
        for row in reader:
            width = len(row)
            cells = [row[place].strip() if place < width else "" for place in places]
            if cells[2].casefold() == "edge":
                sheet.headers[len(sheet.lines)] = line
            elif any(cells) and not (row[0].startswith("#") and _is_remark(cells)):
                sheet.cells += cells
                sheet.lines.append(line)
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise _BadLine(line, f"this is not CSV ({error}). Look for a stray quote.") from None
    return sheet


def _is_remark(cells: list[str]) -> bool:
    """A remark may have commas in it, but a spreadsheet's #REF! in a full row is no remark."""
    return any(cell.startswith("# ") for cell in cells) or not all(cells[: len(_REQUIRED)])


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    keys = {column: _plain(column) for column in COLUMNS}
    nearest_line, missing = 1, list(_REQUIRED)
    for line, text in enumerate(lines, 1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([text[: csv.field_size_limit()]], delimiter=delimiter), [])
            header = [_plain(cell) for cell in cells]
            absent = [column for column in _REQUIRED if keys[column] not in header]
            if not absent:
                if twice := [column for column in COLUMNS if header.count(keys[column]) > 1]:
                    raise _BadLine(line, f"there are two columns called {twice[0]}.")
                return line, delimiter, header
            if len(absent) < len(missing):
                nearest_line, missing = line, absent
    raise _BadLine(
        nearest_line,
        f"no column is called {' or '.join(missing)}. A trace's header is {','.join(_REQUIRED)}.",
    )


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold().replace("\N{GREEK SMALL LETTER MU}", "u"))


def _rows(sheet: _Sheet) -> list[Row]:
    """500.000 may be five hundred or half a million, so a file must read only one way."""
    readings, failures = [], []
    has_marks = re.search("[.,]", "".join(sheet.cells))
    for decimal_mark in _WHOLE_NUMBER if has_marks else ".":
        try:
            readings.append(_reading(sheet, decimal_mark))
        except _BadLine as bad:
            failures.append(bad)
    if not readings:
        raise max(failures, key=lambda bad: bad.line)
    if readings[0] != readings[-1]:
        raise _ambiguity(sheet, *readings)
    return list(map(Row, *readings[0]))


def _reading(sheet: _Sheet, decimal_mark: str) -> _Columns:
    """Reads each column, or refuses the file's first bad cell."""
    readers: list[Callable[[str], object]] = [
        partial(_microseconds, decimal_mark),
        cache(partial(_paddle, decimal_mark)),
        cache(_edge),
        cache(partial(_uncertainty_us, decimal_mark)),
    ]
    columns: _Columns = []
    failures = []
    for name, read_cell in zip(COLUMNS, readers, strict=True):
        texts, values = sheet.column(name), []
        try:
            for text in texts:
                values.append(read_cell(text))
        except _BadCell as bad:
            cause = f"{name} {text[:40]!r} {bad}." if text else f"no {name}."
            failures.append(_BadLine(sheet.lines[len(values)], cause))
        columns.append(values)
    if failures:
        raise min(failures, key=lambda bad: bad.line)
    return columns


def _ambiguity(sheet: _Sheet, one: _Columns, other: _Columns) -> _BadLine:
    index, name, this, that = next(
        (index, name, these[index], those[index])
        for index in range(len(sheet.lines))
        for name, these, those in zip(COLUMNS, one, other, strict=True)
        if these[index] != those[index]
    )
    cause = f"{name} {sheet.column(name)[index]!r} could be {this} or {that}."
    return _BadLine(sheet.lines[index], f"{cause} Save it without separators or decimals.")


def _paddle(decimal_mark: str, text: str) -> int:
    if (paddle := _number(text, decimal_mark)) is None or paddle > MOST_PADDLES:
        raise _BadCell(f"is not 1 to {MOST_PADDLES}, or {NEXT} for NEXT")
    return paddle


def _edge(text: str) -> str:
    if (edge := text.casefold()) not in _EDGES:
        raise _BadCell("is neither down nor up")
    return edge


def _uncertainty_us(decimal_mark: str, text: str) -> int:
    if (doubt_us := _microseconds(decimal_mark, text or "0")) > MOST_UNCERTAINTY_US:
        raise _BadCell(f"is over {MOST_UNCERTAINTY_US}, the most that a unit can report")
    return doubt_us


def _microseconds(decimal_mark: str, text: str) -> int:
    if (number := _number(text, decimal_mark)) is not None:
        return number
    if _SCIENTIFIC.fullmatch(text):
        raise _BadCell("has been rounded. Format the column as whole numbers, and save it again")
    raise _BadCell("is not a whole number of microseconds, 0 or more")


def _number(text: str, decimal_mark: str) -> int | None:
    text = text.removeprefix("'")  # A spreadsheet marks text with this sign.
    if len(text) < 19 and text.isdecimal():
        return int(text)
    if whole := _WHOLE_NUMBER[decimal_mark].fullmatch(text):
        return int(re.sub(r"\D", "", whole[1]))
    if scientific := _SCIENTIFIC.fullmatch(text):
        digits, length = scientific[1] + scientific[2], int(scientific[3]) + 1
        if len(digits) >= length and not digits[length:].strip("0"):
            return int(digits[:length])
    return None


def _refuse_second_recording(sheet: _Sheet, rows: list[Row]) -> None:
    """Refuses two recordings in one file. Each counts from 0, so their rows would be shuffled."""
    seen: set[Row] = set()
    earliest_us, latest_us = math.inf, -math.inf
    for start, end in pairwise([0, *sheet.headers, len(rows)] if sheet.headers else []):
        if fresh := set(rows[start:end]) - seen:
            first_us, last_us = min(fresh).time_us, max(fresh).time_us
            if first_us < latest_us and last_us > earliest_us:
                cause = "a second recording starts here, and its times overlap those above."
                raise _BadLine(sheet.headers[start], f"{cause} Give each its own file.")
            seen |= fresh
            earliest_us, latest_us = min(earliest_us, first_us), max(latest_us, last_us)


def _in_order(rows: list[Row]) -> list[Row]:
    """Sorts the rows. A paddle with both edges at one stamp ends in the state that it began in."""
    ordered: list[Row] = []
    down: set[int] = set()
    for _, level in groupby(sorted(rows), key=attrgetter("time_us")):
        if len(together := list(level)) > 1:
            together = sorted(dict.fromkeys(together), key=lambda row: _turn(row, down))
        for row in together:
            if row.edge == "down":
                down.add(row.paddle)
            else:
                down.discard(row.paddle)
        ordered += together
    return ordered


def _turn(row: Row, down: set[int]) -> int:
    if row.edge in INTERRUPTIONS:
        return 0
    if row.edge == "lan":
        return 1
    return 2 if (row.edge == "up") == (row.paddle in down) else 3

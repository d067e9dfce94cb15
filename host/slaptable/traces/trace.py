"""Recordings of presses as CSV: written plainly, and read however a spreadsheet has saved them."""

import csv
import io
import math
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from slaptable.files import decoded
from slaptable.inputs.events import MOST_PADDLES, NEXT
from slaptable_engine import BadInput

# "lost": the unit went away or came back. "restart": the table restarted. "lan": phones can join.
Mark = Literal["lost", "restart", "lan"]
INTERRUPTIONS = ("lost", "restart")
_Edge = Literal["down", "up", Mark]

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


class _Cells(NamedTuple):
    header_line: int  # of the nearest header above
    line: int
    time_us: str
    paddle: str
    edge: str
    uncertainty_us: str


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
        table = list(_cells(_text(data)))
        rows = _rows(table)
        _refuse_second_recording(table, rows)
        return list(_in_order(rows))
    except _BadLine as bad:
        raise BadInput(f"{name}, {bad}") from None


def _text(data: bytes) -> str:
    return re.sub("[\ufeff\u200b\x1a]", "", decoded(data))  # marks that nobody can see


def _cells(text: str) -> Iterator[_Cells]:
    lines = io.StringIO(text, newline=None).readlines()
    header_line, delimiter, header = _find_header(lines)
    keys = map(_plain, COLUMNS)
    places = [header.index(key) if key in header else sys.maxsize for key in keys]
    reader = csv.reader(
        lines[header_line:], delimiter=delimiter, skipinitialspace=True, strict=True
    )
    latest_header_line, line = header_line, header_line + 1
    try:
        for row in reader:
            cells = [row[place].strip() if place < len(row) else "" for place in places]
            if cells[2].casefold() == "edge":
                latest_header_line = line
            elif any(cells) and not _is_comment(row, cells):
                yield _Cells(latest_header_line, line, *cells)
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise _BadLine(line, f"this is not CSV ({error}). Look for a stray quote.") from None


def _is_comment(row: list[str], cells: list[str]) -> bool:
    """A remark may have commas in it, but a spreadsheet's #REF! in a full row is no remark."""
    is_remark = any(cell.startswith("# ") for cell in cells)
    return row[0].startswith("#") and (is_remark or not all(cells[: len(_REQUIRED)]))


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    keys = {column: _plain(column) for column in COLUMNS}
    nearest_line, missing = 1, list(_REQUIRED)
    for line, text in enumerate(lines[:_TITLE_LINES], 1):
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


def _rows(table: list[_Cells]) -> list[Row]:
    """500.000 may be five hundred or half a million, so a file must read only one way."""
    readings, failures = [], []
    for decimal_mark in _WHOLE_NUMBER:
        try:
            readings.append([_row(cells, decimal_mark) for cells in table])
        except _BadLine as bad:
            failures.append(bad)
    if not readings:
        raise max(failures, key=lambda bad: bad.line)
    for cells, one, other in zip(table, readings[0], readings[-1], strict=True):
        if one != other:
            column, this, that = next(
                each for each in zip(COLUMNS, one, other, strict=True) if each[1] != each[2]
            )
            cause = f"{column} {getattr(cells, column)!r} could be {this} or {that}."
            raise _BadLine(cells.line, f"{cause} Save it without separators or decimals.")
    return readings[0]


def _row(cells: _Cells, decimal_mark: str) -> Row:
    time_us = _microseconds(cells, "time_us", decimal_mark)
    paddle, edge = _number(cells.paddle, decimal_mark), cells.edge.casefold()
    if paddle is None or paddle > MOST_PADDLES:
        raise _refusal(cells, "paddle", f"is not 1 to {MOST_PADDLES}, or {NEXT} for NEXT")
    if edge not in _EDGES:
        raise _refusal(cells, "edge", "is neither down nor up")
    doubt_us = _microseconds(cells, "uncertainty_us", decimal_mark) if cells.uncertainty_us else 0
    if doubt_us > MOST_UNCERTAINTY_US:
        cause = f"is over {MOST_UNCERTAINTY_US}, the most that a unit can report"
        raise _refusal(cells, "uncertainty_us", cause)
    return Row(time_us, paddle, cast(_Edge, edge), doubt_us)


def _microseconds(cells: _Cells, column: str, decimal_mark: str) -> int:
    text = getattr(cells, column)
    if (number := _number(text, decimal_mark)) is not None:
        return number
    if _SCIENTIFIC.fullmatch(text):
        cause = "has been rounded. Format the column as whole numbers, and save it again"
        raise _refusal(cells, column, cause)
    raise _refusal(cells, column, "is not a whole number of microseconds, 0 or more")


def _refusal(cells: _Cells, column: str, cause: str) -> _BadLine:
    text = getattr(cells, column)
    return _BadLine(cells.line, f"{column} {text[:40]!r} {cause}." if text else f"no {column}.")


def _number(text: str, decimal_mark: str) -> int | None:
    text = text.removeprefix("'")  # a spreadsheet's sign for "this is text"
    if len(text) < 19 and text.isdecimal():
        return int(text)
    if whole := _WHOLE_NUMBER[decimal_mark].fullmatch(text):
        return int(re.sub(r"\D", "", whole[1]))
    if scientific := _SCIENTIFIC.fullmatch(text):
        digits, length = scientific[1] + scientific[2], int(scientific[3]) + 1
        if len(digits) >= length and not digits[length:].strip("0"):
            return int(digits[:length])
    return None


def _refuse_second_recording(table: list[_Cells], rows: list[Row]) -> None:
    """Refuses two recordings in one file. Each counts from 0, so their rows would be shuffled."""
    seen: set[Row] = set()
    earliest_us, latest_us = math.inf, -math.inf
    for line, part in groupby(zip(table, rows, strict=True), key=lambda pair: pair[0].header_line):
        if fresh := {row for _, row in part} - seen:
            first_us, last_us = min(fresh).time_us, max(fresh).time_us
            if first_us < latest_us and last_us > earliest_us:
                cause = "a second recording starts here, and its times overlap those above."
                raise _BadLine(line, f"{cause} Give each its own file.")
            seen |= fresh
            earliest_us, latest_us = min(earliest_us, first_us), max(latest_us, last_us)


def _in_order(rows: list[Row]) -> Iterator[Row]:
    """Sorts the rows. A paddle with both edges at one stamp ends in the state that it began in."""
    down: set[int] = set()
    for _, level in groupby(sorted(set(rows)), key=lambda row: row.time_us):
        for row in sorted(level, key=lambda row: _turn(row, down)):
            (down.add if row.edge == "down" else down.discard)(row.paddle)
            yield row


def _turn(row: Row, down: set[int]) -> int:
    if row.edge in INTERRUPTIONS:
        return 0
    if row.edge == "lan":
        return 1
    return 2 if (row.edge == "up") == (row.paddle in down) else 3

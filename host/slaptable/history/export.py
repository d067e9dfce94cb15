"""Games written out, a piece at a time: CSV for a spreadsheet, JSON for a program."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from slaptable.errors import Missing, Trouble
from slaptable.history.archive import PastGame, game_ids, read_game
from slaptable.history.contests import reactions_us
from slaptable.store.copies import dated_name, writing_whole
from slaptable.store.database import Database, trusting
from slaptable.store.games import Games
from slaptable.store.store import reading

Format = Literal["csv", "json"]
Rows = Literal["games", "rounds", "slaps"]
Row = tuple[object, ...]

JSON_FORMAT = 1
_MOST_NAMED = 20
_SCORE_LINES = ("books", "cards", "left", "bonus", "total")


class Incomplete(Trouble):
    """Raised after all else has been written: a damaged game must not cost the others."""


def file_name(form: Format, rows: Rows) -> str:
    return dated_name(form, f"slaptable-{rows if form == 'csv' else 'games'}")


def save(folder: Path, target: Path, form: Format, rows: Rows) -> None:
    incomplete = None
    with writing_whole(target) as draft, draft.open("wb") as file:
        try:
            file.writelines(pieces(folder, form, rows))
        except Incomplete as error:
            incomplete = error
    if incomplete:
        raise incomplete


def pieces(folder: Path, form: Format, rows: Rows) -> Iterator[bytes]:
    """The history as of one instant, oldest game first."""
    damaged: list[int] = []
    with reading(folder) as database:
        if form == "json":
            texts = _json(_each_game(database, partial(_game_json, database), damaged))
        else:
            texts = _csv(rows, _each_game(database, partial(_game_csv, rows), damaged))
        yield from map(str.encode, texts)
    if damaged:
        named = ", ".join(map(str, damaged[:_MOST_NAMED])) + ", ..." * (len(damaged) > _MOST_NAMED)
        raise Incomplete(
            f"The export is written, but these games are damaged and were left out: {named}. "
            "A backup may still hold them."
        )


def _each_game(
    database: Database, text_of: Callable[[PastGame], str], damaged: list[int]
) -> Iterator[str]:
    with database.read() as sql:
        listed = game_ids(sql)
    for game_id in listed:
        try:
            with database.read() as sql, trusting(f"Game {game_id}"):
                text = text_of(read_game(sql, game_id))
        except (Trouble, Missing):
            damaged.append(game_id)
        else:
            yield text


def _json(games: Iterable[str]) -> Iterator[str]:
    yield f'{{"format": {JSON_FORMAT}, "games": ['
    for count, text in enumerate(games):
        yield f"{',' if count else ''}\n{text}"
    yield "\n]}\n"


def _game_json(database: Database, game: PastGame) -> str:
    record: dict[str, object] = {"luck": None, "moves": None}
    # Luck is the order of the deck, so it stays at the table until the game is over.
    if game.over or not game.dealt:
        stored = Games(database).load(game.id)
        record = {"luck": stored.opening.luck, "moves": stored.entries}
    return json.dumps(vars(game) | record, default=vars, ensure_ascii=False)


def _csv(rows: Rows, games: Iterable[str]) -> Iterator[str]:
    headings, _ = _TABLES[rows]
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    yield "\ufeff" + _lines([("game", "started_at", "kind", *headings)])
    yield from games


def _game_csv(rows: Rows, game: PastGame) -> str:
    _, rows_of = _TABLES[rows]
    return _lines((game.id, game.started_at, game.kind, *row) for row in rows_of(game))


def _lines(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def as_text(name: str | None) -> str | None:
    """Marks a name that a spreadsheet would take for a formula, a number, a date or a truth."""
    if not name:
        return name
    first_word = name.replace("-", " ").replace("/", " ").partition(" ")[0].rstrip("0123456789.,")
    dated = first_word.casefold() in _MONTHS and any(letter.isdigit() for letter in name)
    plain = name[0].isalpha() and not dated and name.casefold() not in ("true", "false")
    return name if plain else f"'{name}"


_MONTHS = {
    month[:length]
    for month in (
        *("january", "february", "march", "april", "may", "june", "july", "august"),
        *("september", "october", "november", "december"),
    )
    for length in (3, 4, None)
}


def _players(game: PastGame) -> Iterator[Row]:
    sides = {seat: side for side in game.sides for seat in side.seats}
    for player in game.seats:
        side = sides[player.seat]
        who = (player.seat, as_text(player.name), player.bot, as_text(side.name))
        yield as_text(game.rules), int(game.over), *who, side.score, int(side.won), side.best_round


def _rounds(game: PastGame) -> Iterator[Row]:
    rounds = (game.final_view or {}).get("sheet", {}).get("rounds", [])
    for number, scores in enumerate(rounds, 1):
        for side, score in zip(game.sides, scores, strict=True):
            yield number, as_text(side.name), *(score[line] for line in _SCORE_LINES)


def _presses(game: PastGame) -> Iterator[Row]:
    for contest in game.contests:
        verdict = contest.verdict
        reactions = reactions_us(verdict)
        landings = {landing["seat"]: landing for landing in verdict["landings"]}
        for seat in (*landings, *verdict["absent"]):
            landing = landings.get(seat, {})
            yield (
                *(contest.number, verdict["kind"], contest.status),
                *(seat, as_text(game.seats[seat - 1].name), int(seat == verdict["current"])),
                *(int(seat in verdict["last"]), int(seat in verdict["caught"])),
                *(landing.get("offset_us"), reactions.get(seat)),
                *(landing.get("handicap_us"), landing.get("uncertainty_us")),
            )


_TABLES: dict[Rows, tuple[tuple[str, ...], Callable[[PastGame], Iterator[Row]]]] = {
    "games": (
        ("rules", "over", "seat", "player", "bot", "side", "score", "won", "best_round"),
        _players,
    ),
    "rounds": (("round", "side", *_SCORE_LINES), _rounds),
    "slaps": (
        (
            *("contest", "verdict", "status", "seat", "player", "on_turn", "last", "caught"),
            *("offset_us", "reaction_us", "handicap_us", "uncertainty_us"),
        ),
        _presses,
    ),
}

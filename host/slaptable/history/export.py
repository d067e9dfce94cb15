"""Games written out, a piece at a time: CSV for a spreadsheet, JSON for a program."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal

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
_SCORE_LINES = ("books", "cards", "left", "bonus", "total")


def file_name(form: Format, rows: Rows) -> str:
    return dated_name(form, f"slaptable-{rows if form == 'csv' else 'games'}")


def save(folder: Path, target: Path, form: Format, rows: Rows) -> None:
    with writing_whole(target) as draft, draft.open("wb") as file:
        file.writelines(pieces(folder, form, rows))


def pieces(folder: Path, form: Format, rows: Rows) -> Iterator[bytes]:
    """The history as of one instant, oldest game first."""
    with reading(folder) as database, database.read() as sql, trusting("A stored game"):
        games = (read_game(sql, game_id) for game_id in game_ids(sql))
        yield from map(str.encode, _json(database, games) if form == "json" else _csv(games, rows))


def _json(database: Database, games: Iterable[PastGame]) -> Iterator[str]:
    yield f'{{"format": {JSON_FORMAT}, "games": ['
    for count, game in enumerate(games):
        record: dict[str, object] = {"luck": None, "moves": None}
        # Luck is the order of the deck, so it stays at the table until the game is over.
        if game.over or not game.dealt:
            stored = Games(database).load(game.id)
            record = {"luck": stored.opening.luck, "moves": stored.entries}
        text = json.dumps(vars(game) | record, default=vars, ensure_ascii=False)
        yield f"{',' if count else ''}\n{text}"
    yield "\n]}\n"


def _csv(games: Iterable[PastGame], rows: Rows) -> Iterator[str]:
    headings, rows_of = _TABLES[rows]
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    yield "\ufeff" + _lines([("game", "started_at", "kind", *headings)])
    for game in games:
        yield _lines((game.id, game.started_at, game.kind, *row) for row in rows_of(game))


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

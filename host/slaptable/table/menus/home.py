"""Between games: the games to choose from, their options, and the games of earlier evenings."""

from collections.abc import Iterator
from functools import partial

from slaptable.contract.menu import Draw, Go, MenuEntry, MenuPage, Option, Starting, Value
from slaptable.contract.past import Summary
from slaptable.history import archive
from slaptable.table.actions import game_actions
from slaptable.table.menus.common import table_entries
from slaptable.table.menus.offers import Way, players, way
from slaptable.table.menus.players import players_page
from slaptable.table.play.match import check_seating
from slaptable.table.table import Table
from slaptable_engine import IllegalMove

_REMEMBERED = "menu-options"  # a document for each kind: the label last chosen, by option
_MOST_SEARCHED = 50
_MOST_UNFINISHED = 8


def home_page(table: Table) -> MenuPage:
    ways = _ways(table)
    games = [
        MenuEntry(each.label, partial(_choose_game, table, each), icon="play", key=each.kind)
        for each in ways
    ]
    suited = (each.kind for each in ways if each.box and not _obstacle(table, each))
    entries = [*games, *_other_entries(table, ways), *table_entries(table)]
    return MenuPage("What shall we play?", entries, back=None, start=next(suited, None))


def _other_entries(table: Table, ways: list[Way]) -> Iterator[MenuEntry]:
    yield MenuEntry("Players", lambda: partial(players_page, table), icon="people")
    if asking := [each for each in ways if each.menus.options]:
        yield MenuEntry("Rules and who starts", lambda: _whose_options(table, asking), icon="book")
    with table.store.database.read() as sql:
        has_history = archive.any_game(sql)
    if has_history:
        yield MenuEntry("Unfinished games", lambda: _earlier_games(table), icon="clock")


def _ways(table: Table) -> list[Way]:
    """As on the start screen. Without a phone at the table, nobody could hold dealt cards."""
    phones = any(seat.token_hash for seat in table.setup.seating)
    ways = [way(table, kind) for kind, rules in table.kinds.items() if phones or not rules.dealt]
    return sorted(ways, key=lambda each: each.box is None)


def _obstacle(table: Table, game: Way) -> str | None:
    seating, fewest = table.setup.seating, game.rules.players[0]
    if len(seating) < fewest:
        return f"{game.rules.title} needs {fewest} or more players. Slap a paddle to sit."
    try:
        check_seating(game.rules, seating)
    except IllegalMove as refusal:
        return str(refusal)
    return None


def _choose_game(table: Table, game: Way, asking: bool = False) -> Draw | None:
    if obstacle := _obstacle(table, game):
        raise IllegalMove(obstacle)
    if asking or game.menus.asks_first:
        return _Options(table, game).page
    game_actions.start(table, game.kind, {})
    return None


def _whose_options(table: Table, ways: list[Way]) -> Draw:
    entries = [MenuEntry(each.label, partial(_choose_game, table, each, True)) for each in ways]
    return lambda: MenuPage("For which game?", entries)


class _Options:
    """Answers are kept by their labels, and one that no longer suits the table gives way."""

    def __init__(self, table: Table, game: Way) -> None:
        self._table, self._game = table, game
        documents = table.store.documents
        self._labels = documents.recover(_REMEMBERED, game.kind, dict[str, str]) or {}
        self._has_forgotten = game.kind in documents.damaged(_REMEMBERED)

    def page(self) -> MenuPage:
        """If other rules stand in for the remembered ones, it says so, and starts at them."""
        start, answers = MenuEntry("Start", self._start, icon="play"), self._answers()
        entries = [start]
        entries += [MenuEntry(o.label, partial(self._ask, o, v), v.label) for o, v in answers]
        for option, value in answers:
            last = self._labels.get(option.name)
            if option.remembered and last != value.label and (last or self._has_forgotten):
                note = f"{last or 'Your last choice'} is not on offer. {option.note}".strip()
                return MenuPage(self._game.label, entries, note, start=option.label)
        return MenuPage(self._game.label, entries)

    def _answers(self) -> list[tuple[Option, Value]]:
        answers: list[tuple[Option, Value]] = []
        for ask in self._game.menus.options:
            starting = Starting(
                players(self._table), _options(answers), self._table.store.documents
            )
            if (option := self._game.option(self._table, ask, starting)) and option.values:
                chosen = (v for v in option.values if v.label == self._labels.get(option.name))
                answers.append((option, next(chosen, option.values[option.usual])))
        return answers

    def _ask(self, option: Option, current: Value) -> Draw:
        def answer(value: Value) -> Go:
            self._labels[option.name] = value.label
            return Go.BACK

        entries = [
            MenuEntry(
                value.label,
                partial(answer, value),
                places=value.places,
                icon="check" if value is current else None,
            )
            for value in option.values
        ]
        return lambda: MenuPage(option.label, entries, option.note, back=None, start=current.label)

    def _start(self) -> None:
        answers, kind = self._answers(), self._game.kind
        kept = {option.name: value.label for option, value in answers if option.remembered}
        self._table.store.documents.put(_REMEMBERED, kind, kept)
        game_actions.start(self._table, kind, _options(answers))


def _options(answers: list[tuple[Option, Value]]) -> dict[str, object]:
    return {option.name: value.value for option, value in answers}


def _earlier_games(table: Table) -> Draw:
    """And the last finished one, whose result may need putting right."""
    with table.store.database.read() as sql:
        unfinished = archive.list_games(sql, _MOST_SEARCHED, over=False)
        finished = archive.list_games(sql, 1, over=True).games
    games = [each for each in unfinished.games if each.finishes and each.installed]
    games = games[:_MOST_UNFINISHED]
    entries = [
        _resuming(table, game, f"{way(table, game.kind).label}: {game.progress}") for game in games
    ]
    entries += [_resuming(table, game, f"Last result: {game.title}") for game in finished]
    note = " ".join(f"Game {game.id} cannot be read." for game in unfinished.unreadable[:3])
    return lambda: MenuPage("Unfinished games", entries, note or "There are none." * (not games))


def _resuming(table: Table, game: Summary, label: str) -> MenuEntry:
    scores = " · ".join(f"{side.name}:\N{NO-BREAK SPACE}{side.score:,}" for side in game.sides)
    resume = partial(game_actions.resume, table, game.id)
    return MenuEntry(label, resume, scores, key=f"game {game.id}")

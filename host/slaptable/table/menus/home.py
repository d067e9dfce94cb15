"""Between games: the games to choose from, their options, and the games of earlier evenings."""

from collections.abc import Iterator
from functools import partial

from slaptable.contract.menu import Draw, MenuEntry, MenuPage
from slaptable.contract.past import Summary
from slaptable.dates import day_in_words
from slaptable.history import archive
from slaptable.table.actions import game_actions
from slaptable.table.menus.declared import entries_under
from slaptable.table.menus.offers import Way, way
from slaptable.table.menus.options import start_or_ask
from slaptable.table.play.match import check_seating
from slaptable.table.table import Table
from slaptable_engine import IllegalMove

_MOST_SEARCHED = 50
_MOST_UNFINISHED = 8


def home_page(table: Table) -> MenuPage:
    ways = _ways(table)
    games = [
        MenuEntry(each.label, partial(_choose_game, table, each), icon="play", key=each.kind)
        for each in ways
    ]
    suited = (each.kind for each in ways if each.box and not _obstacle(table, each))
    entries = [*games, *_other_entries(table, ways), *entries_under(table, "table")]
    return MenuPage("What shall we play?", entries, back=None, start=next(suited, None))


def _other_entries(table: Table, ways: list[Way]) -> Iterator[MenuEntry]:
    yield from entries_under(table, "people")
    if asking := [each for each in ways if table.start_form(each.kind).asks_anything]:
        yield MenuEntry("Rules and who starts", lambda: _whose_options(table, asking), icon="book")
    with table.store.database.read() as sql:
        has_history = archive.any_game(sql)
    if has_history:
        yield MenuEntry("Unfinished games", lambda: _earlier_games(table), icon="clock")


def _ways(table: Table) -> list[Way]:
    """Lists kinds in the start screen's order. A dealt game needs a phone to hold its cards."""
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
    return start_or_ask(table, game, asking)


def _whose_options(table: Table, ways: list[Way]) -> Draw:
    entries = [MenuEntry(each.label, partial(_choose_game, table, each, True)) for each in ways]
    return lambda: MenuPage("For which game?", entries)


def _earlier_games(table: Table) -> Draw:
    """Lists the unfinished games, and the last finished one, whose result may need correcting."""
    with table.store.database.read() as sql:
        unfinished = archive.resumable(archive.list_games(sql, _MOST_SEARCHED, over=False))
        finished = archive.list_games(sql, 1, over=True).games
    games = unfinished.games[:_MOST_UNFINISHED]
    entries = [
        _resuming(table, game, f"{way(table, game.kind).label}: {game.progress}") for game in games
    ]
    entries += [_resuming(table, game, f"Last result: {game.title}") for game in finished]
    note = " ".join(f"Game {game.id} cannot be read." for game in unfinished.unreadable[:3])
    if len(unfinished.games) > len(games):
        note = f"{note} Older ones are in History.".strip()
    return lambda: MenuPage("Unfinished games", entries, note or "There are none." * (not games))


def _resuming(table: Table, game: Summary, label: str) -> MenuEntry:
    scores = " · ".join(f"{side.name}:\N{NO-BREAK SPACE}{side.score:,}" for side in game.sides)
    resume = partial(game_actions.resume, table, game.id)
    day = day_in_words(game.local_time)
    return MenuEntry(label, resume, f"{day} · {scores}", key=f"game {game.id}")

"""Finds the installed games, built-in ones too, through the entry points `slaptable.games`."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import TYPE_CHECKING

from slaptable.commands import COMMANDS
from slaptable.contract.manifest import Manifest
from slaptable.contract.menu import Menus
from slaptable_engine import BadInput
from slaptable_engine.game import GameType

if TYPE_CHECKING:
    from fastapi import APIRouter

log = logging.getLogger(__name__)

GROUP = "slaptable.games"
_NAME = re.compile(r"[a-z][a-z0-9-]{0,39}")  # These are safe in addresses, files and flags.
_THE_TABLES_OWN = (
    *(("command", name) for name in COMMANDS),
    *(("page", name) for name in ("history", "players")),
    *(("export", name) for name in ("games", "slaps")),
)
_SIMULATES_OWN = {"game", "players", "bots", "games", "seed", "json", "help"}


@dataclass(frozen=True)
class Failure:
    name: str
    reason: str


@dataclass(frozen=True)
class Catalog:
    games: Mapping[str, Manifest]  # by entry point's name, in the start screen's order
    failures: Sequence[Failure] = ()

    @cached_property
    def kinds(self) -> Mapping[str, GameType]:
        return {kind: rules for game in self.games.values() for kind, rules in game.kinds.items()}

    @property
    def demo_kind(self) -> str | None:
        return next((game.demo for game in self.games.values() if game.demo), None)

    def game_of(self, kind: str) -> Manifest | None:
        return next((game for game in self.games.values() if kind in game.kinds), None)

    def menus_of(self, kind: str) -> Menus:
        game = self.game_of(kind)
        return game.menus.get(kind, Menus()) if game else Menus()

    def game_type(self, kind: str) -> GameType:
        return game_type_among(self.kinds, kind)


def game_type_among(kinds: Mapping[str, GameType], kind: str) -> GameType:
    if kind not in kinds:
        raise BadInput(f"There is no game called {kind[:40]!r}. Choose from: {', '.join(kinds)}.")
    return kinds[kind]


@cache
def installed() -> Catalog:
    return load(entry_points(group=GROUP))


def load(points: Iterable[EntryPoint]) -> Catalog:
    """A game that fails to load is left out and named. In a clash, a built-in game stays."""
    games: dict[str, Manifest] = {}
    failures = []
    owners = dict.fromkeys(_THE_TABLES_OWN, "the table")
    for point in sorted(points, key=lambda point: (not _is_built_in(point), point.name)):
        try:
            game = point.load()
            _check(game)
            if not _is_built_in(point):
                _check_plug_in(game)
            claims = _claims(point.name, game)
            _check_claims(claims, owners)
        except (Exception, SystemExit) as error:
            ours = isinstance(error, _Unfit)
            reason = str(error) if ours else f"{type(error).__name__}: {error}"
            log.error("The game %s did not load. %s", point.name, reason, exc_info=not ours)
            failures.append(Failure(point.name, reason))
        else:
            games[point.name] = game
            owners |= dict.fromkeys(claims, point.name)
    return Catalog(dict(sorted(games.items(), key=lambda named: named[1].order)), failures)


class _Unfit(Exception):
    """A manifest that the table cannot use."""


def _is_built_in(point: EntryPoint) -> bool:
    return point.module.startswith("slaptable.games.")


def _check(game: object) -> None:
    if not isinstance(game, Manifest):
        raise _Unfit("Its entry point must name a slaptable.games.Manifest.")
    if not game.kinds or not all(isinstance(rules, GameType) for rules in game.kinds.values()):
        raise _Unfit("Its kinds must be one or more GameTypes, by name.")
    pages = (f"{name}/page.js" for name in (*game.kinds, *(p.name for p in game.extra_pages)))
    for file in filter(None, (*pages, game.history.page, game.box.picture if game.box else None)):
        if not (game.pages / file).is_file():
            raise _Unfit(f"Its pages folder, {game.pages.name!r}, lacks {file}.")
    _check_kinds_named(game)
    for flag in game.simulate.flags if game.simulate else ():
        if flag.name in _SIMULATES_OWN or not _NAME.fullmatch(flag.name):
            raise _Unfit(f"It cannot add --{flag.name} to simulate.")


def _check_kinds_named(game: Manifest) -> None:
    for kind in (*game.menus, *(game.box.buttons if game.box else ())):
        if kind not in game.kinds:
            known = ", ".join(game.kinds)
            raise _Unfit(f"It has menus or a button for {kind!r}, but its kinds are: {known}.")
    for kind in filter(None, (game.demo, game.simulate.kind if game.simulate else None)):
        if kind not in game.kinds or not game.kinds[kind].bots:
            raise _Unfit(f"It has no kind {kind!r} with bots, to demo or simulate.")


def _check_plug_in(game: Manifest) -> None:
    """These checks need pydantic and FastAPI. Tests cover the built-in games instead."""
    from slaptable.contract.wire import check_types

    for rules in game.kinds.values():
        check_types(rules)
    if router := game.load_router():
        _check_routes(router)


def _check_routes(router: "APIRouter") -> None:
    """Refuses a mount or a bare Starlette route, on which the caller's role cannot be checked."""
    from fastapi.routing import APIRoute

    for route in router.routes:
        if included := getattr(route, "original_router", None):
            _check_routes(included)
        elif not isinstance(route, APIRoute):
            path = getattr(route, "path", "")
            raise _Unfit(f"Its route {path!r} must be made with router.get, router.post or such.")


def _claims(name: str, game: Manifest) -> list[tuple[str, str]]:
    return [
        ("name", name),
        *(("kind", kind) for kind in game.kinds),
        *(("page", page.name) for page in game.extra_pages),
        *(("export", rows) for rows in game.export_rows),
        *(("command", command) for command in game.commands_by_name()),
    ]


def _check_claims(claims: Iterable[tuple[str, str]], owners: Mapping[tuple[str, str], str]) -> None:
    for what, name in claims:
        if not _NAME.fullmatch(name):
            raise _Unfit(f"Its {what} {name!r} must be up to 40 small letters, digits and hyphens.")
        if owner := owners.get((what, name)):
            raise _Unfit(f"The {what} {name!r} already belongs to {owner}.")

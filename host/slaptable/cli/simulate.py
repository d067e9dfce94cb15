"""`slaptable simulate`: bots play whole games in virtual time."""

import json
import secrets
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import Parameter, Signature, signature
from itertools import cycle, islice
from typing import Annotated

import typer

from slaptable.catalog import installed
from slaptable.contract.manifest import Flag, Simulate
from slaptable.progress import on_a_terminal
from slaptable_engine import BadInput
from slaptable_engine.game import GameType, Opaque
from slaptable_engine.simulation import Simulation

MOST_GAMES = 1_000_000
# Under some house rules, weak bots lose points every round and would never reach the target.
MOST_MOVES = 200_000
_GAMES = {name: game.simulate for name, game in installed().games.items() if game.simulate}


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(_GAMES))],
    players: Annotated[
        int | None, typer.Option(help="By default one for each of several --bots, or else four.")
    ] = None,
    bots: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="Levels, repeated round the table.")
    ] = None,
    games: Annotated[int, typer.Option(help=f"How many, up to {MOST_GAMES:,}.")] = 10,
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same games.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the totals as JSON.")] = False,
    **flags: str | None,
) -> None:
    chosen = _GAMES.get(game.lower())
    if chosen is None:
        raise BadInput(f"There is no game called {game[:40]!r}. Choose {' or '.join(_GAMES)}.")
    if not 1 <= games <= MOST_GAMES:
        raise BadInput(f"--games must be from 1 to {MOST_GAMES:,}.")
    kind = installed().kinds[chosen.kind]
    levels = _levels(kind, bots, players)
    settings = kind.settle(len(levels), _options(chosen, flags))

    totals = _Totals(secrets.randbelow(1_000_000) if seed is None else seed)
    started = time.perf_counter()
    for number in on_a_terminal(range(games), "Playing", lambda: f"{totals.moves:,} moves"):
        totals.play(Simulation(kind, levels, f"{totals.seed} game {number}", settings))
        settings = kind.settle(len(levels), kind.rematch(len(levels), settings))
    seconds = time.perf_counter() - started
    print(json.dumps(totals.to_json(seconds)) if as_json else totals.to_text(seconds, levels))


def _levels(kind: GameType, bots: str | None, players: int | None) -> list[str]:
    named = [level.strip().lower() for level in (bots or kind.default_bot or "").split(",")]
    if players is None:
        players = len(named) if len(named) > 1 else 4
    if players not in kind.players:
        fewest, most = kind.players[0], kind.players[-1]
        raise BadInput(f"The game is for {fewest} to {most} players, not {players}.")
    if len(named) > players:
        raise BadInput(f"--bots names {len(named)} bots for {players} players.")
    return list(islice(cycle(named), players))


def _options(chosen: Simulate, flags: Mapping[str, str | None]) -> Opaque:
    own = {_option(flag): flag for flag in chosen.flags}
    options = {}
    for option, text in flags.items():
        if text is None:
            continue
        if option not in own:
            takers = _FLAGS[option]
            name = next(iter(takers.values())).name
            raise BadInput(f"--{name} is for {' and '.join(takers)}.")
        try:
            options[option] = own[option].read(text)
        except BadInput:
            raise
        except ValueError:
            raise BadInput(f"--{own[option].name} cannot be {text[:40]!r}.") from None
    return options


def _option(flag: Flag) -> str:
    return flag.name.replace("-", "_")


def _games_flags() -> dict[str, dict[str, Flag]]:
    """Returns, for each option, the games that have a flag for it."""
    flags: dict[str, dict[str, Flag]] = {}
    for game, simulated in _GAMES.items():
        for flag in simulated.flags:
            flags.setdefault(_option(flag), {})[game] = flag
    return flags


def _signature_with_flags() -> Signature:
    """Typer reads a command's flags from its signature, where the games' own replace `**flags`."""
    *common, _flags = signature(simulate).parameters.values()
    for option, takers in _FLAGS.items():
        words = " ".join(f"{game}: {flag.help}" for game, flag in takers.items())
        typed = Annotated[str | None, typer.Option(help=words)]
        common.append(Parameter(option, Parameter.KEYWORD_ONLY, default=None, annotation=typed))
    return Signature(common)


_FLAGS = _games_flags()
simulate.__signature__ = _signature_with_flags()  # type: ignore[attr-defined]


@dataclass
class _Totals:
    seed: int
    games: int = 0
    unfinished: int = 0
    moves: int = 0
    table_us: int = 0
    wins: Counter[tuple[int, ...]] = field(default_factory=Counter)  # by the seats of each side

    def play(self, simulation: Simulation) -> None:
        time_us = 0
        for played in islice(simulation.play(), MOST_MOVES):
            self.moves += 1
            time_us = played.time_us
        standing = simulation.game.standing()
        self.games += 1
        self.unfinished += not standing.over
        self.table_us += time_us
        for side in standing.sides:
            self.wins[side.seats] += side.won

    def to_json(self, seconds: float) -> dict[str, float | list[int]]:
        return {
            "games": self.games,
            "moves": self.moves,
            "seconds": round(seconds, 3),
            "wins": list(self.wins.values()),
            "unfinished": self.unfinished,
            "table_seconds": round(self.table_us / 1e6),
            "seed": self.seed,
        }

    def to_text(self, seconds: float, levels: list[str]) -> str:
        sides = {
            " + ".join(f"seat {seat} ({levels[seat - 1]})" for seat in seats): wins
            for seats, wins in self.wins.items()
        }
        width = max(map(len, sides))
        minutes = self.table_us / 60e6 / self.games
        lines = [
            f"Games: {self.games:,}. Moves: {self.moves:,} in {seconds:.1f} s. Seed: {self.seed}.",
            f"At the table a game would last about {minutes:.0f} minutes. Wins:",
            *(
                f"  {side:{width}} {wins:7,} {wins / self.games:5.0%}"
                for side, wins in sides.items()
            ),
        ]
        if self.unfinished:
            lines.append(f"Stopped unfinished after {MOST_MOVES:,} moves: {self.unfinished:,}.")
        return "\n".join(lines)

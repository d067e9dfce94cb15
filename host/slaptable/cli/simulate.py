"""`slaptable simulate`: bots play whole games in virtual time."""

import json
import secrets
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from slaptable_engine import BadInput
from slaptable_engine.catalog import game_type
from slaptable_engine.game import GameType, Json
from slaptable_engine.simulation import Simulation

GAMES = ("hands-down", "hand-and-foot")
MOST_GAMES = 1_000_000
# Under some house rules, weak bots lose points every round and would never reach the target.
MOST_MOVES = 200_000


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES))],
    rules: Annotated[
        str | None, typer.Option(help="Hand and Foot: a preset's name or a house-rule file.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(help="By default one for each of several --bots, or else four.")
    ] = None,
    teams: Annotated[int | None, typer.Option(help="Hand and Foot: how many teams.")] = None,
    bots: Annotated[
        str | None, typer.Option(metavar="A,B,...", help="Levels, repeated round the table.")
    ] = None,
    games: Annotated[int, typer.Option(help=f"How many, up to {MOST_GAMES:,}.")] = 10,
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same games.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the totals as JSON.")] = False,
) -> None:
    """Let bots play whole games in virtual time, and count the wins."""
    name = game.lower()
    if name not in GAMES:
        raise BadInput(f"There is no game called {game[:40]!r}. Choose {' or '.join(GAMES)}.")
    if not 1 <= games <= MOST_GAMES:
        raise BadInput(f"--games must be from 1 to {MOST_GAMES:,}.")
    kind = game_type(f"{name}-dealt")
    levels = _levels(kind, bots, players)
    settings = kind.settle(len(levels), _options(name, rules, teams))

    totals = _Totals(secrets.randbelow(1_000_000) if seed is None else seed)
    stderr = Console(stderr=True)
    started = time.perf_counter()
    for number in track(
        range(games), "Playing", console=stderr, transient=True, disable=not stderr.is_terminal
    ):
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


def _options(game: str, rules: str | None, teams: int | None) -> Json:
    options: Json = {} if teams is None else {"teams": teams}
    if game == "hands-down" and (options or rules is not None):
        raise BadInput("--rules and --teams are for hand-and-foot.")
    if rules is not None:
        from slaptable.house_rules import load_rules
        from slaptable_engine.hand_and_foot import rules_mapping

        options["rules"] = rules_mapping(load_rules(rules))
    return options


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

    def to_json(self, seconds: float) -> Json:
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

"""One game and its record, kept in step: a move that cannot be stored has not happened."""

from collections.abc import Sequence
from random import Random
from typing import Any

from slaptable.contract.wire import checked, checked_options, wire_of
from slaptable.errors import Stale
from slaptable.history.hooks import history_of
from slaptable.store.games import Games, Opening
from slaptable.store.replay import replay
from slaptable.table.seating.seats import Seating
from slaptable.table.seating.viewer import Viewer
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.chance import Chance
from slaptable_engine.entries import Entry, Step, play
from slaptable_engine.game import Act, GameType, Opaque

_MOVED_ON = "The game has moved on. Have another look."


class Match:
    def __init__(
        self, games: Games, game_id: int, rules: GameType, opening: Opening, entries: list[Entry]
    ) -> None:
        self._games = games
        self._entries = entries
        self._wire = wire_of(rules)
        self.id = game_id
        self.type = rules
        self.opening = opening
        self.drafts: dict[object, object] = {}  # what is half entered on the paddles' menus
        self.rematched: tuple[Viewer, int] | None = None  # Who asked for it as a rematch, and when.
        self._load()

    @classmethod
    def begin(
        cls,
        games: Games,
        kind: str,
        rules: GameType,
        options: Opaque,
        seating: Seating,
        rng: Random,
        demo: bool = False,
    ) -> "Match":
        check_seating(rules, seating)
        names = [seat.name for seat in seating]
        settings = rules.settle(len(names), checked_options(wire_of(rules).options, options))
        chance = Chance(rng)
        game = rules.start(names, settings, chance)
        view = history_of(kind).kept_view(False, lambda: game.view(None))
        opening = Opening(kind, names, settings, chance.outcomes, demo, rules.rules_version)
        game_id = games.create(opening, [seat.to_json() for seat in seating], game.standing(), view)
        return cls(games, game_id, rules, opening, [])

    @property
    def version(self) -> int:
        return len(self._entries)

    @property
    def over(self) -> bool:
        return self.standing.over

    @property
    def takes_handicaps(self) -> bool:
        now = self.controls.handicaps
        return self.type.handicaps(self.opening.settings) if now is None else now

    @property
    def has_just_undone(self) -> bool:
        return bool(self._entries) and self._entries[-1].action["type"] == "undo"

    @property
    def awaits_presses(self) -> bool:
        return bool(self.controls.lineup or self.controls.paddles or self.controls.next_tap)

    def receive(self, actor: int, action: Opaque, game_id: int, after: int) -> Act[Any]:
        """Refuses an action of the wrong shape, or from a view that the game has left behind."""
        missed = self._entries[after:]
        if game_id != self.id or after > self.version:
            raise Stale(_MOVED_ON)
        act = Act(actor, checked(self._wire.action, action))
        if not all(self._side_by_side(act, Act(each.actor, each.action)) for each in missed):
            raise Stale(_MOVED_ON)
        return act

    def has_played(self, actors: Sequence[int], action: Opaque, after: int) -> bool:
        sent = checked(self._wire.action, action)
        return any(each.actor in actors and each.action == sent for each in self._entries[after:])

    def view(self, seat: int | None) -> Opaque:
        """Built once between moves, however many presses, viewers and menus ask for it."""
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    def ask(self, actor: int, question: Opaque) -> Opaque:
        return self.game.ask(actor, checked(self._wire.question, question))

    def play(self, step: Step, rng: Random) -> None:
        self._views.clear()
        try:
            entry = play(self.game, step, Chance(rng))
            standing, controls = self.game.standing(), self.game.controls()
            view = history_of(self.opening.kind).kept_view(standing.over, lambda: self.view(None))
            self._games.append(self.id, self.version + 1, entry, standing, view)
        except (BadInput, IllegalMove):
            raise
        except Exception:
            self._load()
            raise
        self._entries.append(entry)
        self.standing, self.controls = standing, controls

    def _side_by_side(self, act: Act[Any], missed: Act[Any]) -> bool:
        simultaneous = {act.action["type"], missed.action["type"]} <= self.type.simultaneous
        return simultaneous and act.actor != missed.actor and not self.game.clashes(act, missed)

    def _load(self) -> None:
        self.game = replay(self.type, self.opening, self._entries)
        self._views: dict[int | None, Opaque] = {}
        self.standing = self.game.standing()
        self.controls = self.game.controls()


def check_seating(rules: GameType, seating: Seating) -> None:
    if len(seating) not in rules.players:
        raise IllegalMove(
            f"{rules.title} takes {rules.players[0]} to {rules.players[-1]} players, "
            f"not {len(seating)}."
        )
    for seat in seating:
        if seat.bot and not rules.bots:
            raise IllegalMove(f"{seat.name} is a bot, and bots play only when the table deals.")
        if rules.dealt and not (seat.bot or seat.token_hash):
            raise IllegalMove(f"{seat.name} needs a phone to hold their cards, or a bot to play.")

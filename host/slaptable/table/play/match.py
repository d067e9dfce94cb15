"""One game and its record, kept in step: a move that cannot be stored has not happened.

A game's results may hold names, so its record is always played under the names as stored. Once
somebody has been renamed, a second copy of the game is played under today's, and that is shown.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from slaptable.chores import Chore, at_once
from slaptable.contract.wire import checked, checked_options, wire_of
from slaptable.errors import Fault, Stale
from slaptable.history.hooks import history_of
from slaptable.store.games import Games, Opening
from slaptable.store.replay import replay, replaying
from slaptable.table.seating.seats import Seating
from slaptable.table.seating.viewer import Viewer
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.chance import Chance
from slaptable_engine.entries import Arrival, Departure, Entry, Step, play, roll_of
from slaptable_engine.game import Act, AnyGame, GameType, Opaque

_MOVED_ON = "The game has moved on. Have another look."
SEATS_ARE_FIXED = "Seats stay during this game. Put it aside to change them."


class Match:
    def __init__(
        self,
        games: Games,
        game_id: int,
        rules: GameType,
        opening: Opening,
        entries: list[Entry],
        recorded: AnyGame,
    ) -> None:
        """`recorded` is the game as the entries leave it."""
        self._games = games
        self._entries = entries
        self._wire = wire_of(rules)
        self.id = game_id
        self.type = rules
        self.opening = opening
        self.drafts: dict[object, object] = {}  # What is half entered on the paddles' menus.
        self.rematched: tuple[Viewer, int] | None = None  # Who asked for it as a rematch, and when.
        self.names: Sequence[str] = roll_of(opening.names, entries).names  # Today's, in seat order.
        self._recorded = recorded
        self._show(recorded)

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
        return cls(games, game_id, rules, opening, [], replay(rules, opening, []))

    @classmethod
    def loading(
        cls, games: Games, game_id: int, rules: GameType, opening: Opening
    ) -> Chore["Match"]:
        entries = []
        for entry in games.entries(game_id):
            entries.append(entry)
            yield
        recorded = yield from replaying(rules, opening, entries)
        return cls(games, game_id, rules, opening, entries, recorded)

    @property
    def version(self) -> int:
        return len(self._entries)

    @property
    def over(self) -> bool:
        return self.standing.over

    @property
    def is_secret(self) -> bool:
        """Whether there are hidden cards on the table."""
        still_secret = history_of(self.opening.kind).still_secret
        return self.type.dealt and (not self.over or still_secret(self.view(None)))

    @property
    def takes_handicaps(self) -> bool:
        now = self.controls.handicaps
        return self.type.handicaps(self.opening.settings) if now is None else now

    @property
    def takes_latecomers(self) -> bool:
        return self.controls.latecomers and not self.over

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
        """Builds a seat's view once between moves, however many viewers and menus ask for it."""
        if seat not in self._views:
            self._views[seat] = self.game.view(seat)
        return self._views[seat]

    def ask(self, actor: int, question: Opaque) -> Opaque:
        return self.game.ask(actor, checked(self._wire.question, question))

    def play(self, step: Step, rng: Random) -> None:
        self._views.clear()
        entry = None
        try:
            entry = play(self.game, step, Chance(rng))
            if self._recorded is not self.game:
                entry = play(self._recorded, step, Chance(entry.luck))
            standing, controls = self._recorded.standing(), self.game.controls()
            view = history_of(self.opening.kind).kept_view(standing.over, self._recorded_view)
            self._games.append(self.id, self.version + 1, entry, standing, view)
        except Exception as error:
            if entry or not isinstance(error, BadInput | IllegalMove):
                self._load()
            raise
        self._entries.append(entry)
        self.standing = standing if self._recorded is self.game else self.game.standing()
        self.controls = controls

    def is_named_as(self, seating: Seating) -> bool:
        return [seat.name for seat in seating] == list(self.names)

    def renaming(self, seating: Seating) -> Chore[None]:
        """Play may go on meanwhile. If somebody new joins, the names stay as they were."""
        names, players = [seat.name for seat in seating], len(self.names)
        game = yield from self._under(names)
        if len(self.names) == players:
            self.names = names
            self._show(game)

    def reseat(self, seating: Seating, rng: Random, in_contest: bool) -> None:
        """Plays whoever has come or gone, and stores the seats."""
        names, gone = roll_of(self.opening.names, self._entries)
        # Those who leave come first, since a game may give their chairs to those who arrive.
        for number, seat in sorted(seating.numbered(), key=lambda each: not each[1].has_left):
            if seat.has_left == (number in gone or number > len(names)):
                continue
            self._check_numbers(seating, in_contest)
            if number > len(names):
                # The history tells the stored names apart by their spelling.
                names = [*names, f"{seat.name} ({number})" if seat.name in names else seat.name]
            step = Departure(number) if seat.has_left else Arrival(number, names[number - 1])
            self.play(step, rng)
            self.names = [*self.names, *names[len(self.names) :]]
        if not self.over:  # A bot that is seated for the rematch did not play in this game.
            seats = zip(seating, names, strict=True)
            self._games.reseat(self.id, [seat.to_json() | {"name": name} for seat, name in seats])

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Wraps a transaction, so that the moves made in it are forgotten if it fails."""
        version, names = self.version, self.names
        try:
            yield
        except Exception:
            if self.version != version:
                del self._entries[version:]
                self.names = names
                self._load()
            raise

    def _recorded_view(self) -> Opaque:
        return self.view(None) if self._recorded is self.game else self._recorded.view(None)

    def _check_numbers(self, seating: Seating, in_contest: bool) -> None:
        if not self.takes_latecomers:
            raise IllegalMove(SEATS_ARE_FIXED)
        if in_contest:
            raise IllegalMove("Wait for the verdict.")
        check_seating(self.type, seating.present())

    def _side_by_side(self, act: Act[Any], missed: Act[Any]) -> bool:
        simultaneous = {act.action["type"], missed.action["type"]} <= self.type.simultaneous
        return simultaneous and act.actor != missed.actor and not self.game.clashes(act, missed)

    def _load(self) -> None:
        self._recorded = replay(self.type, self.opening, self._entries)
        self._show(at_once(self._under(self.names)))

    def _under(self, names: Sequence[str]) -> Chore[AnyGame]:
        """Returns the game under these names, with any entries that are added meanwhile."""
        if list(names) != roll_of(self.opening.names, self._entries).names:
            with suppress(Fault):  # A game whose play depends on names keeps the stored ones.
                return (yield from replaying(self.type, self.opening, self._entries, names))
        return self._recorded

    def _show(self, game: AnyGame) -> None:
        self.game = game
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

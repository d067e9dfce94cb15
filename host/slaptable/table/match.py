"""One game and its record, kept in step: a move that cannot be stored has not happened."""

import json
from collections.abc import Sequence
from random import Random

from slaptable.errors import Stale, Trouble
from slaptable.store.database import trusting
from slaptable.store.games import Entry, Games, Opening
from slaptable.table.seating import Seating
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.catalog import game_type
from slaptable_engine.chance import Chance
from slaptable_engine.game import Game, GameType, Json, Move


class Match:
    def __init__(self, games: Games, game_id: int, opening: Opening, entries: list[Entry]) -> None:
        self._games = games
        self._entries = entries
        self.id = game_id
        self.opening = opening
        self.game = replay(opening, entries)
        self.type = game_type(opening.kind)
        self.over = self.game.standing().over

    @classmethod
    def begin(
        cls, games: Games, kind: str, options: Json, seating: Seating, rng: Random, demo: bool
    ) -> "Match":
        rules = game_type(kind)
        check_seating(rules, seating)
        names = [seat.name for seat in seating]
        settings = rules.settle(len(names), options)
        chance = Chance(rng)
        standing = rules.start(names, settings, chance).standing()
        opening = Opening(kind, names, settings, chance.outcomes, demo)
        game_id = games.create(opening, [seat.to_json() for seat in seating], standing)
        return cls(games, game_id, opening, [])

    @property
    def version(self) -> int:
        return len(self._entries)

    def check_fresh(self, move: Move, game_id: int, after: int) -> None:
        """Refuse a move that was made before its player saw what has happened since."""
        missed = self._entries[after:]
        crossing = [move.action, *(entry.action for entry in missed)]
        side_by_side = all(entry.actor != move.actor for entry in missed) and all(
            action["type"] in self.type.simultaneous for action in crossing
        )
        if game_id != self.id or after > self.version or (missed and not side_by_side):
            raise Stale("The game has moved on. Have another look.")

    def play(self, move: Move, rng: Random) -> None:
        chance = Chance(rng)
        try:
            result = self.game.apply(move.actor, move.action, chance)
            entry = Entry(move.actor, move.action, chance.outcomes, result)
            standing = self.game.standing()
            final_view = self.game.view(None) if standing.over else None
            self._games.append(self.id, self.version + 1, entry, standing, final_view)
        except (BadInput, IllegalMove):
            raise
        except Exception:
            self.game = replay(self.opening, self._entries)
            raise
        self._entries.append(entry)
        self.over = standing.over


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


def replay(opening: Opening, entries: Sequence[Entry]) -> Game:
    """The game as it stood. A record that today's rules would play differently is refused."""
    with trusting("This game's record"):
        try:
            game = game_type(opening.kind).start(
                opening.names, opening.settings, Chance(opening.luck)
            )
            for entry in entries:
                result = game.apply(entry.actor, entry.action, Chance(entry.luck))
                if result != entry.result and json.dumps(result) != json.dumps(entry.result):
                    raise IllegalMove("A move came out differently.")
        except (BadInput, IllegalMove) as error:
            raise Trouble(
                f"This game cannot go on: its record does not fit the rules. ({error}) "
                "It stays in the history as it was."
            ) from error
    return game

"""The form that starts a kind of game, as the paddles, the screen and the API all ask it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import get_type_hints

from slaptable.catalog import installed
from slaptable.contract.menu import Menus, Option, Starting
from slaptable.contract.past import Player
from slaptable.contract.wire import wire_of
from slaptable.store.documents import Documents
from slaptable.table.play import choices
from slaptable.table.seating import lobby
from slaptable.table.seating.seats import Seat, Seating
from slaptable_engine import IllegalMove
from slaptable_engine.forms import (
    Choice,
    Field,
    FieldView,
    Form,
    Number,
    Offer,
    Question,
    Seated,
    fill,
    values_of,
)
from slaptable_engine.game import GameType

Answers = Mapping[str, object]

USUAL_PLAYERS = 4
FEWEST_WITH_BOTS = 2
# The two fields of a game against bots have a dot in their names, so that no option clashes.
SOLO_PLAYERS, SOLO_BOT = "solo.players", "solo.bot"
_FORGOTTEN: choices.Kept = {"answer": None, "words": "Your last choice"}


@dataclass(frozen=True)
class StartForm:
    kind: str
    rules: GameType
    documents: Documents
    # This guards each call of a game's own menus, whose bugs must not stop the table.
    surviving: Callable[[str], AbstractContextManager[object]] = nullcontext

    @property
    def asks_anything(self) -> bool:
        return bool(self._declared or self._menus.options)

    def fill(self, seating: Seating, answers: Answers) -> list[Question]:
        """Whatever has no answer yet starts from the remembered one, or else from its default."""
        if len(seating) not in self.rules.players:
            fewest, most = self.rules.players[0], self.rules.players[-1]
            raise IllegalMove(f"{self.rules.title} is for {fewest} to {most} players.")
        return self._fill(players_of(seating), answers, self._remembered())

    def fill_solo(self, answers: Answers) -> list[Question]:
        """Asks how many play and how good the bots are, and then for the game's own options."""
        if not self.rules.bots:
            raise IllegalMove("Bots play only when the table deals.")
        game = installed().game_of(self.kind)
        hidden = game.unoffered_bots if game else ()
        levels = {level: level.capitalize() for level in self.rules.bots if level not in hidden}
        fewest, most = max(FEWEST_WITH_BOTS, self.rules.players[0]), self.rules.players[-1]
        fields = {
            SOLO_PLAYERS: Number("Players", fewest, most, default=self._usual, remembered=True),
            SOLO_BOT: Choice("Bots", levels, default=self.rules.default_bot, remembered=True),
        }
        count, level = _filled(fields, [], answers, self._remembered())
        seating = lobby.with_bots(Seat(1, "You"), count.value, level.value, self.rules)
        return [count, level, *self.fill(seating, answers)]

    def remember(self, questions: Sequence[Question]) -> None:
        kept = choices.kept(each for each in questions if each.field.remembered)
        choices.remember(self.documents, self._remembered_as, kept)

    def remembered_values(self, questions: Sequence[Question]) -> dict[str, object]:
        """Returns those of the game's own options that come from an earlier game."""
        remembered = (self._remembered() or {}).keys() - {SOLO_PLAYERS, SOLO_BOT}
        return values_of([each for each in questions if each.name in remembered])

    def for_programs(self) -> list[FieldView]:
        """Every option with its default, at a table of the usual size. Nothing is remembered."""
        players = [Player(seat, seat, f"Player {seat}", None) for seat in range(1, self._usual + 1)]
        questions = self._fill(players, {}, {})
        asked = {question.name for question in questions}
        annotated = getattr(options := wire_of(self.rules).options, "__annotations__", None)
        unasked = (
            [name for name in get_type_hints(options) if name not in asked] if annotated else []
        )
        others = {name: Field(name.replace("_", " ").capitalize()) for name in unasked}
        return [question.view() for question in (*questions, *fill(others, {}))]

    def _fill(
        self, players: Sequence[Player], answers: Answers, remembered: choices.Choices | None
    ) -> list[Question]:
        """The menus' own options come first, and each replaces a declared field of its name."""
        seated = [Seated(_identity(each), each.name, each.seat, each.place) for each in players]
        fields: dict[str, Field] = {}
        for ask in self._menus.options:
            earlier = values_of(_filled(fields, seated, answers, remembered))
            with self.surviving(f"The menus of {self.kind} failed."):
                if (option := ask(Starting(players, earlier, self.documents))) and option.values:
                    fields[option.name] = _as_field(option)
        fields |= {name: field for name, field in self._declared.items() if name not in fields}
        return _filled(fields, seated, answers, remembered)

    def _remembered(self) -> choices.Choices | None:
        return choices.latest(self.documents, self._remembered_as)

    @property
    def _remembered_as(self) -> str:
        """Kinds with the same settings share answers: a family's rules hold against bots too."""
        game, own = installed().game_of(self.kind), self.rules.settle
        if game and isinstance(own, Form):
            for kind, other in game.kinds.items():
                if isinstance(other.settle, Form) and other.settle.settings is own.settings:
                    return kind
        return self.kind

    @property
    def _declared(self) -> Mapping[str, Field]:
        return self.rules.settle.fields if isinstance(self.rules.settle, Form) else {}

    @property
    def _menus(self) -> Menus:
        return installed().menus_of(self.kind)

    @property
    def _usual(self) -> int:
        return min(self.rules.players, key=lambda players: abs(players - USUAL_PLAYERS))


@dataclass(frozen=True)
class MenusChoice(Choice):
    """A choice that comes from a game's `Option`, and so perhaps from its documents."""


def players_of(seating: Seating) -> list[Player]:
    seats = ((number, seat) for number, seat in seating.numbered() if not seat.has_left)
    return [
        Player(number, seat.place, seat.name, seat.bot, seat.person if seat.is_person else None)
        for number, seat in seats
    ]


def _identity(player: Player) -> str:
    """Returns the id that stands for a player in an answer, and follows them to another seat."""
    return player.name if player.person is None else f"person {player.person}"


def _as_field(option: Option) -> Choice:
    offers = [
        Offer(each.key or each.label, each.label, each.value, each.places, each.help)
        for each in option.values
    ]
    usual = option.values[option.usual].value
    return MenusChoice(
        option.label, offers, default=usual, help=option.note, remembered=option.remembered
    )


def _filled(
    fields: Mapping[str, Field],
    seated: Sequence[Seated],
    answers: Answers,
    remembered: choices.Choices | None,
) -> list[Question]:
    """`remembered` is None if it is damaged. The form then says that it has lost those answers."""
    names = [name for name, field in fields.items() if field.remembered and name not in answers]
    known = dict.fromkeys(names, _FORGOTTEN) if remembered is None else remembered
    recalled = {name: known[name] for name in names if name in known}
    given = {name: each["answer"] for name, each in recalled.items()} | dict(answers)
    return fill(fields, given, seated, {name: each["words"] for name, each in recalled.items()})

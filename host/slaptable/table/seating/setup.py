"""Everything about the table, outside the games, that survives a restart.

It is the one record of each person's phone, paddle or button, and handicap. A stored game names its
players and their places; when it is resumed, those who are at the table bring the rest with them.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from typing_extensions import TypedDict

from slaptable.inputs.usb_buttons.buttons import Button
from slaptable.people.names import is_unnamed, name_key
from slaptable.store.database import Damaged
from slaptable.store.documents import Documents
from slaptable.table.seating.seats import Seat, Seating
from slaptable.table.seating.settings import Settings

T = TypeVar("T")

# None that a reader takes for another, and no vowels: a family's TV must not spell a rude word.
_CODE_LETTERS = "CDFHJKLMNPQRTVWX3479"
_CODE_LENGTH = 6
_COLLECTION, _NAME = "table", "setup"
_LOSS = "The seats and settings were damaged, so they start afresh. Every game is still in History."
_MOST_REMEMBERED = 64  # of handicaps, solo players and dismissed phones, each

Dismissal = Literal["freed", "bot", "emptied", "another-hand", "host"]


@dataclass(frozen=True)
class Host:
    """The phone or tablet that runs the table."""

    token_hash: str
    address: str | None
    name: str | None  # for while it has no seat


class _Stored(TypedDict):
    seats: list[Seat]
    game_id: int | None
    waiting: list[Seat] | None
    settings: Settings
    code: str
    lent: bool
    host: Host | None
    handicaps_ms: Mapping[str, int]
    solo_phones: Mapping[str, str]
    dismissed: Mapping[str, Dismissal]
    next_button: str | None


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


@dataclass(frozen=True)
class Setup:
    seating: Seating = field(default_factory=Seating)
    game_id: int | None = None
    # The table's own seats, while a game has brought its own. For whoever is in that game, this
    # only keeps their place.
    waiting: Seating | None = None
    settings: Settings = field(default_factory=Settings)
    code: str = field(default_factory=new_code)
    lent: bool = False  # to a solo game or the demo, whose seats leave with it
    host: Host | None = None
    handicaps_ms: Mapping[str, int] = field(default_factory=dict)  # by name key, seated or not
    solo_phones: Mapping[str, str] = field(default_factory=dict)  # token hashes, by name key
    dismissed: Mapping[str, Dismissal] = field(default_factory=dict)  # why, by token hash
    next_button: str | None = None  # on a USB device

    @property
    def sitting_out(self) -> list[Seat]:
        """The table's own people who are not in this game."""
        own = self.waiting or Seating()
        playing = () if self.lent else self.seating.namesakes(own).values()
        return [seat for seat in own if seat.is_person and seat not in playing]

    def users_of(self, device: str) -> dict[int, str]:
        """Whose its learned buttons are, by their numbers: a person's name, or NEXT."""
        own = [(seat.button, seat.name) for seat in self.seating if seat.is_person]
        learned = (*own, (self.next_button, "NEXT"))
        buttons = ((Button.named(name), user) for name, user in learned if name)
        return {button.number: user for button, user in buttons if button.device == device}

    def handicap_of(self, name: str) -> int | None:
        return self.handicaps_ms.get(name_key(name))

    def reseated(self, seating: Seating) -> "Setup":
        """A phone that has lost its seat is forgotten everywhere, so nothing can bring it back."""
        setup = replace(self, seating=seating)
        for seat in self.seating:
            if seat.token_hash and not seating.find(token_hash=seat.token_hash):
                heir = seating.find(place=seat.place)
                why: Dismissal = "emptied" if heir is None else "bot" if heir.bot else "freed"
                setup = setup.dismissing(seat.token_hash, why)
        handicaps_ms = self.handicaps_ms
        for seat in (*self.seating, *seating):
            known = seat.handicap_ms or name_key(seat.name) in handicaps_ms
            if known and seat.is_person and not is_unnamed(seat.name):
                handicaps_ms = _remembering(handicaps_ms, name_key(seat.name), seat.handicap_ms)
        return replace(setup, handicaps_ms=handicaps_ms)

    def dismissing(self, token_hash: str, why: Dismissal) -> "Setup":
        def without_it(seats: Seating) -> Seating:
            return Seating(s.without_phone() if s.token_hash == token_hash else s for s in seats)

        return replace(
            self,
            seating=without_it(self.seating),
            waiting=self.waiting and without_it(self.waiting),
            solo_phones={key: held for key, held in self.solo_phones.items() if held != token_hash},
            dismissed=_remembering(self.dismissed, token_hash, why),
        )

    def hosted_by(self, host: Host | None) -> "Setup":
        """The host before keeps its seat, if it has one."""
        setup, seats = replace(self, host=host), (*self.seating, *(self.waiting or ()))
        if self.host is None or any(seat.token_hash == self.host.token_hash for seat in seats):
            return setup
        return setup.dismissing(self.host.token_hash, "host")

    def between_games(self) -> "Setup":
        seating, solo_phones = Seating(map(Seat.without_stand_in, self.seating)), self.solo_phones
        if self.lent:
            for seat in seating:
                if seat.token_hash:
                    solo_phones = _remembering(solo_phones, name_key(seat.name), seat.token_hash)
        if self.waiting is not None:
            seating = self.waiting if self.lent else _back_at_the_table(self.waiting, seating)
        return replace(
            self, seating=seating, game_id=None, waiting=None, lent=False, solo_phones=solo_phones
        )

    def lent_to(self, visitors: Seating) -> "Setup":
        own = self.between_games()
        return replace(own, seating=visitors, waiting=own.seating, lent=True)

    def resuming(self, game_id: int, stored: Seating, solo: bool) -> "Setup":
        own = self.between_games()
        present = stored.namesakes(own.seating)
        seating = Seating()
        # Those at the table come last, so that no stored paddle displaces theirs.
        for seat in sorted(stored, key=lambda seat: seat.place in present):
            seating = seating.with_seat(own._returning(seat, present.get(seat.place), solo))
        waiting = Seating(
            Seat(seat.place, seat.name) if seat in present.values() and not solo else seat
            for seat in own.seating
        )
        return replace(own, seating=seating, game_id=game_id, waiting=waiting, lent=solo)

    def _returning(self, stored: Seat, present: Seat | None, solo: bool) -> Seat:
        if not stored.is_person:
            return stored
        if present and not present.bot:
            seat = replace(present, place=stored.place, name=stored.name)
        else:
            handicap_ms = self.handicap_of(stored.name)
            seat = stored if handicap_ms is None else replace(stored, handicap_ms=handicap_ms)
        if solo and (token_hash := self.solo_phones.get(name_key(seat.name))):
            seat = replace(seat.without_stand_in(), token_hash=token_hash, address=None)
        if stored.stands_in and not seat.token_hash:
            seat = replace(seat.off_paddle(), bot=stored.bot, stands_in=True)
        return seat

    def save(self, documents: Documents) -> None:
        body: _Stored = {
            "seats": list(self.seating),
            "game_id": self.game_id,
            "waiting": None if self.waiting is None else list(self.waiting),
            "settings": self.settings,
            "code": self.code,
            "lent": self.lent,
            "host": self.host,
            "handicaps_ms": self.handicaps_ms,
            "solo_phones": self.solo_phones,
            "dismissed": self.dismissed,
            "next_button": self.next_button,
        }
        documents.put(_COLLECTION, _NAME, body)

    @staticmethod
    def is_misshapen(documents: Documents) -> bool:
        """Whether it is a sound document, and yet no set-up."""
        try:
            documents.get(_COLLECTION, _NAME, _Stored)
        except Damaged:
            return _NAME not in documents.damaged(_COLLECTION)
        return False

    @classmethod
    def load(cls, documents: Documents) -> "Setup":
        body = documents.recover(_COLLECTION, _NAME, _Stored, _LOSS)
        if body is None:
            setup = cls()
            setup.save(documents)  # the code on the screen must outlive a restart
            return setup
        seating = Seating(body["seats"])
        waiting = None if body["waiting"] is None else Seating(body["waiting"])
        return cls(
            *(seating, body["game_id"], waiting, body["settings"], body["code"]),
            body["lent"],
            body["host"],
            body["handicaps_ms"],
            body["solo_phones"],
            body["dismissed"],
            body["next_button"],
        )


def _back_at_the_table(own: Seating, players: Seating) -> Seating:
    """Everybody returns to their own place. Those whom the game brought stay if there is room."""
    returning, seating = players.namesakes(own), own
    for place, kept in returning.items():
        seating = seating.with_seat(replace(players.at(place), place=kept.place, name=kept.name))
    for seat in players:
        free = seating.free_places()
        if seat.place in returning or seating.named(seat.name) or not free:
            continue
        if seat.place in free or seat.token_hash:
            paddle = seat.paddle or seat.awaited_paddle
            if seating.find(paddle=paddle) or seating.find(awaited_paddle=paddle):
                seat = replace(seat, paddle=None, awaited_paddle=None)
            if seating.find(button=seat.button):
                seat = replace(seat, button=None)
            place = seat.place if seat.place in free else free[0]
            seating = seating.with_seat(replace(seat, place=place))
    return seating


def _remembering(memory: Mapping[str, T], key: str, value: T) -> dict[str, T]:
    """The oldest are forgotten first."""
    others = [item for item in memory.items() if item[0] != key]
    return dict([*others, (key, value)][-_MOST_REMEMBERED:])

"""Everything about the table, outside the games, that survives a restart."""

import secrets
from dataclasses import asdict, dataclass, field, replace

from slaptable.store.database import trusting
from slaptable.store.documents import Documents
from slaptable.table.seating import Seat, Seating
from slaptable_engine.referee import Timing

# None that a reader takes for another, and no vowels: a family's TV must not spell a rude word.
_CODE_LETTERS = "CDFHJKLMNPQRTVWX3479"
_CODE_LENGTH = 6
_SHELF, _NAME = "table", "setup"


@dataclass(frozen=True)
class Settings:
    sound: bool = True
    slap_window_ms: int = Timing.slap_window_us // 1000
    slap_timeout_ms: int = Timing.slap_timeout_us // 1000
    fake_window_ms: int = Timing.fake_window_us // 1000
    rearm_ms: int = Timing.rearm_us // 1000
    tie_us: int = Timing.tie_us

    @property
    def timing(self) -> Timing:
        return Timing(
            self.slap_window_ms * 1000,
            self.slap_timeout_ms * 1000,
            self.fake_window_ms * 1000,
            self.rearm_ms * 1000,
            self.tie_us,
        )


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


@dataclass(frozen=True)
class Setup:
    seating: Seating = field(default_factory=Seating)
    game_id: int | None = None
    waiting: Seating | None = None  # the table's own seats, while a solo game or demo has it
    settings: Settings = Settings()
    code: str = field(default_factory=_new_code)

    def between_games(self) -> "Setup":
        seating = self.seating if self.waiting is None else self.waiting
        return replace(self, seating=seating, game_id=None, waiting=None)

    def lent_to(self, visitors: Seating) -> "Setup":
        return replace(self, seating=visitors, waiting=self.between_games().seating)

    def resuming(self, game_id: int, seating: Seating) -> "Setup":
        """A game brings its own seats. One person's game against bots only borrows the table."""
        own = self.between_games().seating
        seating = seating.with_phones_of(own)
        if 0 < sum(seat.bot is not None for seat in seating) == len(seating) - 1:
            return replace(self.lent_to(seating.with_phones_of(self.seating)), game_id=game_id)
        return replace(self, seating=seating, game_id=game_id, waiting=None)

    def save(self, documents: Documents) -> None:
        body = {
            "seats": [asdict(seat) for seat in self.seating],
            "game_id": self.game_id,
            "waiting": None if self.waiting is None else [asdict(seat) for seat in self.waiting],
            "settings": asdict(self.settings),
            "code": self.code,
        }
        documents.put(_SHELF, _NAME, body)

    @classmethod
    def load(cls, documents: Documents) -> "Setup":
        body = documents.shelf(_SHELF).get(_NAME)
        if body is None:
            setup = cls()
            setup.save(documents)  # the code on the screen must outlive a restart
            return setup
        with trusting("The table's stored set-up"):
            waiting = body["waiting"]
            return cls(
                Seating(Seat(**seat) for seat in body["seats"]),
                body["game_id"],
                None if waiting is None else Seating(Seat(**seat) for seat in waiting),
                Settings(**body["settings"]),
                body["code"],
            )

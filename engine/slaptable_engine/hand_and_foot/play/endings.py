"""Ending a dealt game early, playing on after its end, and taking either back."""

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.play.wire import EndOrPlayOn
from slaptable_engine.hand_and_foot.scoring.sheet import Sheet


class Endings:
    """A step can be undone until a card moves."""

    def __init__(self) -> None:
        self._steps: list[tuple[str, Sheet]] = []  # Each has its words, and the sheet before it.

    @property
    def undoable(self) -> str | None:
        return self._steps[-1][0] if self._steps else None

    def after(self, action: EndOrPlayOn, sheet: Sheet) -> Sheet:
        if action["type"] == "undo":
            if not self._steps:
                raise IllegalMove("Only ending the game or playing on can be undone.")
            return self._steps.pop()[1]
        ends = action["type"] == "end"
        following = sheet.ended() if ends else sheet.played_on()
        self._steps.append(("ending the game" if ends else "playing on", sheet))
        return following

    def make_final(self) -> None:
        self._steps.clear()

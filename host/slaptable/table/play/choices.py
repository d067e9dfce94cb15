"""The answers that the table remembers: a kind's latest, and those that one game started from."""

from collections.abc import Iterable, Mapping
from typing import Any

from typing_extensions import TypedDict

from slaptable.store.database import Damaged
from slaptable.store.documents import Documents
from slaptable_engine.forms import Question

_LATEST = "choices"  # by kind
_OF_GAMES = "game-choices"  # by the game's id


class Kept(TypedDict):
    answer: Any  # For a choice this is an id, never a label.
    words: str  # These serve only to say what is missing, if the answer is no longer on offer.


Choices = dict[str, Kept]


def kept(questions: Iterable[Question]) -> Choices:
    return {each.name: {"answer": each.answer, "words": each.words} for each in questions}


def latest(documents: Documents, kind: str) -> Choices | None:
    """Returns None if they are damaged."""
    try:
        return documents.get(_LATEST, kind, Choices) or {}
    except Damaged:
        return None


def remember(documents: Documents, kind: str, choices: Mapping[str, Kept]) -> None:
    before = latest(documents, kind)
    if before is None:
        documents.set_aside(_LATEST, kind)
    if (after := {**(before or {}), **choices}) != before:
        documents.put(_LATEST, kind, after)


def of_game(documents: Documents, game_id: int) -> Choices:
    return documents.recover(_OF_GAMES, str(game_id), Choices) or {}


def keep_with_game(documents: Documents, game_id: int, choices: Choices) -> None:
    if choices:
        documents.put(_OF_GAMES, str(game_id), choices)

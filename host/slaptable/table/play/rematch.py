"""A rematch follows what was chosen for the last game, such as house rules that have changed."""

from contextlib import suppress
from dataclasses import dataclass, field

from slaptable.table.play import choices
from slaptable.table.play.match import Match
from slaptable.table.play.start_form import StartForm
from slaptable.table.seating.seats import Seating
from slaptable_engine import BadInput
from slaptable_engine.game import Opaque


@dataclass
class Rematch:
    options: dict[str, object]
    chosen: choices.Choices
    news: list[str] = field(default_factory=list)


def rematch_of(match: Match, seating: Seating, form: StartForm) -> Rematch:
    """A choice that is gone, or no longer suits, leaves the last game's own copy in force."""
    players, settings = len(seating), match.opening.settings
    chosen = choices.of_game(form.documents, match.id)
    rematch = Rematch(dict(match.type.rematch(players, settings)), chosen)
    if players != len(match.opening.names):
        rematch.options = _for_another_number(match, rematch.options, players)
    if not chosen:
        return rematch

    def settled(options: Opaque) -> Opaque:
        return match.type.settle(players, options)

    for question in form.fill(seating, {name: each["answer"] for name, each in chosen.items()}):
        name = question.name
        if name not in chosen or rematch.options.get(name) != settings.get(name):
            continue
        renewed = rematch.options | {name: question.value}
        if question.note:
            was = chosen[name]["words"]
            rematch.news.append(f"{was} is no longer on offer, so this game is played as the last.")
        elif settled(renewed) != settled(rematch.options):
            rematch.options = renewed
            rematch.chosen |= choices.kept([question])
            rematch.news.append(f"{question.words} has changed, and this game follows the change.")
    return rematch


def _for_another_number(match: Match, options: Opaque, players: int) -> dict[str, object]:
    """Once people have come or gone, what was merely usual or no longer fits is chosen afresh."""
    usual, kept = match.type.settle(len(match.opening.names), {}), dict[str, object]()
    for name, value in options.items():
        if value != usual.get(name):
            with suppress(BadInput):
                match.type.settle(players, kept | {name: value})
                kept[name] = value
    return kept

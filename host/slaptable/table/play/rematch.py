"""A rematch follows what was chosen for the last game, such as house rules that have changed."""

from dataclasses import dataclass, field

from slaptable.table.play import choices
from slaptable.table.play.match import Match
from slaptable.table.play.start_form import StartForm
from slaptable.table.seating.seats import Seating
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
        # The number of players has changed, so options that were defaults take the new defaults.
        usual = match.type.settle(len(match.opening.names), {})
        rematch.options = {name: v for name, v in rematch.options.items() if v != usual.get(name)}
    if not chosen:
        return rematch

    def settled(options: Opaque) -> Opaque:
        return match.type.settle(players, options)

    for question in form.fill(seating, {name: each["answer"] for name, each in chosen.items()}):
        name = question.name
        if name not in chosen or rematch.options.get(name) != settings.get(name):
            continue
        if question.note:
            was = chosen[name]["words"]
            rematch.news.append(f"{was} is no longer on offer, so this game is played as the last.")
        elif settled(renewed := rematch.options | {name: question.value}) != settled(
            rematch.options
        ):
            rematch.options = renewed
            rematch.chosen |= choices.kept([question])
            rematch.news.append(f"{question.words} has changed, and this game follows the change.")
    return rematch

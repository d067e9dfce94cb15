"""Playing a stored game again."""

import logging
from collections.abc import Sequence

from slaptable.chores import Chore, at_once
from slaptable.errors import Fault
from slaptable.store.games import Opening
from slaptable_engine import BadInput, IllegalMove
from slaptable_engine.chance import Chance
from slaptable_engine.entries import Entry, play_again, play_renamed, roll_of
from slaptable_engine.forms import Form
from slaptable_engine.game import AnyGame, GameType, Opaque

log = logging.getLogger(__name__)


def replay(
    rules: GameType, opening: Opening, entries: Sequence[Entry], names: Sequence[str] | None = None
) -> AnyGame:
    return at_once(replaying(rules, opening, entries, names))


def replaying(
    rules: GameType, opening: Opening, entries: Sequence[Entry], names: Sequence[str] | None = None
) -> Chore[AnyGame]:
    """Plays the record by its own rules version, and refuses it if a move now differs.

    With `names` other than the stored ones, results may differ and so are not compared.
    """
    start = {**rules.earlier_rules, rules.rules_version: rules.start}.get(opening.rules_version)
    if start is None:
        raise _cannot_go_on(
            f"it was played by version {opening.rules_version} of the rules of {rules.title}, and "
            f"version {rules.rules_version} is installed. Install a release that has its version."
        )
    players = len(roll_of(opening.names, entries).names)
    first_names = (names or opening.names)[: len(opening.names)]
    try:
        game = start(first_names, _settings(rules, opening), Chance(opening.luck))
        for entry in entries:
            if names:
                play_renamed(game, entry, names)
            else:
                play_again(game, entry, players)
            yield
    except (BadInput, IllegalMove) as refusal:
        raise _cannot_go_on(f"its record does not fit the rules. ({refusal})") from refusal
    except Exception as error:
        log.exception("%s failed while playing its record again.", rules.title)
        raise _cannot_go_on(f"the code of {rules.title} raised {error!r:.100}.") from error
    return game


def _settings(rules: GameType, opening: Opening) -> Opaque:
    """An option that was declared after the game began has its default."""
    stored = opening.settings
    if isinstance(rules.settle, Form) and not rules.settle.fields.keys() <= stored.keys():
        return {**rules.settle(len(opening.names), stored), **stored}
    return stored


def _cannot_go_on(cause: str) -> Fault:
    return Fault(f"This game cannot go on: {cause} It stays in the history as it was.")

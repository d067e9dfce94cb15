"""House rules saved by name. Each is a full copy, so a changed preset changes none of them."""

from slaptable.errors import Missing
from slaptable.store.documents import Documents
from slaptable_engine import IllegalMove
from slaptable_engine.hand_and_foot.house_rules import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.presets import PRESETS
from slaptable_engine.hand_and_foot.rules import Rules

MOST_SAVED = 50
_SHELF = "house-rules"


class RuleShelf:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def saved(self) -> list[Rules]:
        return [load_rules(body) for _, body in sorted(self._documents.shelf(_SHELF).items())]

    def find(self, name: str) -> Rules:
        body = self._documents.shelf(_SHELF).get(_key(name))
        if body is None:
            raise Missing(f"No house rules are saved as {name[:60]!r}.")
        return load_rules(body)

    def save(self, rules: Rules, replaces: str | None = None) -> None:
        key, old_key = _key(rules.name), _key(replaces or "")
        others = self._documents.shelf(_SHELF).keys() - {old_key}
        if key in others or key in PRESETS:
            raise IllegalMove(f"There are already rules called {rules.name}. Choose another name.")
        if len(others) >= MOST_SAVED:
            raise IllegalMove(f"A table keeps {MOST_SAVED} sets of house rules. Delete one first.")
        # In this order, a power cut in the middle of a renaming leaves two copies, never none.
        self._documents.put(_SHELF, key, rules_mapping(rules))
        if replaces and old_key != key:
            self._documents.delete(_SHELF, old_key)

    def delete(self, name: str) -> None:
        self._documents.delete(_SHELF, _key(self.find(name).name))


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()

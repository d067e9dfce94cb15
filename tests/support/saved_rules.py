"""The house rules in a table's bin, of which the product lists only the names."""

from slaptable.games.hand_and_foot.saved_rules import SavedRules
from slaptable_engine.hand_and_foot import load_rules


def binned_rules(documents):
    """The latest come first."""
    bodies = documents.all("house-rules-bin")
    in_order = (bodies[str(number)] for number in SavedRules(documents).binned())
    return [load_rules({key: body[key] for key in body.keys() - {"id"}}) for body in in_order]

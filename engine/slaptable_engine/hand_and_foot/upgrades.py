"""What earlier releases of Hand and Foot stored, and what it means today."""

from typing import Any

_PILE_RULES_OF_FIRST_RELEASE = {
    "pile_taken",
    "pile_cards",
    "pile_at_least",
    "pile_needs_pair",
    "pile_wild_in_pair",
    "pile_wild_top",
    "pile_needs_opening",
}


def upgrade_house_rules(given: dict[str, Any]) -> dict[str, Any]:
    """Adds what an old house-rule file implies. `given` has its values by attribute of `Rules`.

    The first release, a25db01, always played the pile's top card at once, and had no key for that.
    Its full copies of the rules carry no version, and people keep them as files, so they cannot be
    migrated. They are recognised by having all seven of its pile keys, and neither `top_played` nor
    `may_help`. docs/house-rules.md states this rule.
    """
    if given.keys() >= _PILE_RULES_OF_FIRST_RELEASE and "pile_may_help" not in given:
        return {"top_played": "at-once", **given}
    return given

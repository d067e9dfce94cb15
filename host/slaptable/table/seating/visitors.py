"""The screens and phones that are connected, or that ask to be let in."""

from collections.abc import Set
from dataclasses import dataclass, field

from slaptable.table.seating.consent import Consent
from slaptable.table.seating.sight import Sight
from slaptable.table.seating.viewer import Viewer


@dataclass
class Visitors:
    sight: Sight
    watching: Set[Viewer] = frozenset()
    consent: Consent = field(default_factory=Consent)
    pairing_key: str | None = None

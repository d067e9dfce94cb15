"""A person."""

MOST_HANDICAP_MS = 1000

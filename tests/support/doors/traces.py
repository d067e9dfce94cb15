"""Seeded contests, as the rows of a trace."""


def slaps(contests, rng):
    """In each contest paddle 1 slaps and three others follow, which makes eight rows."""
    rows = []
    for start_us in range(2_000_000, 2_000_000 * (contests + 1), 2_000_000):
        for paddle in (1, 2, 3, 4):
            down_us = start_us + (rng.randint(150_000, 350_000) if paddle > 1 else 0)
            rows += [(down_us, paddle, "down", 0), (down_us + 80_000, paddle, "up", 0)]
    return sorted(rows)

"""Every way into Slaptable, and for each a call that succeeds."""


def door_of(trial):
    """Returns its name without the variant, which stands in brackets."""
    return trial.name.partition(" (")[0]

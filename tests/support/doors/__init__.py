"""A door is a command, a route or a public Python name. Each has a trial here that succeeds."""


def door_of(trial):
    """Returns the trial's name without the variant, which stands in brackets."""
    return trial.name.partition(" (")[0]

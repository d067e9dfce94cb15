"""Where things live in the source."""


def is_a_migration(file):
    """Only these files may know what an earlier release stored."""
    return file.stem == "upgrades" or file.parent.parts[-2:] == ("slaptable", "upgrades")

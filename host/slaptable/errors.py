"""Failures of the world around the table, as opposed to refused input."""


class Trouble(Exception):
    """Something a person has to put right. The message names the cause and the remedy."""

"""Comparing with what an earlier release gave."""

# Sentences for people, whose wording is not public.
WORDING = {"progress", "text", "label", "undo", "summary", "steps"}


def as_recorded(actual, expected):
    """`actual` as JSON, without the keys that later releases have added."""
    if isinstance(expected, dict):
        return {key: as_recorded(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_recorded(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


def assert_holds(today, then, path=""):
    """Keys may have been added, at any depth."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in today, f"{path}/{key} is gone"
            if key in WORDING and isinstance(value, str | list):
                assert isinstance(today[key], type(value)), f"{path}/{key}"
            else:
                assert_holds(today[key], value, f"{path}/{key}")
    elif isinstance(then, list):
        assert len(today) == len(then), path
        for index, pair in enumerate(zip(today, then, strict=True)):
            assert_holds(*pair, f"{path}/{index}")
    else:
        assert today == then, path

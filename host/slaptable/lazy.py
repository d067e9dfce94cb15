"""Public names that are imported on first use, since what they need is slow to load."""

from collections.abc import Callable
from pkgutil import resolve_name


def on_first_use(package: str, **homes: str) -> Callable[[str], object]:
    """Makes a package's `__getattr__`, which finds each name at its "module:name" in `homes`."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return resolve_name(homes[name])

    return find

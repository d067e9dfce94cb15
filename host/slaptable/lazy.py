"""Public names that are imported on first use, since what they need is slow to load."""

import sys
from collections.abc import Callable
from pkgutil import resolve_name


def on_first_use(
    package: str, **homes: str
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Makes a package's `__getattr__` and `__dir__`. `homes` has each name's "module:name"."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return resolve_name(homes[name])

    return find, lambda: [*vars(sys.modules[package]), *homes]

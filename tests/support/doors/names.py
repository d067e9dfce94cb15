"""Finds the public Python names that do any work, and says what a trial of one is."""

import inspect
import sys
from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.compatibility.record import python_names


def working_names():
    """Returns the functions of each public function or class, without its module's name.

    Constants, exceptions, records, protocols and abstract classes have none, and are left out.
    """
    public = {name.partition(":")[2]: resolve_name(name) for name in python_names()}
    found = {name: _functions(value, public.values()) for name, value in public.items()}
    return {name: functions for name, functions in found.items() if functions}


def _functions(value, public):
    if inspect.isfunction(value):
        return {inspect.unwrap(value)}
    if not inspect.isclass(value) or inspect.isabstract(value):
        return set()
    if getattr(value, "_is_protocol", False):
        return set()
    fields = {*getattr(value, "__dataclass_fields__", ())}
    names = (name for name in dir(value) if name == "__call__" or not name.startswith("_"))
    methods = {_function(value, name) for name in {*names} - fields}
    inherited = {
        method
        for base in value.__mro__[1:]
        if any(base is each for each in public)
        for method in vars(base).values()
        if inspect.isfunction(method)
    }
    return {
        each for each in methods - inherited if each and each.__module__.startswith("slaptable")
    }


def _function(owner, name):
    member = inspect.getattr_static(owner, name, None)
    member = getattr(member, "__func__", member)
    return inspect.unwrap(member) if inspect.isfunction(member) else None


class Given(NamedTuple):
    size: int
    rng: Random
    folder: Path
    cleanup: ExitStack


@dataclass(frozen=True)
class Use:
    name: str  # The public name, perhaps with a variant after it in brackets.
    make: Callable  # This takes a `Given`, and returns the work: a function to be called once.
    counted: str | None = None  # What the size counts, or None if nothing grows.
    usual: int = 1
    bare: Callable | None = None  # This is like `make`, for the plainest program that is like it.

    @property
    def grows(self):
        return self.counted and f"{self.counted}, {self.usual:,}"

    @contextmanager
    def prepared(self, size, seed):
        with TemporaryDirectory() as folder, ExitStack() as cleanup:
            yield self.make(Given(size, Random(seed), Path(folder), cleanup))

    def code_run(self, size, seed):
        """Returns the code of every function that the work calls."""
        run = set()
        with self.prepared(size, seed) as work:
            sys.setprofile(lambda frame, _event, _argument: run.add(frame.f_code))
            try:
                work()
            finally:
                sys.setprofile(None)
        return run

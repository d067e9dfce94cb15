"""Makes a valid request as costly as it may be, and spoils it in each way that is costly."""

from dataclasses import replace
from itertools import islice, product
from json import dumps
from string import ascii_lowercase

from slaptable.web.gate import DEEPEST_NESTING, LARGEST_BODY, LARGEST_HEAD, MOST_BRACKETS
from slaptable.web.server import MOST_HEADERS

_USUAL_HEADERS, _SPARE_BYTES = 6, 700  # The head keeps this room for what a request needs.
_DEEPEST_SPOILT, _WIDEST_SPOILT = 3, 3
# Normalising has to sort the accents, and makes the first letter 18 times as long.
_AWKWARD_TEXT = "\ufdfa\u0301\u0316"


def compact(value):
    return dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def _words(count):
    return map("".join, islice(product(ascii_lowercase, repeat=3), count))


def _text(size):
    return _AWKWARD_TEXT * (size // len(_AWKWARD_TEXT.encode()))


def _many_lists(nesting):
    """Holds as many lists as are let in, and then numbers up to the largest size."""
    lists = [b"[" * nesting + b"]" * nesting] * ((MOST_BRACKETS - 1) // nesting)
    numbers = [b"0"] * ((LARGEST_BODY - len(b",".join(lists)) - 2) // 2)
    return b"[" + b",".join(lists + numbers) + b"]"


def _headers(count, size):
    return {word.ljust(size // count - 1, "-"): "x" for word in _words(count)}


def padded(method, request):
    """Adds as many headers as are let in, and the costliest body to a route that ignores it."""
    room = LARGEST_HEAD - _SPARE_BYTES - len(compact(request.headers))
    request = replace(
        request, headers=_headers(MOST_HEADERS - _USUAL_HEADERS, room) | request.headers
    )
    if method in ("GET", "DELETE"):
        return replace(request, content=_many_lists(DEEPEST_NESTING - 1))
    return request


def spoilt(request):
    """Yields the largest requests that are meant to be refused, each with its name."""
    yield "too deep", replace(request, json=None, content=_many_lists(DEEPEST_NESTING + 1))
    yield "too large", replace(request, json=None, content=b" " * (LARGEST_BODY + 1))
    yield "too many headers", replace(request, headers=_headers(4000, LARGEST_HEAD))
    yield "too long a head", replace(request, headers=_headers(90, 2 * LARGEST_HEAD - 2000))
    long_value = _text(LARGEST_HEAD // 4)
    for part in ("at", "query"):
        for name in (values := getattr(request, part)):
            yield f"long {name}", replace(request, **{part: values | {name: long_value}})
    if request.json is not None:
        room = max(0, LARGEST_BODY - len(compact(request.json)) - 10)
        for name, body in _swollen(request.json, room, "body", _DEEPEST_SPOILT):
            yield name, replace(request, json=body)


def _swollen(value, room, path, depth):
    """Yields copies of the value, in each of which one part has grown to fill the room."""
    if isinstance(value, dict):
        yield f"many keys in {path}", dict.fromkeys(_words(room // 9), "") | value
        for key in islice(value, _WIDEST_SPOILT if depth else 0):
            for name, part in _swollen(value[key], room, f"{path}.{key}", depth - 1):
                yield name, value | {key: part}
    elif isinstance(value, list):
        yield f"many items in {path}", [0] * (room // 2)
    else:
        yield f"long {path}", _text(room)

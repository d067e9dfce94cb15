"""A frame as one line of `monitor --frames`, with the protocol page's names."""

import json
from dataclasses import asdict

from slaptable.inputs.debounce import RawEdge
from slaptable.inputs.serial_unit.messages import (
    PROTOCOL,
    Command,
    Hello,
    Message,
    OtherHello,
    Report,
    dotted,
)
from slaptable.inputs.serial_unit.wiretap import Frame


def as_json(frame: Frame, at_us: int) -> str:
    marks = {"resent": frame.resent, "damaged": frame.message is None}
    said = _fields(frame.message) if frame.message else {"cause": frame.damage}
    head = {"at_us": at_us, "from": frame.sender, "kind": _kind(frame.message)}
    return json.dumps(head | said | marks | {"bytes": frame.data.hex(" ")})


def in_words(frame: Frame, at_us: int) -> str:
    head = f"{at_us / 1e6:8.3f} s  {frame.sender}  "
    if frame.message is None:
        text = frame.data.decode("ascii", "replace")
        is_text = frame.data.isascii() and "".join(text.split()).isprintable()
        return f"{head}DAMAGED  {frame.damage}: {repr(text) if is_text else frame.data.hex(' ')}"
    told = (
        f"{name}={_value_in_words(name, value)}"
        for name, value in _fields(frame.message).items()
        if name != "edges"
    )
    edges = frame.message.edges if isinstance(frame.message, Report) else ()
    parts = [" ".join(told), *map(_edge_in_words, edges), *["RESENT"] * frame.resent]
    return f"{head}{_kind(frame.message):7}  {'  '.join(parts)}"


def _kind(message: Message | None) -> str:
    if message is None:
        return "damaged"
    return type(message).__name__.removeprefix("Other").lower()


def _fields(message: Message) -> dict[str, object]:
    fields = asdict(message)
    match message:
        case Hello():
            hardware = fields.pop("hardware")
            fields |= {"firmware": dotted(message.firmware), "held": sorted(message.held)}
            return {"protocol": PROTOCOL, **fields, **(hardware._asdict() if hardware else {})}
        case OtherHello():
            fields["firmware"] = dotted(message.firmware)
        case Report():
            fields["edges"] = list(map(_edge_fields, message.edges))
        case Command():
            fields["lamps"] = sorted(message.lamps)
    return fields


def _edge_fields(edge: RawEdge) -> dict[str, object]:
    times = {"time_us": edge.time_us, "span_us": edge.span_us}
    return {"paddle": edge.paddle, "edge": "down" if edge.down else "up", **times}


def _edge_in_words(edge: RawEdge) -> str:
    span = f", span {edge.span_us}" if edge.span_us else ""
    return f"[{edge.paddle} {'down' if edge.down else 'up'} at {edge.time_us}{span}]"


def _value_in_words(name: str, value: object) -> str:
    if name in ("nonce", "session"):
        return f"{value:08x}"
    if isinstance(value, list | tuple):
        return ",".join(map(str, value)) or "none"
    return str(int(value) if isinstance(value, bool) else value)

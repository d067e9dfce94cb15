"""A table's events, printed as `watch` and `replay` print them."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from slaptable_engine.referee import VerdictView
from slaptable_engine.words import listed

if TYPE_CHECKING:
    from slaptable.table.play.events import Event


def print_events(events: Iterable["Event"], as_json: bool) -> None:
    names: Sequence[str] = ()
    for event in events:
        if event["type"] == "game":
            names = event["names"]
        print(json.dumps(event) if as_json else _in_words(event, names), flush=True)


def _in_words(event: "Event", names: Sequence[str]) -> str:
    match event["type"]:
        case "game":
            playing = f"Game {event['game']}, {event['kind']}: {', '.join(names)}."
            return playing if event["game"] else "No game is being played."
        case "press":
            return f"{event['name']} pressed."
        case "turn":
            return f"{event['name']} is on turn."
        case "verdict":
            return _verdict_in_words(event["verdict"], names)
        case "score" | "over":
            scores = ", ".join(f"{side['name']} {side['score']:,}" for side in event["sides"])
            winners = [side["name"] for side in event["sides"] if side["won"]]
            if event["type"] == "score":
                return f"Score: {scores}."
            return f"Game over: {listed(winners or ['nobody'])} won."


def _verdict_in_words(verdict: VerdictView, names: Sequence[str]) -> str:
    places = {"first": verdict["first"], "last": verdict["last"], "caught": verdict["caught"]}
    told = [
        f"{listed(names[seat - 1] for seat in seats)} {place}"
        for place, seats in places.items()
        if seats
    ]
    return f"{verdict['kind'].capitalize()}: {'; '.join(told) or 'nobody lost'}."

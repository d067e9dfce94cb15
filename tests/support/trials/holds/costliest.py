"""A table that is as full as it may be, and the requests that are costliest at it."""

from dataclasses import replace

import tomli_w

from slaptable.games import LARGEST_TOML_BYTES
from slaptable.games.hand_and_foot.saved_rules import MOST_BINNED, MOST_SAVED, SavedRules
from slaptable.inputs.usb_buttons.browser import MOST_PADS
from slaptable.store.store import Store
from slaptable.web.messages import Hello, Pads, Pong, Press, Switch, Watching
from slaptable.web.routes.speech import LONGEST_SENTENCE
from slaptable_engine.game import TABLE
from slaptable_engine.hand_and_foot import load_rules
from tests.support.costly_cards import full_pad, last_deal
from tests.support.daemon import bearer
from tests.support.dealt_games import store_game
from tests.support.doors.calls import DEALT, PAD, SLAPS
from tests.support.doors.routes import Call, Request

_PAD_ROUNDS = 10  # At 100 rounds, each view has 6 MB, and one call takes a minute.
_LOOK_ALIKES = "Аnа Ｂеn "  # Cyrillic and wide letters need the table of look-alikes.
_RANGES = "bytes=" + ",".join(f"{at}-{at}" for at in range(0, 200, 2))
_PADS = [
    {"index": index, "usb_id": "054c:0002", "name": "Buzz", "down": list(range(1, 33))}
    for index in range(MOST_PADS)
]
# These are the largest messages of each type.
MESSAGES = {
    Hello: {"type": "hello", "token": "x" * 990},
    Pong: {"type": "pong", "id": 0, "time_ms": 1e13},
    Press: {"type": "press", "time_ms": 0},
    Switch: {"type": "switch", "paddle": 1, "down": False},
    Pads: {"type": "pads", "time_ms": 0, "pads": _PADS, "changes": []},
    Watching: {"type": "watching", "watching": True},
}


def fill(scene, rounds, makers):
    """Adds to a stopped scene's store, and returns the calls that are costliest at it."""
    lengths = {last_deal: [rounds], full_pad: [min(rounds, _PAD_ROUNDS)]}
    cases = {make.__name__: make(*lengths.get(make, [])) for make in makers}
    rules = cases["full_pad"].record.opening.settings["rules"]
    with Store(scene.data_dir) as store, store.database.write():
        scene.games |= {name: store_game(store, case.record) for name, case in cases.items()}
        _fill_the_house_rules(SavedRules(store.documents), rules)
    return [*_of_names(), *_of_rules(rules), *_of_files(), *_of_long_games(), *_of_cards(cases)]


def _fill_the_house_rules(saved, mapping):
    """Two places are left free, for the calls that save and restore."""
    rules = load_rules(mapping)
    for number in range(MOST_BINNED):
        saved.save(replace(rules, name=f"Binned {number}"))
        saved.delete(f"Binned {number}")
    for each in saved.sets():
        saved.save(replace(rules, name=each.rules.name), each.rules.name)
    for number in range(MOST_SAVED - 2 - len(saved.sets())):
        saved.save(replace(rules, name=f"Saved {number}"))


def _in_play(name, json=None, **parts):
    return Call(name, SLAPS, lambda _scene: Request(json, **parts))


def renaming(scene):
    name = _LOOK_ALIKES + scene.new_name()[-6:]
    return Request({"name": name}, at={"id": scene.view()["seats"][0]["person"]})


def _of_names():
    yield Call("PATCH /api/players/{id} (seated, look-alikes)", SLAPS, renaming)
    yield _in_play("POST /api/speech (digits)", {"text": "7" * LONGEST_SENTENCE})


def _of_rules(rules):
    for path in ("check", "sheet", "blank-sheet"):
        yield _in_play(f"POST /api/house-rules/{path} (extreme)", {"rules": rules})
    saving = {"rules": rules | {"name": "House 2"}, "replaces": "House 2"}
    yield _in_play("POST /api/house-rules/saved (extreme)", saving)
    yield _in_play("GET /api/house-rules/export (extreme)", query={"name": "House 2"})
    for kind in (PAD, DEALT):
        starting = {"kind": kind, "options": {"rules": rules}}
        yield _in_play(f"POST /api/{'games' if kind == PAD else 'solo'} (extreme)", starting)
    stages = list(rules["from_round"].items())
    files = (tomli_w.dumps(rules | {"from_round": dict(stages[:n])}) for n in range(len(stages)))
    largest = max((file for file in files if len(file) <= LARGEST_TOML_BYTES), key=len)
    start = 'extends = "classic"\n'
    room = LARGEST_TOML_BYTES - len(start)
    for name, text in {"extreme": largest, "remarks": start + "#\n" * (room // 2)}.items():
        yield _a_file(name, text)


def _a_file(name, text):
    parts = {"content": text.encode(), "headers": {"Content-Type": "application/toml"}}
    return _in_play(f"POST /api/house-rules/import ({name})", **parts)


def _of_files():
    yield _in_play(
        "GET /static/{file} (100 ranges)", at={"file": "index.html"}, headers={"Range": _RANGES}
    )


def _of_long_games():
    for game in ("last_deal", "full_pad"):

        def at_it(scene, game=game):
            return Request(at={"id": scene.games[game]})

        yield Call(f"POST /api/games/{{id}}/resume ({game})", SLAPS, at_it)
        yield Call(f"GET /api/games/{{id}} ({game})", SLAPS, at_it)
        yield Call(f"PATCH /api/players/{{id}} ({game})", game, renaming)


def _of_cards(cases):
    for game, case in cases.items():
        for name, question in case.questions.items():

            def asking(scene, actor=case.actor, question=question):
                place = actor != TABLE and scene.view()["seats"][actor - 1]["place"]
                return Request({"question": question}, headers=bearer(place and scene.phone(place)))

            yield Call(f"POST /api/game/questions ({game}, {name})", game, asking)

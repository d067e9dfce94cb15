"""Playing Hand and Foot for tests and benchmarks."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.game import TABLE
from slaptable_engine.hand_and_foot import Move, load_rules, position
from slaptable_engine.hand_and_foot.cards import new_decks
from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from slaptable_engine.hand_and_foot.rules.house_rules import rules_form
from slaptable_engine.hand_and_foot.rules.melds import make_meld, repeated_rank
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def refused(reason):
    return pytest.raises(IllegalMove, match=reason)


def house(extends, **sections):
    return {"extends": extends, **sections}


def start(rules, players=4, seed=0, **options):
    settings = GAME_TYPE.settle(players, {"rules": rules, **options})
    return GAME_TYPE.start(NAMES[:players], settings, Chance(Random(f"{seed} deal 1")))


def game_at(rules="ten-thousand", **cards):
    """A dealt game whose round stands as `position` sets it."""
    game = start(rules)
    game._round = position(rules, **cards)
    return game


def move_of(level, game, seat=1):
    """The move of a bot of this level, or with "hint" the hint's, as text."""
    if level == "hint":
        return str(Move.from_json(game.ask(seat, {"type": "hint"})["action"]))
    return str(Move.from_json(GAME_TYPE.bots[level](Random(0)).decide(game.view(seat), ()).action))


def bot_moves(game, levels, seed=0, makers=GAME_TYPE.bots):
    """Each (actor, action, luck) of a game among bots, for the caller to apply.

    Every deal has its own generator, so a seed gives the same deals however the rounds go.
    """
    bots = [makers[level](Random(f"{seed} {at}")) for at, level in enumerate(levels)]
    luck, number = Random(f"{seed} play 1"), 1
    while True:
        controls = game.controls()
        if controls.next_tap:
            number += 1
            luck = Random(f"{seed} play {number}")
            yield TABLE, controls.next_tap.action, Chance(Random(f"{seed} deal {number}"))
            continue
        seat = min(controls.lamps)
        intent = bots[seat - 1].decide(game.view(seat), ())
        if intent is None:
            return
        yield seat, intent.action, Chance(luck)


def play_game(rules, levels, seed):
    game = start(rules, len(levels), seed)
    for move in bot_moves(game, levels, seed):
        game.apply(*move)
    return game


def every_card(game):
    places = [game.stock, game.discards, *game.hands.values(), *game.feet.values()]
    places += [*game.knees.values(), *game.red_threes.values()]
    places += [meld.cards for board in game.boards.values() for meld in board]
    return Counter(card for place in places for card in place)


def play_round_at_random(game, rng, eagerness=0.0):
    """Play to the end, checking at each turn's end that all is in order. Returns the move count.

    With `eagerness`, that share of the moves avoids discarding, so that rounds reach going out.
    """
    cards = Counter(new_decks(game.setup.decks, game.rules.jokers))
    for played in range(20_000):
        if game.over:
            assert every_card(game) == cards
            return played
        moves = game.legal_moves()
        assert moves, f"stranded:\n{game}"
        if rng.random() < eagerness:
            moves = [move for move in moves if move.type != "discard"] or moves
        move = rng.choice(moves)
        game.push(move)
        if game.can_take_back and rng.random() < 0.03:
            game.take_back()
        if move.type == "discard":
            assert every_card(game) == cards
            assert game.over or all(game.hands.values())
            _check_melds(game.rules, game.boards[game.setup.team_of(game.events[0].seat)])
    raise AssertionError(f"the round does not end:\n{game}")


def _check_melds(rules, board):
    assert repeated_rank(rules, board) is None
    for meld in board:
        assert make_meld(rules, meld.cards, meld.closed) == meld._replace(id=0, seat=0)


def random_house_rules(rng):
    """Valid rules and a number of players for them. Keys change one by one, so that a key which
    needs another is tried as often as the rest allow; a third of the rule sets change by round."""
    players = rng.randint(2, 8)
    mapping = {"extends": rng.choice(list(PRESETS))}
    keys = [(section, key) for section in rules_form() for key in section["keys"]]
    tries = [(None, key) for _, key in rng.sample(keys, len(keys) * 2 // 5)]
    if rng.random() < 1 / 3:
        by_round = [key for section, key in keys if section["by_round"]]
        tries += [(rng.choice("23"), key) for key in rng.sample(by_round, 8)]
    for number, key in tries:
        changed = place = deepcopy(mapping)
        if number:
            place = changed.setdefault("from_round", {}).setdefault(number, {})
        value = _random_value(key, rng)
        place.setdefault(key["section"], {}).update({key["key"]: value} if key["key"] else value)
        with suppress(BadInput):
            TableSetup.of(load_rules(changed), players)
            mapping = changed
    return mapping, players


def _random_value(key, rng):
    match key["type"]:
        case "flag":
            return rng.random() < 0.5
        case "choice":
            return rng.choice(key["choices"])["value"]
        case "line":
            return {"label": f"Line {rng.random():.3}", "points": _random_value(key["points"], rng)}
        case "list":
            return [_random_value(key["item"], rng) for _ in range(rng.randint(key["fewest"], 3))]
        case "table":
            return {name: _random_value(key["item"], rng) for name in rng.sample(key["keys"], 2)}
    if key["none"] and rng.random() < 0.3:
        return "none"
    low, high = max(key["low"], -100), min(key["high"], 100)
    return min(rng.randint(low, high), rng.randint(low, high))

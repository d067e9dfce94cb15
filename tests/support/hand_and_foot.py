"""Playing Hand and Foot for tests and benchmarks."""

from collections import Counter
from random import Random

import pytest

from slaptable_engine.chance import Chance
from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.game import TABLE
from slaptable_engine.hand_and_foot import load_rules
from slaptable_engine.hand_and_foot.cards import new_decks
from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from slaptable_engine.hand_and_foot.house_rules import rules_form
from slaptable_engine.hand_and_foot.melds import make_meld, repeated_rank
from slaptable_engine.hand_and_foot.presets import PRESETS
from slaptable_engine.hand_and_foot.seating import Seating

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def refused(reason):
    return pytest.raises(IllegalMove, match=reason)


def start(rules, players=4, seed=0, **options):
    settings = GAME_TYPE.settle(players, {"rules": rules, **options})
    return GAME_TYPE.start(NAMES[:players], settings, Chance(Random(f"{seed} deal 1")))


def bot_moves(game, levels, seed=0):
    """Each (actor, action, luck) of a game among bots, for the caller to apply.

    Every deal has its own generator, so a seed gives the same deals however the rounds go.
    """
    bots = [GAME_TYPE.bots[level](Random(f"{seed} {at}")) for at, level in enumerate(levels)]
    luck, number = Random(f"{seed} play 1"), 1
    while True:
        controls = game.controls()
        if controls.cue:
            number += 1
            luck = Random(f"{seed} play {number}")
            yield TABLE, controls.cue.action, Chance(Random(f"{seed} deal {number}"))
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
    places += game.red_threes.values()
    places += [meld.cards for board in game.boards.values() for meld in board]
    return Counter(card for place in places for card in place)


def play_round_at_random(game, rng, eagerness=0.0):
    """Play to the end, checking at each turn's end that all is in order. Returns the move count.

    With `eagerness`, that share of the moves avoids discarding, so that rounds reach going out.
    """
    cards = Counter(new_decks(game.seating.decks, game.rules.jokers))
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
            _check_melds(game.rules, game.boards[game.seating.team_of(game.events[0].seat)])
    raise AssertionError(f"the round does not end:\n{game}")


def _check_melds(rules, board):
    assert repeated_rank(rules, board) is None
    for meld in board:
        assert make_meld(rules, meld.cards, meld.closed)[:4] == meld[:4]


def random_house_rules(rng):
    """Valid rules with about a third of their keys changed, and a number of players for them."""
    while True:
        mapping = {"extends": rng.choice(list(PRESETS))}
        for section in rules_form():
            for key in section["keys"]:
                if rng.random() < 0.3:
                    value = _random_value(key, rng)
                    changes = {key["key"]: value} if key["key"] else value
                    mapping.setdefault(key["section"], {}).update(changes)
        players = rng.randint(2, 8)
        try:
            Seating.of(load_rules(mapping), players)
        except BadInput:
            continue
        return mapping, players


def _random_value(key, rng):
    match key["type"]:
        case "flag":
            return rng.random() < 0.5
        case "choice":
            return rng.choice(key["choices"])["value"]
        case "list":
            return [_random_value(key["item"], rng) for _ in range(rng.randint(key["fewest"], 3))]
        case "table":
            return {name: _random_value(key["item"], rng) for name in rng.sample(key["keys"], 2)}
    if key["none"] and rng.random() < 0.3:
        return "none"
    low, high = max(key["low"], -100), min(key["high"], 100)
    return min(rng.randint(low, high), rng.randint(low, high))

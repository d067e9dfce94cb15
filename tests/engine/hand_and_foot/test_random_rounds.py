"""A quick sample of `python -m tests.bench hand_and_foot_rounds`, and the move list's honesty."""

import doctest
from collections import Counter
from itertools import combinations_with_replacement, product
from pathlib import Path
from random import Random

import pytest

from slaptable_engine import IllegalMove
from slaptable_engine.hand_and_foot import Lay, Move, Round, position
from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, RANKS
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from tests.suites import sample
from tests.support.hand_and_foot import play_round_at_random, random_house_rules


def accepted(game, move):
    try:
        game.check(move)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize("preset", PRESETS)
def test_rounds_keep_every_card_never_strand_a_player_and_end(preset):
    for players, eagerness in product(range(2, 9), (0, 0.95)):
        game = Round.deal(preset, players, number=players - 1, seed=players)
        assert play_round_at_random(game, Random(players), eagerness) > players


@pytest.mark.sampled
def test_so_do_rounds_under_any_house_rules():
    endings = Counter()
    for seed in range(sample(60)):
        game = Round.deal(*random_house_rules(Random(seed)), seed=seed)
        play_round_at_random(game, Random(seed), eagerness=0.95)
        endings[bool(game.went_out)] += 1
    assert min(endings[True], endings[False]) >= sample(5)


def small_steps(game):
    ranks = [rank for rank in RANKS if rank in map(RANK_OF.get, game.hand)]
    yield from (Move("discard", card=rank) for rank in ranks)
    yield from (Move("play", (Lay(trio),)) for trio in combinations_with_replacement(ranks, 3))
    for meld in game.board:
        yield Move("close", meld=meld.id)
        yield from (Move("play", (Lay((rank,), meld.id),)) for rank in ranks)
    yield Move("ask")


def by_rank(move):
    lays = (Lay(tuple(map(RANK_OF.get, lay.cards)), lay.onto) for lay in move.lays)
    return move._replace(lays=tuple(lays))


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(sample(14)))
def test_every_move_listed_is_accepted_and_every_small_step_accepted_is_listed(seed):
    rng = Random(seed)
    table = (list(PRESETS)[seed], 4) if seed < len(PRESETS) else random_house_rules(rng)
    game = Round.deal(*table, seed=seed)
    for _ in range(250):
        if not (moves := game.legal_moves()):
            break
        assert all(accepted(game, move) for move in moves)
        if game.turn.opened and game.turn.phase == "play" and game.to_move == game.turn.seat:
            steps = {move for move in small_steps(game) if accepted(game, move)}
            assert steps <= set(map(by_rank, moves))
        game.push(rng.choice([move for move in moves if move.type != "discard"] or moves))


def every_opening(held):
    """All the naturals of any ranks, with the wilds (best first) shared out in every way."""
    ranks = [rank for rank in NATURALS if held[rank] > 1]
    wilds = ["joker"] * held["joker"] + ["2"] * held["2"]
    for shares in product(range(-1, len(wilds) + 1), repeat=len(ranks) + 1):
        if sum(max(share, 0) for share in shares) <= len(wilds):
            spare = iter(wilds)
            yield tuple(
                Lay((rank,) * held[rank] + tuple(next(spare) for _ in range(share)))
                for rank, share in zip([*ranks, "alone"], shares, strict=True)
                if share >= 0
            )


@pytest.mark.parametrize("preset", ["ten-thousand", "six-rounds"])
@pytest.mark.parametrize("taking", [False, True])
def test_an_opening_is_listed_whenever_there_is_one(preset, taking):
    rng, found = Random(1), Counter()
    rules = {
        "extends": preset,
        "opening": {"by": "round", "minimums": [60, 90, 120]},
        "discard_pile": {"take": "top"},
    }
    for number in [1, 2, 3] * 25:
        cards = rng.choices(["4", "K", "A", "2", "joker", "3S"], [3, 3, 2, 2, 1, 3], k=8)
        hand, discards = " ".join(cards[taking:]), f"9*4 {cards[0]}"
        game = position(rules, hand=hand, discards=discards, drawn=not taking, number=number)
        kind = "take" if taking else "play"
        exists = any(accepted(game, Move(kind, lays)) for lays in every_opening(Counter(cards)))
        listed = [move for move in game.legal_moves() if move.type == kind]
        assert all(accepted(game, move) for move in listed)
        assert listed or not exists, cards
        found[exists] += 1
    assert min(found[True], found[False]) > 10


def test_the_prompt_session_in_the_docs_is_true():
    page = Path(__file__).parents[3] / "docs/hand-and-foot.md"
    text = page.read_text("utf-8").replace("```", "")
    session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner().run(session)
    assert (failed, tried > 5) == (0, True)

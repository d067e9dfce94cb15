"""How the bots play. `python -m tests.bench hand_and_foot_bots` measures how well."""

from itertools import islice
from random import Random

import pytest

from slaptable_engine.game import TABLE
from slaptable_engine.hand_and_foot import Move, position
from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from tests.support.hand_and_foot import bot_moves, play_game, random_house_rules, start


def game_at(rules="ten-thousand", **cards):
    """A dealt game whose round stands as `position` sets it."""
    game = start(rules)
    game._round = position(rules, **cards)
    return game


def move_of(level, game, seat=1):
    intent = GAME_TYPE.bots[level](Random(0)).decide(game.view(seat), ())
    return str(Move.from_json(intent.action))


def test_casual_melds_whatever_it_can_but_the_expert_keeps_a_meld_clean():
    game = game_at(hand="2 9 5 3S", open=["K*4"])
    assert move_of("casual", game) == "play 2 onto #1"
    assert move_of("expert", game) == "discard black3"


def test_the_expert_spends_wilds_to_finish_a_book_and_the_hint_says_why():
    game = game_at(hand="2 2 9 5 3S", open=["K*4 2", "Q*3"])
    assert move_of("expert", game) == "play 2 2 onto #1"
    hint = game.ask(1, {"type": "hint"})
    assert hint["reason"] == "2 wilds will finish a dirty book, worth 300."


def test_the_expert_uses_its_rules_own_values():
    cards = {"hand": "2 9 5 3S", "open": ["7*6"]}
    rich = {"extends": "ten-thousand", "books": {"by_rank": {"7": {"dirty": 3000}}}}
    poor = {"extends": "ten-thousand", "books": {"by_rank": {"7": {"clean": 3000}}}}
    assert move_of("expert", game_at(rich, **cards)) == "play 2 onto #1"
    assert move_of("expert", game_at(poor, **cards)) == "discard black3"


def test_with_one_card_to_spare_the_expert_plays_the_one_that_makes_a_book():
    game = game_at(hand="4 K 3S", foot="", open=["4*3", "K*6"])
    assert move_of("expert", game) == "play K onto #2"


def test_the_expert_keeps_a_natural_to_discard_rather_than_a_wild():
    assert move_of("expert", game_at(hand="4 2 2", foot="", open=["4*3"])) == "discard 4"


def test_the_expert_leaves_a_rank_for_a_partner_who_has_yet_to_open():
    cards = {"hand": "Q Q Q 9 5 3S", "open": ["A*3"]}
    assert move_of("expert", game_at("six-rounds", **cards)) == "discard black3"
    assert move_of("expert", game_at("six-rounds", partner=["K*3"], **cards)) == "play Q Q Q"


def test_the_expert_does_not_go_out_while_its_partners_foot_lies_unplayed():
    game = game_at("six-rounds", hand="K 9", foot="", open=["K*3"], partner=["A*3"])
    assert (move_of("casual", game), move_of("expert", game)) == ("ask", "discard 9")
    game._round.feet[3] = ()
    assert move_of("expert", game) == "ask"


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_a_red_three_is_thrown_first(level):
    assert move_of(level, game_at(hand="3S 3H 4 9 K")) == "discard red3"


@pytest.mark.parametrize("preset", ["ten-thousand", "six-rounds"])
def test_each_level_outscores_the_one_below_on_the_same_deals(preset):
    for better, worse in (("expert", "casual"), ("casual", "random")):
        first = play_game(preset, [better, worse] * 2, seed=0).standing().sides
        second = play_game(preset, [worse, better] * 2, seed=0).standing().sides
        assert first[0].score + second[1].score > first[1].score + second[0].score


@pytest.mark.parametrize("seed", range(20))
def test_bots_play_a_round_to_its_end_under_any_house_rules(seed):
    rules, players = random_house_rules(Random(seed))
    game = start(rules, players, seed)
    for move in islice(bot_moves(game, ["expert", "casual", "expert", "random"] * 2, seed), 5000):
        if move[0] == TABLE:
            break
        game.apply(*move)
    assert game.view(None)["last_round"]["round"] == 1

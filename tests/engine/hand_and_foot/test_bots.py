"""How the bots play. `python -m tests.bench hand_and_foot_bots` measures how well."""

import pytest

from tests.support.hand_and_foot import bot_moves, game_at, move_of, play_game, start


def test_casual_melds_whatever_it_can_but_the_expert_keeps_a_meld_clean():
    game = game_at("six-rounds", hand="2 9 5 3S", open=["K*4"])
    assert move_of("casual", game) == "play 2 onto #1"
    assert move_of("expert", game) == "discard black3"


def test_the_expert_uses_its_rules_own_values():
    cards = {"hand": "2 9 5 3S", "open": ["7*6"]}
    rich = {"extends": "six-rounds", "books": {"by_rank": {"7": {"dirty": 3000}}}}
    poor = {"extends": "six-rounds", "books": {"by_rank": {"7": {"clean": 3000}}}}
    assert move_of("expert", game_at(rich, **cards)) == "play 2 onto #1"
    assert move_of("expert", game_at(poor, **cards)) == "discard black3"


def test_with_one_card_to_spare_the_expert_plays_the_one_that_makes_a_book():
    game = game_at(hand="4 K 3S", foot="", open=["4*3", "K*6"])
    assert move_of("expert", game) == "play K onto #2"


def test_the_expert_keeps_a_natural_to_discard_rather_than_a_wild():
    assert move_of("expert", game_at(hand="4 2 2", foot="", closed=["4*7"])) == "discard 4"


def test_the_expert_leaves_a_rank_for_a_partner_who_has_yet_to_open():
    cards = {"hand": "Q Q Q 9 5 3S", "open": ["A*3"]}
    assert move_of("expert", game_at("six-rounds", **cards)) == "discard black3"
    assert move_of("expert", game_at("six-rounds", partner=["K*3"], **cards)) == "play Q Q Q"


def test_the_expert_opens_with_naturals_but_waits_rather_than_spend_its_wilds_badly():
    assert move_of("expert", game_at(hand="A A A 4 4 2 9 3S")) == "play A A A"
    game = game_at(hand="4 4 4 4 4 4 2 9 3S")
    assert (move_of("casual", game), move_of("expert", game)) == (
        "play 4 4 4 4 4 4 2",
        "discard black3",
    )


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_a_red_three_is_thrown_first(level):
    assert move_of(level, game_at(hand="3S 3H 4 9 K")) == "discard red3"


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["ten-thousand", "six-rounds"])
def test_each_level_outscores_the_one_below_on_the_same_deals(preset):
    for better, worse in (("expert", "casual"), ("casual", "random")):
        first = play_game(preset, [better, worse] * 2, seed=0).standing().sides
        second = play_game(preset, [worse, better] * 2, seed=0).standing().sides
        assert first[0].score + second[1].score > first[1].score + second[0].score


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_a_bot_that_owes_the_piles_top_card_plays_it(level):
    game = game_at("six-rounds", hand="9 3S", open=["K*3"], discards="4 5 6 7 K", drawn=False)
    game._round.pick_up_pile()
    assert move_of(level, game) == "play K onto #1"


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ({"hand": "2 9 8 3S", "open": ["K*4 2"]}, "play 2 onto #1"),
        ({"hand": "2 2 2 9 8 3S", "open": ["K*4 2"]}, "play 2 2 2"),
        ({"hand": "2 9 8 3S", "open": ["K*4 2", "2*3"]}, "play 2 onto #2"),
    ],
)
def test_casual_gives_its_wilds_to_a_needed_wild_book_once_there_can_be_one(cards, move):
    assert move_of("casual", game_at("pennies-from-heaven", **cards)) == move


def test_casual_saves_wilds_when_a_wild_book_is_all_that_the_team_lacks():
    books = ["7*7", "Q*7", "J*6 2"]
    game = game_at("pennies-from-heaven", hand="2 9 8 4 3S", foot="", open=["K*5 2"], closed=books)
    assert move_of("casual", game) == "discard black3"


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_no_bot_spoils_or_throws_away_a_rank_that_its_team_needs_clean(level):
    game = game_at("hand-knee-foot", hand="2 9 8 3S", open=["5*6"])
    assert move_of(level, game) == "discard black3"
    assert move_of(level, game_at("hand-knee-foot", hand="7 4 4", open=["K*3"])) == "discard 4"


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["hand-knee-foot", "pennies-from-heaven"])
def test_the_usual_bots_go_out_of_many_rounds(preset):
    gone_out = 0
    for seed in range(8):
        game = start(preset, players=6, seed=seed, teams=2)
        for move in bot_moves(game, ["casual"] * 6, seed):
            if "scores" in game.apply(*move):
                break
        gone_out += bool(game.view(None)["last_round"]["went_out"])
    assert gone_out >= 2

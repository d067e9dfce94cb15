"""What the games send and accept is what their annotations declare."""

from itertools import islice

import pytest
from pydantic import TypeAdapter

from slaptable.contract.wire import checked, wire_of
from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot import dealt, load_rules, pad, rules_mapping
from slaptable_engine.hand_and_foot.rules.form import FormSection
from slaptable_engine.hand_and_foot.rules.house_rules import rules_form
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from slaptable_engine.hand_and_foot.rules.wire import RulesMapping
from tests.support.hand_and_foot import bot_moves, start
from tests.support.score_pad import LIVE, Pad

DEALT, PAD = wire_of(dealt.GAME_TYPE), wire_of(pad.GAME_TYPE)


def assert_whole(wanted, value):
    assert checked(wanted, value) == value


@pytest.mark.parametrize("preset", PRESETS)
def test_the_mapping_declares_every_key(preset):
    assert_whole(RulesMapping, rules_mapping(load_rules(preset)))


def test_the_form_is_as_declared():
    assert_whole(list[FormSection], rules_form())


@pytest.mark.parametrize("preset", PRESETS)
def test_a_dealt_round_is_as_declared(preset):
    game = start(preset, 2)
    for seat, action, luck in islice(bot_moves(game, ["casual"] * 2), 150):
        assert_whole(DEALT.action, action)
        assert_whole(DEALT.result, game.apply(seat, action, luck))
        assert_whole(DEALT.state, game.view(seat))


def test_the_pad_is_as_declared():
    sheet = Pad()
    entry = {"books": {"clean": 1}, "cards": 70, "went_out": False}
    action = {"type": "score", "round": 1, "team": 1, "entry": entry}
    assert_whole(PAD.answer, sheet.sum(**entry))
    assert_whole(PAD.action, action)
    assert_whole(PAD.result, sheet.game.apply(0, action, LIVE))
    assert_whole(PAD.state, sheet.state)


def test_house_rules_reach_their_own_checker_whole():
    options = checked(DEALT.options, {"rules": {"extends": "classic", "books": {"wlid": 5}}})
    with pytest.raises(BadInput, match="Did you mean 'wild'"):
        dealt.GAME_TYPE.settle(4, options)


@pytest.mark.parametrize("wire", [DEALT, PAD])
def test_settings_pass_as_options_and_every_type_has_a_schema(wire):
    assert_whole(wire.options, dealt.GAME_TYPE.settle(4, {}))
    assert all(TypeAdapter(each).json_schema() for each in vars(wire).values())

"""A few of the model family's games. The benchmark `family` plays thousands."""

import pytest

from slaptable.testing import VirtualTable
from tests.support.trials.family.evenings import play_games
from tests.support.trials.family.family import HABITS
from tests.support.trials.family.today import play_today, play_with_every_habit
from tests.support.units import KINDS


@pytest.mark.slow
def test_the_cards_never_part_from_the_count():
    tally, faults = play_with_every_habit("simulated", range(8))
    assert not faults
    assert all(tally[habit] for habit in HABITS)


@pytest.mark.parametrize("unit", KINDS)
def test_nor_do_they_in_a_whole_game_on_either_unit(unit):
    tally, faults = play_today(unit, [2], own_rulings=True)
    assert (faults, tally["games"]) == ([], 1)


@pytest.mark.parametrize("forgotten", ["put_back", "give_back", "pick_up"])
def test_the_model_notices_a_screen_that_leaves_a_step_out(forgotten):
    def read_screen(view, _changed):
        steps = view["game"]["state"]["instructions"][-1]["steps"]
        return [step for step in steps if step["type"] != forgotten]

    def new_table(folder, seed):
        return VirtualTable(folder, seed=seed)

    tally, _ = play_games(new_table, lambda: read_screen, [0], habits=["undoes"])
    assert tally["parted"] == 1

"""The pad's rules, which may change from round to round."""

from typing import NamedTuple

from slaptable_engine.hand_and_foot.pad.counters import (
    Counters,
    counters_for,
    counters_json,
    values,
)
from slaptable_engine.hand_and_foot.pad.wire import StageView
from slaptable_engine.hand_and_foot.rules.play_words import unusual_lines
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup


class Stage(NamedTuple):
    """A run of rounds that have the same rules."""

    from_round: int
    setup: TableSetup
    counters: Counters

    def to_json(self) -> StageView:
        return {
            "from_round": self.from_round,
            "counters": counters_json(self.counters),
            "going_out": self.setup.rules.going_out_bonus,
            "values": [value for group in values(self.counters) for value in group],
            "unusual": list(unusual_lines(self.setup.rules)),
        }


def stages_of(setup: TableSetup) -> list[Stage]:
    setups = {number: setup.in_round(number) for number in setup.rules.stages}
    return [Stage(number, each, counters_for(each.rules)) for number, each in setups.items()]

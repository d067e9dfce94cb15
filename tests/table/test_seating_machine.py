"""Seeded evenings of joining, freeing, bots, solo games, moves, resumes and restarts."""

from contextlib import suppress
from random import Random

import pytest

from slaptable.errors import Refusal, Unrecognised
from slaptable.table.actions import button_actions, host_actions
from slaptable_engine import IllegalMove
from tests.suites import sample
from tests.support.table import request
from tests.support.usb_buttons import BUZZ, REDS, ButtonTable

NAMES = ("Ana", "Ben", "Cy", "Dee")
DEALT = "hands-down-dealt"


class Evening:
    """Knows of a token only what people in the room would: whose it is, and if it was ended."""

    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.names = {}  # by token
        self.solo = set()
        self.revoked = set()
        self.hands = {}  # seat numbers, by game and token
        self.games = 0
        self.plugged = True
        self.buzz = table.add(BUZZ)

    def some_seat(self):
        return self.rng.choice(self.table.view()["seats"] or [{"place": 1}])["place"]

    def view_of(self, token):
        with suppress(Unrecognised):
            return self.table.view(token)

    def holder_of(self, place):
        views = {token: self.view_of(token) for token in self.names.keys() - self.revoked}
        return {token for token, view in views.items() if view and view["you"]["place"] == place}

    def revoking(self, change):
        place = self.some_seat()
        holder = self.holder_of(place)
        change(place, holder)
        self.revoked |= holder

    def join(self):
        name = self.rng.choice(NAMES)
        self.names[self.table.join(name)] = name

    def free(self):
        self.revoking(lambda place, _: self.table.free_phone(place))

    def give_up(self):
        self.revoking(lambda place, holder: self.table.free_phone(place, next(iter(holder), None)))

    def to_bot(self):
        self.revoking(lambda place, _: self.table.change_place(place, bot="casual"))

    def empty(self):
        self.revoking(lambda place, _: self.table.empty_place(place))

    def add_bot(self):
        if not self.holder_of(place := self.rng.randint(1, 5)):
            self.table.change_place(place, bot="casual")

    def to_person(self):
        self.table.change_place(self.some_seat(), bot=None)

    def move_paddle(self):
        self.table.change_place(self.some_seat(), paddle=self.rng.choice([None, 1, 2, 3, 4, 5]))

    def swap(self):
        self.table.swap(self.some_seat(), self.rng.randint(1, 5))

    def start(self):
        self.table.start(DEALT)
        self.games += 1

    def start_solo(self):
        name = self.rng.choice(NAMES)
        token = self.table.start_solo(DEALT, name, 3)
        self.names[token] = name
        self.solo.add(token)
        self.games += 1

    def put_aside(self):
        self.table.put_aside()

    def resume(self):
        self.table.resume(self.rng.randint(1, max(1, self.games)))

    def restart(self):
        self.table.restart()

    def move_cable(self):
        self.plugged = not self.plugged
        (self.table.plug if self.plugged else self.table.unplug)()

    def learn_button(self):
        if self.buzz.plugged:
            request(self.table, button_actions.ask, self.rng.choice([0, self.some_seat()]))
            self.buzz.plan(self.rng.choice(REDS), 60, held_ms=20)
            self.table.wait(150)
            request(self.table, button_actions.ask, None)

    def move_buzz(self):
        if self.buzz.plugged:
            self.buzz.unplug()
        else:
            self.buzz = self.table.add(BUZZ, self.rng.choice(["usb-1", "usb-2"]), wait_ms=0)

    def change_host(self):
        request(self.table, host_actions.dismiss_host)
        for token in self.holder_of(self.some_seat()):
            self.table.become_host(token)

    STEPS = (
        *(join, join, join, start, start, put_aside, put_aside, put_aside, resume, resume),
        *(free, give_up, to_bot, empty, add_bot, to_person, move_paddle, move_paddle, swap),
        *(start_solo, restart, move_cable, change_host, learn_button, learn_button, move_buzz),
    )

    def check(self):
        public = self.table.view()
        seats, game = public["seats"], public["game"]
        assert not game or game["state"]["you"] is None
        held = []
        for token, name in self.names.items():
            view = self.view_of(token)
            if not (view and (number := view["you"]["seat"])):
                assert not (view and game and view["game"]["state"]["you"])
                continue
            assert token not in self.revoked
            assert seats[number - 1]["name"] == name
            held.append(number)
            if game:
                assert view["game"]["state"]["you"]["seat"] == number
                assert self.hands.setdefault((game["id"], token), number) == number
                assert game["solo"] or token not in self.solo
        assert sorted(held) == [seat["seat"] for seat in seats if seat["phone"]]
        people = [seat for seat in seats if not seat["bot"]]
        own = [[s[kind] for kind in ("paddle", "key", "button") if s[kind]] for s in people]
        assert all(len(each) == 1 for each in own)
        controls = [*(str(each[0]) for each in own), str(public["buttons"]["next"])]
        assert len(set(controls)) == len(controls)
        assert (
            len({seat["place"] for seat in seats}) == len({s["name"] for s in seats}) == len(seats)
        )


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(sample(6)))
def test_no_token_comes_back_no_hand_strays_and_no_control_serves_two(tmp_path, seed):
    rng = Random(seed)
    with ButtonTable(tmp_path, plugged=True, seed=seed) as table:
        evening = Evening(table, rng)
        for _ in range(200):
            with suppress(IllegalMove, Refusal):
                rng.choice(Evening.STEPS)(evening)
            evening.check()
    assert evening.revoked
    assert len(evening.hands) > 5

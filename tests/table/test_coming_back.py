"""Phones that are away, return or are replaced, and taking back what was done by mistake."""

import pytest

from slaptable.errors import Forbidden, Missing, Unrecognised
from slaptable.table.actions import host_actions, seat_actions
from slaptable.table.seating.consent import Waiting
from slaptable.table.seating.viewer import SCREEN, Viewer
from slaptable.table.table import Table
from slaptable_engine import IllegalMove
from tests.support.table import column, offered, perform, request

DEALT = "hand-and-foot-dealt"
ANAS, BENS, NEW = "192.0.2.1", "192.0.2.2", "192.0.2.3"


@pytest.fixture
def table(slaptable_table):
    """Ana hosts a dealt game with Ben, and each has a phone at an address of its own."""
    table = slaptable_table
    table.unplug()  # Its heartbeats would only slow the tests.
    table.ana, table.ben = join(table, "Ana", ANAS), join(table, "Ben", BENS)
    request(table, host_actions.become_host, Viewer.holding(table.ana, address=ANAS), table.ana)
    table.start(DEALT)
    return table


def join(table, name, address):
    return request(table, seat_actions.join, name, None, Viewer(address=address))[0]


def agree(table, phone=None):
    request(table, host_actions.answer, Viewer.holding(phone) if phone else SCREEN, True)


def seat_of(table, phone):
    return table.state(phone)["you"]["seat"]


class TestAway:
    def connect(self, table, in_sight):
        pages = {Viewer.holding(phone): seen for phone, seen in in_sight.items()}
        request(table, Table.watch, set(pages))
        request(table, Table.see_pages, {page.token_hash: seen for page, seen in pages.items()})

    @pytest.mark.parametrize(("is_connected", "after_ms"), [(False, 4000), (True, 15_000)])
    def test_a_phone_is_away_only_once_it_has_stayed_gone(self, table, is_connected, after_ms):
        for gone_ms, is_away in ((after_ms - 100, False), (200, False), (after_ms + 100, True)):
            self.connect(table, {table.ana: True, table.ben: True})
            self.connect(table, {table.ana: True} | ({table.ben: False} if is_connected else {}))
            table.wait(gone_ms)
            assert column(table, "away") == [False, is_away]

    def test_nobody_is_away_for_a_restart_or_with_no_hand_to_hold(self, table):
        table.wait(5000)
        table.restart()
        assert column(table, "away") == [False, False]
        table.change_place(2, bot="casual")
        table.wait(5000)
        assert column(table, "away") == [True, False]
        table.put_aside()
        assert column(table, "away") == [False, False]


class TestTakingASeatBack:
    def take_back(self, table, phone, address=BENS):
        viewer = Viewer.holding(phone, address=address)
        return request(table, seat_actions.take_back, viewer, phone)

    @pytest.mark.parametrize("is_put_aside", [False, True])
    def test_a_seat_that_was_given_up_returns_to_its_phone(self, table, is_put_aside):
        hand = table.state(table.ben)["you"]
        perform(table, "give-up-seat", table.ben)
        with pytest.raises(Unrecognised, match="given up"):
            table.view(table.ben)
        if is_put_aside:
            table.put_aside()
        table.restart()
        self.take_back(table, table.ben, NEW)
        table.resume(1)
        assert table.state(table.ben)["you"] == hand

    @pytest.mark.parametrize("why", ["another phone had it", "freed", "emptied", "renamed"])
    def test_the_offer_lapses(self, table, why):
        perform(table, "give-up-seat", table.ben)
        table.put_aside()
        if why == "another phone had it":
            table.free_phone(2, join(table, "Ben", NEW))
        elif why == "freed":
            table.free_phone(2)
        else:
            table.empty_place(2) if why == "emptied" else table.change_place(2, name="Cy")
            table.change_place(2, name="Ben")
        with pytest.raises(Missing):
            self.take_back(table, table.ben)

    def test_a_stand_in_leaves_when_the_host_says_yes(self, table):
        table.change_place(2, bot="casual")
        table.restart()
        with pytest.raises(Waiting):
            self.take_back(table, table.ben)
        assert table.view(table.ana)["asking"] == {"wish": "seat", "name": "Ben"}
        agree(table, table.ana)
        self.take_back(table, table.ben)
        assert (seat_of(table, table.ben), column(table, "bot")) == (2, [None, None])

    def test_no_yes_is_needed_by_the_host_or_once_the_bot_has_gone(self, table):
        for place in (1, 2):
            table.change_place(place, bot="casual")
        table.change_place(2, bot=None)
        self.take_back(table, table.ana, ANAS)
        self.take_back(table, table.ben)
        assert [seat_of(table, phone) for phone in (table.ana, table.ben)] == [1, 2]

    def test_a_host_that_gave_up_its_seat_still_cannot_have_a_stand_ins(self, table):
        table.change_place(2, bot="casual")
        perform(table, "give-up-seat", table.ana)
        with pytest.raises(IllegalMove, match="seat is taken"):
            request(table, seat_actions.join, None, 2, Viewer.holding(table.ana), table.ana)


class TestTheHostsNewPhone:
    def ask(self, table, address=NEW, key=None):
        return request(table, host_actions.replace_host, Viewer(address=address), key)

    def with_a_yes(self, table, address=NEW, by=None):
        with pytest.raises(Waiting):
            self.ask(table, address)
        agree(table, by)
        return self.ask(table, address)

    @pytest.mark.parametrize("consent", ["the screen", "the old phone", "a pairing key"])
    def test_one_consent_moves_the_role_and_the_hand(self, table, consent):
        if consent == "a pairing key":
            key = request(table, host_actions.new_pairing_key)
            phone = self.ask(table, key=key)
            with pytest.raises(Waiting):
                self.ask(table, "192.0.2.4", key)
        else:
            phone = self.with_a_yes(table, by=table.ana if consent == "the old phone" else None)
        table.restart()
        assert table.view(phone)["you"] == {"role": "host", "place": 1, "seat": 1}
        with pytest.raises(Unrecognised, match="new phone"):
            table.view(table.ana)

    def test_a_device_that_holds_another_hand_needs_the_screen(self, table):
        with pytest.raises(IllegalMove, match="new to the table"):
            request(table, host_actions.replace_host, Viewer.holding(table.ben))
        with pytest.raises(Waiting):
            self.ask(table, BENS, request(table, host_actions.new_pairing_key))
        with pytest.raises(Forbidden):
            agree(table, table.ana)

    def test_it_has_the_hand_of_a_game_put_aside(self, table):
        table.put_aside()
        self.with_a_yes(table, "192.0.2.4")
        phone = self.with_a_yes(table)
        table.restart()
        table.resume(1)
        assert seat_of(table, phone) == 1

    def test_but_not_if_it_held_another_hand_of_that_game(self, table):
        table.put_aside()
        phone = self.with_a_yes(table, BENS, by=table.ana)
        table.resume(1)
        assert table.state(phone)["you"] is None


class TestStartingAgain:
    def test_each_is_undone_after_a_restart_and_the_hands_return(self, table):
        table.act(table.ask({"type": "hint"}, table.ben)["action"], table.ben)
        before = [table.state(phone) for phone in (table.ana, table.ben)]
        for _ in range(2):
            perform(table, "start-again")
        table.put_aside()
        table.resume(3)
        table.restart()
        for _ in range(2):
            perform(table, "undo-start-again", table.ana)
        assert [table.state(phone) for phone in (table.ana, table.ben)] == before
        assert "undo-start-again" not in offered(table)
        with pytest.raises(Missing):
            table.resume(2)  # Nobody played in it, so it is in the bin.

    def test_a_game_that_somebody_has_played_in_is_kept(self, table):
        table.change_place(2, bot="casual")
        perform(table, "start-again")
        table.act(table.ask({"type": "hint"}, table.ana)["action"], table.ana)
        perform(table, "undo-start-again")
        assert (table.view()["game"]["id"], column(table, "stands_in")) == (1, [False, True])
        table.resume(2)
        assert "undo-start-again" not in offered(table)

    def test_a_game_against_bots_returns_to_its_device(self, table):
        cy = table.start_solo(DEALT, "Cy", 2)
        perform(table, "start-again")
        perform(table, "undo-start-again")
        assert (table.view()["game"]["id"], seat_of(table, cy)) == (2, 1)

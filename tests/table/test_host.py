"""A phone or tablet that runs the table, and the consent that it may need."""

import pytest

from slaptable.errors import Forbidden, Unrecognised
from slaptable.table.actions import game_actions, host_actions, seat_actions
from slaptable.table.menus import steps
from slaptable.table.seating.holders import Holders
from slaptable.table.seating.viewer import SCREEN, Viewer
from slaptable.table.table import Table
from slaptable.table.views.build import view_for
from slaptable.testing import NEXT
from slaptable_engine import IllegalMove
from tests.support.menus import menu
from tests.support.table import inside, request

DEALT = "hands-down-dealt"
HOSTS_ADDRESS, OTHER_ADDRESS = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def table(slaptable_table):
    return slaptable_table


def role(table, phone):
    return table.view(phone)["you"]["role"]


def refused_for_now(table, phone=None):
    with pytest.raises(IllegalMove, match="Waiting for the table"):
        table.become_host(phone)


def join_from(table, address, name):
    return request(table, seat_actions.join, name, None, Viewer(address=address))[0]


def test_the_first_to_ask_is_the_host_and_keeps_its_hand_through_a_restart(table):
    ana, _ = table.join("Ana"), table.join("Ben")
    table.start(DEALT)
    state = table.state(ana)
    host = table.become_host(ana)
    table.restart()
    assert (role(table, host), table.state(host)) == ("host", state)
    assert table.view()["host"] == {"name": "Ana", "place": 1, "online": False}
    as_screen = view_for(inside(table), Viewer.holding(host, as_screen=True))
    assert as_screen["game"]["state"] == table.state()


@pytest.mark.parametrize("who", ["screen", "host", "NEXT"])
def test_a_second_waits_until_somebody_agrees(table, who):
    first, ben = table.become_host(), table.join("Ben")
    refused_for_now(table, ben)
    table.press_next()
    refused_for_now(table, ben)
    assert table.view()["asking"] == {"wish": "host", "name": "Ben"}
    if who == "NEXT":
        table.press_next(hold=True)
    else:
        agreeing = SCREEN if who == "screen" else Viewer.holding(first)
        request(table, host_actions.answer, agreeing, True)
    refused_for_now(table)  # the consent is Ben's alone
    assert role(table, table.become_host(ben)) == "host"
    with pytest.raises(Unrecognised, match="no longer runs"):
        table.view(first)


class TestDuringAGame:
    @pytest.fixture(autouse=True)
    def a_stranger_asks(self, table):
        table.seat("Ana", "Ben", "Cy")
        table.start("hands-down")
        self.is_kept_out(table)

    def is_kept_out(self, table):
        with pytest.raises(Unrecognised, match="keep NEXT down and slap a paddle"):
            request(table, host_actions.let_in, HOSTS_ADDRESS)

    def test_a_tap_and_a_hold_are_moves_and_let_nobody_in(self, table):
        table.press_next()
        assert table.state()["turn"] == 2
        table.press_next(hold=True)
        assert table.state()["turn"] == 1
        self.is_kept_out(table)

    def test_the_chord_opens_the_menu_on_the_question_and_a_hold_says_yes(self, table):
        table.open_menu()
        assert menu(table)["page"]["title"] == "Let a phone or tablet run the table?"
        table.press_next(hold=True)
        assert role(table, request(table, host_actions.let_in, HOSTS_ADDRESS)) == "host"
        assert (menu(table)["open"], table.view()["game"]["version"]) == (False, 0)

    def test_the_paddles_can_say_no(self, table):
        table.open_menu()
        table.choose("No")
        with pytest.raises(Forbidden, match="said no"):
            request(table, host_actions.let_in, HOSTS_ADDRESS)

    def test_a_question_that_has_lapsed_cannot_be_answered_for_the_next_device(self, table):
        table.open_menu()
        table.wait(31_000)
        with pytest.raises(Unrecognised):
            request(table, host_actions.let_in, OTHER_ADDRESS)
        assert menu(table)["page"]["title"] == "Paused"


@pytest.mark.parametrize("busy_with", ["the paddle check", "a finished game"])
def test_taps_that_have_another_purpose_let_nobody_in(table, busy_with):
    if busy_with == "the paddle check":
        request(table, Table.check_paddle, NEXT)
    else:
        table.seat("Ana", "Ben")
        table.start("quiz")
        table.act({"type": "end"})
    for _ in range(4):
        with pytest.raises(Unrecognised):
            request(table, host_actions.let_in, HOSTS_ADDRESS)
        table.press_next()


def test_a_hold_that_began_before_the_request_is_no_answer(table):
    table.become_host()
    table.pulse(NEXT, 1000)
    table.wait(600)
    refused_for_now(table)
    table.wait(1000)
    refused_for_now(table)


def test_a_device_that_keeps_asking_is_refused_for_longer_each_time(table):
    table.unplug()  # its heartbeats would only slow the test
    table.become_host()
    heard = ""
    for _ in range(11):
        with pytest.raises((IllegalMove, Forbidden)):
            table.become_host()
        heard += "?" if table.view()["asking"] else "-"
        table.wait(21_000)
    assert heard == "???--???---"


def test_a_device_that_was_told_no_cannot_nag(table):
    table.become_host()
    refused_for_now(table)
    request(table, host_actions.answer, SCREEN, False)
    with pytest.raises(Forbidden, match="said no"):
        table.become_host()
    assert table.view()["asking"] is None


def test_the_screen_takes_the_role_back_and_the_seat_stays(table):
    ana = table.become_host(table.join("Ana"))
    request(table, host_actions.dismiss_host)
    assert (role(table, ana), table.view()["host"]) == ("seat", None)


@pytest.mark.parametrize("has_screen", [False, True])
def test_a_device_with_no_code_gets_in_by_next(table, has_screen):
    inside(table).watch({SCREEN} if has_screen else set())
    for hold in (False, True)[: 1 + has_screen]:
        with pytest.raises(Unrecognised, match="Hold NEXT" if has_screen else "Press NEXT"):
            request(table, host_actions.let_in, HOSTS_ADDRESS)
        table.press_next(hold)
    assert role(table, request(table, host_actions.let_in, HOSTS_ADDRESS)) == "host"


def test_a_pairing_key_needs_no_consent_once(table):
    table.become_host()
    key = request(table, host_actions.new_pairing_key)
    assert request(table, host_actions.become_host, Viewer(), None, None, key)
    with pytest.raises(IllegalMove):
        request(table, host_actions.become_host, Viewer(), None, None, key)


def test_a_seated_host_enters_every_teams_round_and_a_seat_only_its_own(table):
    ana, ben = table.become_host(table.join("Ana")), table.join("Ben")
    table.start("hand-and-foot")
    entry = {"type": "score", "round": 1, "entry": {"cards": 100}, "overrule": True}
    with pytest.raises(IllegalMove):
        table.act({**entry, "team": 1}, ben)
    for team in (1, 2):
        table.act({**entry, "team": team}, ana)
    assert table.state()["sheet"]["totals"] == [100, 100]


@pytest.fixture(params=["seated", "unseated"])
def host(table, request):
    """Of a dealt game in which Ben has seat 2 and a bot seat 3."""
    seated = request.param == "seated"
    ana = join_from(table, HOSTS_ADDRESS if seated else OTHER_ADDRESS, "Ana")
    join_from(table, OTHER_ADDRESS, "Ben")
    table.change_place(3, bot="casual")
    table.start(DEALT)
    asker = Viewer.holding(ana, address=HOSTS_ADDRESS) if seated else Viewer(address=HOSTS_ADDRESS)
    return host_actions.become_host(inside(table), asker, ana if seated else None)


def as_host(token):
    return Viewer.holding(token, address=HOSTS_ADDRESS)


def leave_own_seat(table, host):
    if place := table.view(host)["you"]["place"]:
        request(table, seat_actions.free_phone, as_host(host), place)


@pytest.mark.parametrize("way", ["free", "bot and back", "a bot's"])
@pytest.mark.parametrize("as_whom", ["host", "guest", "guest, having resigned"])
def test_a_host_cannot_free_a_hand_and_take_it(table, host, way, as_whom):
    place = 3 if way == "a bot's" else 2
    if way == "free":
        request(table, seat_actions.free_phone, as_host(host), place)
    else:
        for level in ("casual", None):
            request(table, seat_actions.change_place, place, {"bot": level}, as_host(host))
    leave_own_seat(table, host)
    if "resigned" in as_whom:
        request(table, host_actions.dismiss_host)
    asker = (as_host(host), host) if as_whom == "host" else (Viewer(address=HOSTS_ADDRESS),)
    with pytest.raises(IllegalMove, match="only if the table's own screen agrees"):
        request(table, seat_actions.join, None, place, *asker)
    with pytest.raises(Forbidden):
        request(table, host_actions.answer, as_host(host), True)
    request(table, steps.press_key, "open", None, as_host(host))
    assert menu(table)["page"]["title"] == "Paused"
    request(table, steps.press_key, "close")
    table.open_menu()
    with pytest.raises(Forbidden):
        request(table, steps.press_key, "choose", "Yes", as_host(host))
    table.choose("Yes")
    token, _ = request(table, seat_actions.join, None, place, *asker)
    assert table.view(token)["you"]["seat"] == place


@pytest.mark.parametrize("address", [HOSTS_ADDRESS, OTHER_ADDRESS], ids=["host's", "player's"])
def test_a_second_tab_gets_no_second_hand(table, host, address):
    request(table, seat_actions.change_place, 3, {"bot": None}, SCREEN)
    with pytest.raises(IllegalMove, match="held another hand"):
        request(table, seat_actions.join, None, 3, Viewer(address=address))


def test_a_phone_that_lost_its_token_gets_its_own_hand_again(table, host):
    request(table, seat_actions.free_phone, as_host(host), 2)
    assert table.state(join_from(table, OTHER_ADDRESS, "Ben"))["you"]["seat"] == 2


def test_a_host_gives_a_hand_to_a_new_phone(table, host):
    request(table, seat_actions.free_phone, as_host(host), 2)
    assert table.state(join_from(table, "192.0.2.3", "Ben"))["you"]["seat"] == 2


@pytest.mark.parametrize("as_whom", ["host", "guest", "solo player"])
def test_a_host_cannot_take_a_name_and_resume_its_hand(table, host, as_whom):
    table.put_aside()
    leave_own_seat(table, host)
    table.empty_place(2)
    tokens = [host]
    if as_whom == "host":
        request(table, seat_actions.join, "Ben", None, as_host(host), host)
    elif as_whom == "guest":
        tokens.append(join_from(table, HOSTS_ADDRESS, "Ben"))
    else:
        request(table, game_actions.start_solo, DEALT, {}, "Ben", None, 2, host)
    request(table, game_actions.resume, 1, as_host(host))
    assert table.state(host)["you"] is None
    assert not table.view()["seats"][1]["phone"]


def join_only_after_consent(table, address, name):
    with pytest.raises(IllegalMove, match="only if the table's own screen agrees"):
        join_from(table, address, name)
    request(table, host_actions.answer, SCREEN, True)
    return join_from(table, address, name)


@pytest.mark.parametrize("record", ["kept", "none, as from an early release"])
@pytest.mark.parametrize("restarted", [False, True])
def test_a_device_that_takes_two_seats_of_a_game_put_aside_gets_one_hand(table, record, restarted):
    for number, name in enumerate(("Ana", "Ben", "Cy"), 1):
        cy = join_from(table, f"192.0.2.{number}", name)
    table.start(DEALT)
    table.put_aside()
    if record != "kept":
        Holders().save(inside(table).store.documents, 1)
    for place in (1, 2):
        table.free_phone(place)
    first, second = (join_from(table, "192.0.2.9", name) for name in ("Ana", "Ben"))
    if restarted:
        table.restart()
    table.resume(1)
    assert [table.state(phone)["you"]["seat"] for phone in (first, cy)] == [1, 3]
    assert table.view()["news"]["text"].startswith("Ben must join again")
    with pytest.raises(Unrecognised, match="never held"):
        table.view(second)
    second = join_only_after_consent(table, "192.0.2.9", "Ben")
    table.put_aside()
    table.resume(1)
    assert table.state(second)["you"]["seat"] == 2


def test_nor_does_one_that_takes_two_seats_before_the_deal(table):
    first, second = (join_from(table, "192.0.2.9", name) for name in ("Ana", "Ben"))
    cy = join_from(table, "192.0.2.3", "Cy")
    table.start(DEALT)
    assert [table.state(phone)["you"]["seat"] for phone in (first, cy)] == [1, 3]
    assert table.view()["news"]["text"].startswith("Ben must join again")
    with pytest.raises(Unrecognised, match="may hold another"):
        table.view(second)
    second = join_only_after_consent(table, "192.0.2.9", "Ben")
    table.rematch()
    assert table.state(second)["you"]["seat"] == 2


def test_two_new_phones_take_the_two_free_hands_of_a_game_put_aside(table):
    for number, name in enumerate(("Ana", "Ben"), 1):
        join_from(table, f"192.0.2.{number}", name)
    table.start(DEALT)
    table.put_aside()
    for place in (1, 2):
        table.free_phone(place)
    phones = [join_from(table, "192.0.2.8", "Ana"), join_from(table, "192.0.2.9", "Ben")]
    table.resume(1)
    assert [table.state(phone)["you"]["seat"] for phone in phones] == [1, 2]


def test_a_host_cannot_take_over_somebodys_solo_game_by_name(table):
    table.start_solo(DEALT, "Ben", 2)
    host = table.become_host()
    request(table, game_actions.start_solo, DEALT, {}, "Ben", None, 2, host)
    table.resume(1)
    assert table.state(host)["you"] is None


def test_as_the_table_a_host_is_told_of_no_hand(table):
    table.join("Ana"), table.join("Ben")
    host = table.become_host()
    table.start("hand-and-foot-dealt")
    for question in ({"type": "hint"}, {"type": "preview", "action": {"type": "draw"}}):
        with pytest.raises(IllegalMove):
            table.ask({**question, "seat": 1}, host)
    with pytest.raises(IllegalMove):
        table.act({"type": "draw"}, host)

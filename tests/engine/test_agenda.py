from types import SimpleNamespace

from slaptable_engine.agenda import Agenda, Due
from slaptable_engine.game import REFEREE, Act, Cue, Intent

PASS = {"type": "pass"}
LAND = Cue(300, {"type": "land"}, press=1)


def anything(_move):
    return True


def plan(agenda, now_ms, *intents, cue=None, moved=True):
    """Seats 1, 2 and so on are bots with these intents."""
    game = SimpleNamespace(view=lambda _seat: {})
    bots = {
        seat: SimpleNamespace(decide=lambda _view, _pressed, intent=intent: intent)
        for seat, intent in enumerate(intents, 1)
    }
    agenda.plan(game, bots, [], now_ms * 1000, moved, cue)


def everything(agenda):
    return list(iter(lambda: agenda.pop(10**9, anything), None))


def test_things_come_due_in_order_and_not_before_their_time():
    agenda = Agenda()
    plan(agenda, 0, Intent(500, PASS), Intent(200), cue=LAND)
    assert agenda.next_us(anything) == 200_000
    assert agenda.pop(199_999, anything) is None
    assert everything(agenda) == [
        Due(200_000, None, 2),
        Due(300_000, Act(REFEREE, LAND.action), 1),
        Due(500_000, Act(1, PASS), None),
    ]


def test_a_new_answer_replaces_a_move_but_a_hand_on_its_way_goes_on():
    agenda = Agenda()
    plan(agenda, 0, Intent(500, PASS), Intent(200), Intent(250))
    plan(agenda, 100, None, None, Intent(900))
    assert everything(agenda) == [Due(200_000, press=2), Due(250_000, press=3)]


def test_a_press_keeps_the_cue_and_an_action_replaces_it():
    agenda = Agenda()
    plan(agenda, 0, cue=LAND)
    plan(agenda, 100, cue=LAND, moved=False)
    assert agenda.next_us(anything) == 300_000
    plan(agenda, 200)
    assert agenda.next_us(anything) is None


def test_a_move_waits_while_it_may_not_act():
    agenda = Agenda()
    plan(agenda, 0, Intent(100, PASS), Intent(200))
    assert agenda.pop(10**9, lambda _move: False).press == 2
    assert agenda.next_us(lambda _move: False) is None
    assert everything(agenda) == [Due(100_000, Act(1, PASS))]


def test_presses_stop_at_a_verdict_or_when_a_person_takes_the_seat():
    agenda = Agenda()
    plan(agenda, 0, Intent(100, PASS), Intent(200))
    agenda.drop_presses()
    assert everything(agenda) == [Due(100_000, Act(1, PASS))]
    plan(agenda, 0, Intent(200))
    plan(agenda, 0)
    assert everything(agenda) == []


def test_pace_scales_only_the_pauses_before_moves():
    agenda = Agenda(pace=0.1)
    plan(agenda, 0, Intent(500, PASS), Intent(200), cue=LAND)
    assert [due.time_us for due in everything(agenda)] == [50_000, 200_000, 300_000]

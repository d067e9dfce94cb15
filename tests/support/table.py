"""What our own tests need of a table, beyond the public kit."""

from slaptable.inputs.events import Health
from slaptable.table.actions import declared
from slaptable.table.seating.viewer import SCREEN, Viewer
from slaptable.table.table import Table
from slaptable.testing import VirtualTable


class StandInUnit:
    """Notes what it is asked, and says nothing."""

    def __init__(self):
        self.lamps = frozenset()
        self.tunes = []

    def light(self, paddles):
        self.lamps = paddles

    def play(self, tune):
        self.tunes.append(tune)

    def hurry(self):
        pass

    def health(self):
        return Health()


def column(table: VirtualTable, key):
    """That key of each of the view's seats."""
    return [seat[key] for seat in table.view()["seats"]]


def inside(table: VirtualTable):
    """The real table, with its store and its match."""
    return table._table


def request(table: VirtualTable, function, *arguments):
    """Runs `function(table, *arguments)` as the table's thread would."""
    return table._request(function, *arguments)


def perform(table, id, phone=None, answers=None):
    viewer = Viewer.holding(phone) if phone else SCREEN

    def job(inner):
        declared.action_for(inner, viewer, id).perform(inner, viewer, answers or {})

    request(table, job)


def offered(table, phone=None):
    return {action["id"] for action in table.view(phone)["actions"]}


def suspend(table: VirtualTable, seconds, read_bytes):
    """Stops its process. The table's thread wakes first, and the unit's then reads what waited."""
    waited = table._rig.run(table.now_us + seconds * 1_000_000)
    request(table, Table.wake, table.now_us)
    for at in range(0, len(waited), read_bytes):
        waited += table._rig.run(table.now_us + 100)
        table._run(table._cable.receive(waited[at : at + read_bytes]))


def rig_of(table: VirtualTable):
    return table._rig

"""Games with real cards that go on for as many entries as are wanted."""

from tests.support.past import reseat
from tests.support.table import inside

NAMES = ("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")
UNDO = {"type": "undo"}


def score_pad(table, rng):
    """A round of eight: 8 scores, 8 corrections of any round, 33 turns and an undo."""
    number = table.state()["round"]["number"]
    for turn in range(33):
        table.act({"type": "end_turn", "seat": turn % 8 + 1})
    table.act(UNDO)
    for team in range(1, 9):
        entry = {"books": {"clean": 1}, "cards": 5 * rng.randint(20, 60)}
        table.act({"type": "score", "round": number, "team": team, "entry": entry})
    for team in range(1, 9):
        corrected = rng.randint(1, number)
        table.act({"type": "correct", "round": corrected, "team": team, "entry": entry})


def hands_down(table, _rng):
    """Two fakes, of which one is taken back, and the hands set right so that the game goes on."""
    before = table.state()
    for _ in range(2):
        table.slap({before["turn"] % 4 + 1: 0})
    table.act(UNDO)
    hands = [player["cards"] for player in before["players"]]
    table.act({"type": "fix", "hands": hands, "pairs": [0] * 4})


def free_referee(table, _rng):
    for _ in range(4):
        table.slap({1: 0, 2: 20, 3: 45})
    table.act(UNDO)


def quiz(table, _rng):
    """A point is given and taken back, and a question is skipped."""
    for action in (
        {"type": "adjust", "team": 1, "by": 1},
        UNDO,
        {"type": "open"},
        {"type": "skip"},
    ):
        table.act(action)


LONG_RULES = {"extends": "ten-thousand", "game": {"target": 1_000_000}}
KINDS = {
    "hand-and-foot": (8, {"rules": LONG_RULES, "teams": 8}, score_pad),
    "hands-down": (4, {}, hands_down),
    "free-referee": (4, {}, free_referee),
    "quiz": (4, {}, quiz),
}


def store_long_game(table, kind, entries, rng):
    """Plays it at a virtual table, and puts it aside. Returns its id and its number of entries.

    That number may be a few more than `entries`.
    """
    players, options, play_on = KINDS[kind]
    reseat(table, *NAMES[:players])
    table.start(kind, **options)
    game_id = inside(table).match.id
    with inside(table).store.database.write():
        while (stored := inside(table).match.version) < entries:
            play_on(table, rng)
    table.put_aside()
    return game_id, stored

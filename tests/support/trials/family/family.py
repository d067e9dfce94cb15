"""A seeded family plays Hands Down with real cards, and moves them only as the screen says.

After each thing that it does, two checks follow. The table must have heard just what was meant, or
have said that it was lost; and the cards must lie as the table counts them. The model imports
nothing of Slaptable's, so that it cannot share the table's mistakes.
"""

from collections import Counter
from random import Random

from tests.support.trials.family.cards import Cards, Parted
from tests.support.trials.family.hands import NEXT, Hands

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo")
HABITS = (
    *("double-taps", "drums", "shakes", "wears switches", "stalls the link"),
    *("undoes", "calls no pair", "miscounts", "unplugs", "kills the daemon"),
)
_MOST_DEEDS = 3000


class Misheard(Exception):
    """The table did something other than what the family meant, and did not say so."""


class Family:
    """`read_screen(view, changed)` gives the steps that the screen's words ask for."""

    def __init__(self, table, read_screen, seed, habits=HABITS, own_rulings=False):
        self.tally = Counter()
        self._table, self._read_screen, self._habits = table, read_screen, habits
        self._random = random = Random(seed)
        self._seats = range(1, random.randint(2, 6) + 1)
        self._options = {"dealer": random.choice(self._seats)}
        if own_rulings:
            self._options |= {
                "highest_card": random.randint(max(3, len(self._seats)), 7),
                "no_pair_costs_card": random.random() < 0.5,
                "fake_ends_turn": random.random() < 0.5,
            }
        self._cards = Cards(len(self._seats), self._options.get("highest_card", 10), random)
        self._hands = Hands(table, random, self._happens)
        self._view = None
        self._to_check = False  # the screen has asked for the counts to be checked

    def play(self):
        """One whole game. Raises Parted or Misheard."""
        self._table.seat(*NAMES[: len(self._seats)])
        self._table.start("hands-down", **self._options)
        self._look(self._table.view())
        for _ in range(_MOST_DEEDS):
            if self._state["phase"] == "over" and not self._cards.false_pair_is_down:
                break
            self._do_something()
            self._compare()
        if self._state["winners"] != self._cards.winners:
            raise Parted(f"{self._cards.winners} won, not {self._state['winners']}.")

    @property
    def _state(self):
        return self._view["game"]["state"]

    def _happens(self, habit, chance):
        happens = self._random.random() < chance and habit in self._habits
        self.tally[habit] += happens
        return happens

    # What the family does

    def _do_something(self):
        state, cards = self._state, self._cards
        turn = state["turn"]
        if state["undo"] and self._happens("undoes", 0.3 if state["undone"] else 0.06):
            self._undo()
        elif cards.false_pair_is_down and (state["phase"] != "take" or self._random.random() < 0.5):
            self._on_screen({"type": "no_pair"})
        elif state["phase"] == "take":
            self._answer(self._random.choice(state["claims"][0]["among"]))
        elif state["phase"] == "tiebreak":
            seat = next(s for s in state["tied"] if state["players"][s - 1]["faces"] is None)
            self._on_screen({"type": "faces", "seat": seat, "total": sum(cards.laid[seat])})
        elif self._happens("shakes", 0.02):
            self._hands.stop_drumming()
            self._hands.thump(self._seats)
            self._see_through("a thump on the table", None)
        elif cards.pile and self._happens("miscounts", 0.01):
            cards.hands[turn].append(cards.pile.pop())  # two cards stuck together
            self._fix()
        elif cards.pair(turn) and not self._happens("undoes", 0.03):  # else NEXT, by mistake
            self._slap(turn)
        elif cards.hands[turn] and self._happens("calls no pair", 0.06):
            self._hands.stop_drumming()
            self._slap(turn, honestly=False)
        elif cards.hands[turn] and self._rivals and self._random.random() < 0.15:
            self._fake()
        else:
            self._pass(turn)

    @property
    def _rivals(self):
        return [s for s in self._seats if self._cards.hands[s] and s != self._state["turn"]]

    def _slap(self, turn, honestly=True):
        random, rivals = self._random, self._rivals
        times_ms = dict(zip(rivals, random.sample(range(160, 700, 7), len(rivals)), strict=True))
        last = sorted(rivals, key=times_ms.get)[-2 if random.random() < 0.1 else -1 :]
        if last and random.random() < 0.05:
            times_ms = {seat: ms for seat, ms in times_ms.items() if seat not in last}
        elif last:
            times_ms |= dict.fromkeys(last, times_ms[last[-1]])
        idle = [seat for seat in self._seats if not self._cards.hands[seat]]
        if sum(map(len, self._cards.hands.values())) <= 3:
            self._hands.stop_drumming()  # at the last pair, everybody watches
        elif honestly and idle and not self._hands.drummer and self._happens("drums", 0.3):
            self._hands.drummer = random.choice(idle)
        self._hands.slap({turn: 0, **times_ms})
        self._see_through(f"a slap that {last} lose", _verdict("slap", "last", last), contest=True)

    def _fake(self):
        self._hands.stop_drumming()
        caught = self._random.sample(self._rivals, self._random.randint(1, len(self._rivals)))
        self._hands.slap({seat: 130 * order for order, seat in enumerate(caught)})
        self._see_through(
            f"a fake that catches {caught}", _verdict("fake", "caught", caught), contest=True
        )

    def _pass(self, turn):
        if self._hands.drummer == turn % len(self._seats) + 1:
            self._hands.stop_drumming()
        self._hands.tap(NEXT, [seat for seat in self._seats if seat != self._hands.drummer])
        self._see_through("a pass", lambda state: state["undo"] == "pass" and not state["undone"])

    def _answer(self, giver):
        self._hands.tap(giver, [s for s in self._seats if s not in (giver, self._hands.drummer)])
        self._see_through(f"the answer {giver}", lambda s: s["events"][0].get("from") == giver)

    def _undo(self):
        self._hands.stop_drumming()
        self._hands.hold_next()
        self._see_through("an undo", lambda state: state["undone"])

    def _fix(self):
        hands, pairs = zip(*self._cards.counts[0], strict=True)
        self._on_screen({"type": "fix", "hands": list(hands), "pairs": list(pairs)})

    def _on_screen(self, action):
        self._hands.stop_drumming()
        self._table.act(action)
        self.tally["moves"] += 1
        self._look(self._hands.wait_for_the_table())

    # What comes of it

    def _see_through(self, meant, is_right, contest=False):
        """Hands are on their way. `is_right` judges what comes of it. With None, nothing should."""
        before = self._view["game"]["version"]
        disturbed = self._disturb()
        view = self._hands.wait_for_the_table()
        moves = view["game"]["version"] - before
        said_void = (view["notice"] or {}).get("kind") == "void"
        lost = moves == 0 and disturbed and said_void
        heard = moves == 1 and is_right(view["game"]["state"]) if is_right else moves == 0
        self.tally["void" if lost else "moves"] += bool(is_right)
        # With no word to the contrary, what stands on the screen is the answer to their slap.
        self._look(view, awaited=contest and moves == 0 and not said_void)
        self._compare()
        if not (heard or lost):
            raise Misheard(f"{meant} came to {moves} moves: {view['game']['state']}")

    def _disturb(self):
        hands, table = self._hands, self._table
        if self._happens("stalls the link", 0.03):
            hands.stall()
            return True
        unplugs = self._happens("unplugs", 0.02)
        if not unplugs and not self._happens("kills the daemon", 0.02):
            return False
        hands.wait(self._random.uniform(0, hands.busy_ms))
        self._look(table.view())
        if unplugs:
            table.unplug()
            hands.wait(self._random.uniform(100, 2000))
            table.plug()
        else:
            table.restart(off_ms=self._random.uniform(500, 2000))
        return True

    def _look(self, view, awaited=False):
        changed = not self._view or view["game"]["version"] != self._view["game"]["version"]
        self._view = view
        steps = self._read_screen(view, changed) if changed or awaited else []
        for step in steps:
            if step["type"] != "count":
                self._cards.follow(step)
        self._to_check |= any(step["type"] == "count" for step in steps)

    def _compare(self):
        if self._to_check and self._counted != self._cards.counts:
            self._fix()
        self._to_check = False
        if self._counted != self._cards.counts:
            raise Parted(f"The cards are {self._cards.counts}; the table has {self._counted}.")

    @property
    def _counted(self):
        players = self._state["players"]
        return [(player["cards"], player["pairs"]) for player in players], self._state["pile"]


def _verdict(kind, losers, seats):
    def is_right(state):
        verdict = state["contest"] and state["contest"]["verdict"]
        judged = state["undo"] == "verdict" and not state["undone"]
        return judged and (verdict["kind"], verdict[losers]) == (kind, sorted(seats))

    return is_right

"""The taps that a round of dealt Hand and Foot takes, on today's pages and on those of 1.6.

Each round is first played in the engine: a seeded deal, seat 1 by the hints, and three default
bots. Seat 1's moves are then made by real taps on a phone's page, once on each release's pages, and
both must reach the engine's position at the end of every turn. Hint is never pressed.

On both pages, a turn's plays onto one meld are made as one, books are closed once the cards are
laid, and a lifted rank is discarded without putting its other cards back. A grab and the choice of
a hand count one tap each on both. Scrolling is not counted. A round is cut short at a reshuffle,
whose luck the table would draw afresh.

The earlier pages come from `git archive`, or from a checkout named by `--before FOLDER`.
"""

import argparse
import subprocess
from copy import deepcopy
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

from slaptable_engine.hand_and_foot.cards import RANK_OF, WILDS
from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from tests.support.browser import chromium
from tests.support.dealt_games import Record
from tests.support.dealt_player import Player, ranks
from tests.support.dealt_table import table_with
from tests.support.hand_and_foot import bot_moves

RELEASED = "f79069b"
SEEDS = (2,)
TARGET = 0.6
NEW_CARDS = {"earned", "knee", "foot", "out"}  # A play with one of these events stands by itself.


class Step(NamedTuple):
    seat: int
    action: dict
    events: list[str]
    before: dict  # These two are the state as seat 1 sees it.
    after: dict


class EarlierPlayer(Player):
    """The pages of 1.6 lift one rank at a time, and offer no play by themselves."""

    def play(self, lays, discard=None):
        self._lay(lays)
        return discard and self.make({"type": "discard", "card": discard})

    def _lay(self, lays):
        for lay in lays:
            self._lift(lay)
            if self._opened:
                self._place(lay)
            elif self.page.locator(".hfd-enough").count():
                self.page.locator(".hfd-moves .primary", has_not_text="Set aside").wait_for()
                self.move(".hfd-moves button:last-child")
            else:
                self.tap(".hfd-moves button:last-child")
                self._await("() => !document.querySelector('.card.selected')", None)


def fixed_round(preset, seed):
    """Returns the record of the deal, seat 1's taps in it, and the steps of the round."""
    record = Record(preset, luck=Random(f"{preset} {seed}"))
    record.played_until(lambda view: view["phase"] not in ("grab", "choose"))
    game, steps = deepcopy(record.game), []
    for seat, action, luck in bot_moves(game, [GAME_TYPE.default_bot] * 4, seed):
        before = game.view(1)
        made = game.ask(1, {"type": "hint"})["action"] if seat == 1 else action
        events = game.apply(seat, made, luck)["events"]
        if "reshuffle" in events:
            break
        steps.append(Step(seat, made, events, before, game.view(1)))
        if steps[-1].after["phase"] in ("scored", "over"):
            break
    return record, sum(entry.actor == 1 for entry in record.entries), steps


def shape(meld):
    return meld["rank"], sorted(ranks(meld).elements()), meld["closed"], meld["seat"]


def position(state):
    """Leaves out suits and the ids of melds, which depend on how the same cards were played."""
    return (
        [state[key] for key in ("phase", "turn", "stock", "seats")],
        [state["pile"]["size"], RANK_OF.get(state["pile"]["top"])],
        [sorted(map(shape, team["melds"])) for team in state["teams"]],
        [RANK_OF[card] for card in state["you"]["hand"]],
    )


def melds_of(state, seat):
    return state["teams"][state["seats"][seat - 1]["team"] - 1]["melds"]


def translated(action, seat, fixed, live):
    """Rewrites an action of the fixed round with bare ranks, and the ids of the live table."""
    in_order = (sorted(melds_of(state, seat), key=shape) for state in (fixed, live))
    ids = {one["id"]: other["id"] for one, other in zip(*in_order, strict=True)}
    action = action | {key: ids[action[key]] for key in ("meld", "onto") if key in action}
    if "card" in action:
        action["card"] = RANK_OF[action["card"]]
    if "melds" in action:
        action["melds"] = [
            {"cards": list(ranks(lay).elements()), "onto": ids.get(lay["onto"])}
            for lay in action["melds"]
        ]
    return action


def gathered(steps):
    """Joins the plays and closings at the start of `steps`, as far as their order is no matter.

    Returns how many steps that is, and one lay for each meld, by the meld's id.
    """
    lays, rank_of, closed = {}, {}, set()
    for taken, step in enumerate(steps):
        if step.seat != 1 or step.action["type"] not in ("play", "close"):
            return taken, lays
        new_ids = count(max((meld["id"] for meld in melds_of(step.before, 1)), default=0) + 1)
        these = [(lay["onto"] or next(new_ids), lay) for lay in step.action.get("melds", [])]
        rank_of |= {meld["id"]: meld["rank"] for meld in melds_of(step.after, 1)}
        for meld, _ in these:
            twins = [other for other in (*lays, *closed) if rank_of[other] == rank_of[meld]]
            if meld in closed or set(twins) - {meld}:
                return taken, lays
        for meld, lay in these:
            earlier = lays.get(meld, {"cards": [], "onto": lay["onto"]})
            lays[meld] = earlier | {"cards": earlier["cards"] + lay["cards"]}
        closed |= {step.action["meld"]} if "meld" in step.action else set()
        if NEW_CARDS.intersection(step.events):
            return taken + 1, lays
    return len(steps), lays


def make_next(player, steps):
    """Makes one or more of seat 1's steps, and returns how many."""
    live, (taken, lays) = player.look(), gathered(steps)
    if not taken:
        player.make(translated(steps[0].action, 1, steps[0].before, live))
        return 1
    melds = translated({"melds": lays.values()}, 1, steps[0].before, live)["melds"]
    melds.sort(key=lambda lay: ranks(lay).keys() <= set(WILDS))
    closings = [step.action["meld"] for step in steps[:taken] if step.action["type"] == "close"]
    following = steps[taken].action if taken < len(steps) else {}
    new_cards = NEW_CARDS.intersection(steps[taken - 1].events)
    if following.get("type") == "discard" and not (closings or new_cards):
        player.play(melds, RANK_OF[following["card"]])
        return taken + 1
    player.play(melds)
    books = [meld for meld in melds_of(steps[taken - 1].after, 1) if meld["id"] in closings]
    for book in books if "out" not in new_cards else ():
        unclosed = shape(book | {"closed": False})
        meld = next(meld for meld in melds_of(player.look(), 1) if shape(meld) == unclosed)
        player.make({"type": "close", "meld": meld["id"]})
    return taken


def taps_in(player, tokens, steps):
    daemon, at, before = player.daemon, 0, player.taps
    while at < len(steps):
        step = steps[at]
        if step.seat == 1:
            at += make_next(player, steps[at:])
            if at == len(steps) or steps[at].seat != 1:
                assert position(player.look()) == position(steps[at - 1].after), steps[at - 1]
        else:
            action = translated(step.action, step.seat, step.before, daemon.view()["game"]["state"])
            daemon.act(action, tokens[step.seat]).raise_for_status()
            at += 1
    return player.taps - before


def serve_pages_from(checkout, page):
    package = Path(checkout, "host/slaptable")

    def answer(route):
        match urlsplit(route.request.url).path.split("/")[1:]:
            case ["static", "games", game, *rest]:
                file = package.joinpath("games", game.replace("-", "_"), "pages", *rest)
            case path:
                file = package.joinpath("web", *path)
        # Today's play.html may name a style sheet that the earlier release lacks.
        route.fulfill(path=file) if file.exists() else route.fulfill(body="")

    page.wait_for_selector(".hfd")  # Today's modules must not be asked of the earlier release.
    page.route("**/static/**", answer)
    page.reload()


def counts(browser, rounds, checkout=None):
    """Yields the taps of each round, on today's pages or else on those of `checkout`."""
    records = [record for record, _, _ in rounds]
    with TemporaryDirectory() as folder, table_with(browser, Path(folder), records) as table:
        tokens = {p: table.call("POST", "/api/join", {"place": p})["token"] for p in (2, 3, 4)}
        page = table.phone(place=1)
        if checkout:
            serve_pages_from(checkout, page)
        player = (EarlierPlayer if checkout else Player)(table.daemon, page)
        for number, (_, in_the_deal, steps) in enumerate(rounds, 1):
            table.call("POST", f"/api/games/{number}/resume")
            page.reload()
            page.wait_for_selector(".hfd")
            yield in_the_deal + taps_in(player, tokens, steps)


def compare(checkout, presets, seeds):
    rounds = [fixed_round(preset, seed) for preset in presets for seed in seeds]
    with chromium() as browser:
        earlier, today = list(counts(browser, rounds, checkout)), list(counts(browser, rounds))
    turns = [sum(s.seat == 1 and "discard" in s.events for s in steps) for _, _, steps in rounds]
    print(f"Seeds {list(seeds)} under each preset. Target: {TARGET:.0%} of the taps, in all.")
    print(f"{'':20}{'turns':>7}{'1.6':>7}{'today':>7}")
    rows = {name: slice(at * len(seeds), (at + 1) * len(seeds)) for at, name in enumerate(presets)}
    for name, part in (rows | {"all": slice(None)}).items():
        old, new = sum(earlier[part]), sum(today[part])
        print(f"{name:20}{sum(turns[part]):7}{old:7}{new:7}{new / old:8.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--before", metavar="FOLDER")
    parser.add_argument("--seeds", type=int, nargs="+", default=SEEDS)
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        if not given.before:
            archive = subprocess.check_output(["git", "archive", RELEASED, "host/slaptable"])
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        presets, seeds = (["classic"], given.seeds[:1]) if given.quick else (PRESETS, given.seeds)
        compare(given.before or folder, presets, seeds)


if __name__ == "__main__":
    main()

"""Makes given moves of dealt Hand and Foot on a seat's page, in as few taps as it can find."""

from collections import Counter

from slaptable_engine.hand_and_foot.cards import RANK_OF, WILDS
from tests.support.daemon import bearer

# This finds the middle of a control, once a finger there would land on it.
_REACH = """([selector, words]) => {
  const control = [...document.querySelectorAll(selector)]
    .find((each) => !each.disabled && each.textContent.startsWith(words));
  if (!control || document.querySelector(".bar.cut-off")) return null;
  control.scrollIntoView({ block: "nearest" });
  const box = control.getBoundingClientRect();
  const point = [box.x + box.width / 2, box.y + box.height / 2];
  return control.contains(document.elementFromPoint(...point)) ? point : null;
}"""
# After a reload the stage is empty until the game's page has loaded.
_SHOWS = (
    "(version) => document.querySelector('.stage:has([class*=hfd])')?.dataset.version >= version"
)
_COUNT = "(selector) => document.querySelectorAll(selector).length"
_COUNT_IS_NOT = "([selector, count]) => document.querySelectorAll(selector).length !== count"
# The pause before the page draws by itself stands still until `_END_THE_PAUSE` runs.
_HOLD_THE_PAUSE = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".hfd-drawing { animation-play-state: paused !important }");
  document.adoptedStyleSheets = [sheet];
}"""
_END_THE_PAUSE = """() => {
  const pauses = document.querySelector(".hfd-drawing")?.getAnimations() ?? [];
  return pauses.map((pause) => pause.finish()).length > 0;
}"""
_RIGHT_BUTTON = ".hfd-moves button:last-child"


def ranks(lay):
    return Counter(RANK_OF[card] for card in lay["cards"])


def alike(lays, others):
    def plain(each):
        return sorted((lay["onto"] or 0, sorted(ranks(lay).elements())) for lay in each)

    return plain(lays) == plain(others)


def less(lays, offered):
    """Returns what is left of `lays` after the offered ones, or None if they play anything else."""
    left = [(lay["onto"], ranks(lay)) for lay in lays]
    for lay in offered:
        holders = [
            cards
            for onto, cards in left
            if onto == lay["onto"] and (cards >= ranks(lay) if onto else cards == ranks(lay))
        ]
        if not holders:
            return None
        holders[0] -= ranks(lay)
    return [{"onto": onto, "cards": list(cards.elements())} for onto, cards in left if cards]


class Player:
    """Taps by coordinates, since a locator waits out two frames at each of a round's many taps."""

    def __init__(self, daemon, page):
        self.daemon = daemon
        self.page = page
        self.token = page.evaluate("localStorage['slaptable.token']")
        self.taps = 0
        self._game = None
        page.add_init_script(_HOLD_THE_PAUSE)
        page.evaluate(f"() => {_HOLD_THE_PAUSE}")

    def look(self):
        """Returns the game's state, once the page shows it."""
        self._game = self.daemon.view(self.token)["game"]
        self._await(_SHOWS, self._game["version"])
        return self._game["state"]

    def follow_hint(self, by_button):
        """Makes the next move with the page's Hint and Do it, or else card by card."""
        if self.look()["phase"] != "draw" and by_button:
            self.tap(".hfd-tool", "Hint")
            return self.move(".hfd-hint button")
        question = {"question": {"type": "hint"}}
        hint = self.daemon.api.post(
            "/api/game/questions", json=question, headers=bearer(self.token)
        )
        return self.make(hint.json()["action"])

    def tap(self, selector, words=""):
        self.page.mouse.click(*self._await(_REACH, [selector, words]))
        self.taps += 1

    def move(self, selector, words="", moves=1):
        """Taps a control that makes a move, and waits for it to land."""
        self.tap(selector, words)
        self._land(moves)

    def make(self, action):
        match kind := action["type"]:
            case "draw":
                self._draw()
            case "play":
                self.play(action["melds"])
            case "discard":
                rank = RANK_OF[action["card"]]
                if not self.page.evaluate(_COUNT, f"[data-discards='{rank}']"):
                    self.tap(f"[data-rank='{rank}']")
                self.move(".hfd-moves button", "Discard")
            case "take" | "pick_up":
                self._take(action.get("melds", []))
            case "merge" | "close" | "ask":
                offered = [move for move in self._you["moves"] if move["type"] == kind]
                self.move(f":nth-child({offered.index(action) + 1} of .hfd-{kind})")
            case "answer":
                self.move(".hfd-moves button", "Yes" if action["yes"] else "Not yet")
            case "done":
                self.move(".hfd-moves button", "End turn")

    def play(self, lays, discard=None):
        """Lays these cards, and then discards a card of the given rank, if any."""
        while lays and (offer := self._you["fits"] or self._you["sets"]):
            if (left := less(lays, offer["melds"])) is None:
                break
            played = {rank for lay in lays for rank in ranks(lay)}
            if not left and discard in set(offer["then_discard"]) - played:
                self.tap(f"[data-rank='{discard}']")
                return self.move(".hfd-whole-turn", moves=2)
            self.move(_RIGHT_BUTTON)
            lays = left
        if lays and not self._opened and alike(lays, self._listed("play")):
            self.tap(_RIGHT_BUTTON, "Lift an opening")
            self.move(_RIGHT_BUTTON, "Open with")
        else:
            self._lay(lays)
        return discard and self.make({"type": "discard", "card": discard})

    def _lay(self, lays):
        together = [lay for lay in lays if not self._opened or self._is_likeliest(lay)]
        if self._opened and len(together) < 2:
            together = []
        for lay in sorted(together, key=lambda lay: ranks(lay).keys() <= set(WILDS)):
            if ranks(lay).keys() <= set(WILDS) and len(together) > 1:
                self.tap(_RIGHT_BUTTON)  # Wilds would join a lifted rank, so those go first.
                self._await("() => !document.querySelector('.card.selected')", None)
                if not self.page.evaluate(_COUNT, ".hfd-staged"):
                    self._land()
            self._lift(lay)
        if together:
            self.move(f"{_RIGHT_BUTTON}.primary")
        for lay in lays:
            if lay not in together:
                self._lift(lay)
                self._place(lay)

    def _is_likeliest(self, lay):
        """Tells whether the page would choose this place by itself for the lay's cards."""
        rank = next(iter(ranks(lay).keys() - set(WILDS)), None)
        melds = [meld for meld in self._melds if meld["rank"] == rank]
        growing = [meld["id"] for meld in melds if not meld["closed"]]
        if lay["onto"] and not growing:
            return len(melds) == 1 and len(lay["cards"]) < 3
        return rank is not None and growing == [lay["onto"]] * bool(lay["onto"])

    def _draw(self):
        if self.page.evaluate(_END_THE_PAUSE):
            self._land()
        else:
            self.move(".hfd-moves button", "Draw")

    def _take(self, lays):
        self.tap(".hfd-moves button", "Take the pile")
        self._await("() => document.querySelector('.hfd-moves').textContent.includes('Cancel')", 0)
        if "pick_up" in self._you["may"]:
            self.move(f"{_RIGHT_BUTTON}.primary")
            self.play(lays)
        elif not alike(lays, self._listed("take")):
            self._put_down()
            self._lay(lays)
        elif self._opened:
            self._place(lays[0])
        else:
            self.move(f"{_RIGHT_BUTTON}.primary")

    def _put_down(self):
        for selector in (".hfd-group[aria-pressed=true]", ".hfd-staged"):
            while self.page.evaluate(_COUNT, selector):
                self._tap_until_changed(selector, ".hfd-hand .card:not(.selected)")

    def _lift(self, lay):
        books = (self._state["round_rules"] or self._state["rules"])["books"]
        laid = next((len(meld["cards"]) for meld in self._melds if meld["id"] == lay["onto"]), 0)
        wanted = ranks(lay)
        # The page leaves in the hand those naturals that a full book has no room for.
        stops = books["closing"] == "at-once" and not books["add_to_closed"]
        trimmed = stops and len(wanted) == 1 and laid + wanted.total() == books["size"]
        for rank in sorted(wanted, key=WILDS.__contains__):
            stack = f"[data-rank='{rank}']"
            spare = self.page.evaluate(_COUNT, f"{stack} .card") - wanted[rank]
            for _ in range(wanted[rank] if rank in WILDS else 1 if trimmed else 1 + spare):
                self._tap_until_changed(stack, f"{stack} .selected")

    def _place(self, lay):
        target = f"[data-meld='{lay['onto']}']" if lay["onto"] else ":has(.hfd-new)"
        self.move(f".hfd-mine .hfd-home{target}")

    def _tap_until_changed(self, selector, counted):
        count = self.page.evaluate(_COUNT, counted)
        self.tap(selector)
        self._await(_COUNT_IS_NOT, [counted, count])

    def _land(self, moves=1):
        self._await(_SHOWS, self._game["version"] + moves)
        self.look()

    def _await(self, script, argument):
        return self.page.evaluate(script, argument) or (
            self.page.wait_for_function(script, arg=argument, polling=5).json_value()
        )

    def _listed(self, kind):
        return next((move["melds"] for move in self._you["moves"] if move["type"] == kind), [])

    @property
    def _state(self):
        return self._game["state"]

    @property
    def _you(self):
        return self._state["you"]

    @property
    def _opened(self):
        return self._state["seats"][self._you["seat"] - 1]["opened"]

    @property
    def _melds(self):
        team = self._state["seats"][self._you["seat"] - 1]["team"]
        return self._state["teams"][team - 1]["melds"]

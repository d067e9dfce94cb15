"""The limits in the docs' table that the pages alone keep, at their figure and just above it."""

from tests.support.browser import SMALL
from tests.support.limits import LIMITS, OF_THE_PAGES

PAD = "/static/games/hand-and-foot/hand-and-foot"
DRAFT = f"""
  const keying = await import("{PAD}/keying.js");
  const marks = await import("{PAD}/marks.js");
  const blank = marks.byLine(() => ({{ counts: {{}}, typed: "" }}));
  const draft = {{ line: "bonus", trail: [], marks: blank }};
"""
GAMEPADS = """
  const heard = (devices, buttons) => new Promise((resolve) => {
    navigator.getGamepads = () => Array.from({ length: devices }, (_, index) => ({
      index, id: `${devices} ${buttons}`, connected: true,
      buttons: Array.from({ length: buttons }, (_, at) => ({ pressed: at === buttons - 1 })),
    }));
    WebSocket.prototype.send = (text) => {
      const { pads } = JSON.parse(text);
      if (pads?.[0]?.name === `${devices} ${buttons}`) resolve(pads);
    };
  });
"""
TRIALS = {
    "Scoring on a page: N a number": f"{DRAFT} return !keying.typeKey(draft, String(size));",
    "Scoring on a page: N own lines": (
        f"{DRAFT} return !keying.count(draft, marks.ownKey({{ label: '', points: 1 }}), size);"
    ),
    "A blank sheet: N teams": f"""
      const {{ blankSheet }} = await import("{PAD}/blank-sheet.js");
      const sheet = blankSheet("Ours", {{ minimums: [50], notes: [] }}, size);
      return JSON.stringify(sheet).split('"Total"').length - 1 === size;
    """,
    "A browser's gamepads: N devices": f"{GAMEPADS} return (await heard(size, 1)).length === size;",
    "A browser's gamepads: N buttons each": (
        f"{GAMEPADS} return (await heard(1, size))[0].down.includes(size);"
    ),
}


def test_each_is_where_the_docs_say(table):
    screen = table.screen(SMALL)
    for limit in OF_THE_PAGES:
        trial = f"async (size) => {{ {TRIALS[limit]} }}"
        allowed = [screen.evaluate(trial, LIMITS[limit] + more) for more in (0, 1)]
        assert allowed == [True, False], limit

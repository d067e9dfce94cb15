"""Hand and Foot on the paddles' menus: the rules, the teams and who starts."""

from slaptable.games import Menus, Option, Playing, Starting, Value
from slaptable.games.hand_and_foot.pad_menus import score_entries
from slaptable.games.hand_and_foot.saved_rules import SavedRules
from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot.pad.wire import PadAction
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.presets import DEFAULT_PRESET, TITLES
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup, team_counts


def _rules(starting: Starting) -> Option:
    """The family's own come first. Those that do not suit so many players are left out."""
    own = SavedRules(starting.documents)
    known = [(rules.name, rules) for rules in own.saved()]
    known += [(title, load_rules(preset)) for preset, title in TITLES.items()]
    suited = [(title, rules) for title, rules in known if _suits(rules, len(starting.players))]
    values = [Value(title, rules_mapping(rules)) for title, rules in suited]
    usual = next((n for n, (title, _) in enumerate(suited) if title == TITLES[DEFAULT_PRESET]), 0)
    note = " ".join(f"The rules “{name}” are damaged." for name in own.damaged())
    return Option("rules", "Rules", values, usual, remembered=True, note=note)


def _suits(rules: Rules, players: int) -> bool:
    try:
        TableSetup.of(rules, players)
    except BadInput:
        return False
    return True


def _teams(starting: Starting) -> Option | None:
    names = [player.name for player in starting.players]
    counts = team_counts(len(names))
    if len(counts) < 2:
        return None

    def label(teams: int) -> str:
        sides = (" & ".join(names[first::teams]) for first in range(teams))
        return "Each alone" if teams == len(names) else " v ".join(sides)

    usual = TableSetup.of(load_rules(starting.options["rules"]), len(names)).teams
    return Option("teams", "Teams", [Value(label(n), n) for n in counts], counts.index(usual))


def _who_starts(starting: Starting) -> Option:
    values = [Value(each.name, each.seat, (each.place,)) for each in starting.players]
    return Option("first", "Who starts", values)


def _words(playing: Playing, action: PadAction) -> str | None:
    match action["type"]:
        case "begin":
            return "Start play"
        case "ask":
            return "Ask to go out"
        case "answer":
            return "Not yet"
        case "undo":
            return f"Undo {playing.state['undo']}"
    return None


_OPTIONS = (_rules, _teams, _who_starts)
MENUS = {
    "hand-and-foot": Menus(_OPTIONS, asks_first=True, entries=score_entries, words=_words),
    "hand-and-foot-dealt": Menus(_OPTIONS, asks_first=True),
}

"""Hand and Foot on the menus: the rules to choose from, and the words for NEXT."""

from collections.abc import Iterator
from functools import partial

from slaptable.games import Go, MenuEntry, Menus, Option, Playing, Starting, Value
from slaptable.games.hand_and_foot.pad_menus import score_entries
from slaptable.games.hand_and_foot.saved_rules import SavedRules
from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot.pad.wire import PadAction
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.presets import DEFAULT_PRESET, TITLES
from slaptable_engine.hand_and_foot.rules.rule_sheet import summary, unscored_lines
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup
from slaptable_engine.hand_and_foot.rules.wire import RulesMapping
from slaptable_engine.words import counted


def _rules(starting: Starting, real_cards: bool) -> Option:
    """Offers saved rules, then the presets. Any that do not suit so many players are left out."""
    own, players = SavedRules(starting.documents), len(starting.players)

    def offer(key: str, title: str, rules: Rules, mapping: RulesMapping) -> Iterator[Value]:
        if _suits(rules, players):
            decks = f"You need {counted(rules.decks_for(players), 'deck')}."
            note = decks if real_cards else unscored_lines(rules)
            yield Value(title, mapping, key=key, help=f"{summary(rules)} {note}".strip())

    values: list[Value] = []
    for saved in own.sets():
        values += offer(f"saved {saved.id}", saved.rules.name, saved.rules, saved.mapping)
    for preset, title in TITLES.items():
        rules = load_rules(preset)
        values += offer(preset, title, rules, rules_mapping(rules))
    usual = next((n for n, value in enumerate(values) if value.key == DEFAULT_PRESET), 0)
    note = " ".join(f"The rules “{name}” are damaged." for name in own.damaged())
    return Option("rules", "Rules", values, usual, remembered=True, note=note)


def _suits(rules: Rules, players: int) -> bool:
    try:
        TableSetup.of(rules, players)
    except BadInput:
        return False
    return True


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


def ending_entries(playing: Playing) -> list[MenuEntry]:
    def play(action_type: str) -> Go:
        playing.act({"type": action_type})
        return Go.CLOSE

    if playing.state["sheet"]["over"]:
        return [MenuEntry("One more round", partial(play, "play_on"), icon="plus")]
    return [MenuEntry("End the game now", partial(play, "end"), icon="trophy", ends=True)]


MENUS = {
    "hand-and-foot": Menus(
        [partial(_rules, real_cards=True)],
        asks_first=True,
        entries=lambda playing: score_entries(playing) + ending_entries(playing),
        words=_words,
    ),
    "hand-and-foot-dealt": Menus(
        [partial(_rules, real_cards=False)], asks_first=True, entries=ending_entries, words=_words
    ),
}

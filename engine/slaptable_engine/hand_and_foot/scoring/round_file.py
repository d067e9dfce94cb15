"""One finished round, as a round file describes it: each team's melds and left-over cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from slaptable_engine.errors import BadInput, IllegalMove
from slaptable_engine.hand_and_foot.cards import RANKS, THREE, copies, parse_cards, rank_name
from slaptable_engine.hand_and_foot.rules.books import missing_books
from slaptable_engine.hand_and_foot.rules.keys import Choice, Flag, ListOf, Number, entries
from slaptable_engine.hand_and_foot.rules.melds import Meld, make_meld, repeated_rank
from slaptable_engine.hand_and_foot.rules.model import PLAYERS, Rules
from slaptable_engine.hand_and_foot.scoring.score import Tally
from slaptable_engine.words import counted, listed, suggestion, tidy_name

LONGEST_NAME = 100
MOST_MELDS = 100
MOST_OWN_LINES = 100

_GRABS = Number(0, PLAYERS[-1] // 2)  # one for each player of the largest team
_TEAM_KEYS = (
    "name",
    "went_out",
    "exact_grabs",
    "red_threes",
    "closed",
    "open",
    "left",
    "own_lines",
)


def read_round(rules: Rules, source: object) -> list[tuple[str, Tally]]:
    """Each team's name and tally. `rules` are the round's. A refusal names the place and cause."""
    round_ = entries(source, "A round")
    teams = round_.pop("team", [])
    for key in round_:
        advice = "It belongs under a [[team]] heading." if key in _TEAM_KEYS else None
        raise BadInput(f"A round has no key {key!r}. {advice or suggestion(key, ['team'])}")
    if isinstance(teams, Mapping):
        teams = [teams]
    if not isinstance(teams, list) or not 1 <= len(teams) <= PLAYERS[-1]:
        raise BadInput(f"A round has 1 to {PLAYERS[-1]} teams, each under a [[team]] heading.")
    tallies = [_team(rules, team, number) for number, team in enumerate(teams, 1)]
    out = [name for name, tally in tallies if tally.went_out]
    if len(out) > 1:
        raise BadInput(f"went_out: Only one team can go out, but {listed(out)} did.")
    _check_decks(rules, [tally for _, tally in tallies])
    return tallies


def _team(rules: Rules, source: object, number: int) -> tuple[str, Tally]:
    place = f"team {number}"
    team = entries(source, place)
    for key in team:
        if key not in _TEAM_KEYS:
            raise BadInput(f"{place}: There is no key {key!r}. {suggestion(key, _TEAM_KEYS)}")
    name = _name(team.get("name"), place)
    try:
        return name, _tally(rules, team)
    except BadInput as refusal:
        raise BadInput(f"{place} ({name}), {refusal}") from None


def _name(typed: object, place: str) -> str:
    if not (name := tidy_name(typed, LONGEST_NAME)):
        raise BadInput(
            f'{place} needs a name of 1 to {LONGEST_NAME} characters, as in name = "Sharks".'
        )
    return name


def _tally(rules: Rules, team: Mapping[str, object]) -> Tally:
    melds = [*_melds(rules, team, "closed"), *_melds(rules, team, "open")]
    if reason := repeated_rank(rules, melds):
        raise BadInput(f"closed and open: {reason}")
    try:
        left = parse_cards(_written(team.get("left", "")))
    except BadInput as refusal:
        raise BadInput(f"left: {refusal}") from None
    tally = Tally.of(
        melds,
        left,
        went_out=Flag().read(team.get("went_out", False), "went_out"),
        exact_grabs=_GRABS.read(team.get("exact_grabs", 0), "exact_grabs") or 0,
        red_threes=Number(0, 100).read(team.get("red_threes", 0), "red_threes") or 0,
    )
    if tally.red_threes and rules.red_three_laid is None:
        raise BadInput("red_threes: These rules do not lay red 3s down. List them in left.")
    threes = any(meld.rank == THREE for meld in melds)
    if threes and rules.threes_melded == "going-out" and not tally.went_out:
        raise BadInput("closed and open: 3s are melded only by the team that goes out.")
    if tally.went_out and (missing := missing_books(rules, tally.books)):
        raise BadInput(f"went_out: This team cannot go out: it still needs {listed(missing)}.")
    return replace(tally, own_lines=_own_lines(rules, team.get("own_lines", [])))


def _own_lines(rules: Rules, typed: object) -> Counter[str]:
    """Counts the labels in a list, where a line that scores twice stands twice."""
    labels = {line["label"]: line["label"] for line in rules.own_lines}
    if typed and not labels:
        raise BadInput("own_lines: These rules have none. Add them to the rules' bonus.own_lines.")
    return Counter(ListOf(Choice(labels), 0, MOST_OWN_LINES).read(typed, "own_lines"))


def _melds(rules: Rules, team: Mapping[str, object], key: str) -> list[Meld]:
    typed = team.get(key, [])
    items = typed if isinstance(typed, list) else [typed]
    if len(items) > MOST_MELDS:
        raise BadInput(f"{key}: A team may list {MOST_MELDS} melds at most.")
    melds = []
    for number, item in enumerate(items, 1):
        place = f"{key} meld {number}"
        try:
            written = _written(item)
            place += f" {written[:40]!r}"
            if cards := parse_cards(written):
                melds.append(make_meld(rules, cards, closed=key == "closed"))
        except (BadInput, IllegalMove) as refusal:
            raise BadInput(f"{place}: {refusal}") from None
    return melds


def _written(cards: object) -> str:
    """A lone number is refused, as `left = 10` could be a ten or ten points."""
    if isinstance(cards, list) and all(type(card) in (str, int) for card in cards):
        return " ".join(map(str, cards))
    if not isinstance(cards, str):
        raise BadInput('Write the cards themselves, between quotes, as in "K K 10".')
    return cards


def _check_decks(rules: Rules, tallies: Sequence[Tally]) -> None:
    """A file does not say how many played, so this allows the decks of the largest table."""
    decks = rules.decks_for(rules.most_players)
    seen: Counter[str] = Counter()
    for tally in tallies:
        for cards in (tally.melded, tally.left, {"red3": tally.red_threes}):
            seen.update(cards)
    for rank in RANKS:
        if seen[rank] > (most := copies(rank, decks, rules.jokers)):
            raise BadInput(
                f"The teams list {seen[rank]} {rank_name(rank, seen[rank])}, but these rules use"
                f" {counted(decks, 'deck')} at most, with {most}."
            )

"""For each of the engine's public names, work that calls all its methods and returns results."""

from itertools import islice
from typing import Annotated

from typing_extensions import TypedDict

from slaptable_engine.forms import Asking, Choice, Field, Form, Number, Switch, everybody, unnamed
from slaptable_engine.game import TABLE, Act, Chance
from slaptable_engine.hand_and_foot import (
    Move,
    Round,
    Score,
    load_rules,
    parse_cards,
    position,
    rules_mapping,
)
from slaptable_engine.hands_down import DECK, DealtGame, Tracker
from slaptable_engine.referee import Lineup, Referee, Verdict
from tests.support.catalog import KINDS
from tests.support.doors.calls import house_rules
from tests.support.doors.names import Use
from tests.support.doors.scene import NAMES
from tests.support.doors.traces import slaps

_SEATS = frozenset({1, 2, 3, 4})
_RANKS = "456789JQKA"


def _each(items, step):
    """`items` takes the `Given`. The work is `step` for each item that it returns."""

    def make(given):
        made = list(items(given))
        return lambda: [step(item) for item in made]

    return make


def _once(item, step):
    return _each(lambda given: [item(given)], step)


def _judged(rows):
    referee, verdicts = Referee(Lineup(_SEATS, current=1)), []
    for time_us, seat, edge, _ in rows:
        referee.advance(time_us)
        referee.would_decide(seat)
        verdicts.append((referee.press if edge == "down" else referee.release)(seat, time_us))
    referee.rest()
    found = [verdict for verdict in verdicts if verdict]
    assert len(found) == len(rows) // 8
    return found


def _rows(given):
    return slaps(given.size, given.rng)


def _field(make_field, value):
    def make(given):
        field, asking = make_field(given), Asking(unnamed(4), {})

        def work():
            answer = field.nearest(
                field.answer_for(field.read("it", value, asking), asking), asking
            )
            said = field.say(answer, asking), field.value_of(answer, asking)
            return said, field.usual(asking), field.details(asking)

        return work

    return make


def _form(given):
    keys = {f"key{n}": Annotated[int, Number("Key", 0, 99)] for n in range(given.size)}
    options = {name: given.rng.randrange(100) for name in keys}
    settings = TypedDict("settings", keys)
    return lambda: Form(settings)(4, options)


def _looked_at(game):
    return game.view(1), game.controls(), game.standing()


def _tracked(given):
    """Each slap is taken back, so that the game goes on."""
    verdicts, undo = _judged(_rows(given)), {"type": "undo"}

    def work():
        game = Tracker(NAMES)
        game.clashes(Act(TABLE, undo), Act(TABLE, undo))
        return [(game.judge(each), _looked_at(game), game.apply(TABLE, undo)) for each in verdicts]

    return work


def _dealt(given):
    """In each game the first player draws, and the next falls for a fake."""
    chance = Chance(given.rng)

    def play():
        game = DealtGame(NAMES, chance.shuffled(DECK))
        turn = game.view()["turn"]
        yield game.apply(turn, {"type": "draw"}, chance), _looked_at(game)
        referee = Referee(Lineup(_SEATS, current=turn))
        referee.press(turn % 4 + 1, 0)
        yield game.judge(referee.advance(10**7), chance), _looked_at(game)

    return lambda: [list(play()) for _ in range(given.size)]


def _random_moves(given):
    while True:
        game = Round.deal("six-rounds", seed=given.rng.randrange(10**6))
        while not game.over:
            move = given.rng.choice(game.legal_moves())
            game.check(move)
            game.push(move)
            yield move


def _at_a_prompt(_given):
    def work():
        out = position("six-rounds", hand="K 9", foot="", open=["K*6"])
        out.ask_partner()
        out.answer(True)
        out.play("K", onto="K")
        out.discard("9")
        closing = position(hand="9 9 5", open=["K*7"], drawn=False)
        closing.draw()
        closing.close("K")
        closing.take_back()
        taking = position("six-rounds", hand="9 9 5", open=["K*3"], discards="4*6 9", drawn=False)
        taking.take_pile("9 9 9")
        later = {"extends": "six-rounds", "discard_pile": {"top_played": "this-turn"}}
        looking = position(later, hand="9 9 5", open=["K*3"], discards="4*6 9", drawn=False)
        looking.pick_up_pile()
        merging = position(hand="K K K A A A 9 9 9 5 4", partner=["K*3", "9*3"])
        merging.play("K K K", "A A A", "9 9 9")
        merging.discard("5")
        merging.merge(3, 1)
        merging.done_merging()
        return out.scores(), out.tally(1), out.has_opened(1), out.barred(1), merging.view(1)

    return work


def _mapping(given):
    return house_rules(given.size // 2, given.rng)


def _asked(rules):
    late = rules.in_round(20).changed({"draw": 3})
    counts = late.decks_for(4), late.minimum(1, 0), late.wilds_allowed(4, "K")
    return late.book_name("clean"), counts


def _cards(given):
    return " ".join(given.rng.choices(_RANKS, k=given.size))


def _questions(given):
    return [Act(TABLE, {"type": given.rng.choice(["pass", "lunge"])}) for _ in range(given.size)]


_STAGES = ("changing rounds", 2)
ENGINE_USES = [
    Use(
        "Chance", lambda given: lambda: Chance(given.rng).shuffled(range(given.size)), "cards", 500
    ),
    Use(
        "GameType",
        _each(_questions, lambda act: KINDS["hands-down-dealt"].must_wait(act, False, False)),
        "acts",
        1000,
    ),
    Use("Asking", lambda _given: lambda: Asking(unnamed(4), {}).get(everybody)),
    Use("everybody", lambda _given: lambda: everybody(Asking(unnamed(8), {}))),
    Use("Field", _field(lambda _given: Field("Any"), 1)),
    Use("Number", _field(lambda _given: Number("How many", 0, 9), 1)),
    Use("Switch", _field(lambda _given: Switch("Whether"), True)),
    Use(
        "Choice",
        _field(lambda given: Choice("Which", dict.fromkeys(range(given.size), "This")), 0),
        "offers",
        50,
    ),
    Use("Form", _form, "fields", 50),
    Use("Referee", _once(_rows, _judged), "contests", 100),
    Use(
        "Verdict",
        _each(lambda given: _judged(_rows(given)), lambda it: Verdict.from_json(it.to_json(), 4)),
        "verdicts",
        100,
    ),
    Use("Tracker", _tracked, "slaps and undos", 50),
    Use("DealtGame", _dealt, "games", 20),
    Use(
        "Round", lambda given: lambda: list(islice(_random_moves(given), given.size)), "moves", 500
    ),
    Use("Round (at a prompt)", _at_a_prompt),
    Use(
        "Move",
        _each(
            lambda given: islice(_random_moves(given), given.size),
            lambda move: Move.from_json(move.to_json()),
        ),
        "moves",
        100,
    ),
    Use("Score", lambda _given: Score(500, 70, -5, 100).to_json),
    Use("Rules", _once(lambda given: load_rules(_mapping(given)), _asked), *_STAGES),
    Use("load_rules", _once(_mapping, load_rules), *_STAGES),
    Use("rules_mapping", _once(lambda given: load_rules(_mapping(given)), rules_mapping), *_STAGES),
    Use("parse_cards", _once(_cards, parse_cards), "cards", 100),
    Use("position", _once(_cards, lambda hand: position(hand=hand).view(1)), "cards", 20),
]

"""The costliest Hand and Foot: games at the limits of the house rules, and what to ask of them.

Each maker in `CASES` plays legal moves up to a position, so its record can be stored and resumed.
Every question and action fits in the body of one request.
"""

import json
from collections import Counter
from copy import deepcopy
from itertools import chain, cycle, islice, repeat
from random import Random
from typing import NamedTuple

from slaptable.web.gate import LARGEST_BODY
from slaptable_engine.chance import Chance
from slaptable_engine.game import TABLE
from slaptable_engine.hand_and_foot import load_rules, pad, rules_mapping
from slaptable_engine.hand_and_foot.cards import NATURALS, RANK_OF, THREES, WILDS, new_decks
from slaptable_engine.hand_and_foot.dealt import MOST_CHECKED
from slaptable_engine.hand_and_foot.pad.entered_score import MOST_COUNTED, MOST_OWN_LINES
from slaptable_engine.hand_and_foot.play.moves import MOST_LAYS
from slaptable_engine.hand_and_foot.rules.house_rules import MOST_STAGES
from slaptable_engine.hand_and_foot.rules.model import MOST_ROUNDS, SECTIONS, WHOLE_GAME
from tests.support.dealt_games import Record, luck_that_shuffles
from tests.support.hand_and_foot import NAMES

DECKS, JOKERS = 16, 4
ENVELOPE_BYTES = 200  # A request wraps its question or action in a few more fields.
DRAW, PICK_UP, TAKE = {"type": "draw"}, {"type": "pick_up"}, {"type": "take"}

# Each turn moves one card from the stock to the pile, so that one seat can take nearly all of them.
HOARDING = {
    "extends": "ten-thousand",
    "deal": {"decks": DECKS, "jokers": JOKERS, "hand": 5, "foot": 5}
    | {"passing": "none", "choose": False},
    "turn": {"draw": 1, "reshuffle": False},
    "opening": {"by": "round", "minimums": [0], "scores": []},
    "melds": {"wilds": "any"},
    "books": {"run": 1000},
    "discard_pile": {"take": "all", "at_least": 1, "top_played": "optional"},
    "bonus": {"exact_grab": 0},
}

# The naturals and wilds of unlike melds, as many as a rank and its share of the wilds can make.
_SHAPES = ((2, 1), (2, 2), (3, 1), (3, 2), (4, 0), (4, 1), (5, 0), (5, 1), (6, 0), (6, 1), (7, 0))


class Case(NamedTuple):
    record: Record
    actor: int
    questions: dict[str, dict]  # by name
    actions: dict[str, dict]  # Each is legal in the record's last position.


class PadRecord(Record):
    kind, game_type = "hand-and-foot", pad.GAME_TYPE


def unopened():
    """Seat 1 holds nearly every card, and needs almost all of its 128 wilds to open."""
    points = dict.fromkeys(NATURALS, 0) | {"A": 1000, "2": 8, "joker": 8}
    record = _hoarding(last=["A"], cards=points, opening={"minimums": [1000]})
    _take_a_pile(record, 1, leaving=66)
    _pass_round(record, 1, top="K")
    ranks = [RANK_OF[card] for card in reversed(_hand(record, 1))]
    bare_takes = [TAKE] * MOST_CHECKED
    long_takes = [TAKE | {"melds": [{"cards": ranks[at:]}]} for at in range(MOST_CHECKED)]
    return _case(record, {"takes": bare_takes, "long takes": long_takes}, {"take": TAKE})


def whole_hand():
    """Seat 1 holds nearly every card, and may lay them all as its opening."""
    record = _hoarding()
    _take_a_pile(record, 1, leaving=2)
    held = _held(record, 1)
    lays = [{"cards": [rank] * held[rank]} for rank in NATURALS]
    wide = [{"cards": [_widened(rank) for rank in lay["cards"]]} for lay in lays]
    trios = [{"cards": [rank] * 3} for rank in "456789JQKA"] * (MOST_LAYS // 10)
    checks = {"all cards": _rotations(lays), "wide letters": _rotations(wide)}
    return _case(record, checks | {"new melds": _rotations(trios)}, {"play": _play(lays)})


def many_melds(**pile):
    """Seat 1 has 150 melds and over 400 cards, and a 2 lies on the pile."""
    record = _hoarding(discard_pile={"top_played": "this-turn", "may_help": True, **pile})
    _take_a_pile(record, 1, leaving=20)
    _lay_trios(record, 1, 150)
    _pass_round(record, 1, top="2")
    takes = [TAKE | {"melds": play["melds"]} for play in _additions(record, "2")]
    checks = {"pick-ups": [PICK_UP] * MOST_CHECKED, "takes": takes}
    return _case(record, checks, {"take": TAKE, "pick up": PICK_UP})


def owing(**pile):
    """Seat 1 of `many_melds` has picked up the 2, and has yet to play it."""
    record = many_melds(**pile).record
    record.play(1, PICK_UP)
    plays = _additions(record, "joker")
    jokers = _single_additions(record, "joker")
    return _case(record, {"additions": plays, "jokers": jokers}, {"play": plays[0]})


def owing_a_pair():
    return owing(needs_pair=True, wild_in_pair=True)


def shedding():
    """Seat 1 has melded its naturals in threes, and a bot must find a meld for each wild."""
    record = _hoarding(last=THREES, books={"wild": "none"})
    _take_a_pile(record, 1, leaving=66)
    _lay_trios(record, 1, 220)
    plays = _additions(record, "2")
    return _case(record, {"additions": plays}, {"play": plays[0]})


def last_cards(**changes):
    """Seat 1 is down to a 2 and a joker. It has melds of every shape, but lacks a run."""
    needed = {"clean": 0, "dirty": 0, "runs": 1, "ranks": list(NATURALS)}
    record = _hoarding(
        last=THREES, books={"size": 6}, going_out=needed, deal={"earned_by": "own-book"}, **changes
    )
    _take_a_pile(record, 1, leaving=66)
    record.play(1, _play([{"cards": ["A"] * 6}]))
    record.play(1, {"type": "close", "meld": record.game.view(None)["teams"][0]["melds"][-1]["id"]})
    held = _held(record, 1) - Counter(WILDS)
    wilds = [wild for wild in WILDS for _ in range(held[wild])]
    lays = []
    for rank in NATURALS:
        shapes = chain(_SHAPES, repeat((3, 0)))
        while held[rank]:
            naturals, wanted = next(shapes)
            naturals = naturals if held[rank] >= naturals + 3 else held[rank]
            held[rank] -= naturals
            lays.append({"cards": [rank] * naturals + [wilds.pop() for _ in range(wanted)]})
    _lay(record, 1, [*lays, {"cards": wilds}])
    return _case(record, {"jokers": _single_additions(record, "joker")}, {})


def owing_at_the_last():
    """Seat 1 of `last_cards` holds a joker, and has picked up two 2s, of which it owes one."""
    record = last_cards(discard_pile={"top_played": "this-turn", "may_help": True}).record
    _pass_round(record, 1, top="2")
    record.play(1, PICK_UP)
    return _case(record, {"jokers": _single_additions(record, "joker")}, {})


def merging():
    """Partners have 130 melds each, and seat 3 is about to merge its own with seat 1's."""
    record = _hoarding(players=4)
    for seat, leaving in ((1, 430), (3, 4)):
        _take_a_pile(record, seat, leaving)
        _lay_trios(record, seat, 130)
        record.play(seat, {"type": "discard", "card": _hand(record, seat)[0]})
    merges = [move for move in record.game.view(3)["you"]["moves"] if move["type"] == "merge"]
    return _case(record, {"merges": merges[-MOST_CHECKED:]}, {"merge": merges[-1]})


def last_deal(rounds=MOST_ROUNDS):
    """Eight players have drawn and discarded through all the rounds but one."""
    sizes = {"hand": 25, "knee": 25, "foot": 25, "upcard": True, "upcards": 10}
    rules = _changing(deal=sizes, turn={"draw": 8}, game={"rounds": rounds, "tie": "shared"})
    record = Record(rules, NAMES, teams=len(NAMES))
    for number in range(1, rounds):
        while seat := record.game.controls().turn:
            record.play(seat, DRAW)
            record.play(seat, {"type": "discard", "card": _hand(record, seat)[0]})
        if number < rounds - 1:
            record.play(TABLE, {"type": "next_round"}, Chance(Random(number)))
    return Case(record, 1, {}, {"deal": {"type": "next_round"}})


def full_pad(rounds=MOST_ROUNDS):
    """Eight teams have filled in every count and every line of their own, in every round."""
    # The book values are even but for one, which makes an odd subtotal slow to rule out.
    values = iter(range(2000, 2100, 2))
    by_rank = {rank: {"clean": next(values), "dirty": next(values)} for rank in NATURALS}
    books = {"clean": 1990, "dirty": 1992, "wild": 99_999, "run": 1970, "run_extra": 2, "size": 4}
    record = PadRecord(
        _changing(
            cards={rank: 900 + 2 * at for at, rank in enumerate(NATURALS + WILDS)},
            books=books | {"by_rank": by_rank},
            going_out={"ranks": list(NATURALS)},
            game={"rounds": rounds, "tie": "shared"},
        ),
        NAMES,
        teams=len(NAMES),
    )
    own = [{"label": "é" * 30, "points": 1}] * MOST_OWN_LINES
    counted = {
        line: {counter["key"]: MOST_COUNTED for counter in counters}
        for line, counters in record.game.view(None)["counters"].items()
    } | {"own": own, "went_out": True}
    typed = {"books": 999_999, "cards": 999_999, "left": -999_999, "own": own, "went_out": True}
    for number in range(1, rounds + 1):
        for team in range(1, len(NAMES) + 1):
            score = {"round": number, "team": team, "entry": counted, "overrule": True}
            record.play(TABLE, {"type": "score", **score})
    cells = {
        name: {"round": 1, "team": 1, "entry": entry}
        for name, entry in (("counts", counted), ("subtotals", typed))
    }
    sums = {f"sum of {name}": {"type": "sum", **cell} for name, cell in cells.items()}
    corrections = {
        f"correct with {name}": {"type": "correct", "overrule": True, **cell}
        for name, cell in cells.items()
    }
    return Case(record, TABLE, sums, corrections | {"undo": {"type": "undo"}})


CASES = (
    unopened, whole_hand, many_melds, owing, owing_a_pair, shedding, last_cards, owing_at_the_last,
    merging, last_deal, full_pad,
)  # fmt: skip


def jobs(case):
    """Yields each job's name, and its work, which is to be given a copy of the game."""
    record, actor = case.record, case.actor
    names, settings = record.opening.names, record.opening.settings
    yield "options", lambda _game: record.game_type.settle(len(names), {"rules": settings["rules"]})
    yield "start", lambda _game: record.game_type.start(names, settings, Chance(Random(0)))
    yield "view", lambda game: game.view(actor)
    view = deepcopy(record.game).view(actor)
    for level, bot in record.game_type.bots.items():
        yield f"{level} bot", lambda _game, bot=bot: bot(Random(0)).decide(view, ())
    for name, question in case.questions.items():
        yield name, lambda game, question=question: game.ask(actor, question)
    for name, action in case.actions.items():
        yield name, lambda game, action=action: game.apply(actor, action, Chance(Random(0)))


def _rules(**changes):
    changed = {section: HOARDING.get(section, {}) | keys for section, keys in changes.items()}
    return HOARDING | changed


def _changing(game, **changes):
    """Rules that give every key again in as many rounds as may change them."""
    whole = rules_mapping(load_rules(_rules(game=game | {"target": "none"}, **changes)))
    stage = {section: whole[section] for section in SECTIONS if section not in WHOLE_GAME}
    return whole | {"from_round": {str(2 + at): stage for at in range(MOST_STAGES)}}


def _hoarding(players=2, last=(), **changes):
    """A new game, with the ranks in `last` at the bottom of the stock. Seat 2 holds a 2 and a K."""
    deck = new_decks(DECKS, JOKERS)
    top_down = sorted(Chance(Random(0)).shuffled(deck), key=lambda card: RANK_OF[card] in last)
    for card in ("2C", "KC"):
        top_down.insert(10, top_down.pop(top_down.index(card, 20)))
    return Record(_rules(**changes), NAMES[:players], luck_that_shuffles(deck, top_down))


def _hand(record, seat):
    return record.game.view(seat)["you"]["hand"]


def _held(record, seat):
    return Counter(RANK_OF[card] for card in _hand(record, seat))


def _take_a_pile(record, taker, leaving):
    """Everybody discards what they draw until the stock is down to `leaving`, and one takes it."""
    while True:
        view = record.game.view(None)
        seat = view["turn"]
        if seat == taker and view["stock"] <= leaving + 10 and view["pile"]["top"][0] not in "23j":
            break
        held = Counter(_hand(record, seat))
        record.play(seat, DRAW)
        [drawn] = Counter(_hand(record, seat)) - held
        record.play(seat, {"type": "discard", "card": drawn})
    record.play(taker, PICK_UP)
    if owed := record.game.view(taker)["you"]["owed"]:
        record.play(taker, _play([{"cards": [RANK_OF[owed["card"]]] * 3}]))


def _pass_round(record, seat, top):
    """The seat ends its turn, and its one opponent leaves `top` on the pile."""
    record.play(seat, {"type": "discard", "card": _hand(record, seat)[0]})
    record.turn(discard=top)


def _lay_trios(record, seat, count):
    held = _held(record, seat)
    ranks = [rank for at in range(DECKS * 2) for rank in NATURALS if held[rank] >= 3 * (at + 1)]
    _lay(record, seat, [{"cards": [rank] * 3} for rank in ranks[:count]])


def _lay(record, seat, lays):
    for at in range(0, len(lays), MOST_LAYS):
        record.play(seat, _play(lays[at : at + MOST_LAYS]))


def _additions(record, wild):
    """Plays that put a wild on each of seat 1's last melds."""
    melds = record.game.view(None)["teams"][0]["melds"][-MOST_LAYS:]
    return _rotations([{"cards": [wild], "onto": meld["id"]} for meld in melds])


def _single_additions(record, wild):
    melds = record.game.view(None)["teams"][0]["melds"][:MOST_CHECKED]
    return [_play([{"cards": [wild], "onto": meld["id"]}]) for meld in melds]


def _play(lays):
    return {"type": "play", "melds": lays}


def _rotations(lays):
    """As many plays of these lays as may be checked, each in another order than the one before."""
    starts = islice(cycle(range(len(lays))), MOST_CHECKED)
    return [_play(lays[at:] + lays[:at]) for at in starts]


def _widened(rank):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in rank)


def _case(record, checks, actions):
    questions = {"hint": {"type": "hint"}}
    questions |= {f"check {name}": _check(moves) for name, moves in checks.items()}
    questions |= {
        f"preview {name}": {"type": "preview", "action": action} for name, action in actions.items()
    }
    return Case(record, record.game.controls().turn, questions, actions)


def _check(moves):
    """A check of as many of these moves as fit in a request."""
    while _bytes(moves) > LARGEST_BODY - ENVELOPE_BYTES:
        moves = moves[:-1]
    return {"type": "check", "actions": moves}


def _bytes(value):
    return len(json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode())

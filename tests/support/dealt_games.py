"""Stored dealt games, so that a real table can take one up at a known point."""

from random import Random
from types import SimpleNamespace

from slaptable.store.games import Opening
from slaptable.table.seating.setup import Seat
from slaptable_engine.chance import Chance
from slaptable_engine.entries import Entry
from slaptable_engine.hand_and_foot import load_rules
from slaptable_engine.hand_and_foot.cards import RANK_OF, new_decks, parse_cards
from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from slaptable_engine.hands_down import DECK
from slaptable_engine.hands_down.kinds import DEALT
from tests.support.hand_and_foot import NAMES, bot_moves
from tests.support.past import known


class Record:
    """A game, and all that the store needs to replay it."""

    kind, game_type = "hand-and-foot-dealt", GAME_TYPE

    def __init__(self, rules, names=NAMES[:4], luck=None, **options):
        settings = self.game_type.settle(len(names), {"rules": rules, **options})
        chance = Chance(luck or Random(0))
        self.game = self.game_type.start(names, settings, chance)
        self.opening = Opening(
            self.kind, names, settings, chance.outcomes, rules_version=self.game_type.rules_version
        )
        self.entries = []

    def play(self, seat, action, chance=None):
        chance = chance or Chance(Random(0))
        result = self.game.apply(seat, action, chance)
        self.entries.append(Entry(seat, action, chance.outcomes, result))

    def turn(self, *melds, discard=None):
        """The seat on turn draws and lays these melds. It discards, if given a card."""
        seat = self.game.view(None)["turn"]
        self.play(seat, {"type": "draw"})
        if melds:
            self.play(seat, {"type": "play", "melds": [{"cards": parse_cards(m)} for m in melds]})
        if discard:
            self.play(seat, {"type": "discard", "card": discard})
        return self

    def played_until(self, arrived, level="casual"):
        """Bots play until `arrived` accepts what seat 1 sees."""
        moves = bot_moves(self.game, [level] * len(self.opening.names))
        while not arrived(self.game.view(1)):
            self.play(*next(moves))
        return self


def stacked(preset, hands, foot="", stock="", knee="", names=NAMES[:4], teams=2, **changes):
    """Four players' first round, with no grabs, dealt from a stacked deck.

    `hands` are the first seats', `foot` and `knee` are seat 1's, and `stock` is in the order of
    drawing. Each may be only the first few cards. `changes` are sections of house rules.
    """
    deal = {"passing": "none", "choose": False, "upcard": False, **changes.pop("deal", {})}
    mapping = {"extends": preset, "deal": deal, "bonus": {"exact_grab": 0}, **changes}
    rules = load_rules(mapping)
    wanted = []
    for seat, hand in enumerate([*hands, "", "", "", ""][:4]):
        wanted += _padded(hand, rules.hand_size) + _padded("" if seat else foot, rules.foot_size)
        wanted += _padded("" if seat else knee, rules.knee_size or 0)
    wanted += parse_cards(stock)

    deck = new_decks(rules.decks_for(4), rules.jokers)
    spare = Chance(Random(0)).shuffled(deck)
    named = [rank and _take(spare, rank) for rank in wanted]
    top_down = [card or spare.pop() for card in named] + spare
    return Record(mapping, names, luck_that_shuffles(deck, top_down), teams=teams)


def stacked_hands_down(names, top):
    """A new game, whose deck starts with the cards in `top`: four for each seat, then the pile."""
    rest = Chance(Random(0)).shuffled(DECK)
    for card in top:
        rest.remove(card)
    settings, luck = DEALT.settle(len(names), {}), luck_that_shuffles(DECK, [*top, *rest])
    game = DEALT.start(names, settings, Chance(luck))
    opening = Opening("hands-down-dealt", names, settings, luck)
    return SimpleNamespace(game=game, opening=opening, entries=[])


def _padded(text, size):
    cards = parse_cards(text)
    assert len(cards) <= size
    return cards + [None] * (size - len(cards))


def _take(cards, rank):
    return cards.pop([rank in (card, RANK_OF[card]) for card in cards].index(True))


def luck_that_shuffles(deck, top_down):
    pile, outcomes = list(deck), []
    for card in top_down[:-1]:
        outcomes.append(at := pile.index(card))
        pile[at] = pile[-1]
        pile.pop()
    return outcomes


def store_game(store, record):
    """Returns its id. No phone is in any seat yet."""
    names, standing = record.opening.names, record.game.standing()
    seating = known(store, (Seat(place, name) for place, name in enumerate(names, 1)))
    game_id = store.games.create(record.opening, [seat.to_json() for seat in seating], standing)
    for number, entry in enumerate(record.entries, 1):
        store.games.append(game_id, number, entry, standing, None)
    return game_id

"""Whatever is done to names and seats, nothing of one person's ever goes to another.

The model knows people as those in the room do. It never looks at the table's ids, except to
address the routes that take them.
"""

from dataclasses import dataclass, field
from itertools import count
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from slaptable.history import archive
from slaptable.table.actions import people_actions
from slaptable.testing import VirtualTable
from slaptable_engine import IllegalMove
from tests.suites import sample
from tests.support.past import player_records
from tests.support.table import inside, request

ANY = st.integers(0, 23)
PLACES = st.integers(1, 5)


@dataclass(eq=False)
class Human:
    name: str | None = None
    handicap_ms: int | None = None
    phone: str | None = None
    merged_into: "Human | None" = None
    id: int | None = None

    @property
    def today(self):
        return self.merged_into or self


@dataclass
class Played:
    humans: list  # In seat order.
    hands: dict = field(default_factory=dict)  # By seat, in a dealt game.
    winner: Human | None = None


def pick(items, number):
    items = list(items)
    return items[number % len(items)] if items else None


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.table = VirtualTable(self.folder.name)
        self.names = (f"Name {number}" for number in count())
        self.humans, self.games = [], []
        self.chairs = {}  # The humans at the table, by place.
        self.paddles = {}  # By place.
        self.playing = None

    def teardown(self):
        self.table.close()
        self.folder.cleanup()

    def seat_of(self, human):
        return next((at for at, each in self.chairs.items() if each.today is human.today), None)

    def handicap_of(self, human):
        merged = [each for each in self.humans if each.merged_into is human.today]
        known = (each.handicap_ms for each in (human.today, *merged))
        return next((ms for ms in known if ms is not None), 0)

    def named(self):
        return [each for each in self.humans if each.name and not each.merged_into]

    def shown(self):
        """Each seat of the view, with the human who must be in it."""
        seats = self.table.view()["seats"]
        if self.playing:
            return list(zip(seats, self.playing.humans, strict=True))
        assert [seat["place"] for seat in seats] == sorted(self.chairs)
        return [(seat, self.chairs[seat["place"]]) for seat in seats]

    @initialize()
    def begin(self):
        for place in (1, 2, 3):
            self.sit(place, None)

    @precondition(lambda self: not self.playing)
    @rule(place=PLACES, who=st.none() | ANY)
    def sit(self, place, who):
        if place in self.chairs or place in self.paddles.values():
            return
        away = [each for each in self.named() if self.seat_of(each) is None]
        human = pick(away, who) if who is not None else None
        self.table.change_place(place, **({"name": human.name} if human else {}))
        if human is None:
            self.humans.append(human := Human())
        self.chairs[place], self.paddles[place] = human, place

    @precondition(lambda self: not self.playing and self.chairs)
    @rule(which=ANY)
    def go_home(self, which):
        place = pick(self.chairs, which)
        if self.chairs[place].name:  # Nobody could tell a stranger with no name from them.
            self.table.empty_place(place)
            self.chairs.pop(place).today.phone = None
            del self.paddles[place]

    @precondition(lambda self: self.chairs)
    @rule(which=ANY)
    def give_a_name(self, which):
        """In a game it names that game's seat alone, so the model does it only in their first."""
        seat, human = pick(self.shown(), which)
        games = [game for game in self.games if human in game.humans]
        if human.name is None and (not self.playing or len(games) == 1):
            human.name = next(self.names)
            self.table.change_place(seat["place"], name=human.name)
            human.id = next(s["person"] for s, each in self.shown() if each is human)

    @rule(who=ANY)
    def rename(self, who):
        if human := pick(self.named(), who):
            human.name = next(self.names)
            request(self.table, people_actions.rename, human.id, human.name)

    @precondition(lambda self: not self.playing)
    @rule(who=ANY, into=ANY)
    def merge(self, who, into):
        single = [h for h in self.named() if not any(each.merged_into is h for each in self.humans)]
        human, other = pick(single, who), pick(self.named(), into)
        if human is None or human is other:
            return
        together = [[each.today for each in game.humans] for game in self.games]
        together.append([each.today for each in self.chairs.values()])
        if any(human in group and other in group for group in together):
            with pytest.raises(IllegalMove):
                request(self.table, people_actions.merge, human.id, other.id)
        else:
            request(self.table, people_actions.merge, human.id, other.id)
            human.merged_into, other.phone, human.phone = other, other.phone or human.phone, None

    @precondition(lambda self: not self.playing)
    @rule(who=ANY)
    def take_a_merge_back(self, who):
        if human := pick((each for each in self.humans if each.merged_into), who):
            request(self.table, people_actions.take_merge_back, human.id)
            if human in self.chairs.values():
                human.phone, human.merged_into.phone = human.merged_into.phone, None
            human.merged_into = None

    @precondition(lambda self: not self.playing and self.chairs)
    @rule(one=ANY, other=ANY)
    def swap(self, one, other):
        one, other = pick(self.chairs, one), pick(self.chairs, other)
        self.table.swap(one, other)
        self.chairs[one], self.chairs[other] = self.chairs[other], self.chairs[one]

    @precondition(lambda self: not self.playing and self.chairs)
    @rule(which=ANY)
    def move_to_the_spare_paddle(self, which):
        if 6 not in self.paddles.values():
            self.table.change_place(place := pick(self.chairs, which), paddle=6)
            self.paddles[place] = 6

    @precondition(lambda self: self.chairs)
    @rule(which=ANY, handicap_ms=st.sampled_from([0, 100, 200, 300]))
    def set_a_handicap(self, which, handicap_ms):
        seat, human = pick(self.shown(), which)
        self.table.change_place(seat["place"], handicap_ms=handicap_ms)
        human.today.handicap_ms = handicap_ms

    @precondition(lambda self: not self.playing and len(self.chairs) > 1)
    @rule(which=ANY)
    def win_a_quiz(self, which):
        humans = [self.chairs[place] for place in sorted(self.chairs)]
        self.table.start("quiz", target=1)
        self.table.act({"type": "adjust", "team": which % len(humans) + 1, "by": 1})
        self.table.put_aside()
        self.games.append(Played(humans, winner=pick(humans, which)))

    @precondition(lambda self: not self.playing and 1 < len(self.chairs) < 5)
    @rule()
    def deal(self):
        for place, human in self.chairs.items():
            human.today.phone = human.today.phone or self.table.join(place=place)
        humans = [self.chairs[place] for place in sorted(self.chairs)]
        self.table.start("hands-down-dealt")
        hands = {n: self.table.state(h.today.phone)["you"]["hand"] for n, h in enumerate(humans, 1)}
        self.games.append(Played(humans, hands))
        self.playing = self.games[-1]

    @precondition(lambda self: self.playing)
    @rule()
    def put_aside(self):
        brought = [(seat, human) for seat, human in self.shown() if self.seat_of(human) is None]
        self.table.put_aside()
        self.playing = None
        stayed = {seat["place"]: seat for seat in self.table.view()["seats"]}
        for seat, human in brought:
            if (place := seat["place"]) in stayed and place not in self.chairs:
                self.chairs[place], self.paddles[place] = human, stayed[place]["paddle"]

    @precondition(lambda self: not self.playing)
    @rule(which=ANY)
    def resume(self, which):
        if game := pick((game for game in self.games if game.hands), which):
            self.table.resume(next(n for n, each in enumerate(self.games, 1) if each is game))
            self.playing = game

    @rule()
    def restart(self):
        self.table.restart()

    @invariant()
    def each_has_their_own_name_handicap_paddle_and_hand(self):
        for seat, human in self.shown():
            assert seat["name"] == human.today.name or not human.name
            assert seat["handicap_ms"] == self.handicap_of(human)
            if (place := self.seat_of(human)) is not None:
                assert (seat["place"], seat["paddle"]) == (place, self.paddles[place])
            if phone := human.today.phone:
                view = self.table.view(phone)
                assert view["you"]["seat"] == seat["seat"]
                if self.playing:
                    assert view["game"]["state"]["you"]["hand"] == self.playing.hands[seat["seat"]]

    @invariant()
    def each_game_has_its_own_players_and_each_win_its_winner(self):
        with inside(self.table).store.database.read() as sql:
            listed = reversed(archive.list_games(sql, 100).games)
        for game, played in zip(listed, self.games, strict=True):
            for seat, human in zip(game.seats, played.humans, strict=True):
                assert seat.name == human.today.name or not human.name
        winners = [game.winner.today for game in self.games if game.winner]
        for name, record in player_records(inside(self.table).store).items():
            assert record.wins == sum(winner.name == name for winner in winners)


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=sample(25), stateful_step_count=40)

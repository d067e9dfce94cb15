"""Whole games, played at a virtual table so that a store has a past."""

from itertools import islice

from slaptable.history import records
from slaptable.history.record_file import RecordFile
from slaptable.people.people import People
from slaptable.table.play.match import Match
from slaptable.table.seating.seats import Seat, Seating
from slaptable.table.seating.setup import Setup
from slaptable_engine.entries import step_of
from slaptable_engine.simulation import Simulation
from tests.support.catalog import game_type
from tests.support.table import inside


def reseat(table, *names):
    table.put_aside()
    for seat in inside(table).setup.seating:
        table.empty_place(seat.place)
    table.seat(*names)


def slap(table, reactions_ms):
    """The player on turn slaps, and the others who hold cards follow after their own times."""
    state = table.state()
    holders = [player["seat"] for player in state["players"] if player["cards"]]
    table.slap({seat: reactions_ms[seat - 1] for seat in holders} | {state["turn"]: 0})


def finish_hands_down(table, rng, reactions_ms):
    """Plays the real-cards game to its end, with each seat's reactions around its own time."""
    while (state := table.state())["phase"] != "over":
        cards = {player["seat"]: player["cards"] for player in state["players"]}
        rivals = [seat for seat, count in cards.items() if count and seat != state["turn"]]
        if state["phase"] == "take":
            table.act({"type": "take", "from": rng.choice(state["claims"][0]["among"])})
        elif state["phase"] == "tiebreak":
            table.act({"type": "winners", "seats": state["tied"][:1]})
        elif cards[state["turn"]] >= 2 and rng.random() < 0.6:
            slap(table, [round(usual * rng.uniform(0.7, 1.3)) for usual in reactions_ms])
        elif rivals and cards[state["turn"]] and rng.random() < 0.2:
            table.slap({rng.choice(rivals): 0})
        else:
            table.act({"type": "pass"})


def score_round(table, *entries):
    number = table.state()["round"]["number"]
    for team, entry in enumerate(entries, 1):
        action = {"type": "score", "round": number, "team": team, "entry": entry}
        table.act(action | {"overrule": True})


def finish_score_pad(table, rng):
    while (state := table.state())["phase"] != "over":
        entries = (
            {
                "books": 100 * rng.randint(6, 24),
                "cards": 5 * rng.randint(60, 200),
                "left": -5 * rng.randint(0, 60),
            }
            for _team in state["teams"]
        )
        score_round(table, *entries)


def known(store, seats):
    """The seats, with their people on record as if they had sat down."""
    with store.database.write() as sql:
        people = People.read(sql)
        setup = Setup(Seating(seats), people=people).settled()
        setup.people.write(sql, people)
    return setup.seating


def store_dealt(store, kind, names, seed, moves=None, bots=(), **options):
    """Stores a dealt game in which bots make the people's moves too; `bots` are seats.

    Returns its id, and the moves that would have come next.
    """
    rules = game_type(kind)
    simulation = Simulation(rules, [rules.default_bot] * len(names), seed, options)
    seating = Seating(
        Seat(seat, name, bot=rules.default_bot)
        if seat in bots
        else Seat(seat, name, token_hash="-")
        for seat, name in enumerate(names, 1)
    )
    played = simulation.play()
    with store.database.write():
        luck = simulation.starting_luck
        match = Match.begin(store.games, kind, rules, options, known(store, seating), luck)
        for each in islice(played, moves):
            match.play(step_of(each.entry, len(names)), each.entry.luck)
    return match.id, played


def read_records(store, query):
    return RecordFile(store.database.path.parent, frozenset).read(query)


def player_records(store):
    """By name."""
    return {record.name: record for record in read_records(store, records.list_records)}

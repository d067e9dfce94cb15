"""Whole games, played at an `Evening` so that a store has a past."""

from itertools import islice

from slaptable.history import records
from slaptable.table.match import Match
from slaptable.table.seating import Seat, Seating
from slaptable_engine.catalog import game_type
from slaptable_engine.simulation import Simulation


def reseat(evening, *names):
    evening.table.put_aside()
    for seat in evening.table.setup.seating:
        evening.table.empty_place(seat.place)
    evening.seat(*names)


def slap(evening, reactions_ms):
    """The player on turn slaps, and the others who hold cards follow after their own times."""
    state = evening.state()
    holders = [player["seat"] for player in state["players"] if player["cards"]]
    evening.slap({seat: reactions_ms[seat - 1] for seat in holders} | {state["turn"]: 0})


def finish_hands_down(evening, rng, reactions_ms):
    """Plays the real-cards game to its end, with each seat's reactions around its own time."""
    while (state := evening.state())["phase"] != "over":
        cards = {player["seat"]: player["cards"] for player in state["players"]}
        rivals = [seat for seat, count in cards.items() if count and seat != state["turn"]]
        if state["phase"] == "take":
            evening.act({"type": "take", "from": rng.choice(state["claims"][0]["among"])})
        elif state["phase"] == "tiebreak":
            evening.act({"type": "winners", "seats": state["tied"][:1]})
        elif cards[state["turn"]] >= 2 and rng.random() < 0.6:
            slap(evening, [round(usual * rng.uniform(0.7, 1.3)) for usual in reactions_ms])
        elif rivals and cards[state["turn"]] and rng.random() < 0.2:
            evening.slap({rng.choice(rivals): 0})
        else:
            evening.act({"type": "pass"})


def score_round(evening, *entries):
    number = evening.state()["round"]["number"]
    for team, entry in enumerate(entries, 1):
        action = {"type": "score", "round": number, "team": team, "entry": entry}
        evening.act(action | {"overrule": True})


def finish_score_pad(evening, rng):
    while (state := evening.state())["phase"] != "over":
        entries = (
            {
                "books": 100 * rng.randint(6, 24),
                "cards": 5 * rng.randint(60, 200),
                "left": -5 * rng.randint(0, 60),
            }
            for _team in state["teams"]
        )
        score_round(evening, *entries)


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
        match = Match.begin(store.games, kind, options, seating, simulation.starting_luck, False)
        for each in islice(played, moves):
            match.play(each.move, each.luck)
    return match.id, played


def player_records(store):
    """By name, and up to date."""
    while records.catch_up(store.database):
        pass
    with store.database.read() as sql:
        return {record.name: record for record in records.list_records(sql)}

from random import Random

from slaptable.history import handicaps, records
from slaptable.history.archive import list_games, read_game
from tests.support import past
from tests.support.past import player_records

UNDO = {"type": "undo"}
ONE_ROUND = {"extends": "ten-thousand", "game": {"rounds": 1}}


def column(evening, *fields):
    return {
        name: tuple(getattr(record, field) for field in fields)
        for name, record in player_records(evening.store).items()
    }


def one_round(evening, *totals):
    evening.begin("hand-and-foot", rules=ONE_ROUND)
    past.score_round(evening, *({"cards": total} for total in totals))


def slaps(evening, count, reactions_ms):
    """Everybody answers `count` slaps, less those that they make themselves."""
    players = len(reactions_ms)
    for turn in range(count):
        fresh = {"hands": [4] * players, "pairs": [0] * players, "turn": turn % players + 1}
        evening.act({"type": "fix", **fresh})
        past.slap(evening, reactions_ms)


def suggested(evening):
    player_records(evening.store)
    with evening.store.database.read() as sql:
        found = handicaps.suggest(sql, evening.table.setup.seating)
    return {each.name: each.handicap_ms for each in found}


def test_a_name_is_one_player_in_any_case_and_seat_and_is_shown_as_last_written(evening):
    past.reseat(evening, "zoë", "Ben")
    one_round(evening, 900, 500)
    evening.restart()
    past.reseat(evening, "Ben", "ZOË")
    one_round(evening, 700, 800)
    assert column(evening, "games", "wins", "best_round", "best_round_game") == {
        "ZOË": (2, 2, 900, 1),
        "Ben": (2, 0, 700, 2),
    }


def test_partners_share_their_teams_win_and_best_round(evening):
    past.reseat(evening, "Ana", "Ben", "Cy", "Di")
    one_round(evening, 900, 500)
    assert column(evening, "wins", "best_round") == {
        **dict.fromkeys(["Ana", "Cy"], (1, 900)),
        **dict.fromkeys(["Ben", "Di"], (0, 500)),
    }


def test_records_follow_a_correction_an_undo_and_a_removal(evening):
    past.reseat(evening, "Ana", "Ben")
    one_round(evening, 9000, 500)
    fields = ("games", "wins", "best_round")
    assert column(evening, *fields) == {"Ana": (1, 1, 9000), "Ben": (1, 0, 500)}
    evening.act({"type": "correct", "round": 1, "team": 1, "entry": {"cards": 90}})
    assert column(evening, *fields) == {"Ana": (1, 0, 90), "Ben": (1, 1, 500)}
    evening.act(UNDO)
    evening.act(UNDO)
    assert column(evening, *fields) == {"Ana": (0, 0, None), "Ben": (0, 0, None)}
    evening.store.games.set_removed(1, True)
    assert column(evening) == {}


def test_a_reaction_runs_from_the_slap_and_ignores_handicaps(evening):
    evening.table.change_place(3, {"handicap_ms": 300})
    evening.begin("hands-down")
    evening.slap({2: 0, 1: 40, 3: 290})  # Ben saw Ana's hand coming
    assert column(evening, "form", "slaps", "slaps_last") == {
        "Ana": ([], 0, 0),
        "Ben": ([records.Form(1, -40)], 1, 1),
        "Cy": ([records.Form(1, 250)], 1, 0),
    }


def test_whoever_never_slaps_is_last_and_has_no_time(evening):
    evening.begin("hands-down")
    evening.slap({1: 0, 2: 200})
    assert column(evening, "form", "slaps", "slaps_last")["Cy"] == ([], 1, 1)


def test_fakes_count_for_the_faker_and_all_who_fell_until_undone(evening):
    evening.begin("hands-down")
    evening.slap({2: 0, 3: 30})
    fields = ("fakes_made", "fakes_fallen_for", "slaps")
    assert column(evening, *fields) == {"Ana": (1, 0, 0), "Ben": (0, 1, 0), "Cy": (0, 1, 0)}
    evening.act(UNDO)
    assert set(column(evening, *fields).values()) == {(0, 0, 0)}


def test_a_slap_with_no_pair_counts_against_nobody_else(evening):
    evening.begin("hands-down")
    evening.slap({1: 0, 2: 200, 3: 300})
    evening.act({"type": "no_pair"})
    assert column(evening, "slaps_last", "form")["Cy"] == (0, [])
    evening.act(UNDO)
    assert column(evening, "slaps_last", "form")["Cy"] == (1, [records.Form(1, 300)])


def test_demos_bots_and_unnamed_players_have_no_record(evening):
    evening.table.start_demo()
    evening.wait(20_000)
    past.reseat(evening, "Ana", "Player 2")
    one_round(evening, 500, 900)
    past.store_dealt(evening.store, "hands-down-dealt", ["Cog", "Ana"], seed=1, bots=[1])
    assert column(evening, "games", "games_against_bots") == {"Ana": (1, 1)}


def test_a_seat_that_a_bot_has_held_counts_for_nobody(evening):
    game_id, _ = past.store_dealt(evening.store, "hands-down-dealt", ["Ana", "Ben"], 1, moves=30)
    assert column(evening).keys() == {"Ana", "Ben"}
    evening.table.resume(game_id)
    evening.table.change_place(2, {"bot": "expert"})
    evening.table.change_place(2, {"bot": None})
    assert column(evening).keys() == {"Ana"}


def test_a_damaged_game_costs_only_its_own_part_of_the_records(evening):
    past.reseat(evening, "Ana", "Ben")
    for _game in range(12):
        one_round(evening, 900, 500)
    with evening.store.database.write() as sql:
        sql.execute("UPDATE games SET standing = replace(standing, 'won', 'wan') WHERE id = 2")
    assert column(evening, "wins")["Ana"] == (11,)


def test_handicaps_make_up_the_lag_behind_the_quickest_at_this_table(evening):
    evening.begin("hands-down")
    slaps(evening, 4, [200, 307, 1500])
    assert suggested(evening) == {}  # too few to go by
    slaps(evening, 6, [200, 307, 1500])
    assert suggested(evening) == {"Ana": 0, "Ben": 100, "Cy": 1000}
    past.reseat(evening, "ben", "Newcomer", "Ana")
    assert suggested(evening) == {"ben": 100, "Ana": 0}
    past.reseat(evening, "Ben", "Newcomer")
    assert suggested(evening) == {}


def test_a_handicap_follows_recent_form(evening):
    past.reseat(evening, "Ana", "Ben")
    for count, ben_ms in [(80, 600), (40, 300)]:
        evening.begin("hands-down")
        slaps(evening, count, [200, ben_ms])
    assert suggested(evening) == {"Ana": 0, "Ben": 100}


def test_reading_takes_no_more_steps_however_many_games_are_stored(evening):
    def steps():
        player_records(evening.store)
        taken = []
        with evening.store.database.read() as sql:
            sql.set_progress_handler(lambda: taken.append(1), 1)
            for _ in range(2):  # newer SQLites take extra steps the first time after a write
                taken.clear()
                records.list_records(sql), read_game(sql, 1)
                for over in (None, False, True):
                    list_games(sql, 2, over=over)
            sql.set_progress_handler(None, 1)
        return len(taken)

    def add_games(count):
        with evening.store.database.write():
            for _ in range(count):
                one_round(evening, 900, 500, 100)
                evening.table.start_demo()

    for _game in range(3):
        evening.begin("hands-down")
    past.finish_hands_down(evening, Random(1), [200, 300, 400])
    add_games(3)
    with_few = steps()
    add_games(30)
    assert steps() == with_few


def test_a_bot_seated_for_the_rematch_takes_nothing_from_the_finished_game(evening):
    game_id, _ = past.store_dealt(evening.store, "hands-down-dealt", ["Ana", "Ben"], seed=1)
    evening.table.resume(game_id)
    evening.table.change_place(2, {"bot": "casual"})
    assert column(evening, "games", "games_against_bots") == {"Ana": (1, 0), "Ben": (1, 0)}

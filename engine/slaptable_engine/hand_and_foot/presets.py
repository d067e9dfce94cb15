"""The presets, written as house-rule files are. Stored games hold their own copy."""

from slaptable_engine.game import Json


def _values(lowest_ten: int) -> Json:
    low = {str(rank): 10 if rank >= lowest_ten else 5 for rank in range(4, 11)}
    return low | {"J": 10, "Q": 10, "K": 10, "A": 20, "2": 20, "joker": 50}


DEFAULT_PRESET = "ten-thousand"

PRESETS: dict[str, Json] = {
    "ten-thousand": {
        "players": {"fewest": 2, "most": 8, "team_size": 2},
        "deal": {
            "decks": "none",
            "extra_decks": 0,
            "fewest_decks": 4,
            "jokers": 2,
            "hand": 11,
            "foot": 11,
            "passing": "one",
            "directions": ["right", "left"],
            "choose": True,
            "upcard": False,
        },
        "turn": {"draw": 2, "reshuffle": True},
        "cards": _values(lowest_ten=9),
        "threes": {"red_left": -500, "black_left": 0, "red_laid": "none"},
        "opening": {"by": "score", "minimums": [50, 90, 120], "scores": [3000, 7000]},
        "melds": {"wilds": "fewer", "most_wilds": "none", "per_rank": "any"},
        "books": {
            "size": 7,
            "closing": "choice",
            "add_to_closed": True,
            "called": "clean-dirty",
            "clean": 500,
            "dirty": 300,
            "wild": 700,
            "by_rank": {},
        },
        "partners": {"boards": "joined"},
        "discard_pile": {
            "take": "never",
            "cards": 5,
            "at_least": 5,
            "needs_pair": False,
            "wild_in_pair": False,
            "wild_top": True,
            "after_opening": False,
        },
        "going_out": {
            "clean": 3,
            "dirty": 3,
            "wild": 0,
            "ranks": [],
            "ask_partner": False,
            "partners_in_foot": False,
            "last_card": "either",
            "discard_three": False,
        },
        "bonus": {"going_out": 100, "exact_grab": 100},
        "game": {"rounds": "none", "target": 10_000, "tie": "another-round"},
    },
    "six-rounds": {
        "extends": "ten-thousand",
        "deal": {"passing": "both", "directions": ["left"]},
        "cards": _values(lowest_ten=10),
        "threes": {"red_left": -300},
        "opening": {"by": "round", "minimums": [60, 90, 120, 150, 180, 210], "scores": []},
        "melds": {"most_wilds": 3, "per_rank": "one"},
        "books": {"closing": "at-once", "called": "red-black", "wild": "none"},
        "partners": {"boards": "separate"},
        "discard_pile": {"take": "top"},
        "going_out": {"clean": 0, "dirty": 0, "ask_partner": True, "discard_three": True},
        "bonus": {"going_out": 0, "exact_grab": 0},
        "game": {"rounds": 6, "target": "none", "tie": "shared"},
    },
    "sevens": {
        "extends": "six-rounds",
        "deal": {"extra_decks": 2},
        "going_out": {"clean": 2, "dirty": 2, "ranks": ["7"]},
    },
    "classic": {
        "extends": "six-rounds",
        "deal": {
            "extra_decks": 1,
            "fewest_decks": 3,
            "passing": "none",
            "choose": False,
            "upcard": True,
        },
        "cards": _values(lowest_ten=8),
        "threes": {"red_left": -100, "black_left": -5, "red_laid": 100},
        "opening": {"minimums": [50, 90, 120, 150]},
        "melds": {"per_rank": "one-open"},
        "books": {"add_to_closed": False, "called": "clean-dirty"},
        "partners": {"boards": "shared"},
        "discard_pile": {"cards": 7, "at_least": 1, "needs_pair": True, "wild_top": False},
        "going_out": {"clean": 1, "dirty": 1, "ask_partner": False, "last_card": "discard"},
        "bonus": {"going_out": 100},
        "game": {"rounds": 4},
    },
}

SUMMARIES = {
    "ten-thousand": "First to 10,000. Grab your cards, close books when you choose, wild books.",
    "six-rounds": "Six rounds, opening at 60 up to 210. Take the top five discards; ask to go out.",
    "sevens": "Six rounds with more decks. Going out takes 2 red books, 2 black and a book of 7s.",
    "classic": "Four rounds, opening at 50 up to 150. Red 3s score; a pair takes seven discards.",
}

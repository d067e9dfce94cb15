"""The presets, in the shape of house-rule files. A stored game has its own copy of its rules."""

from slaptable_engine.hand_and_foot.rules.keys import Sections
from slaptable_engine.hand_and_foot.rules.model import card_values

DEFAULT_PRESET = "ten-thousand"

PRESETS: dict[str, Sections] = {
    "ten-thousand": {},  # This preset has every rule's default.
    "six-rounds": {
        "extends": "ten-thousand",
        "deal": {"passing": "both", "directions": ["left"]},
        "cards": card_values(lowest_ten=10),
        "threes": {"red_left": -300},
        "opening": {"by": "round", "minimums": [60, 90, 120, 150, 180, 210], "scores": []},
        "melds": {"most_wilds": 3, "per_rank": "one"},
        "books": {"closing": "at-once", "called": "red-black", "wild": "none"},
        "partners": {"boards": "separate"},
        "discard_pile": {"take": "top", "top_played": "this-turn"},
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
        "cards": card_values(lowest_ten=8),
        "threes": {"red_left": -100, "black_left": -5, "red_laid": 100},
        "opening": {"minimums": [50, 90, 120, 150]},
        "melds": {"per_rank": "one-open"},
        "books": {"add_to_closed": False, "called": "clean-dirty"},
        "partners": {"boards": "shared"},
        "discard_pile": {
            "cards": 7,
            "at_least": 1,
            "top_played": "at-once",
            "needs_pair": True,
            "wild_top": False,
        },
        "going_out": {"clean": 1, "dirty": 1, "ask_partner": False, "last_card": "discard"},
        "bonus": {"going_out": 100},
        "game": {"rounds": 4},
    },
    "hand-knee-foot": {
        "extends": "classic",
        "deal": {
            "fewest_decks": 6,
            "hand": 15,
            "knee": 13,
            "earned_by": "team-book",
            "buried": ["black3", "red3", "5", "7", "2", "joker"],
        },
        "threes": {
            "red_left": -500,
            "black_left": -100,
            "red_laid_totals": [100, 200, 300, 400, 500, 600, 1000],
        },
        "books": {
            "add_to_closed": True,
            "wild": 2500,
            "by_rank": {"5": {"clean": 3000}, "7": {"clean": 5000}},
        },
        "discard_pile": {"take": "all"},
        "going_out": {
            "wild": 1,
            "clean_ranks": ["5", "7"],
            "ask_partner": True,
            "last_card": "either",
        },
        "bonus": {"going_out": 200},
    },
    "pennies-from-heaven": {
        "extends": "classic",
        "players": {"team_size": 3},
        "deal": {"extra_decks": -2, "fewest_decks": 4, "hand": 13, "earned_by": "own-book"},
        "turn": {"reshuffle": False},
        "threes": {
            "red_laid_totals": [100, 200, 300, 400, 500, 600, 700, 1000],
            "red_need_books": ["7"],
            "melded": "going-out",
        },
        "opening": {"by": "score", "scores": [500, 1000, 1500]},
        "melds": {"wilds": "any", "no_wilds": ["3"]},
        "books": {"wild": 1000, "by_rank": {"7": {"clean": 1500, "dirty": 1500}}},
        "discard_pile": {
            "take": "all",
            "needs_pair": False,
            "frozen": "wild-or-unopened",
            "barred": ["7"],
            "barred_until": "every-book",
        },
        "going_out": {"wild": 1, "ranks": ["7"], "last_card": "either"},
        "game": {"rounds": "none", "target": 20_000},
    },
}

TITLES = {
    "ten-thousand": "Ten thousand",
    "six-rounds": "Six rounds",
    "sevens": "Sevens",
    "classic": "Classic",
    "hand-knee-foot": "Hand, Knee and Foot",
    "pennies-from-heaven": "Pennies from Heaven",
}

SUMMARIES = {
    "ten-thousand": "First to 10,000. Grab your cards, close books when you choose, wild books.",
    "six-rounds": "Six rounds, opening at 60 up to 210. Take the top five discards; ask to go out.",
    "sevens": "Six rounds with more decks. Going out takes 2 red books, 2 black and a book of 7s.",
    "classic": "Four rounds, opening at 50 up to 150. Red 3s score; a pair takes seven discards.",
    "hand-knee-foot": "Hand, Knee and Foot: three piles. Clean 7s score 5,000, and 5s 3,000.",
    "pennies-from-heaven": "Pennies from Heaven, to 20,000. A book earns your foot; hold on to 7s.",
}

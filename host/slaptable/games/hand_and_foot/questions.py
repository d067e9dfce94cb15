"""A few plain questions, and the house rules that their answers come to."""

from collections.abc import Mapping
from typing import NamedTuple

from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot.rules.house_rules import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.model import Rules

Keys = Mapping[str, object]  # values by path, as in {"books.wild": 700}


class Answer(NamedTuple):
    words: str
    keys: Keys  # Also resets any key by which a preset could contradict the words.
    presets: tuple[str, ...] = ()  # If given, the rules must start from one of these.


class Question(NamedTuple):
    name: str
    words: str
    answers: tuple[Answer, ...]


# The presets with a hand and a foot only. If the answers fit several equally, the first wins.
_TWO_PILES = ("classic", "ten-thousand", "six-rounds")


def _in_section(section: str, words: str, **keys: object) -> Answer:
    return Answer(words, {f"{section}.{key}": value for key, value in keys.items()})


def _piles(size: int) -> Answer:
    keys = {"deal.hand": size, "deal.foot": size}
    return Answer(f"Hand and foot, {size} cards each", keys, _TWO_PILES)


def _rounds(rounds: int) -> Answer:
    return Answer(f"After {rounds} rounds", {"game.rounds": rounds, "game.target": "none"})


def _target(target: int) -> Answer:
    return Answer(f"At {target:,}", {"game.rounds": "none", "game.target": target})


def _minimums(*minimums: int) -> Answer:
    keys = {"opening.by": "round", "opening.minimums": list(minimums), "opening.scores": []}
    return Answer(", ".join(map(str, minimums)), keys)


def _by_score(minimums: list[int], scores: list[int]) -> Answer:
    keys = {"opening.by": "score", "opening.minimums": minimums, "opening.scores": scores}
    return Answer(f"By score: {minimums[0]}, rising at {scores[0]:,}", keys)


def _red_threes(words: str, **keys: object) -> Answer:
    return _in_section("threes", words, red_laid_totals=[], red_need_books=[], **keys)


def _red_threes_held(cost: int) -> Answer:
    return _red_threes(f"Costs {cost} if you are caught", red_laid="none", red_left=-cost)


def _pile(words: str, needs_pair: bool, **keys: object) -> Answer:
    return _in_section("discard_pile", words, needs_pair=needs_pair, frozen="never", **keys)


def _books(clean: int, dirty: int) -> Answer:
    words = f"{clean} and {dirty}" if clean else "None"
    no_others = {"wild": 0, "runs": 0, "ranks": [], "clean_ranks": [], "books": 0}
    return _in_section("going_out", words, clean=clean, dirty=dirty, **no_others)


def _points(path: str, *points: int) -> tuple[Answer, ...]:
    return tuple(Answer(f"{abs(each):,}" if each else "Nothing", {path: each}) for each in points)


QUESTIONS = (
    Question(
        "piles",
        "What is each player dealt?",
        (
            *map(_piles, (11, 13)),
            Answer("Hand, knee and foot", {}, ("hand-knee-foot",)),
            Answer("A hand, and a foot that a book earns", {}, ("pennies-from-heaven",)),
        ),
    ),
    Question(
        "end",
        "When does the game end?",
        (*map(_rounds, (4, 6)), *map(_target, (10_000, 20_000))),
    ),
    Question(
        "opening",
        "What must your first melds be worth, round by round?",
        (
            _minimums(50, 90, 120, 150),
            _minimums(60, 90, 120, 150, 180, 210),
            _minimums(90, 120, 150, 180),
            _by_score([50, 90, 120], [3000, 7000]),
        ),
    ),
    Question(
        "pile",
        "May you take the discard pile?",
        (
            _in_section("discard_pile", "Never", take="never", frozen="never"),
            _pile("The top 5", False, take="top", cards=5, at_least=5),
            _pile("The top 7, with a pair", True, take="top", cards=7, at_least=1),
            _pile("All of it, with a pair", True, take="all", at_least=1),
        ),
    ),
    Question(
        "books",
        "How many clean (red) and dirty (black) books let you go out?",
        tuple(_books(*pair) for pair in ((0, 0), (1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 3))),
    ),
    Question(
        "red_threes",
        "What does a red 3 do?",
        (
            _red_threes("Is laid down for 100", red_laid=100),
            *map(_red_threes_held, (100, 300, 500)),
        ),
    ),
    Question(
        "black_threes",
        "What does a black 3 cost if you are caught with it?",
        _points("threes.black_left", 0, -5, -100, -300),
    ),
    Question(
        "tens",
        "Which is the lowest card worth 10?",
        tuple(
            Answer(f"The {lowest}", {f"cards.{n}": 10 if n >= lowest else 5 for n in (8, 9)})
            for lowest in (8, 9, 10)
        ),
    ),
    Question(
        "wild",
        "What does a book of nothing but wilds score?",
        (
            Answer("It is not allowed", {"books.wild": "none", "going_out.wild": 0}),
            *_points("books.wild", 700, 1000, 1500, 2500),
        ),
    ),
    Question(
        "out", "What does going out score?", _points("bonus.going_out", 0, 100, 200, 300, 500)
    ),
    Question(
        "grab",
        "What does grabbing exactly enough cards for the deal score?",
        _points("bonus.exact_grab", 0, 100, 200),
    ),
)


def rules_from(picked: Mapping[str, int]) -> Rules:
    """The preset that agrees with most of the answers, changed where it does not.

    `picked` maps the name of each answered question to the index of its answer.
    """
    answers = [_answer(name, place) for name, place in picked.items()]
    presets = next((answer.presets for answer in answers if answer.presets), _TWO_PILES)
    preset = max(presets, key=lambda name: sum(_agrees(name, answer) for answer in answers))
    sections: dict[str, dict[str, object]] = {}
    for answer in answers:
        for path, value in answer.keys.items():
            section, key = path.split(".")
            sections.setdefault(section, {})[key] = value
    return load_rules({"extends": preset, **sections})


def _answer(name: str, place: int) -> Answer:
    answers = next((question.answers for question in QUESTIONS if question.name == name), None)
    if answers is None:
        raise BadInput(f"There is no question {name[:40]!r}.")
    if not 0 <= place < len(answers):
        raise BadInput(f"The answers to {name!r} are numbered from 0 to {len(answers) - 1}.")
    return answers[place]


def _agrees(preset: str, answer: Answer) -> bool:
    usual = rules_mapping(load_rules(preset))
    paths = (path.split(".") for path in answer.keys)
    return all(usual[section][key] == answer.keys[f"{section}.{key}"] for section, key in paths)

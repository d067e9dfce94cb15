"""The questions that find a family's rules, and the bin of saved rules."""

from itertools import combinations, product
from random import Random
from unittest.mock import patch

import pytest

from slaptable.games.hand_and_foot import saved_rules
from slaptable.games.hand_and_foot.questions import QUESTIONS, rules_from
from slaptable.games.hand_and_foot.saved_rules import MOST_BINNED, SavedRules
from slaptable.store.store import Store
from slaptable_engine import BadInput
from slaptable_engine.hand_and_foot import load_rules, rules_mapping
from slaptable_engine.hand_and_foot.rules.books import missing_books
from slaptable_engine.hand_and_foot.scoring.score import red_three_points


def assert_followed(picked):
    mapping = rules_mapping(rules_from(picked))
    for name, _, answers in QUESTIONS:
        for path, value in answers[picked[name]].keys.items() if name in picked else ():
            section, key = path.split(".")
            assert mapping[section][key] == value, (picked, path)


def test_any_two_answers_give_playable_rules_that_follow_them():
    for first, second in combinations(QUESTIONS, 2):
        for one, other in product(range(len(first.answers)), range(len(second.answers))):
            assert_followed({first.name: one, second.name: other})


def test_whole_sets_of_answers_do_too():
    luck = Random(0)
    for _ in range(100):
        assert_followed({name: luck.randrange(len(answers)) for name, _, answers in QUESTIONS})


@pytest.mark.parametrize(
    "preset", ["ten-thousand", "six-rounds", "classic", "hand-knee-foot", "pennies-from-heaven"]
)
def test_a_family_that_plays_a_preset_is_led_to_it_unchanged(preset):
    mapping = rules_mapping(load_rules(preset))

    def is_true(answer):
        values = (mapping[path.split(".")[0]][path.split(".")[1]] for path in answer.keys)
        return preset in (answer.presets or [preset]) and [*values] == [*answer.keys.values()]

    picked = {
        name: place
        for name, _, answers in QUESTIONS
        for place, answer in enumerate(answers)
        if is_true(answer)
    }
    assert rules_mapping(rules_from(picked)) | {"name": preset} == mapping


def place_of(name, words):
    (question,) = (each for each in QUESTIONS if each.name == name)
    return [answer.words for answer in question.answers].index(words)


@pytest.mark.parametrize("piles", range(len(QUESTIONS[0].answers)))
def test_a_preset_adds_nothing_to_an_answer(piles):
    def answered(name, words):
        return rules_from({"piles": piles, name: place_of(name, words)})

    assert missing_books(answered("books", "None"), {}) == []
    assert missing_books(answered("books", "1 and 2"), {}) == ["1 clean book", "2 dirty books"]
    assert red_three_points(answered("red_threes", "Is laid down for 100"), 8, {}) == 800
    assert answered("pile", "The top 5").pile_frozen == "never"


@pytest.mark.parametrize("picked", [{"colour": 0}, {"end": 4}, {"end": -1}])
def test_an_answer_that_was_not_offered_is_refused(picked):
    with pytest.raises(BadInput, match=next(iter(picked))):
        rules_from(picked)


def test_the_bin_keeps_its_latest_rules(tmp_path):
    with Store(tmp_path) as store, store.database.write():
        saved = SavedRules(store.documents)
        for number in range(MOST_BINNED + 1):
            saved.save(load_rules({"extends": "classic", "name": f"Rules {number}"}))
            saved.delete(f"Rules {number}")
        names = [rules.name for rules in saved.binned().values()]
    assert names == [f"Rules {number}" for number in range(MOST_BINNED, 0, -1)]


def test_a_change_checks_only_the_rules_that_it_is_about(tmp_path):
    with Store(tmp_path) as store, store.database.write():
        saved, mapping = SavedRules(store.documents), rules_mapping(load_rules("classic"))
        for number in range(1, 11):
            for collection in ("house-rules", "house-rules-bin"):
                body = mapping | {"name": f"{number}", "id": f"{tmp_path} {collection} {number}"}
                store.documents.put(collection, f"{number}", body)
        with patch.object(saved_rules, "load_rules", wraps=load_rules) as checked:
            saved.save(load_rules({"extends": "classic", "name": "Cabin"}), replaces="1")
            saved.delete("2")
            saved.restore(3)
    assert [call.args[0]["name"] for call in checked.call_args_list] == ["1", "2", "3"]

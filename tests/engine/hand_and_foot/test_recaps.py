"""One sentence for each player's latest turn."""

from slaptable.store.replay import replay
from tests.support.dealt_games import Record, stacked


def told(record):
    return [recap["text"] for recap in record.game.view(None)["recaps"]]


def add(record, card, onto):
    record.play(1, {"type": "play", "melds": [{"cards": [card], "onto": onto}]})


def test_a_long_turn_is_told_whole_without_what_was_taken_back_and_again_after_a_replay():
    record = stacked("six-rounds", ["A*7 K K K 4", "5"], stock="K 2").turn("A A A", "K K K")
    for _ in range(10):
        add(record, "2", onto=2)
        assert "a 2" in told(record)[0]
        record.play(1, {"type": "take_back"})
    for _ in range(4):
        add(record, "A", onto=1)
    record.play(1, {"type": "discard", "card": "4"})
    record.turn(discard="5")
    assert told(record) == [
        "Ana drew 2, laid three kings and seven aces, closed a red book of aces,"
        " and discarded a 4.",
        "Ben drew 2 and discarded a 5.",
    ]
    replayed = replay(record.game_type, record.opening, record.entries)
    assert replayed.view(3)["recaps"] == record.game.view(None)["recaps"]


def test_a_seats_next_turn_replaces_its_last():
    record = stacked("classic", ["A A 4", "5", "6", "A"], stock="Q*8")
    for card in ("4", "5", "6", "A"):
        record.turn(discard=card)
    record.play(1, {"type": "take"})
    assert [text.split()[0] for text in told(record)] == ["Ben", "Cy", "Di", "Ana"]
    assert told(record)[-1].startswith("Ana took 4 from the pile and laid ")


def test_a_new_round_forgets_the_turns_of_the_last():
    record = Record("classic").played_until(lambda view: view["phase"] == "scored")
    assert told(record)[-1].endswith("went out.")
    assert told(record.played_until(lambda view: view["round"] == 2)) == []

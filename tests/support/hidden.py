"""Twins of dealt games. Whatever a seat is told about a game, it must be told about its twin."""

from copy import deepcopy


def hand_and_foot_twin(game, seat, rng):
    """A game with every card that `seat` may not see shuffled."""
    twin = deepcopy(game)
    state = twin._round or twin._deal
    discards = getattr(state, "discards", [])
    if state.setup.rules.pile_frozen != "never":
        discards = []  # everyone knows whether a wild lies among them
    piles = [(place, other) for place in (state.knees, state.feet) for other in place]
    piles += [(state.hands, other) for other in state.hands if other != seat or not twin._round]
    hidden = state.stock + discards[:-1] + [card for place, key in piles for card in place[key]]
    rng.shuffle(hidden)
    state.stock = [hidden.pop() for _ in state.stock]
    discards[:-1] = [hidden.pop() for _ in discards[:-1]]
    for place, key in piles:
        place[key] = tuple(hidden.pop() for _ in place[key])
    if twin._round:
        state.turn = state.turn.but(hand=state.hands[state.turn.seat])
    return twin


def hands_down_twin(game, seat, rng):
    """The same, and with a lunge that has yet to land turned from slap to fake or back."""
    twin = deepcopy(game)
    if twin.standing().over:  # the score shows who holds the Joker, the only card left
        return twin
    piles = [twin._pile, *(hand for other, hand in twin._hands.items() if other != seat)]
    hidden = [card for pile in piles for card in pile]
    rng.shuffle(hidden)
    for pile in piles:
        pile[:] = [hidden.pop() for _ in pile]
    if not any(seat and seat in (event.seat, event.source) for event in twin._position.events):
        twin._moved_card = 0
    if twin._lunge:
        twin._lunge = type(twin._lunge)(not twin._lunge.fake, twin._lunge.stage)
    return twin

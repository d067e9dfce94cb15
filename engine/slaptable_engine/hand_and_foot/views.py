"""What each viewer may see of a round. Only `you` differs between them."""

from slaptable_engine.game import Json
from slaptable_engine.hand_and_foot.deal import Deal
from slaptable_engine.hand_and_foot.legal import TAKE_BACK
from slaptable_engine.hand_and_foot.melds import Meld
from slaptable_engine.hand_and_foot.moves import Move
from slaptable_engine.hand_and_foot.plays import refusal
from slaptable_engine.hand_and_foot.round_state import RoundState
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.hand_and_foot.scoring import books_in, missing_books
from slaptable_engine.hand_and_foot.turn import Turn


def round_view(game: RoundState, seat: int | None) -> Json:
    turn = game.turn
    phase = "scored" if game.over else "answer" if turn.permission == "asked" else turn.phase
    return {
        "phase": phase,
        "turn": None if game.over else turn.seat,
        "waiting_for": [] if game.over else [game.to_move],
        "permission": turn.permission,
        "stock": len(game.stock),
        "pile": {"size": len(game.discards), "top": game.discards[-1] if game.discards else None},
        "seats": [
            _seat(other, len(hand), len(game.feet[other]), game.has_opened(other))
            for other, hand in game.hands.items()
        ],
        "teams": [
            _team(game.rules, team, game.minimums[team - 1], board, game.red_threes[team])
            for team, board in game.boards.items()
        ],
        "you": _you(game, seat) if seat in game.hands and seat else None,
    }


def deal_view(deal: Deal, minimums: tuple[int, ...], seat: int | None) -> Json:
    """The same shape, before anyone has picked up a card."""
    rules, waiting = deal.seating.rules, deal.waiting_for
    may = [deal.phase] if seat in waiting else []
    return {
        "phase": deal.phase,
        "turn": None,
        "waiting_for": waiting,
        "permission": "free",
        "stock": len(deal.stock),
        "pile": {"size": 0, "top": None},
        "seats": [_seat(s, rules.hand_size, rules.foot_size, False) for s in deal.seating.seats],
        "teams": [_team(rules, team, least, (), ()) for team, least in enumerate(minimums, 1)],
        "you": _idle(seat, ()) | {"may": may} if seat in deal.hands and seat else None,
    }


def turn_in(view: Json, rules: Rules) -> Turn:
    """The viewer's Turn, rebuilt from their view: all that a bot has to go on."""
    you = view["you"]
    me = view["seats"][you["seat"] - 1]
    team = view["teams"][me["team"] - 1]
    partners = (view["seats"][seat - 1] for seat in team["seats"] if seat != you["seat"])
    return Turn(
        rules,
        you["seat"],
        view["phase"],
        tuple(you["hand"]),
        melds_in(team),
        team["minimum"],
        me["opened"],
        you["joined"],
        me["in_foot"],
        view["permission"],
        partners_in_foot=all(partner["in_foot"] for partner in partners),
        top=view["pile"]["top"],
        pile_size=view["pile"]["size"],
    )


def melds_in(team: Json) -> tuple[Meld, ...]:
    return tuple(
        Meld(m["rank"], tuple(m["cards"]), m["wilds"], m["closed"], m["id"], m["seat"])
        for m in team["melds"]
    )


def _seat(seat: int, cards: int, foot: int, opened: bool) -> Json:
    return {"seat": seat, "cards": cards, "foot": foot, "in_foot": not foot, "opened": opened}


def _team(
    rules: Rules, team: int, minimum: int, board: tuple[Meld, ...], red_threes: tuple[str, ...]
) -> Json:
    melds = [
        {
            "id": meld.id,
            "rank": meld.rank,
            "kind": meld.kind,
            "cards": list(meld.cards),
            "wilds": meld.wilds,
            "closed": meld.closed,
            "seat": meld.seat,
        }
        for meld in board
    ]
    return {
        "team": team,
        "minimum": minimum,
        "melds": melds,
        "red_threes": list(red_threes),
        "needs": missing_books(rules, books_in(board)),
    }


def _idle(seat: int, hand: tuple[str, ...]) -> Json:
    return {
        "seat": seat,
        "hand": list(hand),
        "joined": False,
        "may": [],
        "moves": [],
        "why_not_take": None,
    }


def _you(game: RoundState, seat: int) -> Json:
    you = _idle(seat, game.hands[seat])
    turn = game.turn
    you["joined"] = turn.joined if seat == turn.seat else game.has_opened(seat)
    if game.over or seat != game.to_move:
        return you
    moves = game.legal_moves() + [TAKE_BACK] * game.can_take_back
    you["moves"] = [move.to_json() for move in moves]
    you["may"] = list(dict.fromkeys(move.type for move in moves))
    if "draw" in you["may"] and "take" not in you["may"]:
        you["why_not_take"] = refusal(turn, Move("take"))
    return you

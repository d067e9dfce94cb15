"""What each viewer may see of a round. Only `you` differs between them."""

from slaptable_engine.errors import IllegalMove
from slaptable_engine.hand_and_foot.cards import in_order
from slaptable_engine.hand_and_foot.play.deal import Deal
from slaptable_engine.hand_and_foot.play.legal import TAKE_BACK, waits_for_leave
from slaptable_engine.hand_and_foot.play.moves import Lay, Move, laid_cards
from slaptable_engine.hand_and_foot.play.offers import fitting, sets
from slaptable_engine.hand_and_foot.play.plays import refusal
from slaptable_engine.hand_and_foot.play.round_state import RoundState
from slaptable_engine.hand_and_foot.play.turn import Owed, Turn
from slaptable_engine.hand_and_foot.play.wire import (
    BoardView,
    DealtState,
    HandView,
    MeldView,
    OwedCard,
    OwnHand,
    Phase,
    RoundView,
    TurnPhase,
)
from slaptable_engine.hand_and_foot.rules.books import missing_books
from slaptable_engine.hand_and_foot.rules.melds import RUN, Meld
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.scoring.score import books_in

_TURN_PHASES: dict[Phase, TurnPhase] = {"draw": "draw", "merge": "merge"}


def round_view(game: RoundState, seat: int | None) -> RoundView:
    turn = game.turn
    phase: Phase = "scored" if game.over else "answer" if turn.permission == "asked" else turn.phase
    return {
        "phase": phase,
        "turn": None if game.over else turn.seat,
        "waiting_for": [] if game.over else [game.to_move],
        "permission": turn.permission,
        "stock": len(game.stock),
        "pile": {
            "size": len(game.discards),
            "top": game.discards[-1] if game.discards else None,
            "frozen": game.wild_in_pile,
            "spread": list(game.spread),
        },
        "seats": [
            _seat(
                other,
                (len(hand), len(game.knees[other]), len(game.feet[other])),
                other in game.unearned,
                game.has_opened(other),
            )
            for other, hand in game.hands.items()
        ],
        "teams": [
            _team(game.rules, team, game.minimums[team - 1], board, game.red_threes[team])
            for team, board in game.boards.items()
        ],
        "you": _you(game, seat) if seat in game.hands and seat else None,
    }


def deal_view(deal: Deal, minimums: tuple[int, ...], seat: int | None) -> RoundView:
    """Gives a view of the same shape as `round_view`, before anyone has picked up a card."""
    rules, waiting = deal.setup.rules, deal.waiting_for
    phase = deal.phase or "draw"
    sizes = rules.hand_size, rules.knee_size or 0, rules.foot_size
    return {
        "phase": phase,
        "turn": None,
        "waiting_for": waiting,
        "permission": "free",
        "stock": len(deal.stock),
        "pile": {"size": 0, "top": None, "frozen": False, "spread": []},
        "seats": [_seat(s, sizes, rules.earned_by != "none", False) for s in deal.setup.seats],
        "teams": [_team(rules, team, least, (), ()) for team, least in enumerate(minimums, 1)],
        "you": _you_in_the_deal(deal, seat) if seat in deal.hands and seat else None,
    }


def pause(view: RoundView, phase: Phase, unready: list[int]) -> None:
    """Makes it the view of a table at which no card can move."""
    view["phase"], view["turn"], view["waiting_for"] = phase, None, list(unready)
    if you := view["you"]:
        view["you"] = _idle(you["seat"], tuple(you["hand"]))
        view["you"]["may"] = ["next_round"] if you["seat"] in unready else []


def own_hand(view: DealtState) -> OwnHand:
    if view["you"] is None:
        raise IllegalMove("Only a player can do that, from their own seat.")
    return view["you"]


def turn_in(view: DealtState, rules: Rules) -> Turn:
    """Rebuilds the viewer's Turn from their view, which is all that a bot has to go on."""
    you = own_hand(view)
    me = view["seats"][you["seat"] - 1]
    team = view["teams"][me["team"] - 1]
    partners = (view["seats"][seat - 1] for seat in team["seats"] if seat != you["seat"])
    return Turn(
        rules,
        you["seat"],
        _TURN_PHASES.get(view["phase"], "play"),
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
        stock=view["stock"],
        wild_in_pile=you["owed"]["frozen"] if you["owed"] else view["pile"]["frozen"],
        spread=tuple(view["pile"]["spread"]),
        barred=tuple(you["barred"]),
        unearned=me["unearned"],
        owed=you["owed"] and _owed_in(you["owed"]),
    )


def _owed_in(owed: OwedCard) -> Owed:
    payment = tuple(Lay(tuple(lay["cards"]), lay.get("onto")) for lay in owed["payment"])
    return Owed(owed["card"], tuple(owed["helpers"]), payment)


def melds_in(team: BoardView) -> tuple[Meld, ...]:
    return tuple(
        Meld(
            m["rank"],
            tuple(m["cards"]),
            m["wilds"],
            m["closed"],
            m["id"],
            m["seat"],
            stays_clean=m["kind"] == "clean" and m["wilds"] > 0,
        )
        for m in team["melds"]
    )


def _seat(seat: int, sizes: tuple[int, int, int], unearned: bool, opened: bool) -> HandView:
    cards, knee, foot = sizes
    return {
        "seat": seat,
        "cards": cards,
        "knee": knee,
        "foot": foot,
        "in_foot": not foot,
        "unearned": unearned,
        "opened": opened,
    }


def _team(
    rules: Rules, team: int, minimum: int, board: tuple[Meld, ...], red_threes: tuple[str, ...]
) -> BoardView:
    melds: list[MeldView] = [
        {
            "id": meld.id,
            "rank": meld.rank,
            "kind": meld.kind,
            "cards": in_order(meld.cards) if meld.rank == RUN else list(meld.cards),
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


def _idle(seat: int, hand: tuple[str, ...]) -> OwnHand:
    return {
        "seat": seat,
        "hand": list(hand),
        "joined": False,
        "may": [],
        "moves": [],
        "why_not_take": None,
        "must_ask": False,
        "piles": [],
        "barred": [],
        "owed": None,
        "fits": None,
        "sets": None,
    }


def _you_in_the_deal(deal: Deal, seat: int) -> OwnHand:
    you = _idle(seat, ())
    if deal.phase and seat in deal.waiting_for:
        you["may"] = [deal.phase]
    if "choose" in you["may"]:
        you["piles"] = [
            {"pile": pile, "shown": deal.shown(seat, pile), "allowed": deal.may_choose(seat, pile)}
            for pile in (1, 2)
        ]
    return you


def _you(game: RoundState, seat: int) -> OwnHand:
    you = _idle(seat, game.hands[seat])
    turn = game.turn
    you["joined"] = turn.joined if seat == turn.seat else game.has_opened(seat)
    you["barred"] = list(game.barred(game.setup.team_of(seat)))
    if turn.owed and seat == turn.seat:
        card, helpers, payment = turn.owed
        you["owed"] = {
            "card": card,
            "helpers": list(helpers),
            "payment": laid_cards(payment),
            "frozen": turn.wild_in_pile,
        }
    if game.over or seat != game.to_move:
        return you
    moves = game.legal_moves() + [TAKE_BACK] * game.can_take_back
    you["moves"] = [move.to_json() for move in moves]
    you["may"] = list(dict.fromkeys(move.type for move in moves))
    if "draw" in you["may"] and {"take", "pick_up"}.isdisjoint(you["may"]):
        at_once = game.rules.top_played == "at-once"
        you["why_not_take"] = refusal(turn, Move("take" if at_once else "pick_up"))
    you["must_ask"] = "ask" in you["may"] and waits_for_leave(turn, moves)
    if "play" in you["may"] and turn.opened:
        you["fits"], you["sets"] = fitting(turn, moves), sets(turn)
    return you

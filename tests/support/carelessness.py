"""What a careless Hand and Foot partner does, judged from the views and with no code of the bots.

- An out is **over a foot** if a partner has not picked up their foot, or has yet to play a turn
  with it. It is excused if the team really wins the game by it, or if it forestalls an opponent.
- It **forestalls** an opponent who is in their foot with three cards or fewer, and whose team has
  the books to go out, with every one of its feet picked up.
- An out **visibly loses** if it ends the game, the team loses, and the team is behind on what its
  player could see. Hidden cards are counted in two ways, as nothing and as average cards, and being
  behind in either is enough. No out is taken to be forced.
- A move **spoils** a needed clean meld if it makes a clean meld dirty, and the team then has fewer
  clean melds of at least that length than going out takes clean books. Where a clean book of that
  very rank is needed, one such meld of the rank must remain.
"""

from collections import Counter

from slaptable_engine.hand_and_foot import load_rules
from slaptable_engine.hand_and_foot.cards import RANK_OF, new_decks
from slaptable_engine.hand_and_foot.dealt import GAME_TYPE
from slaptable_engine.hand_and_foot.scoring.score import left_points
from tests.support.hand_and_foot import bot_moves, start

FEW_CARDS = 3


def faults_of_a_game(rules, level, seed, makers=GAME_TYPE.bots, players=4, teams=2):
    """Plays a game with this level in every seat, and counts its outs and its faults."""
    game, counts = start(rules, players, seed, teams=teams), Counter()
    unplayed, now = set(range(1, players + 1)), game.view(None)
    by_round = load_rules(now["rules"])
    for actor, action, chance in bot_moves(game, [level] * players, seed, makers):
        before, events = now, game.apply(actor, action, chance)["events"]
        if action["type"] == "next_round" or before["phase"] in ("grab", "choose"):
            unplayed, now = set(range(1, players + 1)), game.view(None)
            continue
        now, in_force = game.view(None), by_round.in_round(before["round"])
        team = before["seats"][actor - 1]["team"]
        if before["seats"][actor - 1]["in_foot"] and action["type"] in ("play", "discard"):
            unplayed.discard(actor)
        counts["spoiled"] += spoils(in_force, before["teams"][team - 1], now["teams"][team - 1])
        if action["type"] == "answer" and actor in unplayed:
            counts["asked with a foot"] += 1
            counts["yes with a foot"] += action["yes"]
        if "out" in events:
            counts += _faults_of_an_out(in_force, now, actor, unplayed)
        counts["rounds"] += now["phase"] in ("scored", "over")
    return counts


def _faults_of_an_out(rules, view, seat, unplayed):
    team = view["seats"][seat - 1]["team"]
    ended, won = view["sheet"]["over"], team in view["sheet"]["winners"]
    over_a_foot = not (unplayed - {seat}).isdisjoint(view["teams"][team - 1]["seats"])
    unexcused = over_a_foot and not won and not forestalls(view, team)
    partners = [each for each in view["teams"][team - 1]["seats"] if each != seat]
    asked = min(partners, key=lambda each: (each < seat, each), default=None)
    return +Counter(
        {
            "outs": 1,
            "over a foot": over_a_foot,
            "unexcused": unexcused,
            "unexcused yes": unexcused and rules.ask_partner and asked in unplayed,
            "ended": ended,
            "lost": ended and not won,
            "visibly lost": ended and not won and _visibly_behind(rules, view, team),
        }
    )


def forestalls(view, team):
    for number, rivals in enumerate(view["teams"], 1):
        seats = [view["seats"][seat - 1] for seat in rivals["seats"]]
        ready = not rivals["needs"] and all(seat["in_foot"] for seat in seats)
        if number != team and ready and any(seat["cards"] <= FEW_CARDS for seat in seats):
            return True
    return False


def _visibly_behind(rules, view, team):
    unseen = Counter(RANK_OF[card] for card in new_decks(view["decks"], rules.jokers))
    for each in view["teams"]:
        unseen -= Counter(RANK_OF[card] for meld in each["melds"] for card in meld["cards"])
        unseen -= Counter(red3=len(each["red_threes"]))
    average = sum(left_points(rules, rank) for rank in unseen.elements()) / unseen.total()
    rounds = list(zip(view["sheet"]["totals"], view["last_round"]["teams"], strict=True))
    for a_card in (0, average):
        totals = [
            total - last["left"] + a_card * sum(last["left_cards"].values())
            for total, last in rounds
        ]
        if totals[team - 1] < max(totals):
            return True
    return False


def spoils(rules, before, now):
    clean = {meld["id"]: meld for meld in now["melds"] if meld["kind"] == "clean"}
    merged_clean = _clean_cards(now) >= _clean_cards(before)
    standing = {meld["id"] for meld in now["melds"]}
    for meld in before["melds"]:
        if meld["kind"] != "clean" or meld["id"] in clean:
            continue
        if meld["id"] not in standing and merged_clean:
            continue
        size = min(len(meld["cards"]), rules.book_size)
        others = Counter(each["rank"] for each in clean.values() if len(each["cards"]) >= size)
        spare = (others - Counter(rules.clean_ranks_to_go_out)).total()
        if meld["rank"] in rules.clean_ranks_to_go_out:
            if meld["rank"] not in others:
                return True
        elif meld["rank"] not in rules.ranks_to_go_out and spare < rules.clean_to_go_out:
            return True
    return False


def _clean_cards(team):
    return sum(len(meld["cards"]) for meld in team["melds"] if meld["kind"] == "clean")

import pytest

from slaptable.games.hand_and_foot.saved_rules import MOST_SAVED
from slaptable_engine.hand_and_foot.rules.presets import PRESETS
from tests.support.daemon import Daemon, bearer

API = "/api/house-rules"
TOML = {"Content-Type": "application/toml"}
LAKE = {"extends": "sevens", "name": "Lake house", "books": {"clean": "1,000"}}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("data"), "--sim") as daemon:
        yield daemon


@pytest.fixture
def daemon(running):
    yield running
    for name in names(running):
        running.api.delete(f"{API}/saved", params={"name": name})


def names(daemon):
    return [each["name"] for each in daemon.api.get(API).json()["saved"]]


def save(daemon, replaces=None, **changes):
    return daemon.api.post(f"{API}/saved", json={"rules": LAKE | changes, "replaces": replaces})


def test_presets_come_with_the_tables_that_they_suit(daemon):
    presets = {each["name"]: each for each in daemon.api.get(API).json()["presets"]}
    assert list(presets) == list(PRESETS)
    six = {"players": 6, "decks": 8, "teams": [2, 3, 6], "usual_teams": 3}
    assert six in presets["sevens"]["tables"]


def test_a_table_too_large_for_the_decks_is_not_offered(daemon):
    rules = {"extends": "six-rounds", "deal": {"decks": 2}}
    tables = daemon.api.post(f"{API}/check", json={"rules": rules}).json()["tables"]
    assert [table["players"] for table in tables] == [2, 3, 4]


def test_an_answer_finds_rules_whose_blank_sheet_has_a_column_for_each_round(daemon):
    (end,) = (each for each in daemon.api.get(f"{API}/questions").json() if each["name"] == "end")
    answers = {"end": end["answers"].index("After 6 rounds")}
    rules = daemon.api.post(f"{API}/answers", json={"answers": answers}).json()["rules"]
    assert rules["game"]["rounds"] == 6
    sheet = daemon.api.post(f"{API}/blank-sheet", json={"rules": rules}).json()
    assert len(sheet["minimums"]) == 6


@pytest.mark.parametrize(
    ("rules", "title"), [("hand-knee-foot", "Hand, Knee and Foot"), (LAKE, "Lake house")]
)
def test_a_blank_sheet_has_the_title_of_its_rules(daemon, rules, title):
    assert daemon.api.post(f"{API}/blank-sheet", json={"rules": rules}).json()["title"] == title


def test_the_editor_is_told_the_longest_name_that_is_saved(daemon):
    longest = daemon.api.get(API).json()["limits"]["longest_name"]
    assert save(daemon, name="x" * longest).is_success
    assert save(daemon, name="x" * (longest + 1)).is_client_error


def test_saved_rules_outlast_a_restart_and_come_back_from_their_file(daemon):
    saved = save(daemon).json()
    daemon.restart()
    assert daemon.api.get(API).json()["saved"] == [saved]
    file = daemon.api.get(f"{API}/export", params={"name": "LAKE HOUSE"})
    assert file.text == 'extends = "sevens"\nname = "Lake house"\n\n[books]\nclean = 1000\n'
    assert daemon.api.post(f"{API}/import", content=file.content, headers=TOML).json() == saved


def test_nothing_is_overwritten_unasked(daemon):
    save(daemon)
    for name in ("lake  HOUSE", "Classic", "Six rounds", "hand, knee & foot", "ten-thousand"):
        assert "already rules called" in save(daemon, name=name).json()["error"]
    assert save(daemon, replaces="Lake house", name="Cabin").is_success
    assert names(daemon) == ["Cabin"]


def test_a_change_to_rules_that_have_changed_since_they_were_read_is_stale(daemon):
    def change(clean):
        rules = opened | {"books": {"clean": clean}}
        body = {"rules": rules, "replaces": "Lake house", "opened": opened}
        return daemon.api.post(f"{API}/saved", json=body)

    opened = save(daemon).json()["rules"]
    assert change(600).is_success
    assert change(600).is_success  # as when the first answer was lost
    assert change(700).json()["kind"] == "stale"
    assert daemon.api.get(API).json()["saved"][0]["rules"]["books"]["clean"] == 600


def test_contradictions_are_refused_with_the_reason_and_not_saved(daemon):
    refused = save(daemon, game={"rounds": "none"})
    assert (refused.status_code, names(daemon)) == (400, [])
    assert "would never end" in refused.json()["error"]


def test_saved_rules_have_a_limit(daemon):
    answers = [save(daemon, name=f"Rules {n}").status_code for n in range(MOST_SAVED + 1)]
    assert answers == [200] * MOST_SAVED + [409]
    assert save(daemon, replaces="Rules 0", name="Rules 0").is_success


def test_binned_rules_outlast_a_restart_and_come_back_beside_others_of_their_name(daemon):
    save(daemon)
    daemon.api.delete(f"{API}/saved", params={"name": "Lake house"})
    save(daemon, books={"clean": 700})
    daemon.restart()
    latest = {"number": daemon.api.get(API).json()["binned"][0]["number"]}
    back = daemon.api.post(f"{API}/restore", json=latest).json()
    assert (back["name"], back["rules"]["books"]["clean"]) == ("Lake house 2", 1000)
    assert names(daemon) == ["Lake house", "Lake house 2"]
    assert daemon.api.post(f"{API}/restore", json=latest).status_code == 404


def test_unknown_rules_are_missing(daemon):
    assert daemon.api.delete(f"{API}/saved", params={"name": "x"}).status_code == 404
    assert daemon.api.get(f"{API}/export", params={"name": "x"}).status_code == 404


def test_a_phone_may_read_rules_but_not_change_them(daemon):
    phone = {"headers": bearer(daemon.join("Ana"))}
    sheet = daemon.api.post(f"{API}/sheet", json={"rules": "classic"}, **phone).json()
    assert sheet[-1]["title"] == "Winning"
    assert daemon.api.post(f"{API}/saved", json={"rules": LAKE}, **phone).status_code == 403
    assert daemon.api.delete(f"{API}/saved?name=x", **phone).status_code == 403

"""Downloads that nobody waits for any more. Each is made endless, so only a cancel can end it."""

import sys
import tempfile
import threading
from itertools import repeat

import pytest

from slaptable.history import export
from tests.support.many_games import many_games
from tests.support.served import SCREEN, Caller, answer, request, served

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the callers are made as on Linux")

ROUTES = ("/api/export", "/api/export?format=json", "/api/backup", "/api/players")


class Endless:
    """Stands in for `Track`'s steps in every long job, and notes how many jobs are under way."""

    def __init__(self):
        self.begun, self.running = threading.Semaphore(0), 0

    def job(self, *arguments):
        (track,) = [each for each in arguments if getattr(each, "__name__", "") == "track"]
        self.running += 1
        self.begun.release()
        try:
            for _ in track(repeat(None), "Working"):
                threading.Event().wait(0.001)
        finally:
            self.running -= 1


@pytest.fixture
def drafts(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "drafts"))
    (tmp_path / "drafts").mkdir()
    return tmp_path / "drafts"


@pytest.fixture
def folder(tmp_path):
    return many_games(tmp_path / "data", 0)


@pytest.fixture
def endless(monkeypatch):
    endless = Endless()
    for name in ("history.export._each_game", "backups._damage", "history.record_file.Sums"):
        monkeypatch.setattr(f"slaptable.{name}", endless.job)
    return endless


def wait_until(table, condition):
    while not condition():
        table.wait(0.1)


def test_long_jobs_leave_history_free_and_end_when_their_callers_hang_up(folder, drafts, endless):
    with served(folder) as table, Caller(table.port) as caller:
        lines = [caller.connect(SCREEN, request(path, SCREEN)) for path in ROUTES * 10]
        for _lane in ("downloads", "records"):
            endless.begun.acquire()
        assert caller.ask("/api/games", SCREEN)[0] == 200
        assert endless.running == 2
        for line in lines:
            line.close()
        wait_until(table, lambda: not (endless.running or any(drafts.iterdir())))


@pytest.mark.parametrize("path", ROUTES[1:])
def test_stopping_the_table_ends_a_long_job_and_leaves_no_draft(folder, drafts, endless, path):
    with served(folder) as table, Caller(table.port) as caller:
        line = caller.connect(SCREEN, request(path, SCREEN))
        endless.begun.acquire()
        table.server.should_exit = True
        table.now_us += 200_000
        table.hub.loop.call_soon_threadsafe(int)
        status, words = answer(line)
    assert (status, "stopping" in words) == (503, True)
    assert (endless.running, list(drafts.iterdir())) == (0, [])


def test_a_download_that_is_not_read_to_its_end_leaves_no_draft(
    folder, drafts, monkeypatch, caplog
):
    monkeypatch.setattr(export, "pieces", lambda *_: repeat(bytes(2**20), 20))
    with served(folder) as table, Caller(table.port) as caller:
        assert caller.ask("/api/export", SCREEN, Range="bytes=99999999-")[0] == 416
        with caller.connect(SCREEN, request("/api/export", SCREEN)) as line:
            assert b" 200 " in line.recv(20)
        wait_until(table, lambda: not any(drafts.iterdir()))
    assert caplog.text == ""

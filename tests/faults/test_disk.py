"""A disk that is full or cannot be written, and a folder that is in use."""

import ctypes
import os
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager, nullcontext, suppress

import pytest

from slaptable.testing import VirtualTable
from tests.support.cli import slaptable
from tests.support.daemon import Daemon
from tests.support.folders import contents, leave_passes, refusal_to_serve, stored_actions
from tests.support.units import on_pty

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the faults are made as on Linux")
PASS = {"type": "pass"}


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if os.geteuid() or subprocess.call(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk]):
        pytest.skip("only root may mount a small disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def filled(disk):
    filler = disk / "filler"
    with suppress(OSError):
        filler.write_bytes(bytes(3 << 20))
    yield
    filler.unlink()


@contextmanager
def at_its_size_limit(folder, pid=0):
    """Like a full disk to this one process, and open to any user."""
    size = (folder / "slaptable.db-wal").stat().st_size
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


def allow_no_growth():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@pytest.fixture(params=[pytest.param("full disk", marks=pytest.mark.slow), "size limit"])
def disk(request, tmp_path):
    """A disk that can be filled, where that is allowed; or a folder, for a size limit."""
    return request.getfixturevalue("small_disk") if request.param == "full disk" else tmp_path


@contextmanager
def read_only(folder):
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    yield
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755)


def obey_permissions():
    """Root gives up its right to ignore them."""
    drop_from_bounding_set, override_permissions = 24, 1
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions):
        raise OSError("Cannot drop CAP_DAC_OVERRIDE")


@pytest.fixture
def unit(tmp_path):
    unit = on_pty("simulated", tmp_path)
    yield unit
    unit.close()


def slap_when_armed(daemon, unit):
    turn = daemon.wait_for(lambda view: view["referee"]["state"] == "armed")["game"]["state"][
        "turn"
    ]
    unit.slap({turn: 0, 3 - turn: 30_000})


def test_moves_that_cannot_be_saved_do_not_count_and_play_goes_on_once_there_is_room(disk, unit):
    leave_passes(disk / "data", 1)
    with Daemon(disk / "data", "--port", unit.port) as daemon:
        daemon.api.patch("/api/settings", json={"rearm_ms": 0}).raise_for_status()
        before = daemon.wait_for(lambda view: view["seats"][1]["paddle"])
        with (
            filled(disk)
            if disk.is_mount()
            else at_its_size_limit(disk / "data", daemon.process.pid)
        ):
            for refused in (
                daemon.act(PASS),
                daemon.api.patch("/api/settings", json={"sound": False}),
                daemon.api.post("/api/game/rematch"),
                daemon.api.delete("/api/game"),
            ):
                assert refused.status_code == 503
                assert "the disk is full" in refused.json()["error"]
            slap_when_armed(daemon, unit)
            view = daemon.wait_for(lambda view: (view["notice"] or {}).get("kind") == "trouble")
            assert "does not count" in view["notice"]["text"]
            assert "the disk is full" in view["notice"]["text"]
            assert (view["game"], view["settings"]) == (before["game"], before["settings"])

        slap_when_armed(daemon, unit)
        view = daemon.wait_for(lambda view: view["game"]["version"] == 2)
        assert view["notice"] is None
        daemon.kill()
    assert stored_actions(disk / "data", 1) == ["pass", "verdict"]


def test_bots_go_on_by_themselves_once_there_is_room(disk):
    with VirtualTable(disk) as table:
        for place in (1, 2):
            table.change_place(place, bot="casual")
        table.start("hand-and-foot-dealt")
        with filled(disk) if disk.is_mount() else at_its_size_limit(disk):
            table.wait(60_000)
            stuck = table.view()
            assert "the disk is full" in stuck["notice"]["text"]
        table.wait(10_000)
        view = table.view()
        assert view["game"]["version"] > stuck["game"]["version"]
        assert view["notice"] is None
        table.restart()
        assert table.view()["game"] == view["game"]


def test_the_table_rests_in_the_menu_after_a_move_that_was_not_saved(tmp_path):
    with VirtualTable(tmp_path) as table:
        table.seat("Ana", "Ben")
        table.start("hands-down")
        with at_its_size_limit(tmp_path):
            table.press_next()
        assert "does not count" in table.view()["notice"]["text"]
        table.open_menu()
        table.wait(10_000)  # a loop that asks to be woken in the past never lets this return
        assert table.view()["menu"]["open"]


@pytest.mark.slow
@pytest.mark.parametrize("first_start", [True, False])
def test_a_full_disk_at_the_start_is_named_and_harms_nothing(disk, first_start):
    folder = disk / "data"
    if not first_start:
        leave_passes(folder, 1)
    with filled(disk) if disk.is_mount() else nullcontext():
        limit = None if disk.is_mount() else allow_no_growth
        assert "the disk is full" in refusal_to_serve(folder, preexec_fn=limit)
    if first_start:
        leave_passes(folder, 1)
    assert stored_actions(folder, 1) == ["pass"]


def test_a_read_only_folder_at_the_start_is_named_and_left_alone(tmp_path):
    leave_passes(tmp_path, 1)
    before = contents(tmp_path)
    with read_only(tmp_path):
        message = refusal_to_serve(tmp_path, preexec_fn=obey_permissions)
    assert f"{tmp_path} cannot be written" in message
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_backup_can_be_taken_from_a_read_only_folder(tmp_path):
    """As from an SD card that has begun to fail."""
    failing, rescued = tmp_path / "failing", tmp_path / "rescued"
    leave_passes(failing, 1)
    rescued.mkdir()
    with read_only(failing):
        target = rescued / "slaptable.db"
        slaptable("backup", target, "--data", failing, preexec_fn=obey_permissions, check=True)
    assert stored_actions(rescued, 1) == ["pass"]


@pytest.mark.slow
@pytest.mark.parametrize("killed", [False, True])
def test_a_backup_and_an_export_can_be_taken_from_a_full_disk(small_disk, tmp_path, killed):
    folder = small_disk / "data"
    leave_passes(tmp_path / "live", 1)
    with VirtualTable(tmp_path / "live") as table:
        table.act(PASS)
        if killed:
            shutil.copytree(table.folder, folder, ignore=shutil.ignore_patterns("*-shm"))
    if not killed:
        shutil.copytree(table.folder, folder)
    before, options = contents(folder), {"env": os.environ | {"TMPDIR": str(small_disk)}}
    with filled(small_disk):
        assert slaptable("backup", tmp_path / "slaptable.db", "--data", folder, **options).stdout
        assert "Ana" in slaptable("export", "--data", folder, **options).stdout
    assert (stored_actions(tmp_path, 1), contents(folder)) == (["pass"] * 2, before)


@pytest.mark.slow
def test_a_read_only_file_at_the_start_is_named_and_left_alone(tmp_path):
    """As when the table was once run with sudo."""
    leave_passes(tmp_path, 1)
    (tmp_path / "slaptable.db").chmod(0o444)
    before = contents(tmp_path)
    assert "cannot be written" in refusal_to_serve(tmp_path, preexec_fn=obey_permissions)
    assert contents(tmp_path)["slaptable.db"] == before["slaptable.db"]


@pytest.mark.slow
def test_neither_a_second_daemon_nor_a_folder_turned_read_only_disturbs_a_game(tmp_path):
    leave_passes(tmp_path, 1)
    with Daemon(tmp_path, preexec_fn=obey_permissions) as daemon:
        daemon.act(PASS).raise_for_status()
        before = contents(tmp_path)
        assert f"Another Slaptable is already using {tmp_path}" in refusal_to_serve(tmp_path)
        assert contents(tmp_path) == before
        with read_only(tmp_path):
            daemon.act(PASS).raise_for_status()
            daemon.kill()
    assert stored_actions(tmp_path, 1) == ["pass"] * 3

"""The announcer's route, with a stand-in for espeak-ng. The browser tests hear the real one."""

from tests.support.daemon import Daemon
from tests.support.programs import FakePrograms


def test_words_reach_the_voice_as_text_and_its_absence_or_failure_is_named(tmp_path, monkeypatch):
    programs = FakePrograms(tmp_path / "bin", monkeypatch)
    with Daemon(tmp_path / "data") as daemon:

        def speak():
            return daemon.api.post("/api/speech", json={"text": "[[Al]]\x01wins"})

        assert "espeak-ng on the table" in speak().json()["error"]
        programs.add("espeak-ng", "exit 3")
        assert "ended with 3" in speak().json()["error"]
        programs.add("espeak-ng", 'IFS= read -r words; printf %s "$words"')
        spoken = speak()
    assert (spoken.headers["content-type"], spoken.content) == ("audio/wav", b"  Al   wins.")
    assert "wins" not in "".join(programs.calls)

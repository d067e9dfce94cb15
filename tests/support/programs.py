"""Stand-ins for the system's programs, so that no test changes the computer it runs on."""

import shlex


class FakePrograms:
    """Makes them the only programs on PATH, and records how they were called."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self._log = folder / "calls"
        folder.mkdir()
        self._log.touch()
        monkeypatch.setenv("PATH", str(folder))

    def add(self, name, script=""):
        path = self.folder / name
        path.write_text(f'#!/bin/sh\necho "{name} $*" >> {shlex.quote(str(self._log))}\n{script}\n')
        path.chmod(0o755)

    @property
    def calls(self):
        return self._log.read_text().splitlines()

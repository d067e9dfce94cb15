"""An Uno or a Mega under simavr, running real firmware, with its pins driven at exact cycles."""

import ctypes
import heapq
import re
import subprocess
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from slaptable.errors import Fault

_DEBIAN_PACKAGES = "gcc libsimavr-dev libelf-dev"
_CYCLES_PER_US = 16
_FLASH_BYTES = 65_536
_BUFFER_BYTES = 4096
_STEP_US = 2_000  # how often its output is collected

# Each function of bridge.c: its result, and what it takes after the bridge itself.
_FUNCTIONS: dict[str, tuple[type | None, list[type]]] = {
    "free": (None, []),
    "reset": (None, [c_int]),
    "switch": (None, [c_int, c_bool]),
    "write": (None, [c_char_p, c_size_t]),
    "read": (c_size_t, [c_char_p]),
    "run": (None, [c_uint64, c_bool]),
    "flash": (c_void_p, []),
    "lamps": (c_int, []),
    "pitch_hz": (c_int, []),
}


class EmulatedBoard:
    """A `Board`. With a bootloader it starts there, and `application` may be None: a blank one.

    `doze` skips most of the instructions that the firmware would spend polling quiet pins. Stamps
    stay exact, and the emulator runs some ten times faster.
    """

    paddles = 6

    def __init__(
        self,
        application: Path | None,
        bootloader: Path | None = None,
        doze: bool = True,
        mega: bool = False,
    ) -> None:
        self.now_us = 0
        self._library = _library()
        self._bridge = self._library.bridge_new(mega)
        self._doze = doze
        self._buffer = ctypes.create_string_buffer(_BUFFER_BYTES)
        self._switchings: list[tuple[int, int, int, bool]] = []
        self._order = count()
        if application:
            self._burn(application)
        self._start_address = self._burn(bootloader) if bootloader else 0
        self.reset()

    @property
    def due_us(self) -> int:
        return self.now_us + _STEP_US

    @property
    def lamps(self) -> frozenset[int]:
        lit = self._bridge and self._library.bridge_lamps(self._bridge)
        return frozenset(lamp for lamp in range(1, self.paddles + 1) if lit >> lamp & 1)

    @property
    def pitch_hz(self) -> int:
        return int(self._bridge and self._library.bridge_pitch_hz(self._bridge))

    @property
    def flash(self) -> memoryview:
        """The program memory itself, until `close`."""
        address = self._library.bridge_flash(self._bridge)
        return memoryview((ctypes.c_ubyte * _FLASH_BYTES).from_address(address)).cast("B")

    def switch(self, paddle: int, closed: bool, time_us: float) -> None:
        cycle = round(time_us * _CYCLES_PER_US)
        heapq.heappush(self._switchings, (cycle, next(self._order), paddle, closed))

    def write(self, data: bytes) -> None:
        self._library.bridge_write(self._bridge, data, len(data))

    def run(self, until_us: int) -> bytes:
        library, last_cycle = self._library, until_us * _CYCLES_PER_US
        while self._switchings and self._switchings[0][0] <= last_cycle:
            cycle, _, paddle, closed = heapq.heappop(self._switchings)
            library.bridge_run(self._bridge, cycle, self._doze)
            library.bridge_switch(self._bridge, paddle, closed)
        library.bridge_run(self._bridge, last_cycle, self._doze)
        self.now_us = max(self.now_us, until_us)
        return ctypes.string_at(self._buffer, library.bridge_read(self._bridge, self._buffer))

    def reset(self) -> None:
        if self._bridge:
            self._library.bridge_reset(self._bridge, self._start_address)

    def close(self) -> None:
        if self._bridge:
            self._library.bridge_free(self._bridge)
            self._bridge = 0

    def _burn(self, intel_hex: Path) -> int:
        """Returns the lowest address written. simavr's own reader complains about Optiboot's."""
        records = [bytes.fromhex(line.removeprefix(":")) for line in intel_hex.read_text().split()]
        chunks = {int.from_bytes(record[1:3]): record[4:-1] for record in records if not record[3]}
        # Backwards, so that code wins where Debian's Optiboot has its version number on top of it.
        for address, data in reversed(chunks.items()):
            self.flash[address : address + len(data)] = data
        return min(chunks)


@cache
def _library() -> ctypes.CDLL:
    source = Path(__file__).with_name("bridge.c")
    with TemporaryDirectory() as folder:
        built = Path(folder, "bridge.so")
        command = ["cc", "-O2", "-shared", "-fPIC", str(source), "-lsimavr", "-o", str(built)]
        try:
            subprocess.run(command, check=True, capture_output=True, text=True)
            library = ctypes.CDLL(str(built))
        except (OSError, subprocess.CalledProcessError) as error:
            first_error = re.search(r"error: (.+)", getattr(error, "stderr", ""))
            raise Fault(
                f"The emulator needs a C compiler and simavr: sudo apt install {_DEBIAN_PACKAGES} "
                f"({first_error[1] if first_error else error})"
            ) from error
    library.bridge_new.restype = c_void_p
    for name, (result, arguments) in _FUNCTIONS.items():
        function = getattr(library, f"bridge_{name}")
        function.restype, function.argtypes = result, [c_void_p, *arguments]
    return library

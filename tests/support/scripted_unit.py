"""A unit on a pty that says just what it is told to, at a known moment."""

import os
import threading
import time
import tty
from select import select

from slaptable.clock import now_us
from slaptable.inputs.serial_unit.frames import Decoder, encode
from slaptable.inputs.serial_unit.messages import (
    CLOCK_RANGE_US,
    COMMAND_NUMBERS,
    EDGE_NUMBERS,
    FIRMWARE,
    BoardKind,
    Command,
    Connect,
    Hardware,
    Hello,
    RawEdge,
    Report,
)
from slaptable.sim.firmware import HEARTBEAT_US

UNO = Hardware(BoardKind.UNO, 4_000)


class Line:
    """A pty, whose other end is at `port`."""

    def __init__(self):
        self.near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self.near, False)
        self.port = os.ttyname(self._far)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.close(self.near)
        os.close(self._far)

    def write(self, frame):
        """Returns when it went on the line, on the clock that all processes share."""
        written_us = now_us()
        os.write(self.near, frame)
        return written_us


class ScriptedUnit(Line):
    """Between edges it sends only heartbeats, so as to take no time from what is measured."""

    def __enter__(self):
        self._hello = Hello(FIRMWARE)
        self._decoder = Decoder()
        self._next_edge = self._next_command = 0
        self._lamps = frozenset()
        self._lock = threading.Lock()
        self._beating = True
        self._heart = threading.Thread(target=self._beat)
        self._heart.start()
        return self

    def __exit__(self, *_):
        self._beating = False
        self._heart.join()
        super().__exit__()

    def switch(self, paddles, down):
        """Report edges of up to four paddles in one frame. Returns the time of writing."""
        with self._lock:
            time_us = now_us() % CLOCK_RANGE_US
            return self._report(tuple(RawEdge(paddle, down, time_us) for paddle in paddles))

    def press_until_lit_us(self, paddle):
        """Returns the time from writing the press until the command for its lamp arrives."""
        with self._lock:
            pressed_us = self._report((RawEdge(paddle, True, now_us() % CLOCK_RANGE_US),))
            while self._lamps != {paddle}:
                assert select([self.near], [], [], 10)[0], "the lamp was never lit"
                arrived_us = now_us()
                self._listen()
            return arrived_us - pressed_us

    def beat(self):
        with self._lock:
            self._listen()
            if self._hello.nonce:
                self._report(())
            else:
                self.write(encode(self._hello))

    def _beat(self):
        while self._beating:
            self.beat()
            time.sleep(HEARTBEAT_US / 1e6)

    def _report(self, edges):
        horizon_us = (now_us() + bool(edges)) % CLOCK_RANGE_US
        report = Report(self._hello.session, self._next_edge, horizon_us, self._next_command, edges)
        self._next_edge = (self._next_edge + len(edges)) % EDGE_NUMBERS
        self.last_frame = encode(report)
        return self.write(self.last_frame)

    def _listen(self):
        try:
            heard = os.read(self.near, 4096)
        except BlockingIOError:
            return
        for message in self._decoder.feed(heard):
            if isinstance(message, Command):
                self._next_command = (message.number + 1) % COMMAND_NUMBERS
                self._lamps = message.lamps
            elif isinstance(message, Connect):
                if message.nonce != self._hello.nonce:
                    opened_us = now_us() % CLOCK_RANGE_US
                    self._hello = Hello(
                        FIRMWARE, nonce=message.nonce, opened_us=opened_us, hardware=UNO
                    )
                    self._next_edge = self._next_command = 0
                self.write(encode(self._hello))

"""The processor time or the peak memory of a block of code, in this process or in a server."""

import gc
import threading
import time
import tracemalloc
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path

_TIDYING_S = 0.003  # A server is given this long to finish what it does after answering.


def processor_ms(work):
    started_s = time.process_time()
    work()
    return (time.process_time() - started_s) * 1000


def peak_mib(work):
    """Returns the most that Python held of what it allocated meanwhile."""
    gc.collect()  # This empties the lists of spare objects, whose reuse would go unseen.
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


def let_measure(address):
    """A server calls this as it starts, so that `measured_at` can reach it."""
    Path(address).unlink(missing_ok=True)
    threading.Thread(target=_answer, args=[Listener(address)], daemon=True).start()


def _answer(listener):
    while True:
        with suppress(EOFError), listener.accept() as line:
            meter = line.recv()
            line.send(meter(lambda: (line.send("begun"), line.recv())))


def measured_at(address, meter, work):
    """Returns what `meter` reads in that server while `work` is done here."""
    with Client(address) as line:
        line.send(meter)
        line.recv()
        work()
        time.sleep(_TIDYING_S)
        line.send("done")
        return line.recv()

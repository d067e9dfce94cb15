"""Error in the gap between two presses: the shipped firmware beside the usual hobby sketch.

All run in an emulator, every instruction of them, on the same contests.
"""

import re
from pathlib import Path
from random import Random
from statistics import fmean

from slaptable.inputs.events import Lost, Tone
from slaptable.sim.rig import Rig
from tests.support import arduino
from tests.support.units import emulated_board
from tests.support.virtual_link import VirtualLink

SEATS = range(1, 7)
BOUNCE_US = 12_000
SPREADS_US = (5, 50, 500, 5_000)  # the tight ones land presses inside one another's interrupts
RELEASE_BOUNCE_US = 1_000
REST_US = 32_000
SEED = 1


def slap(rig, chance, spread_us=None, hold_us=2_000):
    """Plan one contest. Returns when each paddle first closes, and when all is quiet again."""
    start_us, spread_us = rig.now_us + 100, spread_us or chance.choice(SPREADS_US)
    truth_us = {seat: start_us + chance.uniform(0, spread_us) for seat in SEATS}
    for seat in SEATS:
        rig.bounce_us = BOUNCE_US
        rig.move(seat, True, truth_us[seat])
        rig.bounce_us = RELEASE_BOUNCE_US
        rig.move(seat, False, rig.still_us(seat) + hold_us)
    return truth_us, round(max(map(rig.still_us, SEATS))) + REST_US


def errors_us(truth_us, stamps_us):
    """Each seat's error, less what all six share: the difference of two is a gap's error."""
    assert sorted(seat for seat, _ in stamps_us) == list(SEATS), stamps_us
    errors = {seat: stamp_us - truth_us[seat] for seat, stamp_us in stamps_us}
    return [errors[seat] - fmean(errors.values()) for seat in SEATS]


def firmware_errors_us(board, contests):
    cable = VirtualLink(board, SEED).connect()
    chance, traffic = Random(SEED), Random(SEED)
    for _ in range(contests):
        truth_us, quiet_us = slap(cable.rig, chance)
        while cable.now_us < quiet_us:
            cable.link.light(frozenset(traffic.sample(SEATS, 3)))
            cable.link.play([Tone(traffic.randint(200, 4000), 50)] * 4)
            cable.step(quiet_us - cable.now_us)
        assert not cable.of(Lost)
        yield errors_us(truth_us, [(press.paddle, press.time_us) for press in cable.presses])
        cable.events.clear()
    board.close()
    seconds = cable.now_us / 1e6
    print(
        f"traffic: {cable.bytes_out / seconds:.0f} B/s in, {cable.bytes_in / seconds:.0f} B/s out"
    )


def hobby_errors_us(contests):
    sketch = Path(__file__).with_name("hobby_sketch.ino").read_text()
    rig = Rig(emulated_board(arduino.build(sketch, arduino.UNO), doze=False), SEED)
    rig.run(50_000)
    chance, traffic = Random(SEED), Random(SEED)
    for _ in range(contests):
        truth_us, quiet_us = slap(rig, chance)
        printed = b""
        while rig.now_us < quiet_us:
            rig.write(traffic.randbytes(1))
            printed += rig.run(min(quiet_us, rig.now_us + 6_000))
        lines = re.findall(rb"Player (\d) at (\d+)", printed)
        if len(lines) == len(SEATS):  # it can miss a short tap while it waits to print
            yield errors_us(truth_us, [(int(seat), int(ms) * 1000) for seat, ms in lines])


def worst_gap_us(contests):
    return max(max(errors) - min(errors) for errors in contests)


def favour_us(contests):
    """How much earlier, on average, the luckiest seat is stamped than the unluckiest."""
    means = [fmean(seat) for seat in zip(*contests, strict=True)]
    return max(means) - min(means)

"""Error in the gap between two presses: the shipped firmware beside the usual hobby sketch.

Both run in the emulator, every instruction of them, on the same contests.
"""

import re
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

from slaptable.sim.rig import Rig
from slaptable.unit.events import Lost, Tone
from tests.support.needs import missing, program
from tests.support.units import ARDUINO, emulated_board
from tests.support.virtual_link import VirtualLink

SEATS = range(1, 7)
BOUNCE_US = 12_000
SPREADS_US = (5, 50, 500, 5_000)  # the tight ones land presses inside one another's interrupts
RELEASE_BOUNCE_US = 1_000
REST_US = 32_000
SEED = 1


def slap(rig, chance):
    """Plan one contest. Returns when each paddle first closes, and when all is quiet again."""
    start_us, spread_us = rig.now_us + 100, chance.choice(SPREADS_US)
    truth_us = {seat: start_us + chance.uniform(0, spread_us) for seat in SEATS}
    for seat in SEATS:
        rig.bounce_us = BOUNCE_US
        rig.move(seat, True, truth_us[seat])
        rig.bounce_us = RELEASE_BOUNCE_US
        rig.move(seat, False, rig.still_us(seat) + 2_000)
    return truth_us, round(max(map(rig.still_us, SEATS))) + REST_US


def errors_us(truth_us, stamps_us):
    """Each seat's error, less what all six share: the difference of two is a gap's error."""
    assert sorted(seat for seat, _ in stamps_us) == list(SEATS), stamps_us
    errors = {seat: stamp_us - truth_us[seat] for seat, stamp_us in stamps_us}
    return [errors[seat] - fmean(errors.values()) for seat in SEATS]


def firmware_errors_us(contests):
    wire = VirtualLink(emulated_board(doze=False), SEED).connect()
    chance, traffic = Random(SEED), Random(SEED)
    for _ in range(contests):
        truth_us, quiet_us = slap(wire.rig, chance)
        while wire.now_us < quiet_us:
            wire.link.light(frozenset(traffic.sample(SEATS, 3)))
            wire.link.play([Tone(traffic.randint(200, 4000), 50)] * 4)
            wire.step(quiet_us - wire.now_us)
        assert not wire.of(Lost)
        yield errors_us(truth_us, [(press.paddle, press.time_us) for press in wire.presses])
        wire.events.clear()
    seconds = wire.now_us / 1e6
    print(f"traffic: {wire.bytes_out / seconds:.0f} B/s in, {wire.bytes_in / seconds:.0f} B/s out")


def hobby_errors_us(contests):
    with TemporaryDirectory() as folder:
        rig = Rig(emulated_board(build_hobby_sketch(Path(folder)), doze=False), SEED)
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


def build_hobby_sketch(folder):
    """As the Arduino IDE would, with only the parts of the core that it calls."""
    core = ARDUINO / "cores/arduino"
    if not core.exists():
        missing("arduino-core-avr")
    parts = "main.cpp wiring.c wiring_digital.c hooks.c HardwareSerial.cpp HardwareSerial0.cpp"
    sources = [core / name for name in [*parts.split(), "Print.cpp", "abi.cpp"]]
    flags = "-mmcu=atmega328p -Os -flto -w -std=gnu++11 -fno-exceptions -fno-threadsafe-statics"
    defines = "-DF_CPU=16000000L -DARDUINO=10807 -DARDUINO_ARCH_AVR -DDECIMAL_DIG=9"
    includes = [f"-I{core}", f"-I{ARDUINO}/variants/standard"]
    sketch = ["-x", "c++", Path(__file__).with_name("hobby_sketch.ino")]
    elf, built = folder / "hobby.elf", folder / "hobby.hex"
    command = [program("avr-gcc"), *flags.split(), *defines.split(), *includes, *sources, *sketch]
    subprocess.run([*command, "-Wl,--gc-sections", "-o", elf], check=True)
    subprocess.run([program("avr-objcopy"), "-O", "ihex", "-R", ".eeprom", elf, built], check=True)
    return built


def worst_gap_us(contests):
    return max(max(errors) - min(errors) for errors in contests)


def typical_gap_us(contests):
    """The worst of the 15 gaps in the median contest."""
    return median(max(errors) - min(errors) for errors in contests)


def favour_us(contests):
    """How much earlier, on average, the luckiest seat is stamped than the unluckiest."""
    means = [fmean(seat) for seat in zip(*contests, strict=True)]
    return max(means) - min(means)


def main(quick):
    count = 100 if quick else 10_000
    ours, hobby = list(firmware_errors_us(count)), list(hobby_errors_us(count))
    print(f"{count:,} emulated six-paddle contests   firmware   hobby sketch   target")
    for name, figure, target in (
        ("worst gap error", worst_gap_us, 5),
        ("the same in the median contest", typical_gap_us, ""),
        ("seat favour", favour_us, 1),
    ):
        print(f"{name + ', µs':36}{figure(ours):9.2f}{figure(hobby):15.2f}{target:>9}")
    print(f"{'left out, for a miscounted press':36}{count - len(ours):9}{count - len(hobby):15}")
    times = worst_gap_us(hobby) / worst_gap_us(ours)
    print(f"{'times better, worst case':36}{times:9.0f}{100:24}")
    if worst_gap_us(ours) > 5 or favour_us(ours) >= 1 or times < 100:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)

"""Phones as paddles on slow Wi-Fi: presses ordered by their stamps, beside their arrival.

The table, the referee and the clock mapping are the real ones, on a virtual clock. Every message
takes 5 to 150 ms each way. The ping schedule was tuned on the first 30 of the 200 seeds.
"""

import sys

from tests.support.trials.phones import APART_US, PHONES, measure


def main(quick):
    counts, uncertainty_us = measure(4 if quick else 200)
    contests = counts.pop("contests")
    print(f"{contests:,} contests of {PHONES} phones, each {APART_US // 1000} ms after the last")
    for outcome, number in counts.items():
        print(f"{outcome:18}{number:7,}{number / contests:9.2%}")
    print(f"median uncertainty of a press: {uncertainty_us / 1000:.1f} ms")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)

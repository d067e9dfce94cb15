"""Nonsense through the C and Python frame decoders, and on into the link code behind each.

The C decoder runs under AddressSanitizer and UBSan.
"""

import sys
from tempfile import TemporaryDirectory

from tests.support.trials.frame_fuzz import InC, fuzz


def main(quick):
    with TemporaryDirectory() as folder:
        tally = fuzz(InC(folder), 2 if quick else 100)
    print(
        f"{tally['inputs']:,} inputs, {tally['bytes'] / 1e6:.0f} MB: both decoders found the same "
        f"{tally['frames']:,} frames, and the link took {tally['edges']:,} edges from them.\n"
        "No sanitizer report, exception or broken promise."
    )


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)

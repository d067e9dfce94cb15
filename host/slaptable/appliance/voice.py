"""The announcer's voice, for a browser that has none of its own, such as a Pi's."""

import os
import shutil
import subprocess
from concurrent.futures import Future

from slaptable.errors import Fault, Missing

_PATIENCE_S = 10
_WORDS_A_MINUTE = 160
_LOWEST_PRIORITY = 19  # A verdict must never wait for the sentence about the one before.


def speech(text: str, wanted: Future[None] | None = None) -> bytes:
    """Returns a WAV file. It blocks, so call it on a thread. Cancelling `wanted` stops it."""
    if not (program := shutil.which("espeak-ng")):
        raise Missing("The announcer needs a browser with a voice, or espeak-ng on the table.")
    command = [program, "--stdout", "--stdin", "-b", "1", "-v", "en-us", "-s", f"{_WORDS_A_MINUTE}"]
    # espeak-ng takes [[ ]] as phonemes, and control characters as commands.
    words = "".join(char if char.isprintable() and char not in "[]" else " " for char in text)
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as voice:
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, voice.pid, _LOWEST_PRIORITY)
        if wanted:
            wanted.add_done_callback(lambda _: voice.kill())
        try:
            sound, _ = voice.communicate(f"{words}.".encode(), _PATIENCE_S)
        except subprocess.TimeoutExpired:
            voice.kill()
            raise Fault("The announcer's voice took too long.") from None
    if voice.returncode or not sound:
        raise Fault(f"The announcer's voice failed (espeak-ng ended with {voice.returncode}).")
    return sound

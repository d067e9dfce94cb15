"""What the piezo plays. Every pitch is within the 220 to 880 Hz of a buzzer on a Pi."""

from slaptable.inputs.events import Tone

VERDICT = {
    "slap": (Tone(660, 70), Tone(880, 120)),
    "burst": (Tone(880, 90),),
    "fake": (Tone(392, 140), Tone(330, 140), Tone(262, 260)),
}
VOID = (Tone(220, 120), Tone(0, 60), Tone(220, 120))
SEATED = (Tone(784, 60),)
ASKING = (Tone(523, 120), Tone(0, 60), Tone(523, 120), Tone(784, 240))
MOVED = (Tone(440, 20),)
CHOSEN = (Tone(587, 50),)
GAME_OVER = (Tone(440, 130), Tone(554, 130), Tone(659, 130), Tone(880, 380))

"""Units without hardware: one simulated in Python, and the real firmware in an emulator."""

from slaptable.sim.line import Noise
from slaptable.sim.live import SimulatedUnit

__all__ = ["Noise", "SimulatedUnit"]

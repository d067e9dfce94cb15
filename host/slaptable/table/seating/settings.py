"""The table's own settings: sound, and the referee's times."""

from dataclasses import dataclass

from slaptable_engine.referee import Timing


@dataclass(frozen=True)
class Settings:
    sound: bool = True
    announcer: bool = True
    slap_window_ms: int = Timing.slap_window_us // 1000
    slap_timeout_ms: int = Timing.slap_timeout_us // 1000
    fake_window_ms: int = Timing.fake_window_us // 1000
    rearm_ms: int = Timing.rearm_us // 1000
    tie_us: int = Timing.tie_us
    longest_delay_ms: int = Timing.longest_delay_us // 1000
    jolt_us: int = Timing.jolt_us
    jolt_window_ms: int = Timing.jolt_window_us // 1000
    repeat_ms: int = Timing.repeat_us // 1000
    hold_ms: int = Timing.hold_us // 1000
    reaction_ms: int = 400  # a gesture whose meaning changed this soon before it does nothing
    public_place: bool = False  # even the first host waits for consent

    @property
    def timing(self) -> Timing:
        return Timing(
            self.slap_window_ms * 1000,
            self.slap_timeout_ms * 1000,
            self.fake_window_ms * 1000,
            self.rearm_ms * 1000,
            self.tie_us,
            self.longest_delay_ms * 1000,
            self.jolt_us,
            self.jolt_window_ms * 1000,
            self.repeat_ms * 1000,
            self.hold_ms * 1000,
        )

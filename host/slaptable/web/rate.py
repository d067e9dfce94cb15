"""Rate limits."""

from dataclasses import dataclass

_ADDRESSES_REMEMBERED = 1024


@dataclass(frozen=True)
class Rate:
    per_second: float
    burst: int


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._counted_us = 0

    def available(self, now_us: int) -> bool:
        earned = (now_us - self._counted_us) * self._rate.per_second / 1e6
        self._left, self._counted_us = min(self._rate.burst, self._left + earned), now_us
        return self._left >= 1

    def spend(self, now_us: int) -> bool:
        allowed = self.available(now_us)
        self._left -= allowed
        return allowed


class Allowances:
    """One for each address, forgetting the address that has been quiet longest."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._by_address: dict[str, Allowance] = {}

    def __getitem__(self, address: str) -> Allowance:
        allowance = self._by_address.pop(address, None) or Allowance(self._rate)
        self._by_address[address] = allowance
        if len(self._by_address) > _ADDRESSES_REMEMBERED:
            del self._by_address[next(iter(self._by_address))]
        return allowance

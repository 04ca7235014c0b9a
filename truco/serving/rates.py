"""Counting what each visitor uses."""

import time
from collections import Counter, OrderedDict
from ipaddress import IPv6Network
from typing import Final

from msgspec import Struct

REMEMBERED_VISITORS: Final = 10_000


class Rate(Struct, frozen=True):
    burst: int
    per_second: float


class Share(Struct, frozen=True):
    each: int
    total: int


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._counted = time.monotonic()

    def left(self) -> float:
        now = time.monotonic()
        earned = (now - self._counted) * self._rate.per_second
        self._tokens, self._counted = min(self._tokens + earned, self._rate.burst), now
        return self._tokens

    def spend(self) -> bool:
        allowed = self.left() >= 1
        self._tokens -= allowed
        return allowed


class Allowances:
    """An allowance for each address. Those not heard from for longest are forgotten first."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._visitors: OrderedDict[str, Allowance] = OrderedDict()

    def of(self, address: str) -> Allowance:
        key = visitor(address)
        allowance = self._visitors.setdefault(key, Allowance(self._rate))
        self._visitors.move_to_end(key)
        if len(self._visitors) > REMEMBERED_VISITORS:
            self._visitors.popitem(last=False)
        return allowance


class Quota:
    """Something that is held and given back. An address of None counts only toward the total."""

    def __init__(self, share: Share) -> None:
        self._share = share
        self._held: Counter[str | None] = Counter()
        self._total = 0

    def take(self, address: str | None, amount: int = 1) -> bool:
        key = address and visitor(address)
        if self._total + amount > self._share.total:
            return False
        if key and self._held[key] + amount > self._share.each:
            return False
        self._held[key] += amount
        self._total += amount
        return True

    def give_back(self, address: str | None, amount: int = 1) -> None:
        key = address and visitor(address)
        self._held[key] -= amount
        self._total -= amount
        if not self._held[key]:
            del self._held[key]


def visitor(address: str) -> str:
    """Who an address counts as. One IPv6 subscriber has a whole /64 to pick from."""
    return str(IPv6Network((address, 64), strict=False)) if ":" in address else address

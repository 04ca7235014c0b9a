"""Keeps each season's figures up to date, a slice at a time, so that no table waits for them."""

from typing import Final

from truco.groups.scoring.season import Season
from truco.groups.state.group import Group, Scoreline

SLICE: Final = 100


class Rankings:
    """`seasons` is by number. It is complete once `work` returns False."""

    def __init__(self, group: Group) -> None:
        self.seasons: dict[int, Season] = {}
        self._group = group
        self._version = -1
        self._scorelines: dict[int, list[Scoreline]] = {}
        self._counted: dict[int, int] = {}

    def ready(self, number: int) -> Season | None:
        """None while that season is still being worked out."""
        self._look()
        complete = number in self.seasons and self._counted[number] == len(self._scorelines[number])
        return self.seasons[number] if complete else None

    def work(self) -> bool:
        """Counts the next slice, the latest season's first. Returns whether there was one."""
        self._look()
        for number in sorted(self.seasons, reverse=True):
            start = self._counted[number]
            if scorelines := self._scorelines[number][start : start + SLICE]:
                for sides, score in scorelines:
                    self.seasons[number].add(sides, score)
                self._counted[number] += len(scorelines)
                return True
        return False

    def _look(self) -> None:
        """A season starts again only if what has been counted of it has changed."""
        group = self._group
        if self._version == group.ledger.version:
            return
        self._version = group.ledger.version
        now: dict[int, list[Scoreline]] = {number: [] for number in (*self.seasons, group.season)}
        for night in group.nights:
            now.setdefault(group.season_of(night), []).extend(group.scorelines(night.night))
        for number, scorelines in now.items():
            counted = self._counted.get(number, 0)
            if not counted or scorelines[:counted] != self._scorelines[number][:counted]:
                self.seasons[number], self._counted[number] = Season(), 0
        self._scorelines = now

"""A ledger is a set of facts. Two copies merge to the same result in any order."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Any, Final

import msgspec
from msgspec import Struct

# A page holds the facts of this many consecutive counters.
PAGE_SPAN: Final = 64


class Fact(Struct, frozen=True, array_like=True):
    """Something that happened. `counter` is above that of every fact known when it did.

    Facts are a stored format: a JSON array of the subclass's `tag` and then its fields. So a
    released fact may only gain fields, at the end and with defaults.
    """

    counter: int

    @property
    def id(self) -> Hashable:
        """What the fact is about. A ledger keeps one fact of each kind for each id."""
        raise NotImplementedError

    @property
    def rank(self) -> tuple[int, ...]:
        """Of two facts about the same thing, the one that ranks higher supersedes the other."""
        return (self.counter,)

    @property
    def page(self) -> int:
        return max(self.counter, 0) // PAGE_SPAN


class Ledger:
    """`version` rises with every change, and each of `listeners` is then given the new facts.

    `counter` is the highest of any fact seen.
    """

    def __init__(self, ledger_id: str, facts: Iterable[Fact] = ()) -> None:
        self.id = ledger_id
        self.version = 0
        self.listeners: list[Callable[[list[Fact]], None]] = []
        self.page_versions: dict[int, int] = {}
        self.counter = 0
        self._by_kind: defaultdict[type[Fact], dict[Hashable, Any]] = defaultdict(dict)
        self._by_page: defaultdict[int, set[Fact]] = defaultdict(set)
        self._views: dict[Hashable, Any] = {}
        self.merge(facts)

    def add[F: Fact](self, kind: Callable[..., F], *values: object, **named: object) -> F:
        """Records a fact that comes after all those known."""
        fact = kind(self.counter + 1, *values, **named)
        self.merge([fact])
        return fact

    def merge(self, facts: Iterable[Fact]) -> None:
        new = [fact for fact in facts if self._take(fact)]
        if new:
            self.version += 1
            self._views.clear()
            for listener in tuple(self.listeners):
                listener(new)

    def _take(self, fact: Fact) -> bool:
        self.counter = max(self.counter, fact.counter)
        known, about = self._by_kind[type(fact)], fact.id
        if (old := known.get(about)) is not None:
            if old == fact or (old.rank, _encode(old)) > (fact.rank, _encode(fact)):
                return False
            self._by_page[old.page].remove(old)
            self.page_versions[old.page] = self.version + 1
        known[about], page = fact, fact.page
        self._by_page[page].add(fact)
        self.page_versions[page] = self.version + 1
        return True

    def get[F: Fact](self, kind: type[F], about: Hashable) -> F | None:
        return self._by_kind[kind].get(about)

    def count(self, kind: type[Fact]) -> int:
        return len(self._by_kind[kind])

    def all[F: Fact](self, kind: type[F]) -> list[F]:
        """Oldest first, in an order that every copy with these facts agrees on."""
        return sorted(self._by_kind[kind].values(), key=lambda fact: (fact.counter, _encode(fact)))

    def on_page(self, number: int) -> Collection[Fact]:
        return self._by_page.get(number, ())

    def view[T](self, compute: Callable[[Ledger], T]) -> T:
        """`compute(self)`, worked out once for each version."""
        if compute not in self._views:
            self._views[compute] = compute(self)
        result: T = self._views[compute]
        return result


_encode: Final = msgspec.json.encode

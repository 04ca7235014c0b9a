"""A queue in which nobody's backlog delays anybody else."""

from collections import deque


class FairQueue[T]:
    """Round robin between addresses, and between the tables of each address."""

    def __init__(self) -> None:
        # Whoever is first in a dictionary is served next, and then goes to its end.
        self._addresses: dict[str, dict[str, deque[T]]] = {}

    def __bool__(self) -> bool:
        return bool(self._addresses)

    def put(self, item: T, address: str, table: str) -> None:
        self._addresses.setdefault(address, {}).setdefault(table, deque()).append(item)

    def discard(self, item: T, address: str, table: str) -> None:
        """Takes out an item that is no longer wanted, so that it doesn't use up a turn."""
        tables = self._addresses.get(address, {})
        if item in tables.get(table, ()):
            tables[table].remove(item)
            if not tables[table]:
                del tables[table]
            if not tables:
                del self._addresses[address]

    def take(self) -> T:
        address = next(iter(self._addresses))
        tables = self._addresses.pop(address)
        table = next(iter(tables))
        items = tables.pop(table)
        item = items.popleft()
        if items:
            tables[table] = items
        if tables:
            self._addresses[address] = tables
        return item

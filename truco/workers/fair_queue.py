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

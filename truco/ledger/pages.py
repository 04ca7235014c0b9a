"""A ledger travels as sealed pages, and each side sends only those that the other lacks.

A browser keeps each page with its digest, and tells the server the digests. A new fact changes
only the last page, and the page of the fact that it supersedes.
"""

import zlib
from collections.abc import Iterable, Mapping
from typing import Literal, Union
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Raw, Struct

from truco.ledger.cipher import Cipher, DamagedError
from truco.ledger.facts import Fact, Ledger

Digests = Mapping[int, str]


class Page(Struct, frozen=True, array_like=True):
    digest: str
    sealed: str


class _StoredPage(Struct):
    """What is sealed, once compressed. No fact names a card, so its length gives none away."""

    format: Literal[1]
    ledger: str
    facts: list[Raw]


class Binder:
    """Seals and opens the pages of ledgers that hold these `kinds` of fact."""

    def __init__(self, cipher: Cipher, kinds: Iterable[type[Fact]]) -> None:
        self._cipher = cipher
        self._decode = msgspec.json.Decoder(Union[tuple(kinds)]).decode  # noqa: UP007
        self._sealed: WeakKeyDictionary[Ledger, dict[int, tuple[int, Page]]] = WeakKeyDictionary()

    def open(self, ledger_id: str, sealed: str) -> list[Fact]:
        """Raises `DamagedError`, also for a page of another ledger."""
        try:
            page = msgspec.json.decode(zlib.decompress(self._cipher.open(sealed)), type=_StoredPage)
            facts = [self._decode(each) for each in page.facts]
        except zlib.error, msgspec.DecodeError:
            raise DamagedError from None
        if page.ledger != ledger_id:
            raise DamagedError
        return facts

    def wanted(self, ledger: Ledger, theirs: Digests) -> list[int]:
        """The pages on which a browser may have facts that the ledger lacks."""
        return [number for number in theirs if self.page(ledger, number).digest != theirs[number]]

    def lacking(self, ledger: Ledger, theirs: Digests) -> dict[int, Page]:
        """The pages that bring a browser up to date, once the `wanted` ones have been merged."""
        pages = {number: self.page(ledger, number) for number in {*ledger.page_versions, *theirs}}
        return {number: page for number, page in pages.items() if page.digest != theirs.get(number)}

    def page(self, ledger: Ledger, number: int) -> Page:
        if number not in ledger.page_versions:
            return self._seal(ledger, number)
        sealed, version = self._sealed.setdefault(ledger, {}), ledger.page_versions[number]
        if number not in sealed or sealed[number][0] != version:
            sealed[number] = version, self._seal(ledger, number)
        return sealed[number][1]

    def _seal(self, ledger: Ledger, number: int) -> Page:
        facts = sorted(map(msgspec.json.encode, ledger.on_page(number)))
        content = msgspec.json.encode(_StoredPage(1, ledger.id, [*map(Raw, facts)]))
        return Page(self._cipher.fingerprint(content), self._cipher.seal(zlib.compress(content)))

"""Who is who. A person is a number, which outlasts leaving, a new name and a new browser."""

from collections import defaultdict
from typing import Literal

from msgspec import Struct

from truco.ledger.facts import Fact, Ledger

Status = Literal["member", "left", "removed"]


class _AboutPerson(Fact, frozen=True):
    person: int

    @property
    def id(self) -> int:
        return self.person


class Joined(_AboutPerson, frozen=True, tag="joined"):
    """The person's first arrival, so the earliest stands."""

    @property
    def rank(self) -> tuple[int, ...]:
        return (-self.counter,)


class Named(_AboutPerson, frozen=True, tag="named"):
    name: str


class Held(_AboutPerson, frozen=True, tag="held"):
    """The last of `keys` is the browser that holds the place. It replaced those before it."""

    keys: tuple[str, ...]


class Membership(_AboutPerson, frozen=True, tag="membership"):
    status: Status


class Met(Fact, frozen=True, tag="met"):
    """The person's browser was awake while the `others` were at the table."""

    person: int
    others: tuple[int, ...]

    @property
    def id(self) -> tuple[int, ...]:
        return self.person, *self.others


class Person(Struct, frozen=True):
    """`number` counts from 1 in order of arrival, and `met` has those whom they have seen here."""

    number: int
    name: str
    keys: tuple[str, ...]
    status: Status
    met: frozenset[int]

    @property
    def key(self) -> str | None:
        """The hash of the token of the browser that holds their place."""
        return self.keys[-1] if self.keys else None


class Roster:
    """`people` has everyone who ever joined, in order of arrival. The first is the `maker`."""

    def __init__(self, ledger: Ledger) -> None:
        met = defaultdict[int, set[int]](set)
        for meeting in ledger.all(Met):
            met[meeting.person].update(meeting.others)
        self.people: dict[int, Person] = {}
        for number, person in enumerate([each.person for each in ledger.all(Joined)], 1):
            named, held = ledger.get(Named, person), ledger.get(Held, person)
            membership = ledger.get(Membership, person)
            self.people[person] = Person(
                number,
                named.name if named else "",
                held.keys if held else (),
                membership.status if membership else "member",
                frozenset(met[person]),
            )
        self.maker = next(iter(self.people), None)
        self.members = [each for each in self.people if self.people[each].status == "member"]
        holdings = [each for each in ledger.all(Held) if each.person in self.people]
        self._holders = {each.keys[-1]: each.person for each in holdings}
        self._replaced = {key: each.person for each in holdings for key in each.keys[:-1]}

    def holder_of(self, key: str | None) -> int | None:
        """The person whose place this browser holds, even if they have left."""
        return self._holders.get(key or "")

    def member_with(self, key: str | None) -> int | None:
        person = self.holder_of(key)
        return person if person is not None and self.people[person].status == "member" else None

    def replaced_as(self, key: str | None) -> int | None:
        """The person whose place this browser held, until another was given it."""
        return self._replaced.get(key or "")

    def owner_of(self, key: str | None) -> int | None:
        """The person whose browser this is or was."""
        person = self.holder_of(key)
        return self.replaced_as(key) if person is None else person

    def met_by(self, *people: int | None) -> set[int]:
        """These people, whoever they have met, whoever those have met, and so on."""
        found: set[int] = set()
        newest = {each for each in people if each is not None and each in self.people}
        while newest:
            found |= newest
            newest = {other for each in newest for other in self.people[each].met} - found
            newest &= self.people.keys()
        return found


def enrol(ledger: Ledger, key: str) -> int:
    """Adds a person. Their id comes from the key, so that copies made apart agree on it."""
    person = int(key[:12], 16)
    while ledger.get(Joined, person):
        person += 1
    ledger.add(Joined, person)
    ledger.add(Held, person, (key,))
    return person

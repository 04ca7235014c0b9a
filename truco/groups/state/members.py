"""Who is in a group, worked out from its ledger."""

from collections.abc import Iterable

from truco.groups.scoring.season import Team
from truco.groups.storage.facts import Browser, Merged, Persona, Role, TeamName, Welcomed
from truco.ledger.facts import Ledger


class Members:
    """`personas` has everyone who ever joined, and `active` those who still belong, by name.

    A group whose organisers have all gone is run by all its members, newcomers apart.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.personas = {each.person: each for each in ledger.all(Persona)}
        self.roles = {each.person: each.role for each in ledger.all(Role)}
        self.same_as = {person: person for person in self.personas}
        for merged in ledger.all(Merged):
            duplicate, into = self.same(merged.person), self.same(merged.into)
            if duplicate and into:
                self.same_as = {
                    p: into if to == duplicate else to for p, to in self.same_as.items()
                }
        self.duplicates = {person: to for person, to in self.same_as.items() if person != to}
        self.active = {
            each.person: each
            for each in sorted(self.personas.values(), key=lambda each: each.name.casefold())
            if each.name
            and each.person not in self.duplicates
            and self.roles.get(each.person) != "removed"
        }
        self.erased = [person for person, each in self.personas.items() if not each.name]
        self.newcomers = {
            person
            for person in self.active
            if self.roles.get(person) == "newcomer" and not ledger.get(Welcomed, person)
        }
        self.trusted = self.active.keys() - self.newcomers or set(self.active)
        named = {person for person in self.active if self.roles.get(person) == "organiser"}
        self.organisers = named or self.trusted
        self.team_names = {self.sorted_team(each.team): each.name for each in ledger.all(TeamName)}

    def same(self, person: int) -> int:
        """Who this person is once duplicates are merged, or 0 for someone unknown."""
        return self.same_as.get(person, 0)

    def team(self, people: Iterable[int]) -> Team:
        return tuple([self.same_as.get(person, 0) for person in people])

    def sorted_team(self, people: Iterable[int]) -> Team:
        return tuple(sorted(self.team(people)))

    def owner_of(self, key: str) -> int:
        """The person whose browser this is, even if they were removed, or 0."""
        browser = self._ledger.get(Browser, key)
        return self.same(browser.person) if browser else 0

    def has_known(self, key: str) -> bool:
        """Whether this browser was ever let in, even if it has since been signed out."""
        return self._ledger.get(Browser, key) is not None

    def member_with(self, key: str) -> int:
        person = self.owner_of(key)
        return person if person in self.active else 0

    def browsers(self, person: int) -> list[Browser]:
        """Oldest first."""
        return [each for each in self._ledger.all(Browser) if self.same(each.person) == person]

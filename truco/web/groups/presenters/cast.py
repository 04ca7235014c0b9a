"""A group's people and teams as its pages show them."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from truco.groups.scoring.season import Team
from truco.groups.state.members import Members
from truco.web.templatetags.portraits import portrait


class Who(NamedTuple):
    id: int
    name: str
    face: SafeString
    portrait: str = ""


class Party(NamedTuple):
    """One side. `ids` lets a page mark its reader's own, and `people` spells out a named team."""

    ids: str
    name: str
    people: str
    faces: SafeString


class Cast:
    def __init__(self, members: Members, language: str) -> None:
        self._members = members
        self._people: dict[int, Who] = {}
        with translation.override(language):
            self._erased = _("Former member")
            self._computer = Who(0, pgettext("group", "Computer"), _face("computer", _CHIP))
            self._visitor = Who(0, _("Visitor"), _face("nobody", "?"))

    def who(self, person: int) -> Who:
        if person not in self._people:
            persona = self._members.personas.get(self._members.same(person))
            if not persona:
                return self._visitor
            face = (
                _face("", portrait(persona.portrait)) if persona.portrait else _face("nobody", "?")
            )
            name = persona.name or self._erased
            self._people[person] = Who(persona.person, name, face, persona.portrait or "")
        return self._people[person]

    def all(self, people: Iterable[int]) -> list[Who]:
        return [self.who(person) for person in people]

    def side(self, team: Team, *, real_cards: bool = True) -> Party:
        """A seat with no member is a visitor's with `real_cards`, and otherwise a computer's."""
        people = [self.who(each) if each or real_cards else self._computer for each in team]
        names = " & ".join(each.name for each in people)
        named = self._members.team_names.get(self._members.sorted_team(team))
        faces = SafeString(f'<span class="faces">{"".join(each.face for each in people)}</span>')
        ids = " ".join(str(each.id) for each in people)
        return Party(ids, named or names, names if named else "", faces)


_CHIP = SafeString('<svg class="icon"><use href="#icon-computer"/></svg>')


def _face(kind: str, content: str) -> SafeString:
    return format_html('<span class="mug {}" aria-hidden="true">{}</span>', kind, content)

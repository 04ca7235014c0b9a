"""A season's figures, as a function of its matches in the order in which they were played."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final

from openskill.models import PlackettLuce, PlackettLuceRating

from engine.rules import Score

# The members on one side of a match. A seat that a computer or a visitor played is 0.
Team = tuple[int, ...]

FIRST_RATING: Final = 1000
POINTS_PER_UNIT: Final = 20
_MODEL: Final = PlackettLuce()


@dataclass
class Figures:
    """`streak` is negative while losing. `form` is the rating at first and after each match.

    `routs` counts matches won 12-0, and `routed` those lost 0-12.
    """

    won: int = 0
    lost: int = 0
    routs: int = 0
    routed: int = 0
    difference: int = 0
    streak: int = 0
    best_streak: int = 0
    form: list[int] = field(default_factory=lambda: [FIRST_RATING])
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)

    @property
    def rating(self) -> int:
        return self.form[-1]

    @property
    def mark(self) -> tuple[int, int]:
        """What a ranking goes by. The lowest comes first."""
        return -self.rating, -self.won

    def count(self, ours: int, theirs: int) -> None:
        won = ours > theirs
        self.won += won
        self.lost += not won
        self.routs += won and theirs == 0
        self.routed += not won and ours == 0
        self.difference += ours - theirs
        self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)


class Ranking[Who: (int, Team)]:
    """Of people, or of pairs and trios. A rating is OpenSkill's cautious estimate of skill (the
    mean less three deviations), so that one lucky night doesn't top a season."""

    def __init__(self) -> None:
        self.figures: dict[Who, Figures] = {}

    def add(self, sides: Iterable[Iterable[Who]], score: Score) -> None:
        """Whoever is not named plays as a newcomer would, and gets no figures."""
        teams = [[self._figures_of(who) for who in side] for side in sides]
        if score[1] > score[0]:
            teams, score = teams[::-1], (score[1], score[0])
        skills = _MODEL.rate([[each.skill for each in team] for team in teams])
        for side, team in enumerate(teams):
            for figures, skill in zip(team, skills[side], strict=True):
                figures.count(score[side], score[1 - side])
                figures.skill = skill
                figures.form.append(FIRST_RATING + round(POINTS_PER_UNIT * skill.ordinal()))

    def in_order(self) -> list[tuple[Who, Figures]]:
        return sorted(self.figures.items(), key=lambda row: (row[1].mark, row[0]))

    def _figures_of(self, who: Who) -> Figures:
        if who not in self.figures:
            if not who:
                return Figures()
            self.figures[who] = Figures()
        return self.figures[who]


class Season:
    """A match against computers alone is left out, or it would be the easy way to the top."""

    def __init__(self) -> None:
        self.matches = 0
        self.people: Ranking[int] = Ranking()
        self.pairs: Ranking[Team] = Ranking()
        self._beaten_by: defaultdict[int, Counter[int]] = defaultdict(Counter)

    def add(self, sides: tuple[Team, Team], score: Score) -> None:
        if not (any(sides[0]) and any(sides[1])):
            return
        self.matches += 1
        self.people.add(sides, score)
        if len(sides[0]) > 1:
            self.pairs.add([[tuple(sorted(side)) if all(side) else ()] for side in sides], score)
        winners, losers = sides if score[0] > score[1] else sides[::-1]
        for loser in filter(None, losers):
            beaten_by = self._beaten_by[loser]
            for winner in filter(None, winners):
                beaten_by[winner] += 1

    def champions(self) -> Team:
        """More than one if they are level, as partners who never parted are."""
        ranked = self.people.in_order()
        return tuple(who for who, figures in ranked if figures.mark == ranked[0][1].mark)

    def skill(self, person: int) -> float:
        """The likeliest skill, which is fairer to a newcomer than the cautious rating."""
        return float((self.people.figures.get(person) or Figures()).skill.mu)

    def best_partner(self, person: int) -> tuple[int, int, int] | None:
        """Of those they have won with, who is furthest ahead: with the wins and losses together."""
        won, lost = Counter[int](), Counter[int]()
        for team, figures in self.pairs.figures.items():
            for partner in set(team) - {person} if person in team else ():
                won[partner] += figures.won
                lost[partner] += figures.lost
        return _furthest_ahead(won, lost)

    def worst_rival(self, person: int) -> tuple[int, int, int] | None:
        """Of those they have lost to, who is furthest ahead: with that rival's wins and losses."""
        won = self._beaten_by.get(person, Counter())
        return _furthest_ahead(won, Counter({each: self._beaten_by[each][person] for each in won}))


def _furthest_ahead(won: Counter[int], lost: Counter[int]) -> tuple[int, int, int] | None:
    best = max(+won, key=lambda who: (won[who] - lost[who], won[who], who), default=None)
    return None if best is None else (best, won[best], lost[best])


def places(marks: Sequence[tuple[int, ...]]) -> list[int]:
    """The place of each of these sorted marks. Equal ones share it, as a fixed pair's do."""
    return [bisect_left(marks, mark) + 1 for mark in marks]


def night_standings(
    matches: Iterable[tuple[tuple[Team, Team], Score]],
) -> list[tuple[int, int, Figures]]:
    """Each person's place, by most wins, fewest losses and the difference in points."""
    people: defaultdict[int, Figures] = defaultdict(Figures)
    for sides, score in matches:
        for side, team in enumerate(sides):
            for person in filter(None, team):
                people[person].count(score[side], score[1 - side])
    marks = {who: (-each.won, each.lost, -each.difference) for who, each in people.items()}
    order = sorted(marks, key=marks.__getitem__)
    placed = zip(places([marks[who] for who in order]), order, strict=True)
    return [(place, who, people[who]) for place, who in placed]

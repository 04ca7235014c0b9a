from random import Random

from openskill.models import PlackettLuce

from truco.groups.scoring.season import FIRST_RATING, Season, night_standings, places

A, B, C, D, E = range(1, 6)


def match(text):
    """ "ab 12-3 cd" is a and b against c and d. A dot is a computer."""
    ours, score, theirs = text.split()
    sides = tuple(tuple(map(".abcde".index, side)) for side in (ours, theirs))
    return sides, tuple(map(int, score.split("-")))


def season(*matches):
    found = Season()
    for each in matches:
        found.add(*match(each))
    return found


def test_figures_by_person_and_by_pair():
    found = season("ab 12-0 cd", "cd 7-12 ba", "ac 12-11 bd", "ad 0-12 bc")
    a = found.people.figures[A]
    assert (a.won, a.lost, a.routs, a.routed, a.streak, a.best_streak) == (3, 1, 1, 1, -1, 3)
    assert found.people.figures[D].streak == -4
    assert a.form[0] == FIRST_RATING < a.form[1] < a.form[2] < a.form[3] > a.form[4] == a.rating
    assert found.people.in_order()[-1][0] == D
    best, figures = found.pairs.in_order()[0]
    assert (best, figures.won, figures.lost) == ((A, B), 2, 0)
    assert found.best_partner(A) == (B, 2, 0)
    assert found.worst_rival(D) == (B, 3, 0)
    assert found.best_partner(D) is None
    assert season("a 12-3 b").worst_rival(A) is None


def test_ratings_are_openskills():
    model = PlackettLuce()
    _, [winner, _] = model.rate([[model.rating(), model.rating()] for _ in "ab"], scores=[3, 12])
    assert season("ab 3-12 cd").people.figures[C].rating == 1000 + round(20 * winner.ordinal())


def test_computers_get_no_figures_and_beating_them_alone_counts_for_nothing():
    found = season("ab 12-0 ..", "a. 12-4 cd")
    assert (found.matches, sorted(found.people.figures)) == (1, [A, C, D])
    assert list(found.pairs.figures) == [(C, D)]


def test_the_ranking_finds_the_stronger_players():
    rng, found = Random(1), Season()
    for _ in range(1500):
        four = rng.sample(range(1, 9), 4)
        edge = sum(four[:2]) - sum(four[2:])
        score = (12, 6) if rng.random() < 0.5 + edge / 26 else (6, 12)
        found.add((tuple(four[:2]), tuple(four[2:])), score)
    order = [who for who, _ in found.people.in_order()]
    assert min(order[:2]) > 5
    assert max(order[-2:]) < 4


def test_a_nights_equal_figures_share_a_place():
    rows = night_standings(map(match, ["ab 12-3 cd", "e. 12-9 .."]))
    assert [(place, who) for place, who, _ in rows] == [
        *zip([1, 1, 3, 4, 4], [A, B, E, C, D], strict=True)
    ]


def test_partners_who_never_part_share_their_place_and_the_title():
    found = Season()
    assert found.champions() == ()
    found.add(*match("ab 12-3 cd"))
    assert places([figures.mark for _, figures in found.people.in_order()]) == [1, 1, 3, 3]
    assert found.champions() == (A, B)
    found.add(*match("ac 12-3 bd"))
    assert found.champions() == (A,)

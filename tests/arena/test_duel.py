from random import Random

import pytest

from engine.actions import FOLD, RAISE
from engine.arena.duel import Duel, lineup, play_pairs
from engine.arena.intervals import side_result
from engine.arena.players import BUILT_IN, Uniform
from engine.arena.program import ArenaError
from engine.arena.workers import run
from engine.rules import Rules
from engine.view import view
from tests.support.hands import play


@pytest.fixture
def spies(monkeypatch):
    """Each player named `spy` plays at random, and keeps the finished hands."""
    made = []

    class Spy(Uniform):
        watches = True

        def __init__(self):
            self.hands = []
            made.append(self)

        def watch(self, view):
            self.hands.append(view)

    monkeypatch.setitem(BUILT_IN, "spy", Spy)
    return made


def test_each_sequence_is_dealt_twice_to_the_same_players_with_seats_swapped(spies):
    list(play_pairs(Duel("spy", "spy", Rules(seats=4)), range(2)))
    a, _, b, _ = ([seen for seen in spy.hands if seen.score == (0, 0)] for spy in spies)
    assert [seen.seat for seen in a] == [0, 1, 0, 1]
    assert [seen.dealt for seen in a] == [b[match].dealt for match in (1, 0, 3, 2)]
    assert a[0].dealt != a[2].dealt


def test_a_blind_iron_hand_is_shown_to_nobody(spies):
    pairs = list(play_pairs(Duel("spy", "always-folds"), range(60)))
    assert len(pairs) == 60
    assert any(seen.score_after == (11, 11) for seen in spies[0].hands)
    assert not any(seen.iron for seen in spies[0].hands)


def test_a_seed_gives_the_same_matches_in_any_number_of_processes():
    duel = Duel("easy", "random", seed=5)
    assert sorted(run(duel, 9, jobs=2)) == sorted(run(duel, 9))
    assert sorted(run(Duel("easy", "random", seed=6), 9)) != sorted(run(duel, 9))


@pytest.mark.parametrize(
    ("side", "seats", "names"),
    [
        ("hard", 4, ["hard", "hard"]),
        ("master+easy", 6, ["master", "easy", "easy"]),
        ("cmd:./c++bot -x+master-fixed", 4, ["cmd:./c++bot -x", "master-fixed"]),
    ],
)
def test_a_side_names_a_player_for_each_seat(side, seats, names):
    assert lineup(side, Rules(seats=seats)) == names


@pytest.mark.parametrize("side", ["expert", "cmd: ", "easy+hard", ""])
def test_a_side_that_cannot_be_seated_is_refused(side):
    with pytest.raises(ArenaError):
        lineup(side, Rules())


def answers(name, cards):
    seen, rng = view(play(f"4d 5d 6d | {cards}", "raise"), 1), Random(1)
    return {BUILT_IN[name]().choose(seen, rng) for _ in range(50)}


def test_creatures_of_habit_keep_it_whatever_their_cards():
    assert answers("always-folds", "Jc Jh Js") == {FOLD}
    assert FOLD not in answers("never-folds", "4c 5c 6c")
    assert answers("always-calls", "4c 5c 6c") == {RAISE}


def test_master_keeps_what_it_learned_when_its_seat_changes():
    master = BUILT_IN["master"]()
    master.watch(view(play("4d 5d 6d | 4c 5c 6c", "raise fold"), 0))
    master.watch(view(play("4d 5d 6d | 4c 5c 6c", "4d raise fold"), 1))
    assert (round(master.habits.answers), master.habits.fold_rate) == (2, 1)
    assert not BUILT_IN["master-fixed"]().watches


def test_master_watches_a_partner_only_if_it_is_of_another_kind():
    hand = play("4d 5d 6d | 4c 5c 6c | 4s 5s 6s | 4h 5h 6h", "raise fold fold")
    beside_easy, beside_master = BUILT_IN["master"](), BUILT_IN["master"]()
    for master, partner in (beside_easy, "easy"), (beside_master, "master"):
        master.meet([BUILT_IN[partner]()])
        master.watch(view(hand, 1))
    assert (beside_easy.partners.answers, beside_master.partners) == (1, None)


WON, LOST = (12, 4), (8, 12)


def test_a_tally_counts_wins_and_points_conceded():
    pairs = [(WON, WON), (WON, LOST)]
    a, b = side_result("a", 0, pairs), side_result("b", 1, pairs)
    assert (a.wins, a.share, a.conceded) == (3, 0.75, 6)
    assert (b.wins, b.share, b.conceded) == (1, 0.25, 11)


def test_a_clean_sweep_still_has_an_interval():
    assert side_result("a", 0, [(WON, WON)] * 10).interval == pytest.approx((0.722, 1), abs=0.001)


def test_the_interval_covers_the_true_share_95_times_in_100():
    rng = Random(1)

    def pair():
        luck = rng.uniform(-0.3, 0.3)
        return tuple(WON if rng.random() < 0.65 + each else LOST for each in (luck, -luck))

    intervals = [side_result("a", 0, [pair() for _ in range(100)]).interval for _ in range(400)]
    assert 0.92 < sum(low < 0.65 < high for low, high in intervals) / 400 < 0.98


def test_the_referee_signals_for_every_seat_but_those_of_the_silent_side(spies):
    list(play_pairs(Duel("spy", "spy", Rules(seats=4, signals="secret"), silent="b"), range(1)))
    a, _, b, _ = spies
    assert {seen.seat for seen in a.hands} == {0, 1}
    assert all(seen.card_signals((seen.seat + 2) % 4) for seen in a.hands)
    assert not any(seen.signals for seen in b.hands)

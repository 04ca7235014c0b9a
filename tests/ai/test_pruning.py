"""No level looks foolish. What is foolish is worked out here by brute force, not by `sensible`."""

from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from msgspec.structs import replace

from engine.actions import ACCEPT, FOLD, PLAYS, RAISE, Kind, parse_action
from engine.ai.levels.certainty import Knowledge
from engine.ai.levels.level import Level
from engine.ai.levels.player import choose
from engine.ai.levels.pruning import sensible
from engine.cards import THREE, strengths
from engine.hand import act, legal, waiting_on
from engine.match import winner
from engine.outcome import Outcome, Reason, score_after
from engine.rules import Rules, side_of
from engine.view import view
from tests.support.hands import hands, play, playouts, random_start, random_states, rngs, then
from tests.support.oracle import forces, others_cards_left, unseen

FOR_EACH_LEVEL = 25


def wins_thrown_away(hand, seat):
    if hand.betting.pending or others_cards_left(hand, seat) > 3:
        return []
    plays = [action for action in legal(hand, seat) if action.card]
    losing = [action for action in plays if not forces(act(hand, seat, action), seat)]
    return losing if len(losing) < len(plays) else []


def safe_hands_folded(hand, seat):
    is_small = hand.betting.pending and others_cards_left(hand, seat) <= 3
    return [FOLD] if is_small and forces(hand, seat, or_tie=True) else []


def matches_folded_away(hand, seat):
    if not hand.betting.pending:
        return []
    while not hand.outcome:
        hand = act(hand, waiting_on(hand)[0], FOLD)
    return [] if winner(hand.score_after) is None else [FOLD]


def calls_for_nothing(hand, seat):
    if RAISE not in legal(hand, seat):
        return []
    stake = act(hand, seat, ACCEPT).stake if hand.betting.pending else hand.stake
    won = score_after(hand.deal.score, Outcome(side_of(seat), stake, Reason.TWO_TRICKS))
    return [] if winner(won) is None else [RAISE]


def strong_cards_wasted(hand, seat):
    strength, trick = strengths(hand.deal.rules, hand.deal.vira), hand.tricks[-1]
    if hand.betting.pending or trick.standing.side != side_of(seat):
        return []
    is_last = len(trick.plays) == hand.deal.rules.seats - 1
    if not is_last and any(strength[card] >= trick.standing.top for card in unseen(hand, seat)):
        return []
    weakest = min(strength[card] for card in hand.held[seat])
    return [each for each in legal(hand, seat) if each.card and strength[each.card] > weakest]


def table_of(hand, seat):
    """The strength of each card, the seat's own, the trick's standing, and if it is last."""
    strength, trick = strengths(hand.deal.rules, hand.deal.vira), hand.tricks[-1]
    own = sorted(strength[card] for card in hand.held[seat])
    return strength, own, trick.standing, len(trick.plays) == hand.deal.rules.seats - 1


def cards(hand, seat):
    return [action for action in legal(hand, seat) if action.card]


def last_cards_covered(hand, seat):
    _, own, standing, _ = table_of(hand, seat)
    could_take = len(own) == 1 and own[0] > standing.top
    return [each for each in cards(hand, seat) if each.kind is Kind.COVER and could_take]


def deciding_cards_held_back(hand, seat):
    strength, own, standing, is_last = table_of(hand, seat)
    if len(hand.tricks) != 2 or hand.tricks[0].standing.side is not None or is_last:
        return []
    if hand.betting.pending or own[-1] <= standing.top:
        return []
    others = [strength[card] for card in unseen(hand, seat)]
    others = [each for each in others if each <= own[-1]]
    if view(hand, seat).shown or max(others) < standing.top:
        return []
    return [e for e in cards(hand, seat) if e.kind is Kind.COVER or strength[e.card] < own[-1]]


def cards_wasted_under_a_higher_one(hand, seat):
    strength, own, standing, _ = table_of(hand, seat)
    return [each for each in cards(hand, seat) if own[0] < strength[each.card] < standing.top]


def sure_wins_not_called(hand, seat):
    if RAISE not in legal(hand, seat) or calls_for_nothing(hand, seat):
        return []
    outcomes = {each: act(hand, seat, each).outcome for each in cards(hand, seat)}
    return [each for each, end in outcomes.items() if end and end.side != 1 - side_of(seat)]


def two_manilhas_folded(hand, seat):
    _, own, standing, _ = table_of(hand, seat)
    can_play = hand.betting.pending and sum(each > THREE for each in own) >= 2
    return [FOLD] if can_play and (len(own) == 3 or own[-1] > standing.top) else []


def first_tricks_given_away(hand, seat):
    strength, own, standing, is_last = table_of(hand, seat)
    if hand.betting.pending or len(own) < 3 or not is_last or standing.side != 1 - side_of(seat):
        return []
    is_cheap = any(standing.top < each <= THREE for each in own)
    return [PLAYS[card] for card in hand.held[seat] if is_cheap and strength[card] < standing.top]


def decisions(rng):
    while True:
        table = Rules(
            variant=rng.choice(["paulista", "mineiro"]),
            seats=rng.choice([2, 2, 4, 4, 6]),
            covered=rng.random() < 0.8,
            all_tied=rng.choice(["nobody", "dealer", "mao"]),
            after_tie=rng.choice(["free", "free", "highest"]),
            calls=rng.choice(["turn", "anytime"]),
            tie_lead=rng.choice(["first", "last", "leader"]),
            deck=rng.choice(["full", "clean"]),
            iron="open",
        )
        for hand in random_states(random_start(table, rng), rng)[:-1]:
            yield hand, rng.choice(waiting_on(hand))


@cache
def many_decisions():
    return list(islice(decisions(Random(1)), 15_000))


@cache
def temptations(folly):
    """Decisions where this folly is possible, each with the foolish actions."""
    found = ((hand, seat, folly(hand, seat)) for hand, seat in many_decisions())
    found = [(view(hand, seat), bad) for hand, seat, bad in islice((f for f in found if f[2]), 120)]
    assert len({(seen.rules.variant, seen.rules.seats) for seen, _ in found}) >= 4
    return found


FOLLIES = [wins_thrown_away, safe_hands_folded, matches_folded_away, calls_for_nothing]
BEGINNERS_FOLLIES = [
    strong_cards_wasted,
    last_cards_covered,
    deciding_cards_held_back,
    cards_wasted_under_a_higher_one,
    sure_wins_not_called,
    two_manilhas_folded,
    first_tricks_given_away,
]


@pytest.mark.parametrize("folly", [*FOLLIES, *BEGINNERS_FOLLIES])
def test_no_foolish_action_is_offered(folly):
    for seen, foolish in temptations(folly):
        assert not set(foolish) & set(sensible(seen, strict=folly in BEGINNERS_FOLLIES))


@pytest.mark.parametrize(
    ("level", "folly"),
    [(level, folly) for level in Level for folly in FOLLIES]
    + [(level, folly) for level in Level if level is not Level.EASY for folly in BEGINNERS_FOLLIES],
)
def test_no_level_is_foolish(level, folly):
    rng = Random(2)
    for seen, foolish in temptations(folly)[:FOR_EACH_LEVEL]:
        assert choose(level, seen, rng) not in foolish


@given(hands())
def test_a_card_or_an_answer_is_always_left(hand):
    for seat in waiting_on(hand):
        seen = view(hand, seat)
        assert set(sensible(seen, strict=True)) <= set(sensible(seen)) <= set(seen.legal)
        assert sensible(seen, strict=True)
        silent = replace(seen, legal=tuple(each for each in seen.legal if each != RAISE))
        assert set(sensible(silent, strict=True)) >= set(sensible(seen, strict=True)) - {RAISE}


def test_certainty_agrees_with_brute_force():
    verdicts = [
        (Knowledge(view(hand, seat), seat).cannot_lose(), forces(hand, seat, or_tie=True))
        for hand, seat in many_decisions()[:8000]
        if others_cards_left(hand, seat) <= 3 and not view(hand, seat).shown
    ]
    assert set(verdicts) == {(True, True), (False, False)}


def test_an_opponent_may_overtake_its_own_partner():
    cards = "3c 4d Jh | Kc 7h 5s | 4c 5c 6c | 4h 5h 6h"
    assert "fold" in options(play(cards, "3c Kc 4c 4h 4d 7h 5c 5h 5s cover:6c raise"))


@given(playouts(), rngs)
def test_a_hand_that_cannot_be_lost_is_not_lost_by_a_sensible_side(states, rng):
    for hand in states[:-1]:
        seat = waiting_on(hand)[0]
        if hand.deal.blind or not Knowledge(view(hand, seat), seat).cannot_lose():
            continue
        while not hand.outcome:
            actor = waiting_on(hand)[0]
            seen = view(hand, actor)
            options = sensible(seen, strict=True) if side_of(actor) == side_of(seat) else seen.legal
            hand = act(
                hand, actor, rng.choice([each for each in options if each != FOLD] or options)
            )
        assert hand.outcome.side != 1 - side_of(seat)


def options(hand, **how):
    return {str(action) for action in sensible(view(hand, waiting_on(hand)[0]), **how)}


@pytest.mark.parametrize("level", Level)
def test_after_a_tied_first_trick_the_winning_card_is_played(level):
    seen = view(play("Kc 7d 4s | Kh Ac 5d", "Kc Kh 7d"), 1)
    choices = {choose(level, seen, Random(seed), may_call=False) for seed in range(5)}
    assert choices == {parse_action("Ac")}


def test_the_zap_is_led_after_a_tied_first_trick():
    assert options(play("Kc Jc 4s | Kh Ac 5d", "Kc Kh")) == {"Jc", "raise"}


def test_a_partners_shown_cards_can_make_the_hand_of_eleven_safe():
    assert options(play("4c 5c 6c | 3c 3h 3s | Jc Jh 4d | 2c 2h 2s", score=(11, 0))) == {"accept"}
    assert "fold" in options(play("4c 5c 6c | 3c 3h 3s | Jc Jd 4d | 2c 2h 2s", score=(11, 0)))


def test_a_fold_that_would_lose_the_match_is_not_left_to_the_partner():
    cards = "3c 3h 3s | 4c 5c 6c | 2c 2h 2s | 4d 5d 6d"
    assert "fold" not in options(play(cards, "raise raise raise", score=(6, 0)))


def test_a_call_is_not_accepted_with_cards_that_are_already_beaten():
    cards = "3c 2d 4d | Kc 7h 5s | 4c 5c 6c | 4h 5h 6h"
    assert options(play(cards, "3c Kc 4c 4h 2d 7h raise")) == {"fold", "raise"}


def test_nobody_bluffs_against_the_zap_in_the_deciding_trick():
    assert options(play("Jc 3c 4d | Kc 7h 5s", "3c Kc Jc")) == {"7h", "5s", "cover 7h", "cover 5s"}


def test_the_last_seat_takes_a_trick_with_its_cheapest_winner():
    assert options(play("7c 4d 5d | 3h Kh 5s", "7c"), strict=True) == {"Kh", "raise"}


def test_a_tie_may_keep_the_only_higher_card():
    assert options(play("Kc 4d 5d | 3h Kh 5s", "Kc"), strict=True) == {"3h", "Kh", "raise"}
    assert options(play("Kc 4d 5d | 3h Kh 2s", "Kc"), strict=True) == {"2s", "raise"}


def test_a_certain_win_may_be_played_slowly():
    assert "5s" in options(play("Kc 4d 5d | Jc Jh 5s", "Kc"), strict=True)
    assert options(play("Jc 3c 4d | Kc 7h 5s", "3c 5s"), strict=True) == {"4d", "cover 4d", "raise"}


def test_the_zap_is_not_led_in_the_last_trick_without_a_call():
    hand = play("Jc 4c 3d | Kc 7h 5s", "4c 7h 5s 3d")
    assert options(hand, strict=True) == {"raise"}
    assert options(then(hand, "raise accept"), strict=True) == {"Jc"}
    assert choose(Level.HARD, view(hand, 0), Random(0), may_call=False) == parse_action("Jc")


def test_two_manilhas_between_partners_play_the_hand_of_eleven():
    hand = play("Jd 5c 6c | 3c 3h 3s | Js 4h 4d | 2c 2h 2s", score=(11, 0))
    assert options(hand, strict=True) == {"accept"}


def test_where_the_highest_card_is_forced_nobody_can_have_kept_a_higher_one():
    def answers(after_tie):
        return options(play("Kc 3c 4d | Kh 3h 3s", "Kc Kh 3c 3h raise", after_tie=after_tie))

    assert answers("free") - answers("highest") == {"fold"}

from random import Random

import pytest

from engine.match import first_hand, next_hand, winner
from engine.rules import Rules
from tests.support.hands import play, random_states, redraw_hidden
from truco.banter.remarks import remarks
from truco.banter.voices import Occasion, lines_of

PAIRS = "3c 4d 5d | Kc 7h 5s | 6c 6d 6h | 4c 4h 4s"


def said(*hands, computers=(1, 2, 3)):
    """The occasion of each computer's line."""
    return {
        remark.seat: next(each for each in Occasion if remark.line in lines_of(remark.seat, each))
        for remark in remarks("match", hands, computers)
    }


def test_every_character_has_short_lines_of_its_own_for_every_occasion():
    groups = [lines_of(seat, occasion) for seat in range(6) for occasion in Occasion]
    assert all(groups)
    for texts in zip(*[line for group in groups for line in group], strict=True):
        assert len(set(texts)) == len(texts) >= 100
        assert max(map(len, texts)) <= 30


def test_calls_and_answers_get_their_lines():
    assert said(play(PAIRS, "3c raise")) == {1: Occasion.CALL}
    assert said(play(PAIRS, "raise raise 2>accept")) == {1: Occasion.RAISE, 2: Occasion.ACCEPT}
    assert said(play(PAIRS, "raise fold")) == {}
    assert said(play(PAIRS, "raise fold fold")) == {3: Occasion.FOLD}
    assert said(play(PAIRS, "3c raise 0>fold 2>fold")) == {1: Occasion.STOLEN}


def test_a_comeback_and_a_twelve_to_nil_get_theirs():
    behind = play(PAIRS, "concede", score=(6, 0))
    ahead = play(PAIRS, "concede", score=(6, 6))
    assert said(ahead) == {}
    assert said(behind, ahead) == {1: Occasion.COMEBACK}
    rout = play(PAIRS, "accept concede", score=(0, 11))
    assert said(rout) == {1: Occasion.ROUT, 2: Occasion.ROUTED}


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_no_line_repeats_in_a_match_or_depends_on_a_hidden_card(seats):
    rng, computers, lines = Random(seats), range(1, seats), 0
    for match in map(str, range(15)):
        past, heard, hand = [], {}, first_hand(Rules(seats=seats), rng)
        while winner(hand.deal.score) is None:
            for state in random_states(hand, rng):
                now = remarks(match, [*past, state], computers)
                assert now == remarks(match, [*past, redraw_hidden(state, None, rng)], computers)
                heard |= {(len(past), each.seat, each.after): each.line for each in now}
            past.append(state)
            hand = next_hand(state, rng)
        assert len(set(heard.values())) == len(heard)
        lines += len(heard)
    assert lines > 50

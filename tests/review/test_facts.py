import re
from html import unescape

import pytest
from django.utils import translation
from django.utils.html import strip_tags
from hypothesis import given

from engine.actions import parse_action
from engine.hand import waiting_on
from engine.view import view
from tests.support.hands import hands, play
from truco.review.facts import explain
from truco.web.review.words import fact_words


def sentence(hand, action, seat=None):
    seen = view(hand, waiting_on(hand)[0] if seat is None else seat)
    fact = explain(seen, seen.seat, parse_action(action))
    return unescape(strip_tags(fact_words(fact, seen)))


PAIRS = "3c 4d 5d | Kc 7h 5s | 2c 6d 6h | Ac 7s 7c"


@pytest.mark.parametrize(
    ("cards", "actions", "action", "expected"),
    [
        ("Jh 3c Js | Jd 7h 5s", "", "Jh", "Of the unseen cards, only the zap beats this J."),
        ("Jc 3c Js | Jd 7h 5s", "", "Jc", "This J is enough to take the trick."),
        ("Jc 3c Js | Jd 7h 5s", "raise raise", "fold", "No unseen card beats your best, the J."),
        ("3c 4d 5d | Kc 7h 5s", "", "3c", "4 of the 36 unseen cards beat this 3."),
        ("3c 4d 5d | Kc 7h 5s", "", "4d", "This keeps your 3 for later."),
        ("3c 4d 5d | Kc 7h 5s", "3c", "5s", "You hold nothing that beats their 3."),
        ("3c 4d 5d | Kc 7h 5s", "5d", "7h", "This 7 is enough to take the trick."),
        ("3c 4d 5d | Kc 7h 5s", "5d", "5s", "This 5 ties the trick."),
        ("3c 4d 5d | Kc 7h 5s", "5d 5s 4d", "7h", "This 7 wins the hand."),
        ("3c 4d 5d | Kc 7h 5s", "3c 5s", "cover 5d", "Covered, your 5 stays a secret."),
        (PAIRS, "3c Kc", "6d", "Your side is winning this trick with the 3."),
        (PAIRS, "raise", "fold", "16 of the 36 unseen cards beat your best, the K."),
        (
            "3c 4d 5d | Kc 7h 5s",
            "3c",
            "raise",
            "A bluff: on the cards alone, you would probably lose.",
        ),
        # The zap can take only one of the two tricks that are needed.
        (
            "3c 6d 5d | Jc 4h 4s",
            "3c 4h 6d",
            "raise",
            "A bluff: on the cards alone, you would probably lose.",
        ),
        (
            "3c 5d 6d | Kc 7h 5s",
            "5d Kc 5s 3c 6d",
            "raise",
            "Played right, this hand can't be lost.",
        ),
        ("3c 3d 5d | Kc 7h 5s", "", "raise", "On the cards alone, you would probably win."),
        ("3c 2d 5d | Kc 7h 5s", "3c 5s 2d", "7h", "No card can save this hand now."),
        ("3c 6d 5d | Kc 7h 5s", "3c 5s 6d", "cover 7h", "Covered, your 7 stays a secret."),
        (
            "3c 4d 5d | Kc 7h 5s",
            "3c 5s raise",
            "fold",
            "15 of the 35 unseen cards beat your best, the K.",
        ),
        ("3c 4d 5d | Kc 7h 5s", "3c raise raise", "fold", "You hold nothing that beats their 3."),
        (
            "Jh 4d 5d | Kc 7h 5s",
            "Jh raise",
            "accept",
            "Of the unseen cards, only the zap beats your best, the J.",
        ),
        ("Js Jc 5d | Kc 7h 5s", "Jc 5s", "Js", "Of the unseen cards, only the J beats this J."),
    ],
)
def test_the_sentence_comes_from_the_facts(cards, actions, action, expected):
    assert sentence(play(cards, actions), action) == expected


def test_a_fold_that_loses_the_match_is_pointed_out():
    hand = play("3c 4d 5d | Kc 7h 5s", "raise raise", score=(0, 9))
    assert sentence(hand, "accept") == "Folding would lose the match."


def test_in_the_hand_of_eleven_the_partners_cards_count():
    hand = play("4c 4d 5d | Kc 7h 5s | Jh 6d 6h | Ac 7s 7c", score=(11, 0))
    assert sentence(hand, "accept") == "Of the unseen cards, only the zap beats your partner's J."


@given(hands())
def test_every_action_has_one_whole_sentence_in_portuguese(hand):
    with translation.override("pt-br"):
        for seat in waiting_on(hand):
            for action in view(hand, seat).legal:
                assert re.fullmatch(r"[^%.]{15,70}\.", sentence(hand, str(action), seat))

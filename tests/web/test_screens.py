import re

import pytest

from tests.support.hands import play
from tests.support.party import Party, controls
from truco.tables import commands

DUEL = "3c 4d 5d | Kc 7h 5s"
PAIRS = "3c 4d 5d | Kc 7h 5s | 2c 6d 6h | Ac Qd 4s"


def solo_at(hand, language="en", **choices):
    party = Party()
    choices |= {"seats": str(hand.deal.rules.seats), "variant": hand.deal.rules.variant}
    me = party.browser("solo", language=language).connect("solo", choices=choices)
    party.rig(hand)
    return me


@pytest.mark.parametrize(
    ("hand", "line"),
    [
        (play(DUEL, "3c Kc 4d 7h 5s 5d"), "Third trick tied: the first trick decides"),
        (play(DUEL, "5d 5s 3c Kc"), "First trick tied: the second decides"),
        (play(DUEL, "3c Kc 5d 5s"), "Second trick tied: the first trick decides"),
        (play(DUEL, "4d Kc 7h 5d"), "Two tricks take the hand"),
        (play(DUEL, "5d 5s cover:4d cover:7h 3c Kc"), "Two tricks tied: the third decides"),
        (play(DUEL, "5d 5s cover:4d cover:7h cover:3c cover:Kc"), "All three tricks tied"),
        (play(DUEL, "raise fold"), "The call was not accepted"),
        (play(DUEL, "fold", score=(11, 3)), "The hand was declined"),
        (play(DUEL, "concede"), "The hand was conceded"),
    ],
)
def test_every_hand_ends_with_a_line_that_says_why(hand, line):
    me = solo_at(hand)
    assert line in me.html
    assert line in me.has["news"]


@pytest.mark.parametrize(
    ("variant", "score", "name"),
    [
        ("paulista", (11, 4), "Mão de onze"),
        ("paulista", (4, 11), "Mão de onze"),
        ("mineiro", (10, 4), "Mão de dez"),
        ("mineiro", (10, 10), "Mão de ferro"),
        ("paulista", (11, 11), "Mão de ferro"),
    ],
)
def test_the_special_hands_have_their_names(variant, score, name):
    html = solo_at(play(DUEL, variant=variant, score=score), "pt-br").html
    assert set(re.findall(r"Mão de \w+", html)) == {name}


def test_the_hand_of_eleven_shows_the_partners_cards_and_who_leads():
    html = solo_at(play(PAIRS, score=(11, 0))).html
    assert all(name in html for name in ("2 of clubs", "6 of diamonds", "6 of hearts"))
    assert all(role in html for role in (">mão<", ">pé<"))
    assert controls(html) == ["accept", "fold"]


def test_the_blind_iron_hand_shows_no_card_but_the_vira():
    html = solo_at(play(DUEL, score=(11, 11))).html
    assert controls(html) == ["blind"] * 3
    assert set(re.findall(r'aria-label="(\w+ of \w+)', html)) == {"Queen of hearts"}


def test_a_finished_trick_stays_on_the_felt_until_the_next_is_led():
    assert solo_at(play(DUEL, "3c Kc")).html.count('class="play ') == 2
    assert solo_at(play(DUEL, "3c Kc 4d")).html.count('class="play ') == 1


def test_an_unavailable_raise_says_why():
    html = solo_at(play(DUEL, "raise accept")).html
    assert re.search(r'value="raise"[^>]*aria-disabled="true" title="Your side made the last', html)


def test_each_person_sees_the_table_from_their_seat_in_their_language():
    party = Party()
    ana, _ = party.started("Ana Bia", seats="2")
    bia = party.browser("Bia", language="pt-br").connect()
    party.rig(play(DUEL, score=(2, 5)))
    assert re.findall(r'id="score-(\w+-\d+)', ana.html) == ["us-2", "them-5"]
    assert re.findall(r'id="score-(\w+-\d+)', bia.html) == ["us-5", "them-2"]
    assert "Your turn" in ana.html
    assert "Vez de <bdi>Ana</bdi>" in bia.html


def test_each_move_is_announced_once():
    party = Party()
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play(DUEL))
    assert "Your cards: 3 of clubs, 4 of diamonds, 5 of diamonds. Your turn" in ana.has["news"]
    ana.pushes.clear()
    ana.act("3c")
    bia.send(commands.Shout, "ouch")
    party.browser("watcher").connect()
    bia.act("Kc")
    ana.act("cover 4d")
    assert [push["news"] for push in ana.pushes if "news" in push] == [
        "You played 3 of clubs",
        "Bia played King of clubs. You took the trick. Your turn",
        "You covered a card",
    ]
    assert [push["shouts"] for push in ana.pushes if "shouts" in push] == ["Bia: Ouch!"]


def test_a_watchers_panel_follows_the_queue_the_claims_and_the_end():
    party = Party()
    ana, bia = party.started("Ana Bia", seats="2")
    tv, watcher = party.browser("TV").connect("tv"), party.browser("watcher").connect()
    party.browser("Caio").connect().send(commands.Sit, "Caio")
    assert "<li><bdi>Caio" in tv.html
    bia.disconnect()
    watcher.send(commands.Claim, bia.person)
    assert "Waiting for <bdi>" in watcher.html
    party.win(1)
    assert "<li><bdi>Ana" in tv.html
    assert re.search(r"Victory for <bdi>Bia.*>12\W5<", tv.html)
    assert "You lost" in ana.html

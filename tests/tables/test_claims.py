"""A place moves to another browser only on the word of someone who was there before."""

import pytest

from tests.support.hands import play
from tests.support.party import controls
from tests.tables.denial import denied
from truco.tables import commands
from truco.tables.live.room import AWAY_GRACE
from truco.tables.notices import Notice

CARDS = "3c 4d 5d | Kc 7h 5s"


def hand_over(party, host, player):
    """The player's seat goes to another browser."""
    player.disconnect()
    spare = party.browser("spare").connect()
    spare.send(commands.Claim, player.person)
    host.send(commands.AnswerClaim, next(iter(party.room.claims)), True)
    return spare


def test_the_review_of_a_seat_taken_over_starts_at_the_next_deal(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play(CARDS))
    spare = hand_over(party, ana, bia)
    ana.act("concede")
    party.finish()
    assert spare.has["review"]["records"].count("\n") == len(party.match.hands.past)


def test_a_seat_taken_over_after_the_match_shows_none_of_its_cards(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.win(0)
    spare = hand_over(party, ana, bia)
    spare.disconnect()
    spare.connect()
    assert "review" not in spare.has
    assert 'id="review"' not in spare.html
    assert "Your cards" not in spare.has["news"]
    bia.connect()
    assert "given to another browser" in bia.notices


def test_a_seat_moves_to_another_browser_with_no_way_to_peek(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play(CARDS, "3c"))
    borrowed, number = party.browser("borrowed").connect(), bia.person
    bia.disconnect()
    borrowed.send(commands.Claim, number)
    assert borrowed.person is None
    ana.send(commands.AnswerClaim, next(iter(party.room.claims)), True)
    assert "Bia now plays from another browser" in ana.notices
    with denied(party, Notice.NOT_NOW):
        borrowed.act("Kc")
    party.computer("5s")
    ana.act("concede")
    heard = str([(push.get("content"), push.get("news")) for push in borrowed.pushes])
    assert "hand-" not in heard.replace("hand-only", "")
    assert "Your cards:" not in heard
    party.wait(5)
    assert all(f'value="{card}"' in borrowed.html for card in party.hand.held[1])
    bia.connect()
    assert 'name="action"' not in bia.html
    with denied(party, Notice.NOT_SEATED):
        bia.act(party.hand.held[1][0])


def test_a_claim_ends_when_it_is_declined_or_the_player_returns(party):
    ana, bia = party.started("Ana Bia", seats="2")
    stranger = party.browser("stranger").connect()
    bia.disconnect()
    stranger.send(commands.Claim, bia.person)
    ana.send(commands.AnswerClaim, next(iter(party.room.claims)), False)
    assert "didn't give you" in stranger.notices
    stranger.send(commands.Claim, bia.person)
    [claim] = party.room.claims
    bia.connect()
    with denied(party, Notice.STALE):
        ana.send(commands.AnswerClaim, claim, True)


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("lingering", [False, True])
def test_a_code_gives_a_stranger_a_free_seat_and_nothing_else(party, over, lingering):
    ana, bia = sleepers = party.started("Ana Bia", seats="2")
    maker = ana.person
    if over:
        party.win(0)
    for phone in sleepers:
        phone.asleep = True
        if not lingering:
            phone.disconnect()
    stranger, second = party.browser("stranger").connect(), party.browser("second").connect()
    stranger.send(commands.Sit, "stranger")
    for phone in sleepers if lingering else ():
        phone.disconnect()
    party.wait(4 * AWAY_GRACE)
    second.send(commands.Claim, maker)
    assert "offer" not in stranger.html
    with denied(party, Notice.NOT_MET):
        stranger.send(commands.AnswerClaim, party.room.serial, True)
    with denied(party, Notice.STILL_HERE if over else Notice.NOT_MET):
        stranger.send(commands.StandIn, maker)
    with denied(party, Notice.HOST_ONLY):
        stranger.send(commands.Lock, True)
    bia.connect()
    assert party.table.host == bia.person


def test_an_opponent_vouches_only_when_nobody_else_can(party):
    ana, bia, _, duda = party.started("Ana Bia Caio Duda")
    bia.disconnect()
    party.browser("spare").connect().send(commands.Claim, bia.person)
    assert ("offer-claim" in ana.html, "offer-claim" in duda.html) == (False, True)
    with denied(party, Notice.NOT_MET):
        ana.send(commands.AnswerClaim, party.room.serial, True)
    duda.disconnect()
    assert "offer-claim" in ana.html


@pytest.mark.parametrize("restart", [False, True])
def test_the_browser_that_was_replaced_takes_its_place_back(party, restart):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play(CARDS))
    maker = ana.person
    thief = hand_over(party, bia, ana)
    thief.send(commands.Lock, True)
    thief.send(commands.Leave)
    if restart:
        party.restart()
        bia.connect()
    assert "I am <bdi>Ana" in ana.connect().html
    ana.send(commands.Claim, maker)
    assert (ana.person, party.table.host, thief.person) == (maker, maker, None)
    party.finish()
    assert len(ana.results) == 1


def test_it_takes_it_back_with_its_cards_even_from_a_browser_that_is_here(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play(CARDS, "3c"))
    place = bia.person
    thief = hand_over(party, ana, bia)
    bia.connect().send(commands.Claim, place)
    assert "Kc" in controls(bia.html)
    thief.send(commands.Claim, place)
    assert (bia.person, thief.person) == (place, None)
    assert "offer-claim" not in ana.html


def test_a_watcher_vouches_for_a_host_who_was_the_only_one_playing(party):
    ana, bia = party.gather("Ana Bia")
    bia.send(commands.Rest, True)
    ana.send(commands.Start)
    ana.asleep, maker = True, ana.person
    spare = party.browser("spare").connect()
    assert "I am <bdi>Ana" in spare.html
    spare.send(commands.Sit, "ana")
    assert "still seems to be here" in spare.html
    assert "offer-claim" not in bia.html
    ana.disconnect()
    assert "Waiting for <bdi>Bia</bdi> to confirm" in spare.html
    bia.send(commands.AnswerClaim, party.room.serial, True)
    assert (spare.person, party.table.host) == (maker, maker)


def test_a_claim_that_nobody_can_answer_says_so_and_can_be_cancelled(party):
    [ana] = party.started("Ana")
    ana.disconnect()
    spare = party.browser("spare").connect()
    spare.send(commands.Claim, ana.person)
    assert "Ask them to open the table" in spare.html
    spare.send(commands.CancelClaim)
    assert "I am <bdi>Ana" in spare.html

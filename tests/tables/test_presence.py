import pytest

from tests.support.hands import play
from tests.support.party import controls
from tests.tables.denial import denied
from truco.tables import commands
from truco.tables.live.room import AWAY_GRACE, IDLE_GRACE
from truco.tables.notices import Notice

CARDS = "3c 4d 5d | Kc 7h 5s"
MOMENTS = {
    "on turn": play(CARDS, "3c"),
    "off turn": play(CARDS),
    "during a call": play(CARDS, "raise"),
    "in the hand of eleven": play(CARDS, score=(4, 11)),
}


@pytest.mark.parametrize("hand", MOMENTS.values(), ids=MOMENTS)
@pytest.mark.parametrize("returns_first", [True, False])
def test_a_computer_stands_in_until_the_player_returns(party, hand, returns_first):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(hand)
    bia.disconnect()
    assert "<small>away</small>" in ana.html
    with denied(party, Notice.STILL_HERE):
        ana.send(commands.StandIn, bia.person)
    party.wait(AWAY_GRACE)
    assert 'id="stand-in"' in ana.html
    ana.send(commands.StandIn, bia.person)
    if "3c" in controls(ana.html):
        ana.act("3c")
    assert [question.seat for question in party.asked()] == [1]
    if not returns_first:
        party.computer("accept" if party.hand.betting.pending else "5s")
        assert party.hand.history[-1][0] == 1
    bia.connect()
    assert not party.asked()
    assert 'value="Kc"' in bia.html
    party.finish()


def test_someone_idle_can_be_stood_in_for_and_take_the_seat_back(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play(CARDS, "3c"))
    party.wait(IDLE_GRACE)
    with denied(party, Notice.STILL_HERE):
        bia.send(commands.StandIn, ana.person)
    ana.send(commands.StandIn, bia.person)
    assert not controls(bia.html)
    bia.send(commands.TakeBack)
    assert "Kc" in controls(bia.html)
    assert 'id="stand-in"' not in ana.html


def test_a_stand_in_follows_the_partner_who_has_already_folded(party):
    ana, bia, _, duda = party.started("Ana Bia Caio Duda")
    party.rig()
    duda.disconnect()
    ana.act("raise")
    bia.act("fold")
    party.wait(AWAY_GRACE)
    ana.send(commands.StandIn, duda.person)
    assert party.hand.outcome.side == 0


def test_two_tabs_of_one_player_both_work(party):
    ana, bia = party.started("Ana Bia", seats="2")
    other_tab = party.browser("Ana").connect()
    party.rig(play(CARDS))
    ana.act("3c")
    bia.act("Kc")
    other_tab.act("4d")
    other_tab.disconnect()
    assert party.hand.held[0] == ("5d",)
    assert "away" not in bia.html


def test_the_hosts_role_passes_on(party):
    ana, bia, caio = party.gather("Ana Bia Caio")
    ana.disconnect()
    party.wait(AWAY_GRACE - 1)
    assert party.table.host == ana.person
    party.wait(1)
    assert "Bia is now the host" in caio.notices
    bia.send(commands.Leave)
    assert 'id="start"' in caio.html


def test_the_hosts_role_returns_to_whoever_made_the_table(party):
    [ana] = party.gather("Ana")
    ana.disconnect()
    party.wait(AWAY_GRACE)
    bia = party.browser("Bia").connect()
    bia.send(commands.Sit, "Bia")
    assert 'id="start"' in bia.html
    ana.connect()
    assert 'id="start"' in ana.html
    assert "Ana is now the host" in bia.notices


def test_nobody_becomes_the_host_by_walking_in_on_a_sleeping_match(party):
    ana, bia = party.started("Ana Bia", seats="2")
    ana.disconnect()
    bia.disconnect()
    party.wait(AWAY_GRACE)
    stranger = party.browser("stranger").connect()
    stranger.send(commands.Sit, "stranger")
    with denied(party, Notice.HOST_ONLY):
        stranger.send(commands.Remove, bia.person)
    bia.connect()
    assert party.table.host == bia.person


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
    assert "gave your seat to another browser" in bia.notices


def test_the_room_forgets_those_who_have_gone_for_good(party):
    [ana] = party.gather("Ana")
    for name in "abcde":
        guest = party.browser(name).connect()
        guest.send(commands.Sit, name)
        guest.disconnect()
        ana.send(commands.Remove, guest.person)
    assert len(party.room.left_at) <= 1


def test_a_seat_moves_to_another_browser_with_no_way_to_peek(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play(CARDS, "3c"))
    borrowed, number = party.browser("borrowed").connect(), bia.person
    with denied(party, Notice.STILL_HERE):
        borrowed.send(commands.Claim, number)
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


def test_a_phone_that_slept_through_the_end_gets_its_result(party):
    ana, bia = party.started("Ana Bia", seats="2")
    bia.disconnect()
    party.win(1)
    ana.send(commands.Start)
    bia.connect()
    assert [result["outcome"] for result in bia.has["results"]] == ["won"]

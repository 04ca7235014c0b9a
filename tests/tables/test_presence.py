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
    ana, bia = party.gather("Ana Bia")
    ana.disconnect()
    party.wait(AWAY_GRACE)
    assert 'id="start"' in bia.html
    ana.connect()
    assert 'id="start"' in ana.html
    assert "Ana is now the host" in bia.notices


def test_the_maker_gets_back_in_whatever_another_host_has_done(party):
    ana, bia = party.gather("Ana Bia")
    maker = ana.person
    ana.disconnect()
    party.wait(AWAY_GRACE)
    bia.send(commands.Remove, maker)
    bia.send(commands.Lock, True)
    assert 'id="sit"' in ana.connect().html
    ana.send(commands.Sit, "Ana")
    assert party.table.host == maker


def test_a_newcomer_hosts_once_everyone_before_them_has_left(party):
    [ana] = party.gather("Ana")
    ana.send(commands.Leave)
    bia = party.browser("Bia").connect()
    bia.send(commands.Sit, "Bia")
    assert 'id="start"' in bia.html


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


def test_the_room_forgets_those_who_have_gone_for_good(party):
    [ana] = party.gather("Ana")
    for name in "abcde":
        guest = party.browser(name).connect()
        guest.send(commands.Sit, name)
        guest.disconnect()
        ana.send(commands.Remove, guest.person)
    assert len(party.room.left_at) <= 1


def test_a_phone_that_slept_through_the_end_gets_its_result(party):
    ana, bia = party.started("Ana Bia", seats="2")
    bia.disconnect()
    party.win(1)
    ana.send(commands.Start)
    bia.connect()
    assert [result["outcome"] for result in bia.has["results"]] == ["won"]

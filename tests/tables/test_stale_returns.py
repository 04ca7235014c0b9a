"""Whoever comes back first, and with however old a copy, no match is lost and no hand replayed."""

import copy
import itertools

import pytest

from tests.support.hands import play
from tests.support.kept import Kept
from tests.support.party import controls
from truco.ledger.facts import PAGE_SPAN
from truco.tables import commands
from truco.tables.live.room import AWAY_GRACE, REVIVAL_GRACE

THREE_MATCHES = [("Ana", 2, 1), ("Bia", 1, 2)]
outages = pytest.mark.parametrize("outage", ["restart", "drop"])


def play_three_and_begin_a_fourth(party, host):
    for side in 0, 1, 0:
        party.win(side)
        host.send(commands.Start)
    party.match.hands.add(party.hand)
    party.change()


def with_a_sleeper_since_the_first_match(party):
    ana, bia = party.started("Ana Bia", seats="2")
    caio = party.browser("Caio").connect()
    caio.send(commands.Sit, "Caio")
    caio.send(commands.Rest, True)
    caio.disconnect()
    return ana, bia, caio


@outages
@pytest.mark.parametrize("plays_it_out", [False, True])
def test_going_on_from_the_first_match_loses_none_of_those_after_it(party, outage, plays_it_out):
    ana, bia, caio = with_a_sleeper_since_the_first_match(party)
    duda = party.browser("Duda").connect()
    duda.send(commands.Sit, "Duda")
    duda.send(commands.Rest, True)
    play_three_and_begin_a_fourth(party, ana)
    fourth = party.match.id
    getattr(party, outage)()
    caio.connect()
    party.wait(REVIVAL_GRACE)
    caio.send(commands.GoOn)
    if plays_it_out:
        party.win(1)
    for late in duda, ana, bia:
        late.connect()
    assert [each.tally for each in (ana, bia, caio, duda)] == [THREE_MATCHES] * 4
    assert (party.match.id, len(party.match.hands.past)) == (fourth, 1)
    assert duda.person is not None
    assert "removed" not in duda.notices
    assert controls(ana.html) or controls(bia.html)


@outages
def test_a_stale_host_who_changes_the_lobby_loses_nothing_either(party, outage):
    [host] = party.gather("Host", seats="2")
    host.send(commands.Rest, True)
    ana, bia = guests = [party.browser(name).connect() for name in ("Ana", "Bia")]
    stale = copy.copy(host.kept)
    for guest in guests:
        guest.send(commands.Sit, guest.name)
    host.send(commands.Start)
    play_three_and_begin_a_fourth(party, host)
    before = party.hand
    getattr(party, outage)()
    host.kept = stale
    host.connect().send(commands.Configure, {"variant": "mineiro"})
    ana.connect()
    bia.connect()
    assert host.tally == THREE_MATCHES
    assert party.hand == before


def test_a_match_that_went_on_from_an_early_hand_catches_up(party):
    ana, bia, caio = with_a_sleeper_since_the_first_match(party)
    while len(party.match.hands.past) < 2:
        party.step()
    score = party.hand.deal.score
    party.restart()
    caio.connect()
    party.wait(REVIVAL_GRACE)
    caio.send(commands.GoOn)
    ana.connect()
    bia.connect()
    assert (party.hand.deal.score, len(party.match.hands.past)) == (score, 2)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_a_ledger_of_several_pages_comes_back_whole_in_any_order(party, order):
    people = with_a_sleeper_since_the_first_match(party)
    for _ in range(PAGE_SPAN + 6):
        party.win(0)
        people[0].send(commands.Start)
    party.restart()
    for index in order:
        people[index].connect()
    assert people[2].tally == [("Ana", PAGE_SPAN + 6, 0), ("Bia", 0, PAGE_SPAN + 6)]
    assert people[2].kept.pages.keys() == {0, 1}
    party.step()
    assert "ledger" not in people[0].pushes[-1]
    party.win(0)
    assert list(people[0].pushes[-1]["ledger"]) == ["1"]


def see_the_hand_out(party):
    """Ana has a computer stand in for Bia. Returns what Ana's browser had stored before that."""
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play("3c 4d 5d | Kc 7h 5s"))
    bia.disconnect()
    earlier = copy.copy(ana.kept)
    party.wait(AWAY_GRACE)
    ana.send(commands.StandIn, bia.person)
    ana.act("3c")
    party.computer("Kc")
    return ana, bia, earlier


@outages
@pytest.mark.parametrize("reloads", [False, True])
def test_whoever_returns_with_no_snapshot_gets_a_new_deal(party, outage, reloads):
    ana, bia, _ = see_the_hand_out(party)
    seen = party.hand.deal
    getattr(party, outage)()
    ana.kept = Kept(table=ana.kept.table)
    bia.connect()
    if reloads:
        bia.disconnect()
        ana.connect().disconnect()
        getattr(party, outage)()
        bia.connect()
    ana.connect()
    assert party.hand.deal.cards != seen.cards
    assert (party.hand.deal.score, party.hand.history) == (seen.score, ())
    assert party.room.running()


def test_so_does_whoever_returns_to_a_dropped_table_with_an_earlier_snapshot(party):
    ana, bia, earlier = see_the_hand_out(party)
    seen = party.hand.deal
    party.drop()
    ana.kept = earlier
    ana.connect()
    bia.connect()
    assert party.hand.deal.cards != seen.cards


@outages
def test_with_the_later_snapshot_the_hand_goes_on(party, outage):
    ana, bia, _ = see_the_hand_out(party)
    before = party.hand
    getattr(party, outage)()
    bia.connect()
    ana.connect()
    assert party.hand == before


def test_a_hand_that_a_watcher_turns_out_to_have_seen_is_dealt_again(party):
    ana, bia, caio = party.started("Ana Bia Caio", seats="2")
    party.rig(play("3c 4d 5d | Kc 7h 5s"))
    ana.disconnect()
    bia.disconnect()
    party.wait(AWAY_GRACE)
    caio.send(commands.StandIn, ana.person)
    party.computer("3c")
    seen = party.hand.deal
    party.restart()
    ana.connect()
    bia.connect()
    ana.act("4d")
    for name in "abcdef":
        bia.send(commands.Sit, name)
    caio.connect()
    assert party.hand.deal.cards != seen.cards
    assert "dealt again" in ana.notices

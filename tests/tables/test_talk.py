"""Signals, advice, shouts, portraits and the house rules, at the table."""

import pytest

from engine.refusals import IllegalActionError
from engine.signals import Signal
from tests.support.hands import play
from tests.support.party import controls
from tests.tables.denial import denied
from truco.tables import commands
from truco.tables.live import computers
from truco.tables.live.pacing import PICKING_SECONDS, SIGNAL_SECONDS
from truco.tables.notices import Notice

PAIRS = "Jc 4d 3d | Kc 7h 5s | 3c Ad 6h | Ac Qd 4s"


def solo(party, actions="", dealer=3, **choices):
    me = party.solo(seats="4", **{"signals": "secret", "partner": "medium"} | choices)
    party.rig(play(PAIRS, actions, dealer=dealer))
    return me


def think(party):
    [question] = party.asked()
    party.change(computers.answer, question, computers.think(computers.brief(party.room, question)))


def wait_for_computer(party):
    [due] = computers.questions(party.room).values()
    return round(due - party.now, 3)


def test_friends_start_with_risky_signals_and_solo_with_none(party):
    assert "signal-hand" not in party.solo(seats="4").html
    assert party.browser("Ana").connect("host").party.table.setup.rules.signals == "risky"


def test_computers_signal_at_each_deal_and_one_tap_tells_my_true_hand(party):
    me = solo(party)
    assert "Tatu signalled: I have one 3" in me.has["news"]
    decision, stamp = me.has["decision"], me.has["stamp"]
    me.signal()
    assert party.match.view_for(2).card_signals(0) == (Signal.ZAP, Signal.THREE)
    assert (me.has["decision"], me.has["stamp"]) == (decision, stamp)
    me.signal()
    me.act("concede")
    party.wait(5)
    assert {sent.seat for sent in party.hand.signals} == {1, 2, 3}


def test_a_late_signal_is_not_taken_for_the_next_trick_or_hand(party):
    me = solo(party, "Jc Kc 6h 4s")
    name = party.match.hand_name
    with denied(party, Notice.STALE):
        me.send(commands.SendSignal, name, 0, Signal.TAKE_IT)
    me.send(commands.SendSignal, name, 0, Signal.COPAS)
    with pytest.raises(IllegalActionError):
        me.signal(Signal.COPAS)
    me.act("concede")
    party.wait(5)
    with denied(party, Notice.STALE):
        me.send(commands.SendSignal, name, 0, None)


def test_a_solo_match_is_saved_with_its_signals(party):
    me = solo(party)
    me.signal(Signal.NOTHING)
    before = party.hand
    party.restart()
    me.connect("solo")
    assert party.hand == before


def test_a_computer_partner_leaves_time_to_signal_and_in_solo_waits_for_the_picker(party):
    me = solo(party, dealer=1)
    at_first = wait_for_computer(party)
    me.signal()
    assert at_first - wait_for_computer(party) == pytest.approx(SIGNAL_SECONDS)
    me.send(commands.WaitForSignal, True)
    assert wait_for_computer(party) > PICKING_SECONDS
    me.send(commands.WaitForSignal, False)
    assert wait_for_computer(party) < SIGNAL_SECONDS


@pytest.mark.parametrize(
    ("signal", "action"), [("take-it", "Ad"), ("leave-it", "6h"), ("call", "raise")]
)
def test_a_computer_partner_does_as_asked_even_one_that_never_calls(party, signal, action):
    me = solo(party, "Kc", dealer=0, partner_calls="false")
    me.signal(Signal(signal))
    think(party)
    assert str(party.hand.history[-1][1]) == action
    assert not party.room.talk.excuses


def test_a_computer_partner_says_so_when_it_cannot(party):
    me = party.solo(seats="4", signals="secret", partner="medium")
    party.rig(play("5c 4d 3d | Jc 7h 5s | 3c Ad 6h | Ac Qd 4s", "4d Jc"))
    me.signal(Signal.TAKE_IT)
    think(party)
    assert me.has["news"].endswith("Tatu: I can't take it!")
    party.rig(play(PAIRS, "6h 4s", dealer=1))
    me.signal(Signal.TAKE_IT)
    assert "already played!" in me.html


def test_advice_binds_nobody_and_is_only_for_the_side_that_is_asked(party):
    ana, bia, caio, duda = party.started("Ana Bia Caio Duda")
    party.rig(play(PAIRS, "raise"))
    assert ['id="advice"' in each.html for each in (ana, bia, caio, duda)] == [False, True] * 2
    with pytest.raises(IllegalActionError):
        ana.send(commands.Advise, "accept")
    bia.send(commands.Advise, "fold")
    bia.send(commands.Advise, "accept")
    assert duda.has["news"] == "Bia: Let's go!"
    assert len(party.hand.history) == 1
    duda.act("accept")
    assert "whisper" not in duda.html


def test_of_two_calls_that_cross_the_first_stands_and_the_other_is_no_raise(party):
    _, bia, caio, _ = party.started("Ana Bia Caio Duda", calls="anytime")
    party.rig(play(PAIRS))
    seen = bia.has["decision"]
    assert controls(bia.html) == controls(caio.html) == ["raise"]
    caio.act("raise")
    with denied(party, Notice.STALE):
        bia.act("raise", decision=seen)
    assert (party.hand.betting.caller, party.hand.stake) == (0, 1)


def test_after_a_tie_only_the_highest_card_is_offered_and_the_rest_say_why(party):
    me = party.solo(after_tie="highest")
    party.rig(play("3c 4d 2d | 3h 7h 7s", "3c 3h"))
    assert controls(me.html) == ["2d", "raise", "concede"]
    assert "play your highest card" in me.html


def test_three_ties_are_said_to_go_to_the_mao(party):
    me = party.solo(all_tied="mao")
    party.rig(play("3c 2c Ac | 3h 2h Ah", "3c 3h 2c 2h Ac"))
    party.computer("Ah")
    assert "the mão&#x27;s side takes it" in me.html


def test_earlier_tricks_stay_in_sight_but_not_their_covered_cards(party):
    me = solo(party, "4d Kc 6h 4s cover:7h 3c Qd 3d Ad", signals="off")
    assert me.html.count('class="past') == 8
    assert "Trick 1: King of clubs" in me.html
    assert "7 of hearts" not in me.html


def test_a_solo_player_and_the_queue_can_shout(party):
    me = solo(party)
    me.send(commands.Shout, "ours")
    assert me.has["shouts"] == "You: This one's ours!"
    me.disconnect()
    ana, _, waiting = party.started("Ana Bia <i>", seats="2")
    waiting.send(commands.Shout, "hurry")
    assert "<bdi>&lt;i&gt;</bdi></small> Any day now…" in ana.html


def test_a_browser_brings_its_portrait_and_can_change_it(party):
    ana, bia = party.started("Ana Bia")
    bia.send(commands.PickPortrait, "cat")
    assert "#portrait-cat" in ana.html
    for stored, shown in ("dog", True), ('"><x', False):
        bia.disconnect()
        bia.connect(portrait=stored)
        assert (f"#portrait-{stored}" in ana.html) == shown


def test_computers_banter_and_a_pair_wins_together(party):
    me = solo(party, "4d", signals="off")
    party.computer("raise")
    assert me.has["banter"].startswith("Onça: ")
    assert "bubble passing banter" in me.html
    party.win(0)
    assert "We won!" in me.html

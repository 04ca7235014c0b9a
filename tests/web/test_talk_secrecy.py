"""Whoever didn't see a signal, or a word between partners, gets exactly what they would have."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from engine.actions import parse_action
from engine.deal import LUCKS
from engine.hand import legal, signal_refusal, waiting_on
from engine.signals import Signal, seen_by
from tests.support.hands import play
from tests.support.party import Party
from truco.tables import commands
from truco.tables.live import computers

PAIRS = "Jc 4d 5d | Kc 7h 5s | 3c 6d 6h | Ac Qd 4s"


def outside(browser):
    """What can be told from each push. Of what is sealed, that is its length."""

    def opaque(push):
        pages = [(digest, len(sealed)) for digest, sealed in push.get("ledger", {}).values()]
        return push | {"snapshot": len(push.get("snapshot", "")), "ledger": pages}

    return [opaque(push) for push in browser.pushes]


def evening(names, mode, *, signalling):
    """A whole match, in which the even seats send whatever seat 1 would not catch."""
    party, moves, signals = Party(), Random(1), Random(2)
    people = party.started(names, seats=str(len(names.split())), signals=mode, timer="60")
    onlookers = [people[1], party.browser("queue").connect(), party.browser("TV").connect("tv")]
    onlookers[1].send(commands.Sit, "queue")
    people[3].send(commands.Shout, "nice")
    sent = 0
    while party.match.winner is None:
        hand = party.hand
        if hand.outcome:
            party.wait(5)
            continue
        # A shout grows old meanwhile, which must not bring on a push either.
        party.now += 5
        seat, signal = signals.choice(range(0, len(people), 2)), signals.choice(list(Signal))
        unseen = 1 not in seen_by(hand.deal, seat, signal, len(hand.tricks) - 1)
        if signalling and unseen and not signal_refusal(hand, seat, signal):
            people[seat].signal(signal)
            sent += 1
        else:
            for browser in onlookers:
                browser.receive({})
        if moves.random() < 0.1:
            people[1].disconnect()
            people[1].connect()
        seat = waiting_on(hand)[0]
        people[seat].act(str(moves.choice(legal(hand, seat)[:4])))
    return [outside(browser) for browser in onlookers], sent


@pytest.mark.parametrize(("names", "mode"), [("A B C D", "secret"), ("A B C D E F", "risky")])
def test_unseen_signals_change_no_push_stamp_snapshot_length_or_download(names, mode):
    with_signals, sent = evening(names, mode, signalling=True)
    assert sent > 20
    assert "records" in json.dumps(with_signals[0])
    assert with_signals == evening(names, mode, signalling=False)[0]


def rigged(names, luck=0, actions="", **choices):
    party = Party()
    people = party.started(names, **choices)
    hand = play(PAIRS, actions)
    party.rig(replace(hand, deal=replace(hand.deal, luck=luck)))
    return party, people


def luck_for(catchers):
    deal = play(PAIRS, signals="risky").deal
    seen = tuple(sorted([2, *catchers]))
    return next(n for n in LUCKS if seen_by(replace(deal, luck=n), 0, Signal.ZAP, 0) == seen)


def test_nobody_but_the_catcher_learns_that_a_signal_was_caught():
    def pushes(catchers):
        _, people = rigged("A B C D", luck_for(catchers), signals="risky")
        people[0].signal()
        people[0].act("4d")
        return [outside(each) for each in people], people[1]

    (caught, catcher), (missed, _) = pushes([1]), pushes([])
    assert [caught[seat] == missed[seat] for seat in range(4)] == [True, False, True, True]
    assert "Caught! A signalled: I have the zap" in [push.get("news") for push in catcher.pushes]
    assert ["caught"] in [push.get("sounds") for push in catcher.pushes]


@pytest.mark.parametrize("first", range(4))
def test_a_restart_keeps_each_signal_and_its_luck_whoever_is_back_first(first):
    party, people = rigged("A B C D", luck_for([1]), signals="risky")
    people[0].signal()
    people[0].act("4d")
    people[2].signal(Signal.TAKE_IT)
    people[3].signal(Signal.COPAS)
    before = party.hand
    party.restart()
    for browser in people[first:] + people[:first]:
        browser.connect()
    assert party.hand.deal == before.deal
    assert set(party.hand.signals) == set(before.signals)
    assert [("told caught" in each.html) for each in people[1::2]] == [True, False]


def test_a_signal_never_moves_a_computers_turn():
    party, (ana, _) = rigged("Ana Bia", actions="4d Kc", signals="secret")
    [(question, due)] = computers.questions(party.room).items()
    ana.signal(Signal.TAKE_IT)
    [(again, still_due)] = computers.questions(party.room).items()
    assert again != question
    assert still_due == due
    assert computers.brief(party.room, again).view.request is Signal.TAKE_IT
    # Too late to think again without being late.
    party.now = due - 0.1
    ana.signal()
    ana.send(commands.WaitForSignal, True)
    assert computers.questions(party.room) == {again: due}


def test_what_a_side_says_in_private_reaches_only_that_side():
    party, (ana, bia, caio) = rigged("Ana Bia Caio", actions="4d", signals="secret")
    tv = party.browser("TV").connect("tv")

    def private(speak, outsiders):
        heard = [len(each.pushes) for each in outsiders]
        speak()
        assert not any(any(each.pushes[n:]) for each, n in zip(outsiders, heard, strict=True))

    bia.act("raise")
    private(lambda: caio.send(commands.Advise, "fold"), [bia, tv])
    assert "Run!</p>" in ana.html
    assert ana.pushes[-1]["news"] == "Caio: Run!"
    ana.act("raise")
    private(lambda: party.computer("fold"), [ana, caio, tv])
    assert "Run!</p>" in bia.html
    bia.act("accept")
    bia.act("Kc")
    private(lambda: caio.act("concede"), [bia, tv])
    caio.act("3c")
    party.change(computers.answer, party.asked()[0], answer("4s", True, Signal.TAKE_IT))
    assert "I can&#x27;t take it!" in bia.html
    for browser in ana, caio, tv:
        assert "take it" not in str(browser.pushes)
        assert "Call it" not in str(browser.pushes)


def answer(action, *more):
    return computers.Answer(parse_action(action), *more)

"""Master's solution of a hand goes with its table, from one worker to the next."""

import pytest

from engine.ai.master.seat_models import solver
from engine.ai.master.solver import policy
from tests.support.hands import play
from tests.support.party import Party
from truco.tables.live import computers

CARDS = "3c 4d 5d | Kc 7h 5s"


def thought(party, actions, plans=b""):
    party.rig(play(CARDS, actions))
    (question,) = party.asked()
    return computers.think(computers.brief(party.room, question, plans))


def test_a_hand_is_solved_once_and_the_next_hand_drops_the_solution(monkeypatch):
    party = Party()
    party.solo(level="master")
    plans = thought(party, "4d Kc").plans
    assert plans
    solver().restore(b"")
    monkeypatch.setattr(policy, "solved", lambda *_: pytest.fail("solved again"))
    assert thought(party, "4d Kc 5s raise", plans).plans
    assert not thought(party, "4d", plans).plans

import re

import pytest

from engine.hand import legal
from engine.outcome import Outcome, Reason
from truco.web.learn.lesson import NEXT, STEPS, hand_at

URL = "/rules/first-hand/"


def step_of(response):
    return int(re.search(r'name="step" value="(\d+)"', response.text)[1])


def test_the_learner_wins_six_points():
    assert hand_at(len(STEPS) - 1).outcome == Outcome(0, 6, Reason.TWO_TRICKS)


@pytest.mark.parametrize("number", range(len(STEPS) - 1))
def test_each_choice_on_offer_goes_on_or_is_explained(client, number):
    step = STEPS[number]
    offered = re.findall(r'name="action" value="(\w+)"', client.get(URL, {"step": number}).text)
    assert sorted(offered) == sorted([step.wanted, *step.instead])
    assert set(offered) <= {NEXT, *map(str, legal(hand_at(number), 0))}
    assert step_of(client.get(URL, {"step": number, "action": step.wanted})) == number + 1
    for action, why in step.instead.items():
        response = client.get(URL, {"step": number, "action": action})
        assert step_of(response) == number
        assert why in response.text


def test_the_opponents_cards_show_only_once_played(client):
    pages = [client.get(URL, {"step": number}).text for number in range(len(STEPS))]
    table = [re.search(r'<ol class="duels".*?</ol>', page, re.DOTALL)[0] for page in pages]
    assert [number for number, each in enumerate(table) if "7 of spades" in each] == [8, 9]


@pytest.mark.parametrize("step", ["", "-1", str(len(STEPS)), "²", "9" * 5000])
def test_an_unknown_step_is_not_found(client, step):
    assert client.get(URL, {"step": step}).status_code == 404


@pytest.mark.parametrize("number", [3, len(STEPS) - 1])
@pytest.mark.parametrize("action", ["", "4c", "next", "<b>"])
def test_a_choice_that_is_not_on_offer_changes_nothing(client, number, action):
    assert step_of(client.get(URL, {"step": number, "action": action})) == number

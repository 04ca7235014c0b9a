"""Matches and profiles to review and to add up."""

import json
from random import Random

from hypothesis import strategies as st

from engine.ai.levels.level import Level
from engine.ai.levels.player import choose
from engine.hand import act, legal, send, send_true_signals, signal_refusal, waiting_on
from engine.match import first_hand, next_hand, winner
from engine.records import format_record, record, redacted
from engine.rules import OPTIONS, Rules
from engine.signals import Signal
from engine.view import view
from tests.support.hands import random_start, random_states

FIRST_AT = 1_750_000_000


def play_match(rules, rng, levels=(Level.EASY, Level.EASY)):
    """Its finished hands, with a level for each side."""
    hands, hand = [], first_hand(rules, rng)
    while True:
        while not hand.outcome:
            seat = waiting_on(hand)[0]
            actions = legal(hand, seat)
            action = actions[0] if len(actions) == 1 else None
            hand = act(hand, seat, action or choose(levels[seat % 2], view(hand, seat), rng))
        hands.append(hand)
        if winner(hand.score_after) is not None:
            return hands
        hand = next_hand(hand, rng)


def varied_states(count, rng):
    """Unfinished hands at any depth, under any rules, with true and false signals."""
    found = []
    while len(found) < count:
        table = Rules(**{key: rng.choice(values) for key, values in OPTIONS.items()})
        hand = random_start(table, rng)
        for seat in range(table.seats):
            hand = send_true_signals(hand, seat) if rng.random() < 0.5 else hand
            if not signal_refusal(hand, seat, signal := rng.choice(list(Signal))):
                hand = send(hand, seat, signal)
        states = random_states(hand, rng)[:-1]
        found += rng.sample(states, min(4, len(states)))
    return found[:count]


def records(hands, seat=None):
    """As JSON Lines, redacted if there is a `seat`."""
    each = [record(hand) if seat is None else redacted(view(hand, seat)) for hand in hands]
    return "".join(f"{format_record(one)}\n" for one in each)


def result(number, outcome="won", **changes):
    score = {"won": [12, number % 12], "lost": [number % 12, 12], "abandoned": [3, 6]}[outcome]
    return {
        "id": f"{number:016x}",
        "at": FIRST_AT + 9_000 * number,
        "variant": "paulista",
        "seats": 2,
        "level": "master",
        "outcome": outcome,
        "score": score,
        "hints": False,
        "calls": {"made": 3, "accepted": 2, "folded": 1},
    } | changes


def varied_results(count):
    rng = Random(count)
    return [
        result(
            number,
            rng.choices(["won", "lost", "abandoned"], [11, 9, 1])[0],
            variant=rng.choice(["paulista", "mineiro"]),
            seats=rng.choice([2, 4, 6]),
            level=rng.choice([*Level, None]),
            hints=rng.random() < 0.2,
        )
        for number in range(count)
    ]


def profile(results=(), **more):
    whole = {"format": "truco-profile", "version": 1, "results": list(results)} | more
    return json.dumps(whole, separators=(",", ":")).encode()


def mangled(text):
    """A strategy: this JSON with one value replaced, or with some bytes replaced, or any bytes."""
    scalars = st.none() | st.booleans() | st.integers(-1, 13) | st.integers() | st.floats()
    words = st.sampled_from(["??", "4c", "cover", "raise", "fold", "blind", "won"]) | st.text()
    values = st.recursive(scalars | words, lambda inner: st.lists(inner, max_size=3), max_leaves=4)

    @st.composite
    def with_a_value_replaced(draw):
        whole = json.loads(text)
        parent, key = draw(st.sampled_from(list(_slots(whole))))
        parent[key] = draw(values)
        return json.dumps(whole).encode()

    def spliced(at, length, new):
        return text[:at] + new + text[at + length :]

    splices = st.builds(
        spliced, st.integers(0, len(text)), st.integers(0, 9), st.binary(max_size=4)
    )
    return with_a_value_replaced() | splices | st.binary()


def _slots(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from _slots(value[key])

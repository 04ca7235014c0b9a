"""A match is a run of hands, to twelve points."""

from random import Random

from engine.deal import shuffled
from engine.hand import Hand, start
from engine.rules import GOAL, Rules, Score, Side


def first_hand(rules: Rules, rng: Random) -> Hand:
    return start(shuffled(rules, rng.randrange(rules.seats), (0, 0), rng))


def next_hand(last: Hand, rng: Random) -> Hand:
    """The seat that led the last hand deals this one, however that hand ended."""
    return start(shuffled(last.deal.rules, last.deal.leader, last.score_after, rng))


def winner(score: Score) -> Side | None:
    return score.index(GOAL) if GOAL in score else None

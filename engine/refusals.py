"""Why the rules refuse an action or a signal. No reason names a card."""

from enum import Enum


class Refusal(Enum):
    HAND_OVER = "the hand is over"
    NOT_YOUR_TURN = "it is another seat's turn"
    CALL_PENDING = "a call is waiting for its answer"
    NOTHING_TO_ANSWER = "this seat has no call to answer"
    ALREADY_FOLDED = "this seat has already folded to this call"
    NOT_HELD = "this seat does not hold that card"
    NO_COVERING = "covered cards are off at this table"
    COVER_IN_FIRST_TRICK = "no card may be covered in the first trick"
    NO_CALLS = "nobody may call in the hand of eleven or the iron hand"
    CALLED_LAST = "this side made the last call"
    TOP_OF_LADDER = "nothing comes after twelve"
    BLIND_ONLY = "in a blind iron hand a seat can only turn its top card"
    NOT_BLIND = "cards are turned blind only in a blind iron hand"
    NO_CONCEDING = "the iron hand cannot be conceded"
    NOT_HIGHEST = "after a tied first trick a seat must play its highest card, face up"
    NO_SIGNALS = "there are no signals in this hand"
    ALREADY_SIGNALLED = "a seat has each card signal once a hand, and one request a trick"


class IllegalActionError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return self.refusal.value

"""The guided first hand: a fixed deal, and what the coach says as the engine plays it."""

from typing import Final, Literal

from django.utils.translation import gettext_noop
from msgspec import Struct

from engine.hand import Hand
from truco.web.learn.examples import YOU, dealt, played

NEXT: Final = "next"
START: Final = dealt("5h 3c 7h", "Ks 2d 7s", dealer=YOU)


class LessonStep(Struct, frozen=True):
    """The learner goes on by `wanted`, and the opponent then makes its `reply`.

    `instead` explains each other choice on offer. Lines are translated when they are shown.
    """

    line: str
    wanted: str = NEXT
    reply: str = ""
    instead: dict[str, str] = {}
    topic: Literal["", "deal", "order", "vira"] = ""
    sound: str = "card"


_CALL_FIRST: Final = gettext_noop("A call comes before your card. Press “Truco!” first.")

STEPS: Final = (
    LessonStep(
        gettext_noop(
            "Pull up a chair! You get three cards, and play one in each trick. Win two tricks "
            "and the hand is yours."
        ),
        topic="deal",
    ),
    LessonStep(
        gettext_noop(
            "The stronger card takes the trick, whatever its suit. Mind the order: the 4 is "
            "weakest, the Jack beats the Queen, and the 3 is best."
        ),
        topic="order",
        sound="shout",
    ),
    LessonStep(
        gettext_noop(
            "The turned-up card is the vira. It’s a 6, so the next rank, the 7s, become "
            "manilhas and beat everything. You have one!"
        ),
        reply="Ks",
        topic="vira",
    ),
    LessonStep(
        gettext_noop("Your opponent leads a King. Beat it, but save your manilha for later."),
        wanted="3c",
        instead={
            "5h": gettext_noop("A 5 loses to a King. Look at the order: your 3 beats it."),
            "7h": gettext_noop("That would win, but so does your 3. Keep the manilha."),
        },
    ),
    LessonStep(
        gettext_noop(
            "The first trick is yours, and you still hold a manilha. The hand is worth 1 point."
            " Ask to play for 3: call truco!"
        ),
        wanted="raise",
        reply="raise",
        instead={"5h": _CALL_FIRST, "7h": _CALL_FIRST},
    ),
    LessonStep(
        gettext_noop(
            "They raise to six! You can fold, accept, or raise again. Only one card in the deck"
            " beats your manilha, so accept."
        ),
        wanted="accept",
        instead={
            "fold": gettext_noop(
                "Folding would give them 3 points, and your cards are too good for that. Accept."
            ),
            "raise": gettext_noop(
                "Bold! That would ask to play for 9. Six will do for a first hand: accept."
            ),
        },
        sound="call",
    ),
    LessonStep(
        gettext_noop(
            "The hand is now worth 6. You took the last trick, so you lead. Throw your weak "
            "card, and keep the surprise."
        ),
        wanted="5h",
        reply="2d",
        instead={
            "7h": gettext_noop("That works too, but lead the 5, and see what they are holding.")
        },
        sound="turn",
    ),
    LessonStep(
        gettext_noop("Their 2 beats your 5. That’s one trick each, so the third decides."),
        reply="7s",
    ),
    LessonStep(
        gettext_noop(
            "A manilha! Only between manilhas do suits count: clubs, then hearts, spades and "
            "diamonds. Yours is higher. Play it!"
        ),
        wanted="7h",
    ),
    LessonStep(
        gettext_noop(
            "Six points, and 12 win the match! One last secret: you can call truco with nothing"
            " at all. So can they."
        ),
        wanted="",
        sound="win",
    ),
)


def hand_at(step: int) -> Hand:
    moves = (move for each in STEPS[:step] for move in (each.wanted, each.reply))
    return played(START, *(move for move in moves if move not in ("", NEXT)))

"""The table's vocabulary."""

from collections.abc import Sequence
from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from engine.actions import Kind
from engine.ai.levels.level import Level
from engine.outcome import Outcome, Reason
from engine.refusals import Refusal
from engine.rules import Rules
from truco.ledger.nicknames import MAX_NAME
from truco.ledger.people import Roster
from truco.tables.handlers.places import MAX_PEOPLE
from truco.tables.notices import Notice
from truco.tables.state.match import Player

# Each seat's computer is a Brazilian animal, in either language.
COMPUTERS: Final = ("Sabiá", "Onça", "Tatu", "Arara", "Jacaré", "Capi")

LEVELS: Final = {
    Level.EASY: pgettext_lazy("table", "Easy"),
    Level.MEDIUM: pgettext_lazy("table", "Medium"),
    Level.HARD: pgettext_lazy("table", "Hard"),
    Level.MASTER: pgettext_lazy("table", "Master"),
}
CALLS: Final = {
    6: gettext_lazy("Six!"),
    8: gettext_lazy("Eight!"),
    9: gettext_lazy("Nine!"),
    10: gettext_lazy("Ten!"),
    12: gettext_lazy("Twelve!"),
}
ADVICE: Final = {
    Kind.ACCEPT: gettext_lazy("Let's go!"),
    Kind.FOLD: gettext_lazy("Run!"),
    Kind.RAISE: gettext_lazy("Raise it!"),
}
PHRASES: Final = {
    "nice": gettext_lazy("Nice one!"),
    "bring_it": gettext_lazy("Bring it on!"),
    "bluff": gettext_lazy("That's a bluff!"),
    "ouch": gettext_lazy("Ouch!"),
    "ours": gettext_lazy("This one's ours!"),
    "scared": gettext_lazy("Scared?"),
    "partner": gettext_lazy("Well played, partner!"),
    "sorry": gettext_lazy("My bad!"),
    "lucky": gettext_lazy("What luck!"),
    "duck": gettext_lazy("Show us, rookie!"),
    "hurry": gettext_lazy("Any day now…"),
    "good_game": gettext_lazy("Good game!"),
    "laugh": "😂",
    "think": "🤔",
    "cool": "😎",
    "clap": "👏",
}
_REASONS: Final = {
    Reason.TWO_TRICKS: gettext_lazy("Two tricks take the hand"),
    Reason.FIRST_TIED: gettext_lazy("First trick tied: the second decides"),
    Reason.SECOND_TIED: gettext_lazy("Second trick tied: the first trick decides"),
    Reason.THIRD_TIED: gettext_lazy("Third trick tied: the first trick decides"),
    Reason.FIRST_TWO_TIED: gettext_lazy("Two tricks tied: the third decides"),
    Reason.FOLDED: gettext_lazy("The call was not accepted"),
    Reason.ELEVEN_DECLINED: gettext_lazy("The hand was declined"),
    Reason.CONCEDED: gettext_lazy("The hand was conceded"),
    Reason.ALL_TIED: gettext_lazy("All three tricks tied: the dealer's side takes it"),
}
REFUSALS: Final = {
    Refusal.HAND_OVER: gettext_lazy("This hand is over."),
    Refusal.NOT_YOUR_TURN: gettext_lazy("Wait for your turn."),
    Refusal.CALL_PENDING: gettext_lazy("The answer comes first."),
    Refusal.NOTHING_TO_ANSWER: gettext_lazy("The other side is answering."),
    Refusal.ALREADY_FOLDED: gettext_lazy("You folded. Now it is up to your partner."),
    Refusal.NOT_HELD: gettext_lazy("You don't hold that card."),
    Refusal.NO_COVERING: gettext_lazy("Covered cards are off at this table."),
    Refusal.COVER_IN_FIRST_TRICK: gettext_lazy("No card is covered in the first trick."),
    Refusal.NO_CALLS: gettext_lazy("Nobody may call this close to twelve."),
    Refusal.CALLED_LAST: gettext_lazy("Your side made the last call, so the next is theirs."),
    Refusal.TOP_OF_LADDER: gettext_lazy("Nothing comes after twelve."),
    Refusal.BLIND_ONLY: gettext_lazy("The iron hand is played blind."),
    Refusal.NOT_BLIND: gettext_lazy("Choose a card."),
    Refusal.NO_CONCEDING: gettext_lazy("The iron hand can't be conceded."),
    Refusal.NOT_HIGHEST: gettext_lazy("The first trick tied: play your highest card, face up."),
    Refusal.NO_SIGNALS: gettext_lazy("There are no signals in this hand."),
    Refusal.ALREADY_SIGNALLED: gettext_lazy("You have already sent this signal."),
}
NOTICES: Final = {
    Notice.HOST_ONLY: gettext_lazy("Only the host can do that."),
    Notice.NOT_NOW: gettext_lazy("That can't be done right now."),
    Notice.NOT_SEATED: gettext_lazy("You have no seat at this table."),
    Notice.LOCKED: gettext_lazy("The host has locked this table."),
    Notice.FULL: gettext_lazy("This table is full: it takes %(people)s people."),
    Notice.BAD_NAME: gettext_lazy("A nickname takes 1 to %(letters)s visible characters."),
    Notice.NAME_TAKEN: gettext_lazy("Someone here already has that nickname."),
    Notice.NAME_RESERVED: gettext_lazy("The game uses that name itself. Choose another."),
    Notice.TABLE_SPENT: gettext_lazy("This table's history is full. Start a new table."),
    Notice.NOT_MET: gettext_lazy("Only someone who was at the table before can do that."),
    Notice.NOBODY_SEATED: gettext_lazy("Seat at least one person first."),
    Notice.STILL_HERE: gettext_lazy("That player is still at the table."),
    Notice.NO_HINTS: gettext_lazy("Hints are off when other people play."),
    Notice.BUSY: gettext_lazy("The server is busy. Try again in a moment."),
    Notice.MALFORMED: gettext_lazy("The table didn't understand that."),
    Notice.TOO_FAST: gettext_lazy("Too many tries. Wait a moment."),
    Notice.DAMAGED: gettext_lazy(
        "The saved match couldn't be opened, so this is a new one. "
        "Your settings and results are kept."
    ),
    Notice.REMOVED: gettext_lazy("The host removed you from the table."),
    Notice.SOMEONE_REMOVED: gettext_lazy("The host removed %(name)s from the table."),
    Notice.SOMEONE_LEFT: gettext_lazy("%(name)s left the table."),
    Notice.REPLACED: gettext_lazy(
        "While you were away, your seat was given to another browser. You can take it back."
    ),
    Notice.TIMED_OUT: gettext_lazy("Time ran out, so a computer made that move for you."),
    Notice.CLAIM_DECLINED: gettext_lazy("The table didn't give you that seat."),
    Notice.SEAT_MOVED: gettext_lazy(
        "%(name)s now plays from another browser, and sees cards from the next deal."
    ),
    Notice.NEW_HOST: gettext_lazy("%(name)s is now the host."),
    Notice.CAUGHT_UP: gettext_lazy("Someone brought back a match that had got further."),
    Notice.DEALT_AGAIN: gettext_lazy(
        "This hand is dealt again, since someone may have seen more of it."
    ),
    Notice.WENT_ON_WITHOUT_YOU: gettext_lazy(
        "The table went on without you, so your last hand was dealt again."
    ),
}


def call(ladder: tuple[int, ...], step: int) -> str:
    """What is shouted to ask for this step of the ladder."""
    return "Truco!" if step == 1 else str(CALLS[ladder[min(step, len(ladder) - 1)]])


def why_ended(rules: Rules, outcome: Outcome) -> str:
    if outcome.side is None:
        return _("All three tricks tied")
    if outcome.reason is Reason.ALL_TIED and rules.all_tied == "mao":
        return _("All three tricks tied: the mão's side takes it")
    return str(_REASONS[outcome.reason])


def special_hand(hand_value: int, *, iron: bool) -> str:
    if iron:
        return pgettext("table", "Iron hand")
    if hand_value == 1:
        return pgettext("table", "Hand of eleven")
    return pgettext("table", "Hand of ten")


def points(number: int) -> str:
    return ngettext("%(number)s point", "%(number)s points", number) % {"number": number}


def person_name(roster: Roster, person: int) -> str:
    found = roster.people[person]
    return found.name or _("Player %(number)s") % {"number": found.number}


def names_of(roster: Roster, players: Sequence[Player]) -> list[str]:
    """Who started in each seat."""
    return [
        COMPUTERS[seat] if each.person is None else person_name(roster, each.person)
        for seat, each in enumerate(players)
    ]


def notice(kind: Notice, name: str = "") -> str:
    """A stale command needs no words: the table that comes back says it."""
    values = {"name": name, "people": MAX_PEOPLE, "letters": MAX_NAME}
    return str(NOTICES.get(kind, "")) % values

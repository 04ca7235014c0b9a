"""A group's vocabulary."""

from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from truco.groups.limits import MAX_MATCHES, MAX_MEMBERS
from truco.groups.notices import Reason
from truco.groups.storage.facts import MAX_TITLE
from truco.groups.storage.files import BadGroupFileError, Flaw
from truco.groups.tournaments.plan import MAX_ENTRANTS, MIN_ENTRANTS
from truco.groups.tournaments.standings import TieBreak
from truco.ledger.nicknames import MAX_NAME

REASONS: Final = {
    Reason.STALE: gettext_lazy("That has changed in the meantime, so nothing was done."),
    Reason.MEMBERS_ONLY: gettext_lazy("Join the group first."),
    Reason.NEWCOMER: gettext_lazy(
        "You have only just joined. Ask a member to open the group, and try again."
    ),
    Reason.ALREADY_PAIRED: gettext_lazy("They already have a partner tonight."),
    Reason.ALREADY_DECIDED: gettext_lazy(
        "That match of the tournament already has a result. An organiser can correct it."
    ),
    Reason.ORGANISERS_ONLY: gettext_lazy("Only an organiser can do that."),
    Reason.BAD_NAME: gettext_lazy("A nickname takes 1 to %(letters)s characters."),
    Reason.NAME_TAKEN: gettext_lazy("That nickname is taken. Choose another."),
    Reason.BAD_TITLE: gettext_lazy("A name takes 1 to %(title)s characters."),
    Reason.REMOVED: gettext_lazy("An organiser removed you from this group."),
    Reason.CANNOT_VOUCH: gettext_lazy("An organiser has to vouch for that name."),
    Reason.LAST_ORGANISER: gettext_lazy("Make someone else an organiser first."),
    Reason.NOT_DUPLICATES: gettext_lazy(
        "Those two have played in the same match or tournament, so they are two people."
    ),
    Reason.TOO_MANY_MEMBERS: gettext_lazy("This group is full: it takes %(members)s members."),
    Reason.TOO_MANY_CLAIMS: gettext_lazy(
        "Too many people are waiting to come in. Try again in a moment."
    ),
    Reason.FULL: gettext_lazy(
        "This group has no room for more: it holds up to %(matches)s matches. "
        "Everything in it is kept. To play on, start a new group."
    ),
    Reason.SERVER_FULL: gettext_lazy(
        "The server has no room right now. Try again in a few minutes."
    ),
    Reason.NOBODY_TO_DEAL: gettext_lazy("Everyone here is already playing, or only watching."),
    Reason.TABLE_FULL: gettext_lazy("That table has no place for you."),
    Reason.STILL_PLAYING: gettext_lazy("Finish your match at the other table first."),
    Reason.BAD_SIDES: gettext_lazy("Each side needs a member, and nobody can play twice."),
    Reason.BAD_SCORE: gettext_lazy("One side, and only one, must have twelve."),
    Reason.NOT_YOUR_MATCH: gettext_lazy("That is for the match's own players, or an organiser."),
    Reason.OTHER_SIDE_CONFIRMS: gettext_lazy("The other side, or an organiser, has to confirm it."),
    Reason.ALREADY_CONFIRMED: gettext_lazy(
        "That result already counts. An organiser can correct it on the group's page."
    ),
    Reason.ALREADY_REPORTED: gettext_lazy(
        "Someone has already reported this game. See it on the tournament's page."
    ),
    Reason.EMPTY_SEASON: gettext_lazy("This season has no matches yet."),
    Reason.TOURNAMENT_ON: gettext_lazy("A tournament is already going on."),
    Reason.BAD_ENTRANTS: gettext_lazy("A tournament takes %(fewest)s to %(most)s sides."),
    Reason.BAD_TEAM: gettext_lazy("That makes no whole side of members who haven't entered yet."),
}
FLAWS: Final = {
    Flaw.EMPTY: gettext_lazy("This file is empty."),
    Flaw.NOT_A_GROUP: gettext_lazy("This isn't a file exported from a group."),
    Flaw.NEWER: gettext_lazy("This group comes from a newer version of the game."),
    Flaw.NOT_UTF8: gettext_lazy("This file was saved in another encoding. Save it as UTF-8."),
    Flaw.BROKEN: gettext_lazy(
        "This group's file is cut short, or is no longer valid JSON. Nothing was imported."
    ),
    Flaw.NO_CHARTER: gettext_lazy("A group's file names one group, and this one doesn't."),
    Flaw.BAD_FACT: gettext_lazy("Entry %(fact)s of this file is damaged. Nothing was imported."),
    Flaw.BAD_NAME: gettext_lazy(
        "Entry %(fact)s of this file has a blank name, or stray spaces or symbols in one. "
        "Nothing was imported."
    ),
    Flaw.BAD_SCORE: gettext_lazy(
        "Entry %(fact)s of this file has a score without exactly one twelve. Nothing was imported."
    ),
    Flaw.BAD_SIDES: gettext_lazy(
        "Entry %(fact)s of this file has sides that don't match. Nothing was imported."
    ),
    Flaw.TOO_LARGE: gettext_lazy(
        "This is more than a group holds: %(members)s members and %(matches)s matches. "
        "Nothing was imported."
    ),
    Flaw.ANOTHER_GROUP: gettext_lazy(
        "This file is of another group. Import it from the page of all your groups."
    ),
}
FORMATS: Final = {
    "knockout": gettext_lazy("Knockout"),
    "league": gettext_lazy("All play all"),
    "pools": gettext_lazy("Groups, then knockout"),
}
TIE_BREAKS: Final = {
    TieBreak.HEAD_TO_HEAD: gettext_lazy("by head-to-head"),
    TieBreak.DIFFERENCE: gettext_lazy("by point difference"),
    TieBreak.DRAW: gettext_lazy("by the draw"),
}
_ROUNDS: Final = {
    "k2": gettext_lazy("Final"),
    "k4": gettext_lazy("Semi-finals"),
    "k8": gettext_lazy("Quarter-finals"),
    "k16": gettext_lazy("Round of 16"),
    "k32": gettext_lazy("Round of 32"),
    "third": gettext_lazy("Third place"),
}
_LIMITS: Final = {
    "letters": MAX_NAME,
    "title": MAX_TITLE,
    "members": MAX_MEMBERS,
    "matches": f"{MAX_MATCHES:,}".replace(",", "\u202f"),
    "fewest": MIN_ENTRANTS,
    "most": MAX_ENTRANTS,
}


def reason(why: Reason) -> str:
    return str(REASONS[why]) % _LIMITS


def flaw(error: BadGroupFileError) -> str:
    return str(FLAWS[error.flaw]) % (_LIMITS | {"fact": error.fact})


def round_name(slot: str) -> str:
    """Of a fixture's slot: "k8.2" is a quarter-final, and "B0" is in a pool's first round."""
    if known := _ROUNDS.get(slot.partition(".")[0]):
        return str(known)
    return _("Round %(number)s") % {"number": int(slot[1:]) + 1}

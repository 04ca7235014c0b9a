"""Why a group turns a command down, or asks before carrying it out."""

from enum import Enum, auto

from truco.groups.tournaments.fixtures import Fixture


class Reason(Enum):
    STALE = auto()
    MEMBERS_ONLY = auto()
    NEWCOMER = auto()
    ORGANISERS_ONLY = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    BAD_TITLE = auto()
    REMOVED = auto()
    CANNOT_VOUCH = auto()
    LAST_ORGANISER = auto()
    NOT_DUPLICATES = auto()
    TOO_MANY_MEMBERS = auto()
    TOO_MANY_CLAIMS = auto()
    FULL = auto()
    SERVER_FULL = auto()
    NOBODY_TO_DEAL = auto()
    TABLE_FULL = auto()
    STILL_PLAYING = auto()
    ALREADY_PAIRED = auto()
    BAD_SIDES = auto()
    BAD_SCORE = auto()
    NOT_YOUR_MATCH = auto()
    OTHER_SIDE_CONFIRMS = auto()
    ALREADY_CONFIRMED = auto()
    ALREADY_REPORTED = auto()
    ALREADY_DECIDED = auto()
    EMPTY_SEASON = auto()
    TOURNAMENT_ON = auto()
    BAD_ENTRANTS = auto()
    BAD_TEAM = auto()


class RefusedError(Exception):
    """A command that changes nothing."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class UndoesError(Exception):
    """A command that would undo these later fixtures. It goes ahead if sent again with `sure`."""

    def __init__(self, tournament: int, fixtures: list[Fixture], sure: str) -> None:
        super().__init__()
        self.tournament = tournament
        self.fixtures = fixtures
        self.sure = sure


def require(condition: object, reason: Reason = Reason.STALE) -> None:
    if not condition:
        raise RefusedError(reason)

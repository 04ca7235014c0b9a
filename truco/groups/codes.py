"""The codes of groups and of score counters. A code's length tells which it is."""

import hashlib
from typing import Final

from truco.tables.codes import DIGITS, LETTERS

SYMBOLS: Final = LETTERS + DIGITS
COUNTER_CODE_LENGTH: Final = 8
GROUP_CODE_LENGTH: Final = 12
# A slow hash, so that nobody can search for a token that gives someone else's code.
_ROUNDS: Final = 2000


def derived_code(token: str, salt: str, length: int) -> str:
    """The same browser always gets the same code, with nothing kept on the server."""
    digest = hashlib.pbkdf2_hmac("sha256", token.encode(), salt.encode(), _ROUNDS)
    return "".join(SYMBOLS[byte % len(SYMBOLS)] for byte in digest[:length])


def spaced(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))

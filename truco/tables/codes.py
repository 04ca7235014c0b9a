"""Table codes: three letters and three digits, none of which looks or sounds like another."""

import unicodedata
from random import Random
from typing import Final

LETTERS: Final = "AFHJKLMQRUWXYZ"
DIGITS: Final = "23456789"


def new_code(rng: Random) -> str:
    return "".join([*rng.choices(LETTERS, k=3), *rng.choices(DIGITS, k=3)])


def read_code(typed: str) -> str:
    """Letter case, spaces and dashes don't matter."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()

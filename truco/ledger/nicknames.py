"""Nicknames that can be seen, and told apart."""

import unicodedata
from functools import lru_cache
from typing import Final

import regex

# Reading the list takes a while, and a solo game never needs it.
lazy from confusable_homoglyphs.confusables import confusables_data

MAX_NAME: Final = 20
# What screens call the viewer and the two sides, and someone with no name, in each language.
RESERVED: Final = ("You", "Você", "Voce", "Us", "Nós", "Them", "Eles")
NUMBERED: Final = ("Player", "Jogador")

# Control characters, and those that would reorder the text around the name.
_UNSAFE: Final = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
# The last three are the empty Braille cell, an empty musical note and an object's placeholder.
_INVISIBLE: Final = r"\p{Default_Ignorable_Code_Point}\p{Cf}\p{Z}\u2800\U0001d159\ufffc"
_UNSEEN: Final = regex.compile(rf"[{_INVISIBLE}]")
_FIRST_VISIBLE: Final = regex.compile(rf"(?![{_INVISIBLE}\p{{M}}])\X")


def tidy(typed: str) -> str:
    """The name as typed, less stray spaces and unsafe characters."""
    return _UNSAFE.sub("", " ".join(unicodedata.normalize("NFC", typed).split())).strip()


def is_usable(name: str) -> bool:
    return len(name) <= MAX_NAME and bool(initial(name))


def is_reserved(name: str) -> bool:
    number = "".join(filter(str.isdecimal, unicodedata.normalize("NFKC", name)))
    numbered = [f"{word} {each}" for word in NUMBERED for each in (number or "1", "10")]
    return any(look_alike(name, each) for each in (*RESERVED, *numbered))


def look_alike(one: str, other: str) -> bool:
    """Whether two names differ only by letter case, or by invisible or confusable characters."""
    return any(a == b for a, b in zip(_skeletons(one), _skeletons(other), strict=True))


def initial(name: str) -> str:
    """The first character as a reader sees it, so a whole flag or family. "" if none shows."""
    found = _FIRST_VISIBLE.search(name)
    return found[0] if found else ""


def _skeletons(name: str) -> tuple[str, str]:
    """Case can be dropped before or after comparing shapes: "ALI" and "AIi" both read as "Ali"."""
    text = unicodedata.normalize("NFKD", _UNSEEN.sub("", name))
    return _shapes(text.casefold()), _shapes(_shapes(text).casefold())


def _shapes(text: str) -> str:
    return "".join(map(_prototype, text))


@lru_cache(maxsize=4096)
def _prototype(character: str) -> str:
    """What Unicode's list of confusables (UTS 39) says that this character looks like.

    The library links each prototype with all its look-alikes, so it is the best-linked one.
    """
    alike: list[str] = [character, *(each["c"] for each in confusables_data.get(character, ()))]
    return min(alike, key=lambda each: (-len(confusables_data.get(each, ())), each))

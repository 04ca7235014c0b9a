"""Templates rendered once for each language and set of values, then reused by every table.

A cached fragment never holds a nickname. It holds a seat's marker, which is filled in last.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache, wraps
from typing import Concatenate, Final, cast

from django import template
from django.conf import settings
from django.utils import translation

Context = Mapping[str, object]

# Control characters, which no nickname can hold.
NAMES: Final = "\x01\x02\x03\x04\x05\x06"
INITIALS: Final = "\x11\x12\x13\x14\x15\x16"
CACHED_EACH: Final = 8192


def active_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def localized[**P, T](function: Callable[P, T]) -> Callable[Concatenate[str, P], T]:
    """Adds a first argument, the language, and caches the result. Arguments must be hashable."""

    @lru_cache(maxsize=CACHED_EACH)
    @wraps(function)
    def cached(language: str, *arguments: Hashable) -> T:
        with translation.override(language):
            return cast(Callable[..., T], function)(*arguments)

    return cast(Callable[Concatenate[str, P], T], cached)


def fragment[**P](
    name: str,
) -> Callable[[Callable[P, Context]], Callable[Concatenate[str, P], str]]:
    """Makes a function that gives a template's context give its cached markup instead."""

    def decorate(context: Callable[P, Context]) -> Callable[Concatenate[str, P], str]:
        def markup(*arguments: P.args, **keywords: P.kwargs) -> str:
            return render(name, context(*arguments, **keywords))

        return localized(markup)

    return decorate


def render(name: str, context: Context) -> str:
    found = template.Engine.get_default().get_template(f"table/{name}.html")
    lines = found.render(template.Context(dict(context), use_l10n=False)).splitlines()
    return " ".join(filter(None, map(str.strip, lines)))


def slots(*names: str) -> dict[str, str]:
    """Context for a frame: a cached template whose `str.format` fields take other fragments."""
    return {name: f"{{{name}}}" for name in names}

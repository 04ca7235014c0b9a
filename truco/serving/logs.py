"""Logs say what went wrong and where, but never with whose data."""

import logging
import traceback
from collections.abc import Iterator
from typing import Final

from django.template import TemplateDoesNotExist, TemplateSyntaxError

OUR_PACKAGES: Final = ("truco", "engine")
# Their messages hold names from the source. Any other could quote a nickname, token or card.
ABOUT_CODE: Final = (
    AttributeError,
    ImportError,
    NameError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
)


class PrivateFormatter(logging.Formatter):
    """Libraries put addresses, paths and values in their messages, so only ours are shown."""

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.partition(".")[0] in OUR_PACKAGES
        message = record.getMessage() if ours else f"in {record.filename}, line {record.lineno}"
        heading = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}\n"
        error = record.exc_info[1] if record.exc_info else None
        return "".join([heading, *_describe(error, set())]).rstrip()


def _describe(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (error.__cause__ or error.__context__, *members):
        yield from _describe(earlier, seen)
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield f"{type(error).__name__}{f': {error}' if isinstance(error, ABOUT_CODE) else ''}\n"

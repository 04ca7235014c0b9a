"""JSON Lines as people save them: UTF-8, with any line ending, byte order mark or blank lines."""

from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO

from engine.records import MAX_LINE


def numbered_lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Each line that isn't blank, as soon as it arrives, numbered from 1. Closes the file.

    A line past `MAX_LINE` is cut just over it, so that its parser refuses it.
    """
    with TextIOWrapper(file, encoding="utf-8", errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE and not line.endswith("\n"):
                yield number, line
                while line and not line.endswith("\n"):
                    line = text.readline(MAX_LINE)
            elif line := line.removeprefix("\ufeff").strip():
                yield number, line

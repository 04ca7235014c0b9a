"""Reading what a browser sends."""

from typing import Final, Union

import msgspec
from msgspec import Struct

from truco.tables.commands import Command
from truco.tables.entry import Hello
from truco.tables.handlers.flow import COMMANDS
from truco.tables.notices import DeniedError, Notice

MAX_COMMAND: Final = 4096


class Ping(Struct, tag_field="do", tag="ping"):
    pass


# Forms send every value as text, hence `strict=False`.
_before_a_table: Final = msgspec.json.Decoder(Hello | Ping)
_at_a_table: Final = msgspec.json.Decoder(Union[(*COMMANDS, Ping)], strict=False)


def read_message(text: str | None, *, at_table: bool) -> Hello | Command | Ping:
    if text is None or (at_table and len(text) > MAX_COMMAND):
        raise DeniedError(Notice.MALFORMED)
    try:
        message: Hello | Command | Ping = (_at_a_table if at_table else _before_a_table).decode(
            text
        )
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise DeniedError(Notice.MALFORMED) from None
    return message

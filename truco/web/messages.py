"""Reading what a browser sends."""

from typing import Annotated, Final, Union

import msgspec
from msgspec import Meta, Struct

from truco.tables.commands import Command
from truco.tables.entry import MAX_PAGES, Hello
from truco.tables.handlers.flow import COMMANDS
from truco.web.consumer import Ping

MAX_COMMAND: Final = 4096


class Here(Struct, tag_field="do", tag="here"):
    """Answers a roll call, which shows that the browser is awake."""


class Pages(Struct, tag_field="do", tag="pages"):
    """Sealed pages of a ledger, by number, for the hello that follows."""

    pages: Annotated[dict[int, str], Meta(max_length=MAX_PAGES)]


Incoming = Hello | Pages | Command | Here

# Forms send every value as text, hence `strict=False`.
_before_a_table: Final = msgspec.json.Decoder(Hello | Pages | Ping)
_at_a_table: Final = msgspec.json.Decoder(Union[(*COMMANDS, Here, Ping)], strict=False)


def read_message(text: str, *, at_table: bool) -> Incoming | Ping:
    if at_table and len(text) > MAX_COMMAND:
        raise msgspec.DecodeError("The command is too long.")
    message: Incoming | Ping = (_at_a_table if at_table else _before_a_table).decode(text)
    return message

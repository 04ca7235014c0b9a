"""The shapes of ASGI, and reading a connection's scope."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    """The header's value, or "" without it."""
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")

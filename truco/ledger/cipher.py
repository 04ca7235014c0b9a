"""Seals what browsers keep for the server, so that they can neither read nor change it."""

import base64
import hashlib
import hmac
from random import Random
from typing import Final

from cryptography.fernet import Fernet, InvalidToken, MultiFernet

_ID_DIGITS: Final = 24


class DamagedError(Exception):
    """Not something that this server sealed."""


class Cipher:
    """Seals with the first secret, and opens what any of them sealed."""

    def __init__(self, *secrets: str) -> None:
        self._keys = [_derive(b"truco fingerprint:", each) for each in secrets]
        keys = [base64.urlsafe_b64encode(_derive(b"truco snapshot:", each)) for each in secrets]
        self._fernet = MultiFernet([Fernet(key) for key in keys])

    def seal(self, content: bytes) -> str:
        return self._fernet.encrypt(content).decode()

    def open(self, sealed: str) -> bytes:
        try:
            return self._fernet.decrypt(sealed)
        except InvalidToken, ValueError:
            raise DamagedError from None

    def fingerprint(self, content: bytes) -> str:
        """It changes with the key too, so that what an old key sealed gets sealed again."""
        return _fingerprint(self._keys[0], content)

    def new_id(self, rng: Random) -> str:
        """A random id that ends in a mark of the key. See `made`."""
        random = rng.randbytes(_ID_DIGITS // 2).hex()
        return random + self.fingerprint(random.encode())

    def made(self, made_id: str) -> bool | None:
        """Whether an id was made under one of these keys, or None if it bears no mark."""
        random, mark = made_id[:_ID_DIGITS].encode(), made_id[_ID_DIGITS:]
        return any(mark == _fingerprint(key, random) for key in self._keys) if mark else None


def _derive(purpose: bytes, secret: str) -> bytes:
    return hashlib.sha256(purpose + secret.encode()).digest()


def _fingerprint(key: bytes, content: bytes) -> str:
    return hmac.digest(key, content, "sha256")[:6].hex()

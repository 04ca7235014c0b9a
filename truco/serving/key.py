"""The secret key that seals saved matches: the one file that the server writes."""

import os
import secrets
from pathlib import Path
from typing import Final

import platformdirs

# Every player holds a sealed table, so they can try guesses at the key as fast as they like.
MIN_LENGTH: Final = 15
MIN_DIFFERENT_CHARACTERS: Final = 8


def key_path() -> Path:
    folder = os.environ.get("TRUCO_DATA_DIR") or platformdirs.user_data_dir("truco", False)
    return Path(folder) / "secret.key"


def load_key() -> str:
    """The key from the environment, or else from its file, which the first run makes."""
    if key := os.environ.get("TRUCO_SECRET_KEY"):
        return key
    path = key_path()
    if not _read(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with path.open("a") as file:
            print(secrets.token_urlsafe(48), file=file, flush=True)
            os.fsync(file.fileno())
    return _read(path)


def is_weak(key: str) -> bool:
    return len(key) < MIN_LENGTH or len(set(key)) < MIN_DIFFERENT_CHARACTERS


def _read(path: Path) -> str:
    if not path.exists():
        return ""
    # Two first runs at once both append a line, and both go by the first.
    return path.read_text(encoding="utf-8-sig").strip().partition("\n")[0]

"""What a browser keeps about its player, as one JSON document. See docs/profile.md."""

import re
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from engine.ai.habits.stored import StoredHabits
from truco.profile.results import MatchId, Result
from truco.review.matches import looks_like_match, looks_like_profile, open_match
from truco.review.problems import BadFileError, Problem, caught

VERSION: Final = 1
MAX_PROFILE_BYTES: Final = 4 * 2**20
MAX_RESULTS: Final = 20_000
MAX_REVIEWS: Final = 100

Text = Annotated[str, Meta(max_length=200)]
Choices = Annotated[dict[Text, Text], Meta(max_length=100)]
Settings = Annotated[dict[Text, Text | bool | int | float | Choices | None], Meta(max_length=100)]


class KeptReview(Struct, frozen=True):
    id: MatchId
    at: Annotated[float, Meta(ge=0, lt=2**33)]
    seat: Annotated[int, Meta(ge=0, le=5)]
    records: Annotated[str, Meta(max_length=100_000)]


class Heading(Struct, frozen=True):
    format: Literal["truco-profile"]
    version: Annotated[int, Meta(ge=1)]


class Profile(Heading, frozen=True):
    results: Annotated[tuple[Result, ...], Meta(max_length=MAX_RESULTS)]
    reviews: Annotated[tuple[KeptReview, ...], Meta(max_length=MAX_REVIEWS)] = ()
    habits: StoredHabits | None = None
    settings: Settings = {}


class _Unchecked(Heading, frozen=True):
    results: Annotated[tuple[Raw, ...], Meta(max_length=MAX_RESULTS)]
    reviews: Annotated[tuple[Raw, ...], Meta(max_length=MAX_REVIEWS)] = ()
    habits: Raw = Raw(b"null")
    settings: Raw = Raw(b"{}")


def read_profile(data: bytes) -> Profile:
    """A file to import: all of it, or `BadFileError`."""
    return _read(data, Profile)


def salvage_profile(data: bytes) -> tuple[Profile, int]:
    """What a browser holds, less any damaged entry, and the number of results left out."""
    stored = _read(data, _Unchecked)
    results = _sound(stored.results, Result)
    profile = Profile(
        stored.format,
        stored.version,
        results,
        _sound(stored.reviews, KeptReview),
        next(iter(_sound([stored.habits], StoredHabits)), None),
        next(iter(_sound([stored.settings], Settings)), {}),
    )
    return profile, len(stored.results) - len(results)


def imported(data: bytes) -> bytes:
    profile = read_profile(data)
    for number, review in enumerate(profile.reviews, 1):
        if not _opens(review):
            raise BadFileError(Problem.DAMAGED_REVIEW, number)
    return msgspec.json.encode(profile)


def exported(data: bytes) -> bytes:
    """Whatever the browser holds, the result can be imported."""
    profile, _ = salvage_profile(data)
    return msgspec.json.encode(replace(profile, reviews=tuple(filter(_opens, profile.reviews))))


def _opens(review: KeptReview) -> bool:
    return not isinstance(caught(open_match, review.records.encode(), 0, review.seat), BadFileError)


def _read[T](data: bytes, shape: type[T]) -> T:
    text = data.decode("utf-8-sig", errors="replace")
    if not text.strip():
        raise BadFileError(Problem.EMPTY)
    try:
        if msgspec.json.decode(text, type=Heading).version > VERSION:
            raise BadFileError(Problem.NEWER_PROFILE)
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _refusal(text, error) from None


def _refusal(text: str, error: Exception) -> BadFileError:
    """The parser's message is in English, so a player gets only the place at fault from it."""
    if not looks_like_profile(text):
        is_match = looks_like_match(text)
        return BadFileError(Problem.MATCH_NOT_PROFILE if is_match else Problem.NOT_A_PROFILE)
    if not isinstance(error, msgspec.ValidationError):
        return BadFileError(Problem.PROFILE_NOT_JSON)
    place = re.search(r"at `\$\.(\w+)(?:\[(\d+)\])?[^`]*`$", str(error))
    match place.groups() if place else None:
        case ("results", str(index)):
            return BadFileError(Problem.DAMAGED_RESULT, int(index) + 1)
        case ("reviews", str(index)):
            return BadFileError(Problem.DAMAGED_REVIEW, int(index) + 1)
        case ("habits", _):
            return BadFileError(Problem.DAMAGED_HABITS)
        case ("settings", _):
            return BadFileError(Problem.DAMAGED_SETTINGS)
    return BadFileError(Problem.DAMAGED_PROFILE)


def _sound[T](entries: tuple[Raw, ...] | list[Raw], shape: type[T]) -> tuple[T, ...]:
    decode, kept = msgspec.json.Decoder(shape).decode, []
    for entry in entries:
        try:
            kept.append(decode(entry))
        except msgspec.DecodeError, RecursionError:
            continue
    return tuple(kept)

"""What a browser keeps about its player, as one JSON document. See docs/profile.md."""

from typing import Annotated, Final, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from engine.ai.habits.stored import StoredHabits
from truco.profile.results import MatchId, Result
from truco.review.matches import open_match
from truco.review.problems import BadFileError, Problem, caught

T = TypeVar("T")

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
    for index, review in enumerate(profile.reviews):
        if not _opens(review):
            detail = f"Expected hand records - at `$.reviews[{index}].records`"
            raise BadFileError(Problem.DAMAGED_PROFILE, detail=detail)
    return msgspec.json.encode(profile)


def exported(data: bytes) -> bytes:
    """Whatever the browser holds, the result can be imported."""
    profile, _ = salvage_profile(data)
    return msgspec.json.encode(replace(profile, reviews=tuple(filter(_opens, profile.reviews))))


def _opens(review: KeptReview) -> bool:
    return not isinstance(caught(open_match, review.records.encode(), 0, review.seat), BadFileError)


def _read(data: bytes, shape: type[T]) -> T:
    text = data.decode("utf-8-sig", errors="replace")
    if not text.strip():
        raise BadFileError(Problem.EMPTY)
    if _decode(text, Heading, Problem.NOT_A_PROFILE).version > VERSION:
        raise BadFileError(Problem.NEWER_PROFILE)
    return _decode(text, shape, Problem.DAMAGED_PROFILE)


def _decode(text: str, shape: type[T], problem: Problem) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        raise BadFileError(problem, detail=str(error)[:200]) from None
    except msgspec.DecodeError as error:
        raise BadFileError(problem, detail=f"{error}; expected one JSON object, in UTF-8") from None
    except RecursionError:
        raise BadFileError(problem, detail="nested too deeply") from None


def _sound(entries: tuple[Raw, ...] | list[Raw], shape: type[T]) -> tuple[T, ...]:
    decode, kept = msgspec.json.Decoder(shape).decode, []
    for entry in entries:
        try:
            kept.append(decode(entry))
        except (msgspec.DecodeError, RecursionError):
            continue
    return tuple(kept)

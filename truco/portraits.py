"""The portraits that people can pick. templates/portraits/ draws them, and the computers' too."""

from typing import Final, Literal, get_args

Portrait = Literal[
    "straw-hat",
    "grandma",
    "cap",
    "curls",
    "moustache",
    "braids",
    "beard",
    "headscarf",
    "leather-hat",
    "ponytail",
    "dog",
    "cat",
]
PORTRAITS: Final[tuple[Portrait, ...]] = get_args(Portrait)

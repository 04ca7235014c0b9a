"""The terminal speaks the system's language, whatever the browsers ask for."""

import ctypes
import os
import sys
from typing import Final

from django.apps import apps
from django.conf import settings
from django.utils import translation

# In the order in which GNU gettext reads them.
LANGUAGE_VARIABLES: Final = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
WINDOWS_PORTUGUESE: Final = 0x16
WINDOWS_PRIMARY_LANGUAGE: Final = 0x3FF


def is_portuguese() -> bool:
    chosen = next(filter(None, map(os.environ.get, LANGUAGE_VARIABLES)), "")
    if sys.platform == "win32" and not chosen:
        language: int = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return language & WINDOWS_PRIMARY_LANGUAGE == WINDOWS_PORTUGUESE
    return chosen.startswith("pt")


def gettext(message: str) -> str:
    if not is_portuguese():
        return message
    # Django finds catalogues through its apps, which a command hasn't yet loaded as it starts.
    apps.populate(settings.INSTALLED_APPS)
    with translation.override("pt-br"):
        return translation.gettext(message)

"""Django's settings. There is no database, session or account."""

import secrets
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from truco.serving.limits import BODY_BYTES

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

# `truco serve` sets these five. Other commands seal nothing that must outlast them.
SECRET_KEY = secrets.token_urlsafe(48)
PASSPHRASE = ""
PUBLIC_URL: str | None = None
PROXIES: list[IPv4Network | IPv6Network] = []
ON_LAN = False

DEBUG = False
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "truco.web.urls"
INSTALLED_APPS = ["truco"]
MIDDLEWARE = [
    "truco.web.headers.security_headers",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "truco.serving.passphrase.ask_for_passphrase",
]
# Any body that is let in fits in memory, so Django writes no temporary file.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = BODY_BYTES
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "truco.web.templatetags.assets",
                "truco.web.templatetags.cards",
                "truco.web.templatetags.portraits",
            ],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = ASSETS / "static"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pt-br", "Português")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"class": "truco.serving.logs.PrivateFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A visitor's bad request is answered, and is nothing for the host to act on.
    "loggers": {"django": {"level": "ERROR"}, "django.security": {"level": "CRITICAL"}},
}

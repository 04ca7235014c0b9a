"""A page's stylesheets, or scripts, joined into one response that is cached for good.

A bundle names folders of static/css or static/js. Their files are joined in name order, without
indentation or the comments that fill a line. No minifier has wheels for every host.
"""

import gzip
import hashlib
import re
from functools import lru_cache
from pathlib import Path
from typing import Final

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.urls import reverse
from msgspec import Struct

CONTENT_TYPES: Final = {"css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8"}
COMMENT_OR_INDENT: Final = re.compile(rb"^ *(?://.*\n|/\*(?s:.*?)\*/\s*)|^ +", re.MULTILINE)


class Bundle(Struct, frozen=True):
    content: bytes
    gzipped: bytes
    digest: str


@lru_cache(maxsize=32)
def bundle(kind: str, folders: str) -> Bundle:
    root = Path(settings.STATIC_ROOT)
    paths = [
        path for name in folders.split("+") for path in sorted(root.glob(f"{kind}/{name}/*.{kind}"))
    ]
    if not paths:
        raise Http404
    content = COMMENT_OR_INDENT.sub(b"", b"\n".join(path.read_bytes() for path in paths))
    return Bundle(content, gzip.compress(content), hashlib.sha256(content).hexdigest()[:12])


def bundle_url(kind: str, folders: str) -> str:
    return reverse("bundle", args=(folders, bundle(kind, folders).digest, kind))


async def serve_bundle(request: HttpRequest, folders: str, digest: str, kind: str) -> HttpResponse:
    found = bundle(kind, folders)
    lifetime = "max-age=31536000, immutable" if digest == found.digest else "no-store"
    headers = {"Cache-Control": lifetime, "Vary": "Accept-Encoding"}
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        headers["Content-Encoding"] = "gzip"
    content = found.gzipped if "Content-Encoding" in headers else found.content
    return HttpResponse(content, CONTENT_TYPES[kind], headers=headers)

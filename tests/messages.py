"""The strings that the source asks to have translated, and the text that it forgot to mark.

`python -m tests.messages [PATH...]` prints the missing catalogue entries, ready to fill in.
"""

import ast
import re
import sys
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

import django
import polib
from django.conf import settings
from django.template.base import Lexer, TokenType
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
SOURCES = (ROOT / "templates", ROOT / "truco")

GETTEXT = re.compile(r"_|(n?)(p?)gettext(?:_lazy|_noop)?")
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
TEMPLATIZED_CALL = re.compile(rf"\b(?:_|n?p?gettext)\({STRING}(?:, {STRING})*")

SAME_IN_BOTH_LANGUAGES = {
    "truco",
    "paulista",
    "mineiro",
    "vira",
    "manilha",
    "manilhas",
    "zap",
    "tv",
}
SPOKEN_ATTRIBUTES = {"alt", "aria-description", "aria-label", "placeholder", "title"}
UNTRANSLATED_ELEMENTS = {"code", "kbd", "script", "style"}
ONLY_ATTRIBUTES = re.compile(r'(?:[\s0]*[a-z][a-z-]*="[^"]*")+[\s0]*')
SKIPPED_TAGS = re.compile(r"blocktrans(late)?\b|comment\b|block kind$")


class Message(NamedTuple):
    context: str | None
    text: str
    plural: str = ""


def files(paths, pattern):
    found = (file for path in paths for file in ([path] if path.is_file() else path.rglob("*")))
    return sorted(file for file in found if file.match(pattern))


def python_messages(source):
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Call):
            continue
        name = GETTEXT.fullmatch(getattr(node.func, "id", getattr(node.func, "attr", "")))
        if not name:
            continue
        arguments = node.args[: 1 + bool(name[1]) + bool(name[2])]
        if any(isinstance(each, ast.JoinedStr) for each in arguments):
            raise ValueError(f"an f-string can't be translated: {ast.unparse(node)}")
        if all(isinstance(each, ast.Constant) for each in arguments):
            strings = [each.value for each in arguments]
            yield Message(*strings) if name[2] else Message(None, *strings)


def template_messages(source):
    calls = TEMPLATIZED_CALL.findall(templatize(source))
    return python_messages("\n".join(f"{call})" for call in calls))


def used(paths=SOURCES):
    """Each message, with a file that uses it."""
    return {
        message: file
        for pattern, read in (("*.html", template_messages), ("*.py", python_messages))
        for file in files(paths, pattern)
        for message in read(file.read_text("utf-8"))
    }


def catalogued():
    """Every (message, entry, catalogue), in order, doubles included."""
    return [
        (Message(entry.msgctxt, entry.msgid, entry.msgid_plural), entry, path.name)
        for path in files([ROOT / "truco/locale/pt_BR"], "*.po")
        for entry in polib.pofile(path)
    ]


def missing(paths=SOURCES):
    done = {message for message, entry, _ in catalogued() if entry.translated()}
    return {message: file for message, file in used(paths).items() if message not in done}


class _VisibleText(HTMLParser):
    """Skips an element that states its own `lang`, or `translate="no"`."""

    def __init__(self):
        super().__init__()
        self.texts = []
        self.exempt = []

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        own_language = tag != "html" and ("lang" in attrs or attrs.get("translate") == "no")
        if self.exempt:
            self.exempt += [tag] * (tag == self.exempt[0])
        elif not own_language:
            self.texts += [attrs[name] or "" for name in SPOKEN_ATTRIBUTES & attrs.keys()]
        if not self.exempt and tag != "input" and (own_language or tag in UNTRANSLATED_ELEMENTS):
            self.exempt = [tag]

    def handle_endtag(self, tag):
        if tag in self.exempt:
            self.exempt.pop()

    def handle_data(self, data):
        if not self.exempt:
            self.texts.append(data)


def unmarked_text(source):
    markup, until = [], None
    for token in Lexer(source).tokenize():
        is_tag = token.token_type is TokenType.BLOCK
        if until:
            until = None if is_tag and token.contents.startswith(until) else until
        elif is_tag and SKIPPED_TAGS.match(token.contents):
            until = "end" + token.contents.split()[0]
        else:
            markup.append(token.contents if token.token_type is TokenType.TEXT else "0")
    parser = _VisibleText()
    html = "".join(markup)
    parser.feed(f"<span {html}>" if ONLY_ATTRIBUTES.fullmatch(html) else html)
    parser.close()
    return [
        " ".join(text.replace("0", " ").split())
        for text in parser.texts
        if set(re.findall(r"[^\W\d_]{2,}", text.lower())) - SAME_IN_BOTH_LANGUAGES
    ]


def stub(message):
    plural = {"msgid_plural": message.plural, "msgstr_plural": {0: "", 1: ""}}
    forms = plural if message.plural else {}
    return polib.POEntry(msgctxt=message.context, msgid=message.text, **forms)


if __name__ == "__main__":
    settings.configure()
    django.setup()
    for absent in missing([Path(name) for name in sys.argv[1:]] or SOURCES):
        print(stub(absent).__unicode__(wrapwidth=0))

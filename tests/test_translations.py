import re
from collections import Counter

import pytest
from django.utils import translation

from tests import messages
from tests.messages import Message

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]|\{\w*\}|</?\w+[^>]*>")
GAUCHO_WORDS = re.compile(r"\b(parda|envido|flor)\b", re.IGNORECASE)


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_every_string_is_translated():
    """`python -m tests.messages` prints the entries to add."""
    assert [(file.name, message.text) for message, file in messages.missing().items()] == []


def test_every_entry_is_used():
    used = messages.used()
    assert [(name, each.text) for each, _, name in messages.catalogued() if each not in used] == []


def test_no_entry_is_doubled():
    counts = Counter((each.context, each.text) for each, _, _ in messages.catalogued())
    assert [key for key, count in counts.items() if count > 1] == []


def test_translations_keep_their_placeholders_and_markup():
    def mismatched(message, entry):
        last = set(PLACEHOLDER.findall(message.plural or message.text))
        first = set(PLACEHOLDER.findall(message.text))
        *singular, plural = (set(PLACEHOLDER.findall(text)) for text in translations(entry))
        return plural != last or any(each not in (first, last) for each in singular)

    entries = messages.catalogued()
    assert [(name, each.text) for each, entry, name in entries if mismatched(each, entry)] == []


def test_templates_mark_all_their_text():
    found = [
        (str(file.relative_to(messages.ROOT)), text)
        for file in messages.files(messages.SOURCES, "*.html")
        for text in messages.unmarked_text(file.read_text("utf-8"))
    ]
    assert found == []


def test_gaucho_words_stand_only_in_the_passage_about_gaucho_truco():
    texts = [
        text
        for message, entry, _ in messages.catalogued()
        if message.context != "gaucho"
        for text in (message.text, message.plural, *translations(entry))
    ]
    assert [text for text in texts if GAUCHO_WORDS.search(text)] == []


def test_django_serves_the_catalogues():
    with translation.override("pt-br"):
        assert translation.pgettext("card", "Jack") == "Valete"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>Your turn</p>", ["Your turn"]),
        ('<a title="Go {{ where }}">{% translate "Go" %}</a>', ["Go"]),
        ("{% if x %}<input placeholder='Name'>{% endif %}", ["Name"]),
        ('{% if why %} aria-disabled="true" title="Not now"{% endif %}', ["Not now"]),
        ('<b lang="en"><b>One</b> two</b> three', ["three"]),
        ("{% blocktranslate %}Hi {{ you }}{% endblocktranslate %} Truco! <kbd>Esc</kbd>", []),
    ],
)
def test_unmarked_text_is_noticed(source, expected):
    assert messages.unmarked_text(source) == expected


def test_every_way_of_marking_a_string_is_noticed():
    template = """{% translate "It's" context "c" %} {% include "x" with y=_("Arg") %}
    {% blocktranslate count n=1 trimmed %} One {% plural %} {{ n }} {% endblocktranslate %}"""
    python = "_('a'); translation.pgettext_lazy('c', 'b'); npgettext('c', 'd', 'e', n); _(name)"
    assert [*messages.template_messages(template), *messages.python_messages(python)] == [
        Message("c", "It's"),
        Message(None, "Arg"),
        Message(None, "One", "%(n)s"),
        Message(None, "a"),
        Message("c", "b"),
        Message("c", "d", "e"),
    ]

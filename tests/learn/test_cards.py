import gzip
import json
import re
import struct

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from engine.cards import FULL_DECK, UNKNOWN
from truco.web.templatetags.cards import card_html, card_name

FACES = [(card, place) for card in FULL_DECK for place in range(5)] + [(None, 0)]


@pytest.mark.parametrize(
    ("card", "place", "english", "portuguese"),
    [
        ("4c", 1, "4 of clubs, zap", "4 de paus, zap"),
        ("7h", 2, "7 of hearts, copas", "7 de copas, manilha copas"),
        ("As", 3, "Ace of spades, espadilha", "Ás de espadas, espadilha"),
        ("7d", 4, "7 of diamonds, pica-fumo", "7 de ouros, pica-fumo"),
        ("Qh", 0, "Queen of hearts", "Dama de copas"),
        (None, 0, "Face-down card", "Carta virada para baixo"),
    ],
)
def test_a_card_is_named_in_the_readers_language(card, place, english, portuguese):
    for language, name in ("en", english), ("pt-br", portuguese):
        with translation.override(language):
            assert card_name(card, place) == name
            assert f'aria-label="{name}"' in card_html(card, place)


def test_an_unknown_card_shows_its_back():
    assert card_html(UNKNOWN) == card_html(None)


def test_no_two_cards_differ_only_in_colour():
    shapes = {tuple(re.findall(r'href="#([^"]+)"', card_html(*face))) for face in FACES}
    assert len(shapes) == len(FACES)


def test_the_sprite_has_every_part_that_is_used_and_no_other():
    sprite = render_to_string("cards/sprite.html")
    markup = sprite + "".join(card_html(*face) for face in FACES)
    used = set(re.findall(r'(?:href="|url\()#([\w-]+)', markup))
    assert sorted(used) == sorted(re.findall(r'\bid="([^"]+)"', sprite))


def test_cards_are_light_enough_to_travel_in_every_push():
    assert max(len(card_html(*face).encode()) for face in FACES) < 300
    assert len(gzip.compress(render_to_string("cards/sprite.html").encode())) < 5000


def test_the_manifests_icons_have_the_sizes_that_it_states():
    folder = settings.STATIC_ROOT / "icons"
    icons = json.loads((folder / "manifest.json").read_bytes())["icons"]
    stated = {icon["src"]: icon["sizes"] for icon in icons if icon["type"] == "image/png"}
    assert {"192x192", "512x512"} <= set(stated.values())
    for name, sizes in stated.items():
        width, height = struct.unpack_from(">II", (folder / name).read_bytes(), offset=16)
        assert f"{width}x{height}" == sizes

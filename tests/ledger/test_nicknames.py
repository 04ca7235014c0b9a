import pytest
from django.utils import translation

from truco.ledger.nicknames import MAX_NAME, initial, is_reserved, is_usable, look_alike, tidy


@pytest.mark.parametrize(
    "other",
    [
        "ALICE",
        "Ali\u200bce",
        "Alice\u3164",
        "A\u00adlice",
        "\u0410li\u0441\u0435",
        "AIice",
        "Ａｌｉｃｅ",
    ],
)
def test_names_that_look_the_same_are_alike(other):
    assert look_alike("Alice", tidy(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [("José", "Jose"), ("Ana", "Ana 2"), ("Lia", "Bia"), ("🇧🇷", "🇦🇷"), ("李", "王")],
)
def test_names_that_can_be_told_apart_are_not(one, other):
    assert not look_alike(one, other)


@pytest.mark.parametrize(
    "name",
    ["", "\u200b", "\u3164", "\u2800 \u2800", "\uffa0\u115f", "\u0301", "x" * (MAX_NAME + 1)],
)
def test_a_blank_or_long_name_is_unusable(name):
    assert not is_usable(tidy(name))


@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_what_the_screens_call_people_is_reserved(language):
    with translation.override(language):
        assert is_reserved(translation.gettext("You"))
        for number in 1, 2, 10, 32:
            assert is_reserved(translation.gettext("Player %(number)s") % {"number": number})


def test_look_alikes_of_reserved_names_are_reserved_and_others_are_not():
    assert all(map(is_reserved, ["y0u", "Y\u043eu", "PLAYER1", "Player l", "Jogador\u200b 3"]))
    assert not any(map(is_reserved, ["Youssef", "Jogador", "Player One", "Ana 1"]))


@pytest.mark.parametrize(
    ("name", "first"),
    [("🇧🇷 Zé", "🇧🇷"), ("👩‍👩‍👧 Silva", "👩‍👩‍👧"), ("\u3164\u200bAna", "A"), ("Ézio", "É")],
)
def test_an_initial_is_a_whole_visible_character(name, first):
    assert initial(name) == first

from random import Random

import pytest

from engine.cards import deck, manilhas, strengths
from engine.deal import shuffled
from engine.rules import Rules

PAULISTA, MINEIRO = Rules(), Rules("mineiro")


def test_ranks_run_from_four_to_three_and_the_jack_beats_the_queen():
    strength = strengths(MINEIRO, None)
    cards = ["4h", "5h", "6h", "7c", "Qh", "Jh", "Kh", "Ah", "2h", "3h"]
    assert [strength[card] for card in cards] == list(range(1, 11))


def test_suits_matter_only_among_manilhas():
    strength = strengths(PAULISTA, "Qh")
    assert strength["3c"] == strength["3h"] == strength["3s"] == strength["3d"]
    assert strength["Jc"] > strength["Jh"] > strength["Js"] > strength["Jd"] > strength["3c"]


@pytest.mark.parametrize(("vira", "rank"), list(zip("4567QJKA23", "567QJKA234", strict=True)))
def test_paulista_manilhas_follow_the_vira(vira, rank):
    assert manilhas(PAULISTA, f"{vira}d") == (f"{rank}c", f"{rank}h", f"{rank}s", f"{rank}d")


def test_mineiro_has_fixed_manilhas_and_no_vira():
    strength = strengths(MINEIRO, None)
    assert strength["4c"] > strength["7h"] > strength["As"] > strength["7d"] > strength["3c"]
    assert shuffled(MINEIRO, 0, (0, 0), Random(1)).vira is None


def test_the_full_deck_has_forty_cards():
    assert len(set(deck(PAULISTA))) == len(set(deck(MINEIRO))) == 40


def test_the_clean_deck_starts_at_the_queen():
    clean = Rules(deck="clean")
    assert set(deck(clean)) == {rank + suit for rank in "QJKA23" for suit in "chsd"}
    assert manilhas(clean, "3s") == ("Qc", "Qh", "Qs", "Qd")


def test_the_clean_deck_keeps_mineiros_manilhas():
    extra = set(deck(Rules("mineiro", deck="clean"))) - set(deck(Rules(deck="clean")))
    assert extra == {"4c", "7h", "7d"}

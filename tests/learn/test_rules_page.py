import json
import re

import pytest
from django.utils.html import strip_tags

from engine.outcome import Outcome, Reason
from engine.rules import Rules
from truco.web.learn import examples, levels
from truco.web.learn.examples import Face, Price


def text(response):
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["common table rules", "play for 3, or fold and give away 1", "host’s memory"]),
        ("pt-BR", ["regras comuns de mesa", "com 10 e se chama mão de dez", "Seis! 6 3"]),
    ],
)
def test_the_page_reads_in_both_languages(client, language, phrases):
    page = text(client.get("/rules/", headers={"Accept-Language": language}))
    assert [phrase for phrase in phrases if phrase not in page] == []


def test_every_link_in_the_contents_has_its_section(client):
    page = client.get("/rules/").text
    links = set(re.findall(r'<a href="#(\w+)"', page))
    assert links
    assert links <= set(re.findall(r'<section id="(\w+)"', page))


@pytest.mark.parametrize(("vira", "zap"), [("4c", "5"), ("7d", "Queen"), ("3h", "4")])
def test_the_picker_shows_the_manilhas_of_a_vira(client, vira, zap):
    assert f'"{zap} of clubs, zap"' in client.get("/rules/order/", {"vira": vira}).text


@pytest.mark.parametrize("vira", ["", "8c", "??", "<b>", "4c" * 999])
def test_a_vira_must_be_a_card(client, vira):
    assert client.get("/rules/order/", {"vira": vira}).status_code == 404


def test_the_order_has_one_card_for_each_strength():
    paulista = examples.card_order(Rules(), "Qh")
    assert "".join(face.card[0] for face in paulista.plain) == "4567QKA23"
    mineiro = examples.card_order(Rules("mineiro"), None)
    assert "".join(face.card[0] for face in mineiro.plain) == "4567QJKA23"
    assert mineiro.manilhas == (Face("7d", 4), Face("As", 3), Face("7h", 2), Face("4c", 1))


def test_the_examples_show_what_their_captions_say():
    assert [each.hand.outcome for each in examples.ties()] == [
        Outcome(0, 1, Reason.FIRST_TIED),
        Outcome(0, 1, Reason.SECOND_TIED),
        Outcome(1, 1, Reason.THIRD_TIED),
        Outcome(None, 0, Reason.ALL_TIED),
    ]
    assert examples.covering().duels[1] == examples.ShownTrick(Face(None), Face("4c"), winner=1)


def test_calls_and_folds_are_priced():
    assert examples.call_prices("paulista") == [Price(3, 1), Price(6, 3), Price(9, 6), Price(12, 9)]
    assert examples.call_prices("mineiro") == [Price(4, 2), Price(6, 4), Price(8, 6), Price(12, 8)]
    assert examples.one_hand_away("paulista") == (11, Price(3, 1))
    assert examples.one_hand_away("mineiro") == (10, Price(4, 2))


def test_the_levels_table_shows_the_results_file(client, monkeypatch, tmp_path):
    row = {"level": "easy", "over": "random", "variant": "mineiro", "seats": 4, "matches": 2000}
    monkeypatch.setattr(levels, "RESULTS", tmp_path / "ladder.json")
    row |= {"share": 0.123, "low": 0.1, "high": 0.147}
    others = [row | {"over": "Truccard"}, row | {"setting": "secret signals", "matches": 500}]
    levels.RESULTS.write_text(json.dumps([*others, row]))
    page = text(client.get("/rules/"))
    assert "Easy against random play Table Wins Matches Mineiro pairs 12% 10–15% 2,000" in page

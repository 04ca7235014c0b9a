import logging

import pytest
from django.core.exceptions import BadRequest
from django.urls import path

from truco.serving.logs import PrivateFormatter
from truco.web import urls


async def broken(request, nickname):
    try:
        {}[nickname]
    except KeyError as error:
        raise (BadRequest if request.GET else RuntimeError)(nickname) from error


urlpatterns = [*urls.urlpatterns, path("broken/<nickname>", broken)]
pytestmark = pytest.mark.urls(__name__)


@pytest.mark.parametrize(
    ("address", "status", "heading"),
    [
        ("/broken/Zefinha?bad", 400, "Carta fora do baralho"),
        ("/nowhere", 404, "Essa página não existe"),
        ("/broken/Zefinha", 500, "Deixamos o baralho cair"),
    ],
)
def test_error_pages_speak_the_visitors_language(client, address, status, heading):
    client.raise_request_exception = False
    response = client.get(address, headers={"Accept-Language": "pt-BR"})
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in response.text
    assert 'lang="pt-BR"' in response.text
    assert "Content-Security-Policy" in response.headers


def test_failed_page_is_logged_with_its_place_but_not_its_data(client, caplog):
    client.raise_request_exception = False
    client.get("/nowhere/Zefinha")
    client.get("/broken/Zefinha")
    (log,) = map(PrivateFormatter().format, caplog.records)
    assert all(words in log for words in ("KeyError", "RuntimeError", "in broken"))
    assert "Zefinha" not in log


def test_our_own_messages_are_logged_whole(caplog):
    logging.getLogger("truco.tables").error("A computer player failed: %s", "overran")
    assert "A computer player failed: overran" in PrivateFormatter().format(caplog.records[0])

import pytest
from websockets import InvalidStatus

from tests.serving.wire import ask, echoing, fetch, open_socket
from truco.serving.limits import WRONG_PASSPHRASES
from truco.serving.passphrase import with_invitation


@pytest.fixture(autouse=True)
def passphrase(settings):
    settings.PASSPHRASE = "Pão de queijo"


def test_passphrase_is_asked_once_however_a_phone_types_it(client):
    assert client.get("/rules/").status_code == 403
    wrong = client.post("/rules/", {"passphrase": "pastel"})
    assert (wrong.status_code, wrong.context["problem"]) == (403, "wrong")
    right = client.post("/rules/?from=tv", {"passphrase": " pa\u0303o  de Queijo "})
    assert right.url == "/rules/?from=tv"
    assert client.get("/").status_code == 200


def test_guessing_is_stopped_for_that_address_alone(client):
    for _ in range(WRONG_PASSPHRASES.burst):
        assert client.post("/", {"passphrase": "pastel"}).status_code == 403
    assert client.post("/", {"passphrase": "pão de queijo"}).status_code == 429
    friend = client.post("/", {"passphrase": "pão de queijo"}, REMOTE_ADDR="127.0.0.2")
    assert friend.status_code == 303


def test_invitation_opens_in_one_tap_but_only_its_own_page(client):
    link = with_invitation("/rules/?from=tv#ties")
    assert link.startswith("/rules/?from=tv&invite=")
    assert link.endswith("#ties")
    assert client.get(link.replace("/rules/", "/stats/")).status_code == 403
    assert client.get(link, follow=True).status_code == 200


def test_new_passphrase_ends_old_cookies_and_invitations(client, settings):
    link = with_invitation("/rules/")
    client.get(link)
    settings.PASSPHRASE = "coxinha"
    assert client.get(link).status_code == 403


def test_way_in_never_leads_to_another_site(client):
    response = client.post("/", {"passphrase": "pão de queijo"}, PATH_INFO="//other.test/")
    assert response.url == "/%2Fother.test/"


def test_sockets_need_it_too_and_health_does_not(start_server):
    server = start_server(**echoing({"TRUCO_PASSPHRASE": "coxinha"}))
    assert fetch(server, "/healthz").status == 200
    with pytest.raises(InvalidStatus, match="403"), open_socket(server):
        pass
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    cookie = fetch(server, "/", form, b"passphrase=coxinha").headers["Set-Cookie"].split(";")[0]
    assert "coxinha" not in cookie
    with open_socket(server.restart(), {"Cookie": cookie}) as socket:
        assert ask(socket, "in") == "in"

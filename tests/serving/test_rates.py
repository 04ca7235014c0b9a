from ipaddress import ip_network

import pytest

from truco.serving import rates
from truco.serving.proxies import with_real_client
from truco.serving.rates import Allowance, Allowances, Quota, Rate, Share


def test_allowance_refills_up_to_its_burst(monkeypatch):
    def spent_at(second):
        monkeypatch.setattr("time.monotonic", lambda: second)
        return sum(allowance.spend() for _ in range(9))

    monkeypatch.setattr("time.monotonic", lambda: 0)
    allowance = Allowance(Rate(burst=3, per_second=2))
    assert [spent_at(0), spent_at(1), spent_at(60)] == [3, 2, 3]


def test_only_the_quietest_visitor_is_forgotten(monkeypatch):
    monkeypatch.setattr(rates, "REMEMBERED_VISITORS", 2)
    allowances = Allowances(Rate(burst=1, per_second=0))
    assert [allowances.of(name).spend() for name in "abacab"] == [1, 1, 0, 1, 0, 1]


def test_one_ipv6_network_is_one_visitor():
    quota = Quota(Share(each=1, total=9))
    taken = [quota.take(a) for a in ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", None, None)]
    assert taken == [True, False, True, True, True]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("192.0.2.1", "192.0.2.7", "192.0.2.1", "http"),
        ("127.0.0.1", "192.0.2.7", "192.0.2.7", "https"),
        ("::ffff:127.0.0.1", "2001:db8::1", "2001:db8::1", "https"),
        ("127.0.0.1", "192.0.2.66, 192.0.2.7, 127.0.0.2", "192.0.2.7", "https"),
        ("127.0.0.1", "192.0.2.66, nonsense", "127.0.0.1", "https"),
        ("127.0.0.1", "", "127.0.0.1", "https"),
    ],
)
def test_forwarded_headers_count_only_from_a_named_proxy(settings, peer, forwarded, client, scheme):
    settings.PROXIES = [ip_network("127.0.0.0/24")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = with_real_client({"type": "http", "client": (peer, 1), "headers": headers})
    assert (scope["client"][0], scope["scheme"]) == (client, scheme)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from truco.ledger.cipher import Cipher, DamagedError
from truco.ledger.facts import PAGE_SPAN, Ledger
from truco.ledger.matches import MatchEnded
from truco.ledger.pages import Binder
from truco.ledger.people import Held, Joined, Membership, Met, Named, Roster
from truco.ledger.standings import Tally, standings

KINDS = Joined, Named, Held, Membership, Met, MatchEnded
binder = Binder(Cipher("a key"), KINDS)


def ended(counter, match, score, epoch=0):
    return MatchEnded(counter, match, epoch, 0, "paulista", (0, 1), score, False, ((0, 0, 0),) * 2)


counters, people = st.integers(-2, 3 * PAGE_SPAN) | st.just(1), st.integers(0, 2)
facts = st.lists(
    st.builds(Joined, counters, people)
    | st.builds(Named, counters, people, st.sampled_from(["Ana", "Bia"]))
    | st.builds(Held, counters, people, st.sampled_from([("a",), ("b",), ("a", "c")]))
    | st.builds(Membership, counters, people, st.sampled_from(["member", "left"]))
    | st.builds(Met, counters, people, st.tuples(people))
    | st.builds(
        ended,
        counters,
        st.sampled_from("xyz"),
        st.sampled_from([(12, 0), (5, 12), (3, 3)]),
        st.integers(0, 1),
    ),
    max_size=15,
)


def content(ledger):
    return [fact for kind in KINDS for fact in ledger.all(kind)]


def merged(*copies):
    ledger = Ledger("id")
    for each in copies:
        ledger.merge(each)
    return content(ledger)


@given(facts, facts, facts)
def test_merging_is_commutative_associative_and_idempotent(a, b, c):
    assert merged(a, b) == merged(b, a)
    assert merged(merged(a, b), c) == merged(a, merged(b, c))
    assert merged(a, a, merged(a)) == merged(a)


@given(facts, facts)
def test_exchanging_the_pages_that_differ_leaves_both_sides_with_every_fact(ours, theirs):
    server, kept = Ledger("id", ours), binder.lacking(Ledger("id", theirs), {})
    digests = {number: page.digest for number, page in kept.items()}
    for number in binder.wanted(server, digests):
        server.merge(binder.open("id", kept[number].sealed))
    kept |= binder.lacking(server, digests)
    stored = [fact for page in kept.values() for fact in binder.open("id", page.sealed)]
    assert content(server) == merged(ours, theirs)
    assert set(stored) == set(content(server))
    assert not binder.wanted(server, {number: page.digest for number, page in kept.items()})


def test_a_new_fact_sends_one_page_however_long_the_ledger():
    ledger = Ledger("id", [ended(n, str(n), (12, 3)) for n in range(1000)])
    digests = {number: page.digest for number, page in binder.lacking(ledger, {}).items()}
    ledger.add(Named, 0, "Ana")
    assert list(binder.lacking(ledger, digests)) == [1000 // PAGE_SPAN]


def test_a_page_opens_only_for_its_own_ledger_and_key():
    page = binder.page(Ledger("id", [Named(1, 0, "Ana")]), 0)
    with pytest.raises(DamagedError):
        binder.open("another", page.sealed)
    with pytest.raises(DamagedError):
        Binder(Cipher("another key"), KINDS).open("id", page.sealed)


def test_a_new_key_has_every_page_sealed_again():
    ledger = Ledger("id", [Named(1, 0, "Ana")])
    old, rotated = binder.page(ledger, 0), Binder(Cipher("a new key", "a key"), KINDS)
    assert rotated.open("id", old.sealed) == content(ledger)
    new = rotated.lacking(ledger, {0: old.digest})[0]
    assert Binder(Cipher("a new key"), KINDS).open("id", new.sealed) == content(ledger)


def test_a_match_that_ended_twice_counts_once_as_it_first_finished():
    copies = [ended(9, "x", (12, 0)), ended(2, "x", (4, 12), epoch=1), ended(1, "x", (3, 3))]
    assert standings(Ledger("id", copies)) == [(1, 0, Tally(1, 0, 1, 0)), (2, 1, Tally(0, 1, 0, 1))]


def test_a_later_fact_supersedes_a_name_and_a_browser():
    ledger = Ledger("id", [Joined(1, 7), Named(2, 7, "Ana"), Held(3, 7, ("a",))])
    heard = []
    ledger.listeners.append(heard.extend)
    new = [ledger.add(Named, 7, "Aninha"), ledger.add(Held, 7, ("a", "b"))]
    ledger.merge([Named(2, 7, "Ana")])
    roster = ledger.view(Roster)
    assert (roster.people[7].name, heard) == ("Aninha", new)
    assert (roster.member_with("b"), roster.member_with("a"), roster.owner_of("a")) == (7, None, 7)

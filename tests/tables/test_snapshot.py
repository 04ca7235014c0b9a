import itertools
import json
from pathlib import Path

import msgspec
import pytest
from cryptography.fernet import Fernet
from hypothesis import given
from hypothesis import strategies as st

from tests.support.hands import play
from tests.support.kept import Kept
from tests.support.party import SECRET, Party
from truco.ledger.cipher import DamagedError
from truco.ledger.facts import PAGE_SPAN, Ledger
from truco.ledger.people import Roster
from truco.ledger.standings import standings
from truco.profile.results import results_among
from truco.serving.limits import MESSAGE_BYTES
from truco.tables import commands
from truco.tables.entry import MAX_PAGES
from truco.tables.handlers.host_commands import MAX_MATCHES
from truco.tables.handlers.places import MAX_FACTS, MAX_PEOPLE
from truco.tables.live.room import REVIVAL_GRACE
from truco.tables.state.match import Hands
from truco.tables.storage.snapshot import MAX_SNAPSHOT, Sealer, encode

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST = (FIXTURES / "snapshot-v1.txt").read_text().strip()
# Caio has slept since the first of twelve matches. Ana and Bia are in the thirteenth.
KEPT = json.loads((FIXTURES / "snapshots-v1.json").read_text())


def test_the_first_format_always_opens():
    snapshot = Sealer(SECRET).open(FIRST)
    table, ledger = snapshot.table, Ledger("id", snapshot.facts)
    people = ledger.view(Roster).people
    assert [person.name for person in people.values()] == ["Ana", "Bia", "Caio", "Duda", "Zé"]
    tallies = sorted((people[n].name, each.won, each.lost) for _, n, each in standings(ledger))
    assert tallies == [("Ana", 1, 0), ("Bia", 0, 1), ("Caio", 1, 0), ("Duda", 0, 1)]
    assert (table.setup.timer, table.queue, table.played) == (30, [1], 1)
    assert results_among(snapshot.facts, 1)[0].score == (0, 12)
    assert [hand.score_after for hand in table.match.hands.all()] == [(0, 1), (0, 1)]
    assert table.match.hand.held[0] == ("5d",)
    assert table.match.hand.betting.pending


def upgraded(party, scene, name):
    browser = party.browser(name)
    browser.kept = Kept(**KEPT[scene][name])
    return browser


@pytest.mark.parametrize("order", list(itertools.permutations(["Ana", "Bia", "Caio"])))
def test_an_evening_in_the_first_format_goes_on_at_the_same_card_and_migrates(party, order):
    browsers = {name: upgraded(party, "evening", name).connect() for name in order}
    ana = browsers["Ana"]
    assert party.hand.held == (("3h", "Qh"), ("2h", "4h"))
    assert ana.tally == [("Ana", 8, 4), ("Bia", 4, 8)]
    assert (len(party.room.roster.members), len(ana.results)) == (3, 10)
    party.win(0)
    party.restart()
    browsers["Bia"].connect()
    assert browsers["Bia"].tally == [("Ana", 9, 4), ("Bia", 4, 9)]


def test_a_match_that_the_first_format_had_counted_is_not_counted_again(party):
    caio = upgraded(party, "evening", "Caio").connect()
    party.wait(REVIVAL_GRACE)
    caio.send(commands.GoOn)
    party.win(1)
    upgraded(party, "evening", "Ana").connect()
    assert caio.tally == [("Ana", 8, 4), ("Bia", 4, 8)]


def test_a_series_in_the_first_format_goes_on(party):
    me = upgraded(party, "series", "solo").connect("solo")
    assert me.has["games"] == [1, 0]
    me.send(commands.Start)
    party.win(0)
    assert party.match.games == (2, 0)


def test_the_second_format_always_opens(party):
    stored = json.loads((FIXTURES / "table-v2.json").read_text())
    ana = party.browser("Ana")
    ana.kept.keep(stored)
    ana.connect()
    assert ana.tally == [("Ana", 1, 0), ("Bia", 0, 1), ("Caio", 1, 0), ("Duda", 0, 1)]
    assert (party.table.setup.timer, party.match.earlier) == (30, (1, 0))
    assert (len(party.table.queue), len(party.table.resting)) == (1, 1)
    assert party.hand.betting.pending


def test_every_field_of_a_table_is_stored(party):
    ana, *_, fabi = party.started("Ana Bia Caio Duda Edu Fabi", best_of="3", reveal="true")
    fabi.send(commands.Rest, True)
    for side in 0, 0, 1:
        party.win(side)
        stored = Sealer(SECRET).open(ana.has["snapshot"]).table
        assert stored.match.hands.all() == party.match.hands.all()
        stored.match = msgspec.structs.replace(stored.match, hands=party.match.hands)
        assert stored == party.table
        ana.send(commands.Start)


def test_what_a_browser_keeps_shows_no_name_or_card(party):
    ana, _ = party.started("Anastasia Bia")
    for sealed in ana.kept.snapshot, *ana.kept.sealed().values():
        token = Fernet._get_unverified_token_data(sealed)[1]
        assert b"Anastasia" not in token
        assert b'"deal"' not in token


def test_another_servers_snapshot_is_refused(party):
    with pytest.raises(DamagedError):
        Sealer("another key").open(party.solo().has["snapshot"])


@given(st.data())
def test_a_changed_snapshot_is_refused_or_reads_the_same(data):
    start = data.draw(st.integers(0, len(FIRST)))
    end = data.draw(st.integers(start, len(FIRST)))
    try:
        opened = Sealer(SECRET).open(FIRST[:start] + data.draw(st.text()) + FIRST[end:])
    except DamagedError:
        return
    assert encode(opened.table) == encode(Sealer(SECRET).open(FIRST).table)


def test_the_largest_snapshot_fits_a_message():
    """Trios after 100 hands. At most 23 hands score, so this allows 77 with three tied tricks."""
    party = Party()
    ana, *_ = party.started("A B C D E F", seats="6")
    party.rig()
    longest = play(
        "3c 4c 2c | 4d 3d 5d | 5c 6c 7c | 5h 6h 7h | 5s 6s 7s | 4h 4s 6d",
        "raise fold fold raise fold fold raise fold fold raise fold fold accept 3c 4d 5c 5h 5s 4h "
        "cover:4c 3d cover:6c cover:6h cover:6s cover:4s "
        "cover:5d cover:7c cover:7h cover:7s cover:6d",
    )
    party.match.hands = Hands(*[longest] * 100)
    ana.send(commands.Lock, True)
    assert len(ana.has["snapshot"]) + 1000 < MAX_SNAPSHOT < MESSAGE_BYTES - 30_000


def test_the_longest_ledger_has_few_enough_pages():
    """Once its people are fixed, each member can still meet the others, and go."""
    assert (MAX_FACTS + MAX_MATCHES + 2 * MAX_PEOPLE) / PAGE_SPAN < MAX_PAGES

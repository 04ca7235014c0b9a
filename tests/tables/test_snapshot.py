from pathlib import Path

import pytest
from cryptography.fernet import Fernet
from hypothesis import given
from hypothesis import strategies as st

from tests.support.hands import play
from tests.support.party import SECRET, Party
from truco.serving.limits import MESSAGE_BYTES
from truco.tables import commands
from truco.tables.state.match import Hands
from truco.tables.state.seating import MAX_NAME, MAX_PEOPLE
from truco.tables.storage.snapshot import MAX_SNAPSHOT, DamagedError, Sealer, encode
from truco.tables.tally import RESULTS_KEPT, result_for

FIXTURE = Path(__file__).parents[1] / "fixtures" / "snapshot-v1.txt"


def test_the_first_format_always_opens():
    table = Sealer(SECRET).open(FIXTURE.read_text().strip()).table
    tallies = [(person.name, person.won, person.lost) for person in table.people.values()]
    assert tallies == [("Ana", 1, 0), ("Bia", 0, 1), ("Caio", 1, 0), ("Duda", 0, 1), ("Zé", 0, 0)]
    assert (table.setup.timer, table.queue, table.played) == (30, [1], 1)
    assert table.people[1].results[0].score == (0, 12)
    assert [hand.score_after for hand in table.match.hands.all()] == [(0, 1), (0, 1)]
    assert table.match.hand.held[0] == ("5d",)
    assert table.match.hand.betting.pending


def test_a_snapshot_shows_no_name_or_card(party):
    ana, _ = party.started("Anastasia Bia")
    token = Fernet._get_unverified_token_data(ana.has["snapshot"])[1]
    assert b"Anastasia" not in token
    assert b'"deal"' not in token


def test_another_servers_snapshot_is_refused(party):
    with pytest.raises(DamagedError):
        Sealer("another key").open(party.solo().has["snapshot"])


@given(st.data())
def test_a_changed_snapshot_is_refused_or_reads_the_same(data):
    sealed = FIXTURE.read_text().strip()
    start = data.draw(st.integers(0, len(sealed)))
    end = data.draw(st.integers(start, len(sealed)))
    try:
        opened = Sealer(SECRET).open(sealed[:start] + data.draw(st.text()) + sealed[end:])
    except DamagedError:
        return
    assert encode(opened.table) == encode(Sealer(SECRET).open(sealed).table)


def test_the_largest_snapshot_fits_a_message():
    """A full house with long emoji names and every result kept, in trios, after 100 hands.

    A match has at most 23 hands that score, so this allows 77 in which all three tricks tie.
    """
    party = Party()
    ana, *_ = party.started(" ".join(f"p{number}" for number in range(MAX_PEOPLE)), seats="6")
    party.rig()
    for person in party.table.people.values():
        person.name = "😀" * MAX_NAME
        person.results = [result_for(party.match, 0, party.now)] * RESULTS_KEPT
    longest = play(
        "3c 4c 2c | 4d 3d 5d | 5c 6c 7c | 5h 6h 7h | 5s 6s 7s | 4h 4s 6d",
        "raise fold fold raise fold fold raise fold fold raise fold fold accept 3c 4d 5c 5h 5s 4h "
        "cover:4c 3d cover:6c cover:6h cover:6s cover:4s "
        "cover:5d cover:7c cover:7h cover:7s cover:6d",
    )
    party.match.hands = Hands(*[longest] * 100)
    ana.send(commands.Lock, True)
    assert len(ana.has["snapshot"]) < MAX_SNAPSHOT < MESSAGE_BYTES - 30_000

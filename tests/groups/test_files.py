import json
import secrets
import unicodedata
from pathlib import Path
from random import Random

import pytest

from tests.groups.club import Club, grow, in_a_loop, new_registry, refused
from truco.groups import commands
from truco.groups.limits import MAX_FILE_BYTES, MAX_MATCHES, MAX_MEMBERS, MAX_STORED
from truco.groups.notices import Reason
from truco.groups.storage.facts import PORTABLE, Game
from truco.groups.storage.files import BadGroupFileError, Flaw, exported, read_facts

FIXTURE = Path(__file__).parent.parent / "fixtures/group-v1.json"
TOKEN = secrets.token_hex(16)


def take(registry, data, token=TOKEN, into=""):
    return registry.by_id(registry.take_file(read_facts(data), token, into, "here")).room


def flawed(flaw, fact=0):
    return pytest.raises(BadGroupFileError, check=lambda e: (e.flaw, e.fact) == (flaw, fact))


def edited(tag, index, value):
    file = json.loads(FIXTURE.read_bytes())
    next(fact for fact in file["facts"] if fact[0] == tag)[index] = value
    return json.dumps(file).encode()


@in_a_loop
def test_a_file_of_version_1_opens_whole_on_any_server_and_twice_doubles_nothing():
    registry, data = new_registry("another key"), FIXTURE.read_bytes()
    room = take(registry, data)
    version = room.ledger.version
    assert take(registry, data) is room
    assert room.ledger.version == version
    assert exported(room.ledger) == data
    assert all(room.ledger.count(kind) for kind in PORTABLE)
    group = room.group
    assert (group.charter.name, group.season, group.setup.rules.variant) == ("Quinta", 2, "mineiro")
    assert len(group.members.active) == 8
    assert group.latest_tournament.progress.podium


@in_a_loop
def test_a_file_cannot_be_used_to_take_a_group_over():
    club = Club()
    data = exported(club.ledger)
    assert club.phones["Ana"].key.encode() not in data
    beto = club.phones["Beto"].token
    assert take(club.registry, data, beto) is not club.room
    with refused(Reason.ORGANISERS_ONLY):
        take(club.registry, data, beto, into=club.id)
    with flawed(Flaw.ANOTHER_GROUP):
        take(club.registry, edited("charter", 2, "other"), club.token, into=club.id)


@in_a_loop
def test_its_founder_gets_the_same_link_under_a_new_key_and_files_merge():
    club = Club()
    club.do("Ana", commands.AddMember("Z\ufffd"))
    before = exported(club.ledger)
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    registry = new_registry("another key")
    for data in (before, exported(club.ledger), before):
        room = take(registry, data, club.token)
    assert (room.group.id, room.ledger.count(Game)) == (club.id, 1)


@pytest.mark.parametrize(
    ("data", "flaw", "fact"),
    [
        (b" \n", Flaw.EMPTY, 0),
        (b"name,wins\nAna,3", Flaw.NOT_A_GROUP, 0),
        (b'{"format": "truco-profile", "version": 1}', Flaw.NOT_A_GROUP, 0),
        (b'{"truco-group":' * 100_000, Flaw.BROKEN, 0),
        (FIXTURE.read_bytes()[:-9], Flaw.BROKEN, 0),
        (b'{"format": "truco-group", "version": 2}', Flaw.NEWER, 0),
        (b'{"format": "truco-group", "version": 1, "facts": []}', Flaw.NO_CHARTER, 0),
        (("game", 7, [12, 12]), Flaw.BAD_SCORE, 24),
        (("game", 6, [[1], []]), Flaw.BAD_SIDES, 24),
        (("game", 2, '"><b>'), Flaw.BAD_FACT, 24),
        (("game", 1, 10**9), Flaw.BAD_FACT, 24),
        (("game", 0, "browser"), Flaw.BAD_FACT, 24),
        (("persona", 3, "A\u202eB"), Flaw.BAD_NAME, 3),
        (("tournament", 6, [[1, 2]]), Flaw.BAD_SIDES, 32),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_is_refused_with_its_cause(data, flaw, fact):
    with flawed(flaw, fact):
        read_facts(edited(*data) if isinstance(data, tuple) else data)


def test_a_file_reads_the_same_as_editors_save_it_or_says_why_not():
    text = FIXTURE.read_text("utf-8")
    resaved = json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    assert read_facts(resaved) == read_facts(text.encode())
    assert read_facts(unicodedata.normalize("NFD", text).encode()) == read_facts(text.encode())
    with flawed(Flaw.NOT_UTF8):
        read_facts(text.encode("cp1252"))


@in_a_loop
def test_a_full_group_fits_in_storage_refuses_more_and_loses_nothing():
    club = Club()
    grow(club.ledger, Random(1), MAX_MEMBERS, MAX_MATCHES - 1)
    game = club.count("Beto", "Ana Beto", "Cida Davi", (12, 3))
    assert club.room.stored() < MAX_STORED
    before = exported(club.ledger)
    with refused(Reason.FULL):
        club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    with refused(Reason.FULL):
        club.do("Ana", commands.Deal(0))
    with refused(Reason.TOO_MANY_MEMBERS):
        club.do(club.arrive(), commands.Enrol("Zé"))
    assert exported(club.ledger) == before
    club.confirm("Cida", game)
    assert len(before) < MAX_FILE_BYTES
    assert take(new_registry("another key"), before).ledger.count(Game) == MAX_MATCHES

    grow(club.ledger, Random(2), 2 * MAX_MEMBERS, 0)
    with flawed(Flaw.TOO_LARGE):
        take(new_registry(), exported(club.ledger))

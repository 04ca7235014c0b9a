import pytest

from tests.groups.club import Club, in_a_loop, refused
from truco.groups import commands
from truco.groups.handlers import flow
from truco.groups.notices import Reason
from truco.groups.storage.facts import Persona
from truco.groups.storage.files import exported


def knock(club, name):
    phone = club.arrive()
    club.do(phone, commands.Claim(club.ids[name]))
    return phone, [number for number, each in club.room.knocks.items() if each.key == phone.key]


@in_a_loop
def test_a_wiped_browser_gets_nothing_until_a_member_vouches_for_it():
    club = Club()
    club.leave("Cida")
    phone, claims = knock(club, "Cida")
    for command in (commands.Vouch(claims, True), commands.Deal(0)):
        with refused(Reason.MEMBERS_ONLY):
            club.do(phone, command)
    club.do("Beto", commands.Vouch(claims, True))
    assert club.room.person(phone) == club.room.person(club.phones["Cida"]) == club.ids["Cida"]
    club.do("Cida", commands.SignOutOthers(club.ids["Cida"]))
    assert not club.room.person(phone)


@in_a_loop
def test_one_tap_lets_a_whole_room_of_empty_phones_back_in():
    club = Club(12)
    club.leave(*[*club.phones][1:])
    phones = {name: knock(club, name)[0] for name in club.ids}
    club.do("Ana", commands.Vouch([*club.room.knocks], True))
    assert {name: club.room.person(phone) for name, phone in phones.items()} == club.ids
    assert club.room.in_hand()[club.ids["Ana"]] == phones["Ana"].key


@pytest.mark.parametrize("typed", ["beto", " BETO ", "Be\u200bto", "Bеto"])
@in_a_loop
def test_typing_a_members_name_asks_to_be_them(typed):
    club = Club()
    club.do(club.arrive(), commands.Enrol(typed))
    assert [each.person for each in club.room.knocks.values()] == [club.ids["Beto"]]
    assert len(club.group.members.active) == 4


@in_a_loop
def test_a_stranger_who_walks_in_on_sleeping_phones_cannot_vouch():
    club = Club()
    club.leave(*club.phones)
    stranger = club.arrive()
    club.do(stranger, commands.Enrol("Zé"))
    _, claims = knock(club, "Ana")
    with refused(Reason.CANNOT_VOUCH):
        club.do(stranger, commands.Vouch(claims, True))
    flow.arrive(club.room, club.phones["Beto"])
    club.do("Beto", commands.Vouch(claims, True))
    assert not club.room.knocks


@in_a_loop
def test_a_member_cannot_give_away_the_name_of_someone_who_is_there():
    club = Club()
    phone, claims = knock(club, "Cida")
    with refused(Reason.CANNOT_VOUCH):
        club.do("Beto", commands.Vouch(claims, True))
    club.do("Cida", commands.Vouch(claims, False))
    assert phone.declined
    assert not club.room.person(phone)


@in_a_loop
def test_in_a_locked_group_a_new_member_needs_vouching_for():
    club = Club()
    club.do("Ana", commands.SetCharter("Sexta", locked=True))
    phone = club.arrive()
    club.do(phone, commands.Enrol("Zé", "dog"))
    assert not club.room.person(phone)
    club.do("Davi", commands.Vouch([*club.room.knocks], True))
    assert club.group.members.active[club.room.person(phone)].portrait == "dog"


@in_a_loop
def test_organisers_commands_are_theirs_alone_and_one_of_them_always_remains():
    club = Club()
    ana, beto, cida = club.team("Ana Beto Cida")
    for command in (
        commands.SetRole(beto, "organiser"),
        commands.Rename(cida, "Boba"),
        commands.Erase(cida),
        commands.SignOutOthers(ana),
        commands.Merge(ana, beto),
        commands.SetRules({"seats": "2"}),
        commands.Deal(0),
    ):
        with refused(Reason.ORGANISERS_ONLY):
            club.do("Beto", command)
    with refused(Reason.LAST_ORGANISER):
        club.do("Ana", commands.SetRole(ana, "member"))
    club.do("Ana", commands.SetRole(beto, "organiser"))
    club.do("Beto", commands.SetRole(cida, "removed"))
    with refused(Reason.REMOVED):
        club.do("Cida", commands.Enrol("Outra"))
    club.do("Ana", commands.Erase(ana))
    club.do("Beto", commands.Erase(beto))
    assert club.group.members.organisers == {club.ids["Davi"]}


@in_a_loop
def test_merging_joins_a_duplicates_matches_and_browsers_and_can_be_undone():
    club = Club(5)
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    club.count("Ana", "Ana Beto", "Cida Edu", (4, 12))
    davi, edu = club.team("Davi Edu")
    with refused(Reason.NOT_DUPLICATES):
        club.do("Ana", commands.Merge(edu, club.ids["Cida"]))
    club.do("Ana", commands.Merge(edu, davi))
    assert (club.record("Davi"), club.record("Edu")) == ((1, 1), (0, 0))
    assert club.room.person(club.phones["Edu"]) == davi
    club.do("Ana", commands.Merge(edu, edu))
    assert (club.record("Davi"), club.record("Edu")) == ((0, 1), (1, 0))


@in_a_loop
def test_an_erased_name_leaves_every_page_and_no_other_copy_brings_it_back():
    club = Club()
    beto = club.ids["Beto"]
    club.do("Beto", commands.NameTeam(club.team("Ana Beto"), "Beto e cia"))
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    old = [fact for page in club.ledger.page_versions for fact in club.ledger.on_page(page)]
    club.do("Beto", commands.Erase(beto))
    club.ledger.merge([*old, Persona(10**6, beto, "Beto", "cap")])
    binder = club.registry.binder
    pages = binder.lacking(club.ledger, {}).values()
    assert "Beto" not in repr([binder.open(club.id, page.sealed) for page in pages])
    assert b"Beto" not in exported(club.ledger)
    assert not club.room.person(club.phones["Beto"])
    assert club.record("Ana") == (1, 0)

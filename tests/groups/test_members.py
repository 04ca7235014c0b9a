import pytest

from tests.groups.club import Club, in_a_loop, refused
from truco.groups import commands
from truco.groups.notices import Reason
from truco.groups.scoring.scorecard import Scorecard
from truco.groups.storage.facts import Merged, Persona, TeamName
from truco.groups.storage.files import exported, read_facts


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
def test_the_link_gives_a_stranger_nothing_until_a_members_page_answers_for_them():
    """Beto's phone is asleep, but its socket lingers."""
    club = Club()
    club.leave("Ana", "Cida", "Davi")
    stranger = club.arrive()
    club.do(stranger, commands.Enrol("Zé"))
    ze, cida = club.room.person(stranger), club.ids["Cida"]
    club.do(stranger, commands.Welcome([ze]))
    _, claims = knock(club, "Cida")
    for command, reason in (
        (commands.Vouch(claims, True), Reason.CANNOT_VOUCH),
        (commands.NewNight(0), Reason.ORGANISERS_ONLY),
        (commands.Rest(cida, True), Reason.ORGANISERS_ONLY),
        (commands.Pair((ze, cida)), Reason.NEWCOMER),
        (commands.Count("12345678", ((ze,), (cida,)), Scorecard([(12, 0)])), Reason.NEWCOMER),
    ):
        with refused(reason):
            club.do(stranger, command)
    club.do("Beto", commands.Welcome([ze]))
    club.do(stranger, commands.Vouch(claims, True))
    assert not club.room.knocks


@in_a_loop
def test_an_organisers_name_takes_an_organiser_or_someone_who_has_played():
    club = Club(5)
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    phone, claims = knock(club, "Ana")
    with refused(Reason.CANNOT_VOUCH):
        club.do("Beto", commands.Vouch(claims, True))
    club.leave("Ana")
    with refused(Reason.CANNOT_VOUCH):
        club.do("Edu", commands.Vouch(claims, True))
    club.do("Beto", commands.Vouch(claims, True))
    assert club.room.person(phone) == club.ids["Ana"]


@in_a_loop
def test_a_founders_lost_phone_stays_signed_out():
    club = Club()
    lost, (new, claims) = club.phones["Ana"], knock(club, "Ana")
    lost.founder = True
    club.do(lost, commands.Vouch(claims, True))
    club.do(new, commands.SignOutOthers(club.ids["Ana"]))
    club.do(lost, commands.Claim(club.ids["Ana"]))
    assert not club.room.person(lost)
    with refused(Reason.ORGANISERS_ONLY):
        club.registry.take_file(read_facts(exported(club.ledger)), club.token, "", "here")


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
def test_a_match_that_ends_after_a_merge_of_two_of_its_players_counts_once():
    club = Club()
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    club.bring([Merged(999, *club.team("Beto Ana"))])
    assert club.record("Ana") == (1, 0)


@in_a_loop
def test_an_erased_name_leaves_every_page_and_no_other_copy_brings_it_back():
    club = Club()
    beto = club.ids["Beto"]
    club.do("Beto", commands.NameTeam(club.team("Ana Beto"), "Beto e cia"))
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    club.do("Ana", commands.AddMember("Beto 2"))
    club.do("Ana", commands.Merge(club.ledger.all(Persona)[-1].person, beto))
    old = club.copy()
    club.do("Beto", commands.Erase(beto))
    later = Persona(999, beto, "Beto", "cap"), TeamName(999, club.team("Beto Cida"), "Beto!")
    club.bring([*old, *later])
    binder = club.registry.binder
    pages = binder.lacking(club.ledger, {}).values()
    assert "Beto" not in repr([binder.open(club.id, page.sealed) for page in pages])
    assert b"Beto" not in exported(club.ledger)
    assert not club.room.person(club.phones["Beto"])
    assert club.record("Ana") == (1, 0)

"""Coming into a group: the invitation, picking a name, and vouching."""

from collections import Counter

from django.urls import reverse

from truco.groups.codes import spaced
from truco.groups.handlers.door_commands import may_vouch
from truco.serving.addresses import address_choices, invite_url, reachable_by_others
from truco.web.groups.presenters.cast import Cast
from truco.web.groups.presenters.scene import Context, GroupScene, Reader, Section, render, section
from truco.web.presenters.fragments import localized
from truco.web.presenters.people import qr_code


@localized
def absent(why: str) -> str:
    """Why a browser found no group."""
    return render("absent", {"why": why})


def welcome(scene: GroupScene, reader: Reader) -> list[Section]:
    """The page of someone who isn't a member, or whose browser the group doesn't know."""
    members, caller, language = scene.group.members, reader.caller, reader.language
    if members.roles.get(members.owner_of(caller.key)) == "removed":
        return [Section("absent", absent(language, "removed"))]
    if knock := next((k for k in scene.room.knocks.values() if k.key == caller.key), None):
        return [knocking(scene, language, knock.person, knock.name)]
    return [door(scene, language, caller.declined), enrol(scene, language)]


@section("door")
def door(scene: GroupScene, cast: Cast, declined: bool) -> Context:
    return {"people": cast.all(scene.group.members.active), "declined": declined}


@section("enrol")
def enrol(scene: GroupScene, cast: Cast) -> Context:
    return {}


@section("knocking")
def knocking(scene: GroupScene, cast: Cast, person: int, name: str) -> Context:
    return {"who": cast.who(person), "name": name}


def knocks_for(scene: GroupScene, reader: Reader) -> Section:
    waiting = scene.room.knocks.items()
    allowed = [n for n, knock in waiting if may_vouch(scene.room, reader.me, knock, scene.online)]
    return knocks(scene, reader.language, tuple(allowed))


@section("knocks", live=True)
def knocks(scene: GroupScene, cast: Cast, numbers: tuple[int, ...]) -> Context | None:
    """Two browsers that ask for one name are left out of "Let them all in"."""
    waiting = {number: scene.room.knocks[number] for number in numbers}
    askers = Counter(knock.person or knock.name for knock in waiting.values())
    rows = [
        {
            "number": n,
            "who": cast.who(k.person),
            "name": k.name,
            "twice": askers[k.person or k.name] > 1,
        }
        for n, k in waiting.items()
    ]
    return (
        {"rows": rows, "all": [row["number"] for row in rows if not row["twice"]]} if rows else None
    )


def invitation_for(scene: GroupScene, reader: Reader) -> Section:
    link = invite_url(reader.scope, reverse("group", args=[scene.group.id]))
    addresses = tuple(address_choices(reader.scope))
    return invitation(scene, reader.language, link, reachable_by_others(reader.scope), addresses)


@section("invitation")
def invitation(
    scene: GroupScene, cast: Cast, link: str, reachable: bool, addresses: tuple[str, ...]
) -> Context:
    return {
        "link": link,
        "site": link.split("/")[2],
        "code": spaced(scene.group.id),
        "qr": qr_code(link),
        "id": scene.group.id,
        "reachable": reachable,
        "addresses": addresses,
    }

"""What a TV shows late on a busy night, and what it fails to fit."""

from tests.support.party import Party
from truco.tables import commands

NAMES = "Bia Maria_Eduarda Caio João_Henrique Duda Edu Fê Gabi Hugo Iara Juca Lia Malu Nando"
DRAW = """(content) => {
    const pushed = new DOMParser().parseFromString(content, "text/html");
    document.getElementById("screen").innerHTML = pushed.getElementById("screen").innerHTML;
}"""
CUT_OFF = """() => [...document.querySelectorAll(".tally tr, .queue li, .chair, .qr, .who")]
    .filter((each) => {
        const { top, right, bottom } = each.getBoundingClientRect();
        const isCut = each.matches(".who") && each.scrollWidth > each.clientWidth;
        return isCut || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    }).map((each) => each.textContent)"""


def screens():
    """The markup of a match in progress, then of the lobby, with everyone in the tally."""
    party = Party()
    people = party.gather(NAMES, seats="6")
    people[0].send(commands.Start)

    def on_tv():
        tv = party.browser("tv", language="pt-br").connect("tv")
        tv.disconnect()
        return tv.has["content"]

    for _ in range(5):
        party.win(0)
        people[0].send(commands.Start)
    yield on_tv()
    party.win(0)
    people[0].send(commands.OpenLobby)
    yield on_tv()

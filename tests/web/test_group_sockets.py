import asyncio
import csv
import io
from urllib.error import HTTPError

import pytest
from django.utils import translation

from tests.support.bots import leave
from tests.support.members import Member, gather_group, let_wiped_phones_in, post
from truco.groups.scoring.season import Figures
from truco.groups.storage.files import BadGroupFileError, Flaw
from truco.web.groups.presenters import words
from truco.web.groups.presenters.cast import Who
from truco.web.groups.presenters.results import as_csv


def test_twelve_empty_phones_are_back_with_a_tap_each_and_one_from_the_host(server):
    async def main():
        host, *others = await gather_group(server, 12)
        people = {each.state["me"] for each in (host, *others)}
        await leave(others)
        phones = await let_wiped_phones_in(host, 12)
        assert {each.state["me"] for each in phones} == people
        await leave([host, *phones])

    asyncio.run(main())


def test_the_link_alone_gets_no_page_of_the_ledger_and_no_file(server):
    async def main():
        [host] = await gather_group(server, 1)
        await host.leave()
        stranger = await Member(server, host.group).open()
        assert not stranger.pages
        assert "seed" not in stranger.state
        await stranger.do(do="enrol", nickname="Zé")
        with pytest.raises(HTTPError) as refusal:
            post(server, f"/g/{host.group}/export/", stranger.token)
        assert b"only just joined" in refusal.value.read()
        await host.open()
        await stranger.until(lambda: "seed" in stranger.state)
        assert "Zé" in post(server, f"/g/{host.group}/export/", stranger.token)
        await leave([host, stranger])

    asyncio.run(main())


def test_a_bad_file_is_explained_in_portuguese():
    with translation.override("pt-br"):
        said = words.flaw(BadGroupFileError(Flaw.BAD_FACT, 7))
    assert said == "O item 7 deste arquivo está danificado. Nada foi importado."


def test_names_stay_text_in_a_spreadsheet():
    risky = ["=1+1", "+55", "-x", "@a", "＝A1", "007", "1/2", "R$ 5", "TRUE", "Mar 3", "Abril-2"]
    plain = ["Ana", 'Zé; o "bom", né', "Márcia", "Marcos", "🃏", "Amigo 1"]
    rows = [(1, Who(1, name, ""), Figures()) for name in risky + plain]
    for language, delimiter in (("en", ","), ("pt-br", ";")):
        with translation.override(language):
            _, *read = csv.reader(io.StringIO(as_csv(rows)), delimiter=delimiter)
        assert [row[1] for row in read] == [f"'{name}" for name in risky] + plain

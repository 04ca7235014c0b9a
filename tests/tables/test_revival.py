import itertools

import pytest

from tests.support.hands import play
from tests.support.party import Party, controls
from tests.tables.denial import denied
from truco.tables import commands
from truco.tables.entry import Hello, arrive
from truco.tables.live.revival import Brought
from truco.tables.live.room import REVIVAL_GRACE, Visitor
from truco.tables.notices import Notice
from truco.tables.registry import MAX_TABLES_PER_ADDRESS, TooManyTablesError
from truco.tables.storage.snapshot import Sealer

PAIRS = "3c 4d 5d | Kc 7h 5s | 2c 6d 6h | Ac Qd 4s"


def test_a_solo_match_resumes_at_the_same_card(party):
    me = party.solo(seats="4")
    party.rig(play(PAIRS, "3c Kc 2c Ac cover:4d raise"))
    before = party.hand, me.html
    party.restart()
    me.connect("solo")
    assert (party.hand, me.html) == before


def test_a_live_table_wins_over_an_older_snapshot(party):
    me = party.solo()
    party.rig(play("3c 4d 5d | Kc 7h 5s"))
    old = me.has["snapshot"]
    me.act("3c")
    me.disconnect()
    me.connect("solo", snapshot=old)
    assert party.hand.held[0] == ("4d", "5d")


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_the_newest_snapshot_wins_whoever_is_back_first(party, order):
    ana, bia, caio = people = party.started("Ana Bia Caio")
    party.rig(play(PAIRS))
    ana.act("3c")
    ana.disconnect()
    bia.act("Kc")
    bia.disconnect()
    caio.act("2c")
    before, code = party.hand, party.table.code
    party.restart()
    for index in order:
        assert not party.runner or not party.asked()
        people[index].connect()
    assert (party.hand, party.table.code, party.room.stamp.epoch) == (before, code, 0)
    assert party.asked()


def test_nobody_moves_while_the_table_waits(party):
    ana, _ = party.started("Ana Bia", seats="2")
    party.rig(play("3c 4d 5d | Kc 7h 5s"))
    party.restart()
    ana.connect()
    assert "Waiting for <bdi>Bia" in ana.html
    assert not controls(ana.html)
    with denied(party, Notice.NOT_NOW):
        ana.act("3c")


def test_a_phone_that_drops_after_the_revival_is_only_away(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play("3c 4d 5d | Kc 7h 5s"))
    party.restart()
    ana.connect()
    bia.connect()
    party.wait(REVIVAL_GRACE)
    bia.disconnect()
    with denied(party, Notice.STALE):
        ana.send(commands.GoOn)
    assert "3c" in controls(ana.html)


def test_going_on_without_the_host_deals_the_hand_again_and_tells_them(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play("3c 4d 5d | Kc 7h 5s", "3c", score=(5, 7)))
    before = party.hand.deal
    party.restart()
    bia.connect()
    with denied(party, Notice.STALE):
        bia.send(commands.GoOn)
    party.wait(REVIVAL_GRACE)
    assert "Go on without them <small>this hand is dealt again" in bia.html
    bia.send(commands.GoOn)
    assert (party.hand.deal.score, party.hand.history) == ((5, 7), ())
    assert party.hand.deal.cards != before.cards
    party.computer()
    ana.connect()
    assert "went on without you" in ana.notices
    assert ana.has["stamp"][0] > 0
    party.finish()


def test_an_old_lobby_gives_way_to_the_match_that_followed_it(party):
    ana, bia = party.gather("Ana Bia")
    ana.send(commands.Rest, True)
    ana.disconnect()
    party.wait(60)
    bia.send(commands.Start)
    before = party.hand
    party.restart()
    ana.connect()
    bia.connect()
    assert party.hand == before


def test_a_table_that_has_moved_on_outranks_any_snapshot_brought_to_it(party):
    ana, bia = party.gather("Ana Bia")
    bia.send(commands.Rest, True)
    ana.disconnect()
    for name in "abcdef":
        bia.send(commands.Sit, name)
    newest = bia.has["stamp"]
    party.restart()
    ana.connect().send(commands.Start)
    before = party.hand
    bia.connect()
    assert party.hand == before
    assert bia.has["stamp"] > newest


def test_the_evening_is_in_the_snapshot(party):
    people = party.started("Ana Bia Caio", seats="2")
    party.win(0, losers_points=0)
    people[0].send(commands.OpenLobby)
    before = party.table
    party.restart()
    for person in people:
        person.connect()
    assert party.table == before


def test_a_snapshot_alone_grants_no_seat(party):
    ana, _ = party.started("Ana Bia", seats="2")
    thief = party.browser("thief").connect(snapshot=ana.has["snapshot"])
    assert 'name="action"' not in thief.html
    assert "snapshot" not in thief.has


def test_a_solo_table_cannot_be_entered_by_anyone_else(party):
    me = party.solo()
    table, snapshot = me.has["table"]["id"], me.has["snapshot"]
    for mode in "guest", "tv":
        assert not arrive(party.registry, Hello(mode, "x" * 16, table=table), {}, "").runner
    arrival = arrive(
        party.registry, Hello("solo", "x" * 16, table=table, snapshot=snapshot), {}, ""
    )
    assert arrival.damaged
    assert arrival.runner is not party.runner


def test_a_reused_code_never_merges_two_tables():
    old, new = Party(seed=1), Party(seed=2)
    [ana], [bia] = old.gather("Ana"), new.gather("Bia")
    old.table.code = new.table.code
    old.change()
    returning, pages = {"code": new.table.code, **ana.kept.hello()}, ana.kept.sealed()
    revived = arrive(
        new.registry, Hello("guest", ana.token, table=old.table.id, **returning), pages, ""
    )
    assert revived.runner.room.table.id == old.table.id
    assert revived.runner.room.table.code != new.table.code
    invited = arrive(new.registry, Hello("guest", ana.token, **returning), pages, "")
    assert (invited.runner, invited.brought) == (new.runner, Brought())
    assert new.room.roster.members == [bia.person]


def test_a_code_is_read_in_any_case_and_with_stray_spaces(party):
    party.gather("Ana")
    code = party.table.code
    hello = Hello("guest", "x" * 16, code=f" {code[:3].lower()} - {code[3:]}\n")
    assert arrive(party.registry, hello, {}, "").runner is party.runner


def test_an_address_gives_up_its_empty_tables_before_it_is_refused(party):
    def host(address):
        return arrive(party.registry, Hello("host", "x" * 16), {}, address).runner

    runners = [host("a") for _ in range(MAX_TABLES_PER_ADDRESS)]
    for runner in runners[1:]:
        runner.room.visitors.append(Visitor(None))
    host("a").room.visitors.append(Visitor(None))
    assert not party.registry.by_id(runners[0].room.table.id)
    with pytest.raises(TooManyTablesError):
        host("a")
    assert host("b")


def test_after_a_lost_key_nobody_is_told_to_wait(party):
    ana, _ = party.started("Ana Bia")
    tv = party.browser("TV").connect("tv")
    party.restart()
    assert not tv.connect("tv").arrival.lost
    assert not ana.connect(snapshot="?").arrival.lost
    party.registry.sealer = Sealer("a new key")
    assert ana.connect().arrival.lost
    assert tv.connect("tv").arrival.lost


def test_a_snapshot_whose_ledger_is_damaged_waits_for_someone_elses(party):
    ana, bia = party.started("Ana Bia", seats="2")
    before = party.hand
    party.restart()
    ana.kept.pages = {0: ["digest", "damaged"]}
    assert (ana.connect().arrival.runner, ana.arrival.damaged) == (None, True)
    bia.connect()
    ana.connect()
    assert party.hand == before
    assert ana.kept.pages == bia.kept.pages

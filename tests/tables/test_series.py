from tests.tables.denial import denied
from truco.tables import commands
from truco.tables.notices import Notice


def at_one_nil(party):
    people = party.started("Ana Bia Caio", seats="2", best_of="3")
    party.win(0)
    return people


def test_the_lobby_and_the_standings_keep_the_series(party):
    ana, bia, _ = people = at_one_nil(party)
    ana.send(commands.OpenLobby)
    assert 'id="series"' in bia.html
    ana.send(commands.EndEvening)
    party.restart()
    for each in people:
        each.connect()
    ana.send(commands.OpenLobby)
    ana.send(commands.Start)
    party.win(0)
    assert party.match.games == (2, 0)


def test_seats_and_rules_change_only_once_the_host_has_ended_the_series(party):
    ana, *_ = at_one_nil(party)
    ana.send(commands.OpenLobby)
    for command in (commands.Configure, {"seats": "4"}), (commands.Assign, 1, "easy"):
        with denied(party, Notice.NOT_NOW):
            ana.send(*command)
    ana.send(commands.DropSeries)
    ana.send(commands.Assign, 1, "easy")
    ana.send(commands.Start)
    assert party.match.games == (0, 0)
    assert ana.tally == [("Ana", 1, 0), ("Bia", 0, 1)]


def test_someone_who_leaves_between_games_is_not_charged_with_the_next(party):
    ana, bia, _ = at_one_nil(party)
    bia.send(commands.Leave)
    ana.send(commands.Start)
    party.win(0)
    assert ana.tally == [("Ana", 2, 0), ("Bia", 0, 1)]


def test_between_games_a_solo_series_stays_on_offer_and_can_be_abandoned(party):
    me = party.solo(best_of="3")
    party.win(0)
    me.send(commands.SetPace, "fast")
    abandoned = me.has["unfinished"]
    assert (me.has["games"], abandoned["outcome"]) == ([1, 0], "abandoned")
    assert abandoned["id"] not in me.results
    me.send(commands.Start)
    assert (party.match.id, me.has["games"]) == (abandoned["id"], None)
    party.win(0)
    assert (me.has["unfinished"], me.has["games"]) == (None, None)

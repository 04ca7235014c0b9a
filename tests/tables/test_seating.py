import json

import pytest

from engine.ai.levels.level import Level
from engine.records import parse_record, restore
from tests.tables.denial import denied
from truco.tables import commands
from truco.tables.notices import Notice
from truco.tables.state.seating import MAX_NAME, MAX_PEOPLE
from truco.tables.tally import standings


def names(party, chairs):
    return [party.table.people[each].name if isinstance(each, int) else each for each in chairs]


def test_guests_fill_the_chairs_and_then_queue(party):
    party.gather("Ana Bia Caio Duda Edu")
    assert names(party, party.table.chairs) == ["Ana", "Bia", "Caio", "Duda"]
    assert names(party, party.table.queue) == ["Edu"]


def test_starting_gives_free_seats_to_computers(party):
    party.started("Ana Bia", seats="6", level="easy")
    assert [(each.person, each.level) for each in party.match.players[2:]] == [(None, "easy")] * 4


@pytest.mark.parametrize("name", ["<b>Zé</b>", "李小龍", "مريم", "👩‍👩‍👧 & {x} %s", "x" * MAX_NAME])
def test_nicknames_stay_text(party, name):
    ana, guest = party.gather("Ana Bia", seats="2")
    guest.send(commands.Sit, name)
    lobby = ana.html
    ana.send(commands.Start)
    escaped = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    for html in lobby, ana.html:
        assert f"<bdi>{escaped}</bdi>" in html
        assert "<b>Zé" not in html


def test_a_nickname_loses_stray_spaces_and_control_characters(party):
    [ana] = party.gather("Ana")
    ana.send(commands.Sit, "  Ana \t\u202e\x02Maria\n")
    assert party.table.people[0].name == "Ana Maria"


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "x" * (MAX_NAME + 1)])
def test_an_empty_or_long_nickname_is_refused(party, name):
    party.gather("Ana")
    guest = party.browser("guest").connect()
    with denied(party, Notice.BAD_NAME):
        guest.send(commands.Sit, name)


def test_two_people_cannot_share_a_nickname(party):
    _, bia = party.gather("Ana Bia")
    with denied(party, Notice.NAME_TAKEN):
        bia.send(commands.Sit, "ANA")


def test_a_table_takes_only_so_many(party):
    party.gather(" ".join(f"p{number}" for number in range(MAX_PEOPLE)))
    late = party.browser("late").connect()
    with denied(party, Notice.FULL):
        late.send(commands.Sit, "late")


def test_a_locked_table_can_be_watched_but_not_joined(party):
    [ana] = party.gather("Ana")
    ana.send(commands.Lock, True)
    guest = party.browser("Bia").connect()
    assert "Ana" in guest.html
    with denied(party, Notice.LOCKED):
        guest.send(commands.Sit, "Bia")


@pytest.mark.parametrize(
    "command",
    [
        (commands.Start,),
        (commands.OpenLobby,),
        (commands.EndEvening,),
        (commands.Configure, {"seats": "2"}),
        (commands.SetPace, "fast"),
        (commands.Assign, 0, "1"),
        (commands.Remove, 0),
        (commands.Lock, True),
        (commands.AnswerClaim, 1, True),
    ],
)
def test_a_code_gives_none_of_the_hosts_controls(party, command):
    _, bia = party.gather("Ana Bia")
    watcher, tv = party.browser("watcher").connect(), party.browser("Ana").connect("tv")
    with denied(party, Notice.HOST_ONLY):
        bia.send(*command)
    for outsider in watcher, tv:
        with denied(party, Notice.NOT_SEATED):
            outsider.send(*command)


def test_the_host_swaps_people_and_seats_computers(party):
    ana, bia, caio = party.gather("Ana Bia Caio")
    ana.send(commands.Assign, 2, str(bia.person))
    ana.send(commands.Assign, 1, "master")
    assert party.table.chairs == [ana.person, Level.MASTER, bia.person, caio.person]


def test_people_are_moved_only_between_matches(party):
    ana, _ = party.started("Ana Bia")
    for command in [(commands.Assign, 2, "1"), (commands.Configure, {}), (commands.OpenLobby,)]:
        with denied(party, Notice.NOT_NOW):
            ana.send(*command)


def test_a_smaller_table_sends_the_last_seats_to_the_front_of_the_queue(party):
    ana, *_ = party.gather("Ana Bia Caio Duda Edu")
    ana.send(commands.Configure, {"seats": "2"})
    assert names(party, party.table.queue) == ["Caio", "Duda", "Edu"]


def test_a_host_can_run_the_table_without_playing(party):
    ana, *_ = party.gather("Ana Bia Caio", seats="2")
    ana.send(commands.Rest, True)
    ana.send(commands.Start)
    assert ana.seat is None
    assert party.match.people == [0, 1]


def test_someone_removed_loses_their_seat_to_a_computer(party):
    ana, bia = party.started("Ana Bia", seats="2")
    ana.send(commands.Remove, bia.person)
    assert "removed you" in bia.notices
    assert 'name="action"' not in bia.html
    party.finish()
    assert ana.has["results"][0]["level"] is None


def test_the_winners_stay_on_and_the_waiting_pair_comes_in(party):
    ana, *_ = party.started("Ana Bia Caio Duda Edu Fabi Gil")
    party.win(1)
    assert names(party, party.table.chairs) == ["Edu", "Bia", "Fabi", "Duda"]
    assert names(party, party.table.queue) == ["Gil", "Ana", "Caio"]
    ana.send(commands.Start)
    assert names(party, [each.person for each in party.match.players])[0] == "Edu"


def test_whoever_got_a_chair_in_mid_match_keeps_it_for_the_next(party):
    ana, bia = party.started("Ana Bia")
    for name in "Caio", "Duda", "Edu", "Fê":
        party.browser(name).connect().send(commands.Sit, name)
    party.win(0)
    assert party.table.chairs == [ana.person, 4, 2, 3]
    assert party.table.queue == [5, bia.person]


def test_a_chair_that_is_given_up_goes_to_the_first_in_the_queue(party):
    ana, bia, caio, duda = party.gather("Ana Bia Caio Duda", seats="2")
    bia.send(commands.Leave)
    assert party.table.chairs == [ana.person, caio.person]
    ana.send(commands.Assign, 1, "")
    assert party.table.chairs == [ana.person, duda.person]


def test_best_of_three_keeps_its_players_until_a_side_has_two_games(party):
    ana, *_ = party.started("Ana Bia Caio", seats="2", best_of="3")
    for side in 0, 1:
        party.win(side)
        assert names(party, party.table.queue) == ["Caio"]
        ana.send(commands.Start)
    party.win(0)
    assert party.match.games == (2, 1)
    assert names(party, party.table.queue) == ["Bia"]


def test_the_evening_ends_with_standings_that_count_routs(party):
    ana, bia, caio = party.started("Ana Bia Caio", seats="2")
    party.win(0, losers_points=0)
    ana.send(commands.Start)
    party.win(1)
    bia.send(commands.Leave)
    ana.send(commands.EndEvening)
    table = [(n, p.name, p.won, p.lost, p.routs, p.routed) for n, _, p in standings(party.table)]
    assert table == [(1, "Caio", 1, 0, 0, 0), (2, "Ana", 1, 1, 1, 0), (3, "Bia", 0, 1, 0, 1)]
    assert 'id="standings"' in caio.html
    assert "Bia" in caio.html


@pytest.mark.parametrize(
    ("people", "reveal", "redacted"),
    [("Ana Bia", "false", True), ("Ana Bia", "true", False), ("Ana", "false", False)],
)
def test_the_review_hides_other_peoples_cards_unless_the_table_chose_otherwise(
    party, people, reveal, redacted
):
    ana, *_ = party.started(people, reveal=reveal)
    party.finish()
    lines = ana.has["review"]["records"].splitlines()
    assert all(("seat" in json.loads(line)) == redacted for line in lines)
    assert ("??" in "".join(lines)) == redacted
    assert restore(parse_record(lines[-1])).score_after == party.hand.score_after

import json

import pytest

from engine.ai.levels.level import Level
from engine.records import parse_record, restore
from tests.tables.denial import denied
from truco.ledger.matches import CarriedMatch
from truco.ledger.nicknames import MAX_NAME
from truco.ledger.standings import standings
from truco.tables import commands
from truco.tables.handlers.host_commands import MAX_MATCHES
from truco.tables.handlers.places import MAX_FACTS, MAX_PEOPLE
from truco.tables.notices import Notice


def names(party, chairs):
    return [
        party.room.roster.people[each].name if isinstance(each, int) else each for each in chairs
    ]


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
    assert party.room.roster.people[ana.person].name == "Ana Maria"


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "\u3164", "\u2800", "x" * (MAX_NAME + 1)])
def test_an_empty_or_long_nickname_is_refused(party, name):
    party.gather("Ana")
    guest = party.browser("guest").connect()
    with denied(party, Notice.BAD_NAME):
        guest.send(commands.Sit, name)


@pytest.mark.parametrize("name", ["ANA", "An\u200ba", "\u0410n\u0430"])
def test_two_people_cannot_share_a_nickname_or_its_looks(party, name):
    _, bia = party.gather("Ana Bia")
    with denied(party, Notice.NAME_TAKEN):
        bia.send(commands.Sit, name)


@pytest.mark.parametrize("name", ["You", "você", "Player 1", "jogador 2"])
def test_nobody_takes_a_name_that_the_screens_use(party, name):
    [ana] = party.gather("Ana")
    with denied(party, Notice.NAME_RESERVED):
        ana.send(commands.Sit, name)


def test_a_flag_is_a_whole_initial(party):
    ana, _ = party.gather("Ana 🇧🇷Zé", seats="2")
    lobby = ana.html
    ana.send(commands.Start)
    assert all('aria-hidden="true">🇧🇷</span>' in html for html in (lobby, ana.html))


def test_a_table_whose_history_is_full_says_so(party):
    [ana] = party.gather("Ana")
    party.change(lambda room: room.ledger.merge([CarriedMatch(MAX_FACTS, MAX_MATCHES, "")]))
    for command in (commands.Sit, "Aninha"), (commands.Start,):
        with denied(party, Notice.TABLE_SPENT):
            ana.send(*command)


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
        (commands.DropSeries,),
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
    assert names(party, party.table.seated) == ["Caio", "Bia"]


def test_someone_removed_loses_their_seat_to_a_computer(party):
    ana, bia, caio = party.started("Ana Bia Caio", seats="2")
    ana.send(commands.Remove, bia.person)
    assert bia.notices.strip() == "The host removed you from the table."
    assert "The host removed Bia" in caio.notices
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
    party.started("Ana Bia")
    for name in "Caio", "Duda", "Edu", "Fê":
        party.browser(name).connect().send(commands.Sit, name)
    party.win(0)
    assert names(party, party.table.chairs) == ["Ana", "Edu", "Caio", "Duda"]
    assert names(party, party.table.queue) == ["Fê", "Bia"]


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
    rows = standings(party.room.ledger)
    table = [(n, *names(party, [p]), t.won, t.lost, t.routs, t.routed) for n, p, t in rows]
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


def test_whoever_has_sat_longest_goes(party):
    ana, *_ = party.started("Ana Bia Caio Duda Edu")
    waited = []
    for _ in range(4):
        party.win(1)
        waited += names(party, party.table.queue)
        ana.send(commands.Start)
    assert waited == ["Ana", "Caio", "Edu", "Ana"]


@pytest.mark.parametrize("over", [False, True])
def test_a_watcher_can_ask_to_be_dealt_in_during_a_match_and_after_it(party, over):
    ana, _, caio = party.gather("Ana Bia Caio", seats="2")
    caio.send(commands.Rest, True)
    ana.send(commands.Start)
    if over:
        party.win(0)
    assert 'id="deal-me-in"' in caio.html
    caio.send(commands.Rest, False)
    assert names(party, party.table.queue) == ["Caio"]
    assert 'id="deal-me-in"' not in caio.html


@pytest.mark.parametrize("removed", [False, True])
def test_leaving_dodges_no_loss_and_coming_back_makes_no_second_row(party, removed):
    ana, bia = party.started("Ana Bia", seats="2")
    ana.send(commands.Remove, bia.person) if removed else bia.send(commands.Leave)
    bia.disconnect()
    party.win(0, losers_points=0)
    assert ana.tally == [("Ana", 1, 0), ("Bia", 0, 1)]
    bia.connect().send(commands.Sit, "Bibi")
    assert [result["outcome"] for result in bia.results.values()] == ["lost"]
    ana.send(commands.Start)
    party.win(1)
    assert ana.tally == [("Ana", 1, 1), ("Bibi", 1, 1)]


def test_coming_back_in_another_browser_makes_no_second_row_either(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.win(0)
    bia.send(commands.Leave)
    borrowed = party.browser("borrowed").connect()
    borrowed.send(commands.Sit, "bia")
    ana.send(commands.AnswerClaim, party.room.serial, True)
    ana.send(commands.Start)
    party.win(1)
    assert borrowed.tally == [("Ana", 1, 1), ("Bia", 1, 1)]


def test_a_winner_who_leaves_on_the_end_screen_keeps_their_name(party):
    _, bia = party.started("Ana Bia", seats="2")
    party.win(1)
    bia.send(commands.Leave)
    tv = party.browser("TV").connect("tv")
    assert "Victory for <bdi>Bia</bdi>" in tv.html
    assert "#portrait" not in tv.html
    assert "stand-in" not in tv.html


def test_a_sleeper_who_is_removed_still_gets_their_results(party):
    ana, bia = party.started("Ana Bia", seats="2")
    sleeper = bia.person
    bia.disconnect()
    for _ in range(12):
        party.win(1)
        ana.send(commands.Start)
    ana.send(commands.Remove, sleeper)
    bia.connect()
    assert [result["outcome"] for result in bia.results.values()] == ["won"] * 12
    assert "removed you" in bia.notices

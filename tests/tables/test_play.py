import pytest

from engine.actions import RAISE
from engine.ai.habits.counts import Habits
from engine.ai.levels.level import Level
from engine.outcome import Reason
from engine.refusals import IllegalActionError
from tests.support.hands import play
from tests.support.party import controls
from tests.tables.denial import denied
from truco.tables import commands
from truco.tables.live import computers
from truco.tables.notices import Notice

PAIRS = "3c 4d 5d | Kc 7h 5s | 2c 6d 6h | Ac Qd 4s"


def test_a_solo_table_starts_at_once_with_the_levels_chosen(party):
    party.solo(seats="6", level="easy", partner="hard", variant="mineiro")
    assert [player.level for player in party.match.players[1:]] == ["easy", "hard"] * 2 + ["easy"]
    assert party.match.rules.ladder == (2, 4, 6, 8, 12)


def test_the_partner_is_master_by_default(party):
    party.solo(seats="4")
    assert party.match.players[2].level is Level.MASTER


def test_unreadable_choices_give_the_default_table(party):
    party.solo(seats="5", variant="mineiro")
    assert (party.match.rules.seats, party.match.rules.variant) == (2, "paulista")


def test_a_doubled_tap_plays_once(party):
    me = party.solo()
    party.rig(play("3c 4d 5d | Kc 7h 5s", "4d Kc 5s"))
    decision = me.has["decision"]
    me.act("3c")
    with denied(party, Notice.STALE):
        me.act("5d", decision=decision)
    assert party.hand.held[0] == ("5d",)


@pytest.mark.parametrize("action", ["cover", "", "4x", "cover ??"])
def test_what_is_not_an_action_is_refused(party, action):
    me = party.solo()
    party.rig(play("3c 4d 5d | Kc 7h 5s", "3c Kc"))
    with denied(party, Notice.MALFORMED):
        me.act(action)


def test_a_card_cannot_be_covered_in_the_first_trick_and_the_button_says_why(party):
    me = party.solo()
    party.rig(play("3c 4d 5d | Kc 7h 5s"))
    with pytest.raises(IllegalActionError):
        me.act("cover 3c")
    assert 'value="cover 3c" aria-disabled="true" title="No card is covered in the' in me.html


def test_a_computer_partner_advises_aloud_and_the_person_has_the_last_word(party):
    me = party.solo(seats="4")
    party.rig(play(PAIRS, "3c raise"))
    party.computer("accept")
    assert "Let&#x27;s go!" in me.html
    assert party.hand.betting.pending
    assert not party.asked()
    me.act("fold")
    assert (party.hand.outcome.side, party.hand.outcome.reason) == (1, Reason.FOLDED)


def test_a_call_can_be_answered_with_six_and_the_buttons_give_the_price(party):
    me = party.solo()
    party.rig(play("3c 4d 5d | Kc 7h 5s", "3c raise"))
    assert controls(me.html) == ["accept", "fold", "raise"]
    assert all(words in me.html for words in ("for 3", "they get 1", "Six!"))


def test_a_call_that_gains_nothing_is_legal_and_says_so(party):
    me = party.solo()
    party.rig(play("3c 4d 5d | Kc 7h 5s", "3c raise accept Kc", score=(9, 0)))
    assert "gains nothing" in me.html
    me.act("raise")
    assert party.hand.betting.pending


def test_a_partners_fold_a_shout_and_a_newcomer_leave_a_decision_open(party):
    ana, _, caio, _ = party.started("Ana Bia Caio Duda")
    party.rig(play(PAIRS, "3c raise"))
    decision = ana.has["decision"]
    caio.act("fold")
    caio.send(commands.Shout, "ouch")
    party.browser("Edu").connect().send(commands.Sit, "Edu")
    ana.act("accept", decision=decision)
    assert party.hand.stake == 3


def test_crossing_answers_count_only_the_first(party):
    ana, _, caio, _ = party.started("Ana Bia Caio Duda")
    party.rig(play(PAIRS, "3c raise"))
    decision = ana.has["decision"]
    caio.act("accept")
    with denied(party, Notice.STALE):
        ana.act("raise", decision=decision)


def test_a_late_computer_answer_is_dropped(party):
    me = party.solo(seats="4")
    party.rig(play(PAIRS, "3c raise"))
    [question] = party.asked()
    me.act("accept")
    before = party.hand
    party.change(computers.answer, question, computers.Answer(RAISE))
    assert party.hand == before


def test_a_partner_that_may_not_call_suggests_it(party):
    me = party.solo(seats="4", partner_calls="false")
    party.rig(play(PAIRS, "3c Kc"))
    assert not computers.brief(party.room, party.asked()[0]).may_call
    party.computer("6d", would_call=True)
    assert "Call it!" not in me.html
    assert computers.brief(party.room, party.asked()[0]).may_call
    party.computer("4s")
    assert "Call it!" in me.html
    me.act("4d")
    assert "Call it!" not in me.html


def test_a_solo_match_waits_in_a_pause_which_ends_with_its_socket(party):
    me = party.solo()
    party.rig(play("3c 4d 5d | Kc 7h 5s", "3c"))
    for resume in lambda: me.send(commands.Pause, False), lambda: me.connect("solo"):
        me.send(commands.Pause, True)
        assert not party.asked()
        resume()
        assert party.asked()


def test_nobody_can_pause_a_table_of_friends(party):
    ana, _ = party.started("Ana Bia")
    with denied(party, Notice.NOT_NOW):
        ana.send(commands.Pause, True)


def test_human_partners_must_agree_to_concede(party):
    ana, bia, caio, _ = party.started("Ana Bia Caio Duda")
    party.rig(play(PAIRS))
    ana.act("concede")
    assert "wants to concede" in caio.html
    with pytest.raises(IllegalActionError):
        bia.act("concede")
    bia.send(commands.PlayOn)
    assert "wants to concede" in caio.html
    caio.send(commands.PlayOn)
    with pytest.raises(IllegalActionError):
        caio.act("concede")
    assert not party.hand.outcome
    ana.act("concede")
    caio.act("concede")
    assert party.hand.outcome.reason is Reason.CONCEDED


def test_a_concession_goes_through_when_the_partner_who_must_agree_leaves(party):
    ana, _, caio = party.started("Ana Bia Caio")
    party.rig()
    ana.act("concede")
    caio.send(commands.Leave)
    assert party.hand.outcome.side == 1


def test_the_next_hand_comes_after_a_pause_that_follows_the_pace(party):
    me = party.solo(pace="slow")
    party.rig()
    me.act("concede")
    party.wait(3)
    assert "The hand was conceded" in me.html
    me.send(commands.SetPace, "fast")
    assert party.hand.deal.score == (0, 1)


def test_when_the_timer_runs_out_a_computer_makes_that_one_move(party):
    ana, bia = party.started("Ana Bia", seats="2", timer="15")
    party.rig(play("3c 4d 5d | Kc 7h 5s"))
    party.wait(14)
    assert not party.asked()
    party.wait(1)
    party.computer("3c")
    assert "Time ran out" in ana.notices
    bia.act("Kc")
    assert not party.asked()
    assert "4d" in controls(ana.html)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_timer_and_stand_ins_play_at_the_tables_level(party, level):
    party.started("Ana Bia", seats="2", timer="15", level=level)
    party.wait(15)
    [question] = party.asked()
    assert computers.brief(party.room, question).level == level


def test_abandoning_a_match_keeps_the_calls_of_its_last_hand(party):
    me = party.solo()
    party.rig()
    me.act("raise")
    party.computer("raise")
    me.act("accept")
    assert me.has["unfinished"]["calls"] == {"made": 1, "accepted": 1, "folded": 0}


def test_the_countdown_stops_while_a_revived_table_waits(party):
    ana, _ = party.started("Ana Bia", seats="2", timer="15")
    assert ana.has["clock"]
    party.restart()
    assert ana.connect().has["clock"] is None


def test_the_timer_is_off_by_default(party):
    party.started("Ana Bia", seats="2")
    party.wait(3600)
    assert not party.asked()


def test_computers_wait_while_nobody_is_at_the_table(party):
    me = party.solo()
    party.rig(play("3c 4d 5d | Kc 7h 5s", "3c"))
    me.disconnect()
    assert not party.asked()
    me.connect("solo")
    assert party.asked()


def test_master_is_given_what_the_player_has_shown(party):
    me = party.solo(level="master")
    party.rig(play("3c 4d 5d | Kc 7h 5s", "3c raise"))
    me.act("fold")
    assert me.has["habits"]["hands"] == 1
    party.rig(play("3c 4d 5d | Kc 7h 5s", "3c"))
    assert computers.brief(party.room, party.asked()[0]).habits.fold_rate == 1


def test_a_computer_partner_reads_its_person_as_a_partner(party):
    me = party.solo(seats="4")
    cards = "3c 4d 5d | Kc 7h 5s | 4c 6c 6d | Ac Ah 7s"
    party.rig(play(cards))
    me.act("concede")
    party.rig(play(cards, "3c 7h"))
    brief = computers.brief(party.room, party.asked()[0])
    assert (brief.habits, brief.partners.hands) == (None, 1)


def test_a_reset_in_the_browser_wins_over_the_table(party):
    me = party.solo()
    party.rig()
    me.act("concede")
    me.disconnect()
    me.connect("solo")
    assert list(party.room.habits.values()) == [Habits()]


def test_a_hint_is_noted_in_the_result(party):
    me = party.solo()
    party.rig()
    me.send(commands.Hint)
    party.finish()
    assert [result["hints"] for result in me.has["results"]] == [True]


def test_hints_stay_off_after_the_other_person_has_left(party):
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig()
    bia.send(commands.Leave)
    assert 'id="hint"' not in ana.html
    with denied(party, Notice.NO_HINTS):
        ana.send(commands.Hint)


def test_a_result_counts_calls_and_names_the_opponents_level(party):
    me = party.solo(level="hard")
    party.rig(play("3c 4d 5d | Kc 7h 5s", "raise raise raise raise", score=(4, 7)))
    assert me.has["unfinished"]["outcome"] == "abandoned"
    me.act("fold")
    [result] = me.has["results"]
    assert (result["outcome"], result["score"], result["level"]) == ("lost", [4, 12], "hard")
    assert result["calls"] == {"made": 2, "accepted": 1, "folded": 1}
    assert me.has["unfinished"] is None

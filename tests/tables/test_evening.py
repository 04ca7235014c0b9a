"""Anything may happen at a table, in any order. It never sticks, and loses no move."""

import contextlib

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.refusals import IllegalActionError
from tests.support.party import Party, controls
from truco.tables import commands
from truco.tables.live.room import IDLE_GRACE
from truco.tables.notices import DeniedError
from truco.tables.storage.snapshot import encode

anyone = st.integers(0, 5)
alive = precondition(lambda self: self.party.runner)


class Evening(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 1000),
        people=st.integers(1, 5),
        seats=st.sampled_from("246"),
        variant=st.sampled_from(["paulista", "mineiro"]),
        timer=st.sampled_from(["0", "15"]),
        best_of=st.sampled_from("13"),
    )
    def gather(self, seed, people, **choices):
        self.party = party = Party(seed)
        party.started(" ".join("ABCDEF"[:people]), **choices)
        for name in "ABCDEF"[people:]:
            party.browser(name)
        self.seen = {}
        self.decisions = []

    def attempt(self, who, *command, **options):
        browser = self.party.browsers[who]
        if not browser.screen:
            return False
        before = encode(self.party.table)
        try:
            browser.send(*command, **options)
        except (DeniedError, IllegalActionError):
            assert encode(self.party.table) == before
            return False
        return True

    @rule(who=anyone)
    def come_or_go(self, who):
        browser = self.party.browsers[who]
        if browser.screen:
            browser.disconnect()
        else:
            browser.connect()

    @alive
    @rule(moves=st.integers(1, 25))
    def play(self, moves):
        for _ in range(moves):
            self.party.step()
            self.nothing_seen_is_lost()

    @alive
    @rule(who=anyone, action=st.sampled_from(["raise", "accept", "fold", "concede", "blind", "4c"]))
    def act_anyhow(self, who, action):
        self.attempt(who, commands.Act, action)

    @alive
    @rule(who=anyone, age=st.integers(0, 100))
    def act_late(self, who, age):
        stale = [each for each in self.decisions if each != self.party.room.moment.decision]
        for action in controls(self.party.browsers[who].html) if stale else ():
            assert not self.attempt(who, commands.Act, action, decision=stale[age % len(stale)])

    @alive
    @rule(seconds=st.sampled_from([1, 16, 60]))
    def time_passes(self, seconds):
        self.party.wait(seconds)

    @rule(everyone_returns=st.booleans())
    def restart(self, everyone_returns):
        self.party.restart()
        for browser in self.party.rng.sample(self.party.browsers, 6 if everyone_returns else 2):
            browser.connect()

    @alive
    @rule(who=anyone)
    def sit(self, who):
        self.attempt(who, commands.Sit, self.party.browsers[who].name)

    @alive
    @rule(
        who=anyone,
        kind=st.sampled_from(
            [commands.Leave, commands.TakeBack, commands.GoOn, commands.Start, commands.OpenLobby]
        ),
    )
    def ask(self, who, kind):
        self.attempt(who, kind)

    @alive
    @rule(
        who=anyone,
        whom=anyone,
        kind=st.sampled_from([commands.StandIn, commands.Claim, commands.Remove]),
    )
    def ask_about(self, who, whom, kind):
        if self.attempt(who, kind, whom) and kind is commands.Claim:
            for host in range(6):
                self.attempt(host, commands.AnswerClaim, self.party.room.serial, True)

    @alive
    @rule(
        who=anyone,
        command=st.one_of(
            st.tuples(st.sampled_from([commands.Rest, commands.Lock]), st.booleans()),
            st.tuples(st.just(commands.Assign), anyone, st.sampled_from(["", "easy", *"012345"])),
            st.tuples(
                st.just(commands.Configure),
                st.fixed_dictionaries({"seats": st.sampled_from("246")}),
            ),
            st.tuples(st.sampled_from([commands.PlayOn, commands.Hint, commands.EndEvening])),
            st.just((commands.Shout, "nice")),
        ),
    )
    def arrange(self, who, command):
        self.attempt(who, *command)

    @alive
    @rule(side=st.integers(0, 1), to_lobby=st.booleans())
    def end_the_match(self, side, to_lobby):
        if self.party.room.running() and self.party.table.live_match:
            self.party.win(side, losers_points=4)
        for host in range(6 * to_lobby):
            self.attempt(host, commands.OpenLobby)

    @invariant()
    def nothing_seen_is_lost(self):
        """Within an epoch, a match that is being played only ever grows."""
        party = self.party
        if not party.runner or not party.room.running() or not party.match:
            return
        self.decisions.append(party.room.moment.decision)
        moves = [(hand.deal, move) for hand in party.match.hands.all() for move in hand.history]
        key = party.room.stamp.epoch, party.match.id
        assert moves[: len(self.seen.get(key, ()))] == self.seen.get(key, [])
        self.seen[key] = moves

    @invariant()
    def everyone_has_one_place_and_each_result_counts_once(self):
        if not self.party.runner:
            return
        table = self.party.table
        placed = [each for each in (*table.chairs, *table.queue) if isinstance(each, int)]
        assert len(placed) == len(set(placed))
        assert set(placed) <= set(table.members)
        assert not (table.queue and None in table.chairs)
        for person in table.people.values():
            assert len({result.id for result in person.results}) == len(person.results)
            assert person.won + person.lost <= table.played

    def teardown(self):
        """Whoever is left can always finish the match, whether or not the others return."""
        party = getattr(self, "party", None)
        if not party or not party.runner or not party.room.present():
            return
        someone = next(each for each in party.browsers if each.screen and each.person is not None)
        party.wait(IDLE_GRACE)
        with contextlib.suppress(DeniedError):
            someone.send(commands.GoOn)
        for person in set(party.room.replaceable_at()) - party.room.present():
            someone.send(commands.StandIn, person)
        if party.match:
            party.finish()
        assert party.table.host in party.room.present()


Evening.TestCase.settings = settings(max_examples=60, stateful_step_count=40)
TestEvening = Evening.TestCase

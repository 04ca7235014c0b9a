"""Anything may happen at a table, in any order: sleepers, stale returns, leavers and outages.

No finished match is lost or doubled, nobody plays a deal that they have seen more of, nobody takes
a place unvouched, and the table never sticks.
"""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.refusals import IllegalActionError
from tests.support.kept import Kept
from tests.support.party import controls
from tests.tables.witness import WitnessedParty
from truco.tables import commands
from truco.tables.live.room import IDLE_GRACE
from truco.tables.notices import DeniedError
from truco.tables.storage.snapshot import encode

NAMES = "ABCDEF"
anyone = st.integers(0, len(NAMES) - 1)
everyone = st.permutations(range(len(NAMES)))
winners = st.lists(st.integers(0, 1), min_size=1, max_size=3)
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
        self.party = party = WitnessedParty(seed)
        gathered = party.started(" ".join(NAMES[:people]), **choices)
        self.entitled = {each.person: {each.key} for each in gathered}
        for name in NAMES[people:]:
            party.browser(name)
        self.table_id = party.table.id
        self.seen = {}
        self.decisions = []

    def attempt(self, who, *command, **options):
        browser = self.party.browsers[who]
        if not browser.screen or browser.asleep:
            return False
        before = encode(self.party.table), self.party.room.ledger.version
        try:
            browser.send(*command, **options)
        except DeniedError, IllegalActionError:
            assert (encode(self.party.table), self.party.room.ledger.version) == before
            return False
        return True

    def by_whoever_can(self, *command):
        return any(self.attempt(who, *command) for who in range(len(NAMES)))

    def person(self, number):
        people = list(self.party.room.roster.people)
        return people[number % len(people)]

    def connect(self, who):
        browser = self.party.browsers[who]
        if browser.screen:
            browser.disconnect()
        browser.connect(table=self.table_id)

    @rule(who=anyone)
    def come_back(self, who):
        self.connect(who)

    @rule(who=anyone, lingers=st.booleans())
    def fall_asleep(self, who, lingers):
        if (browser := self.party.browsers[who]).screen:
            browser.asleep = True
            if not lingers:
                browser.disconnect()

    @rule(who=anyone)
    def lose_what_was_stored(self, who):
        if not (browser := self.party.browsers[who]).screen:
            browser.kept = Kept()
            self.party.knows[browser].clear()

    @rule(dropped=st.booleans(), back=st.lists(anyone, unique=True), alone=st.booleans())
    def outage(self, dropped, back, alone):
        self.party.drop() if dropped and self.party.runner else self.party.restart()
        for who in back:
            self.connect(who)
            if alone and self.party.runner:
                alone = False
                self.go_on_without_the_absent(3)

    @alive
    @rule(order=everyone, sides=winners, then=st.integers(0, 2), dropped=st.booleans())
    def sleep_through_matches_and_return_first(self, order, sides, then, dropped):
        self.fall_asleep(order[0], lingers=False)
        self.finish_matches(sides, then)
        self.outage(dropped, order, alone=True)

    @alive
    @rule(order=everyone, whom=anyone, lingers=st.booleans())
    def walk_in_on_sleepers(self, order, whom, lingers):
        for who in order:
            self.fall_asleep(who, lingers)
        outsiders = sorted(order, key=lambda who: self.party.browsers[who].person is not None)
        self.sit(outsiders[0], None)
        for who in outsiders[1:]:
            self.fall_asleep(who, lingers=False)
        self.party.wait(IDLE_GRACE)
        self.claim(outsiders[1], whom, order)

    @alive
    @rule(moves=st.integers(0, 8))
    def go_on_without_the_absent(self, moves):
        self.party.wait(IDLE_GRACE)
        self.by_whoever_can(commands.GoOn)
        for person in self.party.room.replaceable_at():
            if not any(
                b.person == person and b.screen and not b.asleep for b in self.party.browsers
            ):
                self.by_whoever_can(commands.StandIn, person)
        self.play(moves)

    @alive
    @rule(moves=st.integers(1, 12))
    def play(self, moves):
        for _ in range(moves):
            self.party.step()
            self.nothing_seen_is_lost()

    @alive
    @rule(sides=winners, then=st.integers(0, 2))
    def finish_matches(self, sides, then):
        for side in sides:
            self.by_whoever_can(commands.Start)
            if self.party.room.running() and self.party.table.live_match:
                self.party.win(side, losers_points=4)
        if then:
            self.by_whoever_can((commands.Start, commands.OpenLobby)[then - 1])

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
    @rule(who=anyone, name=st.sampled_from([None, *NAMES]))
    def sit(self, who, name):
        self.connect(who)
        browser, known = self.party.browsers[who], set(self.party.room.roster.people)
        if self.attempt(who, commands.Sit, name or browser.name) and browser.person not in known:
            self.entitled.setdefault(browser.person, set()).add(browser.key)

    @alive
    @rule(who=anyone, whom=anyone, vouchers=everyone)
    def claim(self, who, whom, vouchers):
        self.connect(who)
        party, person = self.party, self.person(whom)
        if not self.attempt(who, commands.Claim, person):
            return
        for number, (key, claimed) in list(party.room.claims.items()):
            before = set(party.awake_with[claimed])
            for voucher in vouchers:
                vouching = party.browsers[voucher].person
                if self.attempt(voucher, commands.AnswerClaim, number, True) and vouching in before:
                    self.entitled[claimed].add(key)

    @alive
    @rule(who=anyone, whom=anyone)
    def leave_or_be_removed(self, who, whom):
        if not self.attempt(who, commands.Remove, self.person(whom)):
            self.attempt(who, commands.Leave)

    @alive
    @rule(
        who=anyone,
        command=st.one_of(
            st.tuples(st.sampled_from([commands.Rest, commands.Lock]), st.booleans()),
            st.tuples(st.just(commands.Assign), anyone, st.sampled_from(["", "easy"]) | anyone),
            st.tuples(
                st.just(commands.Configure),
                st.fixed_dictionaries({"seats": st.sampled_from("246")}),
            ),
            st.tuples(st.sampled_from([commands.PlayOn, commands.Hint, commands.EndEvening])),
            st.tuples(st.sampled_from([commands.TakeBack, commands.DropSeries])),
            st.just((commands.Shout, "nice")),
        ),
    )
    def arrange(self, who, command):
        if command[0] is commands.Assign and isinstance(command[2], int):
            command = *command[:2], str(self.person(command[2]))
        if not self.attempt(who, *command):
            self.by_whoever_can(*command)

    @invariant()
    def nothing_seen_is_lost(self):
        """Within an epoch, a match that is being played only ever grows."""
        party = self.party
        if not party.runner or not party.room.running() or not party.match:
            return
        party.check_that_nobody_plays_a_deal_they_have_seen_more_of()
        self.decisions.append(party.room.moment.decision)
        moves = [(hand.deal, move) for hand in party.match.hands.all() for move in hand.history]
        key = party.room, party.room.stamp.epoch, party.match.id
        assert moves[: len(self.seen.get(key, ()))] == self.seen.get(key, [])
        self.seen[key] = moves

    @invariant()
    def every_match_counts_once(self):
        if self.party.runner:
            self.party.check_that_every_match_counts_once()

    @invariant()
    def every_member_has_one_place_and_a_right_to_it(self):
        if not self.party.runner:
            return
        table, roster = self.party.table, self.party.room.roster
        assert sorted(table.placed) == sorted(roster.members)
        assert not (table.queue and None in table.chairs)
        for number, person in roster.people.items():
            assert person.key in self.entitled[number]

    def teardown(self):
        """Once everyone is back, every match that anyone knows of counts, and play goes on."""
        if not (party := getattr(self, "party", None)):
            return
        for who in [*range(len(NAMES))] * 2:
            self.connect(who)
        if not party.runner or not party.room.present():
            return
        self.go_on_without_the_absent(0)
        assert party.told >= set().union(*party.knows.values())
        if party.match:
            party.finish()
        party.check_that_every_match_counts_once()
        assert party.table.host in party.room.present()


Evening.TestCase.settings = settings(max_examples=30, stateful_step_count=25)
TestEvening = Evening.TestCase

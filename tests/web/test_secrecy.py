"""Redraw every card that someone may not see: nothing that reaches their browser changes."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.hands import hands, redraw_hidden, rngs
from tests.support.party import Party
from truco.tables.live import computers
from truco.tables.setup import Setup, to_choices
from truco.tables.state.match import Hands
from truco.web.presenters import screens


def pushed(hand, seat):
    """All that a seat's browser (None: the TV) gets on arriving, with sealed parts as lengths."""
    party = Party()
    rules = hand.deal.rules
    # The lobby shows no cards, and drawing it for everyone would be most of this test's time.
    with patch.object(screens, "lobby_screen", return_value=""):
        people = party.started(" ".join("ABCDEF"[: rules.seats]), **to_choices(Setup(rules)))
    party.rig(hand)
    browser = party.browser("TV" if seat is None else people[seat].name)
    [push] = browser.connect("tv" if seat is None else "guest").pushes
    pages = [(digest, len(sealed)) for digest, sealed in push.get("ledger", {}).values()]
    sizes = {"snapshot": len(push.get("snapshot", "")), "ledger": pages}
    return push | sizes, len(party.room.encoded.hands)


@settings(max_examples=80)
@given(hands(), st.integers(0, 6), rngs)
def test_hidden_cards_change_no_push_and_no_snapshots_length(hand, number, rng):
    seat = None if number == 6 else number % hand.deal.rules.seats
    assert pushed(redraw_hidden(hand, seat, rng), seat) == pushed(hand, seat)


@settings(max_examples=40)
@given(hands(), rngs)
def test_hidden_cards_change_nothing_that_a_computer_is_given(hand, rng):
    def briefs(hand):
        party = Party()
        party.solo(**to_choices(Setup(hand.deal.rules)))
        party.rig(hand)
        # A true signal rightly tells of hidden cards. test_talk_secrecy.py covers who sees one.
        party.match.hands = Hands(replace(party.hand, signals=hand.signals))
        return {each.seat: computers.brief(party.room, each) for each in party.asked()}

    for seat, brief in briefs(hand).items():
        assert briefs(redraw_hidden(hand, seat, rng))[seat] == brief


def test_watchers_get_no_snapshot_result_or_review():
    party = Party()
    party.started("Ana Bia")
    watchers = party.browser("watcher").connect(), party.browser("Ana").connect("tv")
    party.finish()
    for watcher in watchers:
        assert set(watcher.has) <= {"table", "decision", "content", "news", "sounds", "banter"}
        assert 'id="result"' in watcher.html

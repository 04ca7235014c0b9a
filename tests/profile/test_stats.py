import re

import msgspec
import pytest

from engine.ai.habits.counts import BetCounts, Habits
from engine.ai.habits.stored import StoredHabits
from engine.ai.levels.level import Level
from tests.review.samples import profile, result, varied_results
from truco.profile.results import Calls
from truco.profile.stats import FORM_POINTS, RECENT, Outcomes, Streaks, read_stats

OUTCOMES = {"W": "won", "L": "lost", "A": "abandoned"}


def history(letters):
    return [result(number, OUTCOMES[letter]) for number, letter in enumerate(letters)]


def tile(html, name):
    return re.search(rf'id="{name}">([^<]*)<', html)[1]


def test_abandoned_matches_stand_apart_from_losses():
    total = read_stats(profile(history("WLAAW"))).total
    assert (total, total.played, total.win_rate) == (Outcomes(2, 1, 2), 3, 2 / 3)


def test_wins_are_split_by_variant_table_and_level():
    results = [
        result(1, variant="mineiro", seats=4, level=None),
        result(2, "lost", seats=4, level="easy"),
        result(3, level="easy"),
    ]
    assert read_stats(profile(results)).groups == {
        "variant": {"mineiro": Outcomes(1), "paulista": Outcomes(1, 1)},
        "seats": {4: Outcomes(1, 1), 2: Outcomes(1)},
        "level": {None: Outcomes(1), Level.EASY: Outcomes(1, 1)},
    }


@pytest.mark.parametrize(
    ("letters", "expected"),
    [("", (0, 0, 0)), ("WWWLL", (-2, 3, 2)), ("LWAW", (2, 2, 1)), ("A", (0, 0, 0))],
)
def test_streaks_follow_the_clock_not_the_file(letters, expected):
    assert read_stats(profile(history(letters)[::-1])).streaks == Streaks(*expected)


def test_calls_and_hints_add_up():
    stats = read_stats(profile([result(1, hints=True), result(2), result(3, "lost", hints=True)]))
    assert (stats.calls, stats.hinted) == (Calls(9, 6, 3), Outcomes(1, 1))


def test_form_is_the_share_won_so_far_and_then_of_the_last_twenty():
    assert read_stats(profile(history("W"))).form is None
    assert read_stats(profile(history("WLAL"))).form.rates == (1, 1 / 2, 1 / 3)
    rates = read_stats(profile(history("L" * 30 + "W" * 15))).form.rates
    assert (rates[0], rates[-1]) == (0, 15 / 20)


def test_recent_matches_are_newest_first_and_keep_any_that_has_a_review():
    review = {"id": result(2)["id"], "at": 0, "seat": 0, "records": ""}
    recent = read_stats(profile(history("W" * 50), reviews=[review])).recent
    assert [int(each.id, 16) for each in recent] == [*range(49, 49 - RECENT, -1), 2]


def test_ten_thousand_results_make_a_page_of_the_usual_size(post):
    results = varied_results(10_000)
    page = post("/stats/report/", profile(results)).text
    assert tile(page, "won") == str(sum(each["outcome"] == "won" for each in results))
    assert len(re.search(r'<polyline points="([^"]*)"', page)[1].split()) <= FORM_POINTS
    assert len(page) < 2 * len(post("/stats/report/", profile(results[:50])).text)


def test_a_damaged_entry_in_the_browser_costs_only_itself(post):
    reviews = [7, {"id": result(1)["id"], "at": 0, "seat": 0, "records": "oops"}]
    stored = profile([result(1), None, {"id": "<b>"}], habits={"hands": -1}, reviews=reviews)
    page = post("/stats/report/", stored).text
    assert tile(page, "played") == "1"
    assert "2 damaged results were left out" in page
    assert post("/stats/import/", post("/stats/export/", stored).text).status == 200


def test_only_a_match_with_a_kept_review_links_to_one(post):
    review = {"id": result(1)["id"], "at": 0, "seat": 0, "records": ""}
    page = post("/stats/report/", profile(history("WL"), reviews=[review])).text
    assert re.findall(r'href="(/review/[^"]*)"', page) == ["/review/#0000000000000001"]


@pytest.mark.parametrize(
    ("tally", "bluffs", "remark"),
    [
        (BetCounts(folds=1), 0, "Too early to tell"),
        (BetCounts(folds=18, accepts=2), 0, "You fold a lot"),
        (BetCounts(folds=1, accepts=19), 0, "You hardly ever fold"),
        (BetCounts(folds=8, accepts=12), 12, "Many of your calls are bluffs"),
        (BetCounts(folds=8, accepts=12), 0, "No habit stands out"),
    ],
)
def test_master_says_how_it_reads_you(post, tally, bluffs, remark):
    spots = (tally, *[BetCounts()] * (len(Habits().bets) - 1))
    habits = msgspec.to_builtins(
        StoredHabits.of(Habits(spots, hands=40, shown_calls=bluffs, bluffs=bluffs))
    )
    assert remark in post("/stats/report/", profile(habits=habits)).text


def test_the_chart_has_no_decimal_comma_in_portuguese(post):
    page = post("/stats/report/", profile(history("WLL")), "pt-BR").text
    assert "Derrotas seguidas" in page
    assert '<polyline points="0.00,0.0 50.00,50.0 100.00,66.7"/>' in page

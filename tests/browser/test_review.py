from random import Random

import pytest
from django.utils import translation
from playwright.sync_api import expect

from engine.records import record
from engine.rules import Rules
from engine.view import view
from tests.review.samples import play_match, records, result
from tests.support.browser import PHONE, assert_accessible, in_each_font
from tests.support.hands import play
from truco.review.advice import Advice, Choice, Fact, Point
from truco.review.labels import labelled
from truco.web.review.hint import render_hint

MATCH_ID = result(1)["id"]
HANDS = [
    play("3c 4d 5d | Kc 7h 5s", "3c Kc cover:4d 7h 5s 5d"),
    play("Jc Jh 5s | 3c 4d 5d", "raise fold", dealer=0, score=(1, 0)),
]
TRIOS = play_match(Rules("mineiro", 6), Random(1))[:3]


def keep(page, server, text, seat=0):
    page.goto(f"{server.lan_url}/review/")
    kept = [result(1), {"seat": seat, "records": text}]
    script = "([result, kept]) => Profile.record(result) && Profile.keepReview(result.id, kept)"
    page.evaluate(script, kept)


def review(page, server, text, seat=0):
    keep(page, server, text, seat)
    page.goto(f"{server.lan_url}/review/#{MATCH_ID}")
    expect(page.locator("#report")).to_be_visible()


def upload(page, body):
    page.set_input_files("#open", {"name": "m.jsonl", "mimeType": "text/plain", "buffer": body})


def shown(page, where):
    cards = page.locator(f".hand {where} .card:visible")
    return cards.evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def test_a_recent_match_opens_from_the_stats_and_its_download_reviews_the_same(page, server):
    text = records(play_match(Rules(), Random(2)))
    keep(page, server, text, seat=1)
    page.goto(f"{server.lan_url}/stats/")
    page.click("#recent a")
    expect(page.locator("#report")).to_be_visible()
    summary = page.inner_text("#hand-list")
    with page.expect_download() as download:
        page.click("#download")
    saved = download.value.path().read_text()
    assert saved.replace('"owner":1,', "") == text

    page.goto(f"{server.lan_url}/review/")
    upload(page, saved.replace("\n", "\r\n\r\n").encode("utf-8-sig"))
    expect(page.locator("#report")).to_be_visible()
    assert page.inner_text("#hand-list") == summary


def test_a_hand_is_stepped_through_by_keyboard_and_focus_is_kept(page, server):
    review(page, server, records(HANDS))
    assert len(shown(page, ".held")) == 6
    page.focus("#next")
    for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert shown(page, ".turn") == ["3 of clubs", "4 of diamonds", "King of clubs"]
    assert shown(page, ".held") == ["5 of diamonds", "7 of hearts", "5 of spades"]
    expect(page.locator("#caption .said")).to_contain_text("You: Cover 4")
    expect(page.locator("#next")).to_be_focused()

    page.press(".hand:visible .moves li:last-child button", "Enter")
    expect(page.locator("#caption")).to_contain_text("Your side scores 1 point.")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".hand:visible h3")).to_have_text("Hand 2")
    expect(page.get_by_role("button", name="Deal")).to_be_focused()
    expect(page.locator("#next-hand")).to_have_attribute("aria-disabled", "true")
    page.press("#hand-list button >> nth=0", "Enter")
    expect(page.locator(".hand:visible h3")).to_have_text("Hand 1")
    expect(page.locator("#stepper")).to_be_focused()


def test_switching_language_keeps_the_match(page, server):
    review(page, server, records(HANDS[:1]))
    page.get_by_role("button", name="Português").click()
    expect(page.locator("#ready")).to_have_text("A análise está pronta.")


def test_a_redacted_match_shows_only_what_its_seat_saw(page, server):
    review(page, server, records(HANDS[:1], seat=1), seat=1)
    assert shown(page, ".held")[:3] == ["Face-down card"] * 3
    page.click(".moves li:last-child button")
    assert shown(page, ".turn")[:3] == ["3 of clubs", "Face-down card", "5 of diamonds"]


def test_a_costly_decision_is_tried_again_before_its_answer_shows(page, server):
    review(page, server, records(HANDS[1:]))
    puzzle = page.locator(".puzzle")
    puzzle.locator("[data-try=fold]").click()
    expect(puzzle.get_by_role("status")).to_contain_text("Try another.")
    expect(puzzle.locator(".hint")).to_be_hidden()
    puzzle.locator("[data-sound]").first.click()
    expect(puzzle.locator(".hint")).to_be_visible()
    page.get_by_text("See how the hand went").click()
    expect(page.locator("#caption .said")).to_contain_text("You: Fold")


def test_an_opened_file_offers_its_matches_and_seats(page, server):
    page.goto(f"{server.lan_url}/review/")
    upload(page, records(HANDS + HANDS[:1]).encode())
    expect(page.locator("#match option")).to_have_count(2)
    page.select_option("#match", index=1)
    expect(page.locator(".outcome strong")).to_have_text("1 × 0")
    expect(page.locator("#download")).to_be_hidden()
    page.focus("#seat")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".outcome strong")).to_have_text("0 × 1")
    expect(page.locator("#seat")).to_be_focused()
    expect(page.locator("#match option:checked")).to_contain_text("2.")


def test_a_file_and_its_chosen_seat_outlast_a_reload_and_lead_back_to_the_table(page, server):
    page.goto(f"{server.lan_url}/play/")
    page.wait_for_function("() => Tables.has('solo')")
    page.goto(f"{server.lan_url}/review/")
    upload(page, labelled(record(HANDS[0]), 1, ["Ana", "Bia"]).encode())
    expect(page.locator("#seat option:checked")).to_have_text("Bia")
    page.select_option("#seat", label="Ana")
    expect(page.locator("#whose")).to_contain_text("Ana")
    page.reload()
    page.get_by_role("button", name="Português").click()
    expect(page.locator("#ready")).to_have_text("A análise está pronta.")
    expect(page.locator("#seat option:checked")).to_have_text("Ana")
    page.click("#to-table")
    expect(page).to_have_url(f"{server.lan_url}/play/")


def test_a_trios_board_and_its_step_buttons_fit_a_small_phone_together(new_page, server):
    page = new_page(**PHONE, locale="pt-BR")
    review(page, server, records(TRIOS[:1]))
    for width, height in (320, 568), (320, 454), (568, 260):
        page.set_viewport_size({"width": width, "height": height})
        board, buttons = (
            page.locator(each).bounding_box() for each in (".hand .board", ".controls")
        )
        bottom = max(each["y"] + each["height"] for each in (board, buttons))
        assert bottom - board["y"] <= height
        assert page.evaluate("() => document.documentElement.scrollWidth") == width


def test_a_broken_file_names_its_line_and_leaves_the_review_in_place(page, server):
    review(page, server, records(HANDS[:1]))
    upload(page, records(HANDS).encode()[:-20])
    expect(page.get_by_role("alert")).to_contain_text("Line 2 is cut short")
    expect(page.locator("#report")).to_be_visible()


def test_a_review_that_could_not_start_can_be_tried_again(page, server):
    keep(page, server, records(HANDS[:1]))
    page.context.set_offline(True)
    page.evaluate("(id) => (location.hash = id)", MATCH_ID)
    expect(page.get_by_role("alert")).to_contain_text("didn't answer")
    page.context.set_offline(False)
    page.click("#retry")
    expect(page.locator("#report")).to_be_visible()


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en-US"), ("dark", "pt-BR")])
def test_every_state_is_accessible_at_320_px(new_page, server, scheme, locale):
    page = new_page(**PHONE, color_scheme=scheme, locale=locale)
    page.goto(f"{server.lan_url}/review/#{MATCH_ID}")
    expect(page.locator("#missing")).to_be_visible()
    held = []
    page.route("**/analyse/*", lambda route: held.append(route), times=1)
    upload(page, (records(HANDS[1:]) + records(TRIOS)).encode())
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert_accessible(page)
    held[0].continue_()
    page.click("[data-try=fold]")
    page.click(".question > .reveal")
    page.click(".answer .reveal")
    assert_accessible(page)
    page.select_option("#match", index=1)
    page.click(".hand:visible:has(.row:nth-of-type(6)) .moves li:last-child button")
    upload(page, b"oops")
    expect(page.get_by_role("alert")).to_be_visible()
    assert_accessible(page)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_the_fullest_hint_fits_its_strip(new_page, server, language):
    seen = view(play("3c Qd Ks | Kc 7h 5s", "3c Kc"), 0)
    choices = tuple(Choice(action, 0.88, in_mix=True) for action in seen.legal)
    fact = Fact(Point.BEST_CARD_RANK, "Qd", ("Kh",) * 22, 35)
    with translation.override(language):
        hint = render_hint(Advice(choices, choices[-1], fact), seen)
    page = new_page(**PHONE)
    page.goto(f"{server.url}/review/")
    page.evaluate("(hint) => (document.querySelector('main').innerHTML = hint)", hint)
    assert len(choices) == 5
    for font in in_each_font(page):
        size = page.locator(".hint").evaluate("(hint) => [hint.scrollWidth, hint.scrollHeight]")
        assert size[0] <= 300, font
        assert size[1] <= 84, font

"""The Workbench in a browser, beside the library."""

import re
from functools import partial

import openpyxl
import pytest
from web.driving import BONUS_CARD, RACK_CARD, download, edge, edge_of, paste, pay, percent
from werkzeug.exceptions import Gone

from pokercalc import mulligan, stud
from pokercalc.core import styles
from pokercalc.web.jobs import MOST_JOBS, Jobs
from pokercalc.web.pages import workbench


@pytest.mark.parametrize("game", stud.built_in_games())
def test_each_stud_game_shows_the_edge_of_the_library(page, visit, expect, game):
    visit("workbench", {"game": game, "pay.main.Flush": "9"})
    expect(edge(page)).to_have_text(edge_of(game, pays={"flush": 9}))
    expect(page.locator(".change").first).to_contain_text(f"from {edge_of(game)}")


def test_mulligan_follows_the_rule_of_its_dealer(page, visit, expect):
    visit("workbench", {"game": "mulligan-3"})
    page.get_by_label("Dealer stands on").fill("queen high")
    rules = mulligan.Rules(cards=3, dealer_stands_on="queen high")
    expect(edge(page)).to_have_text(percent(mulligan.analyze(rules).house_edge))


def test_an_edit_moves_the_edge_the_return_table_and_the_grid(page, visit, expect):
    visit("workbench")
    expect(edge(page)).to_have_text("4.9149%")
    pay(page, "Flush").fill("9")
    rules = stud.Rules(pays="flush=9")
    before, after = stud.analyze(stud.Rules()), stud.analyze(rules)
    expect(edge(page)).to_have_text(percent(after.house_edge))
    expect(page.locator(".change").first).to_contain_text(
        styles.signed(4)(100 * (after.house_edge - before.house_edge))
    )
    total = page.locator("#returns-1 .total td").all_text_contents()
    assert total[-2:] == [styles.signed(6)(after.ev), styles.signed(6)(after.ev - before.ev)]
    advice = stud.advise("8s 5s", rules=rules)
    assert advice.best != stud.advise("8s 5s").best
    cell = page.locator(".grid td.moved", has_text="85s")
    cell.scroll_into_view_if_needed()
    assert " ".join(cell.locator("> *").all_text_contents()).split() == [
        "85s",
        "fold",
        advice.best,
        styles.signed(2)(advice.ev),
    ]


def test_stakes_cap_and_meter_reach_each_wager(page, visit, expect):
    visit("workbench")
    typed = {"ante": "100", "cap": "20,000", "stake.bonus": "25", "stake.progressive": "1", "meter.meter": "250000"}
    for name, text in typed.items():
        page.locator(f"[name='{name}']").fill(text)
    options = {"ante": 100, "max_payout": 20_000, "sides": {"bonus": 25, "progressive": 1}, "meter": 250_000}
    for wager in "progressive", "bonus", "main":
        expect(edge(page, wager)).to_have_text(edge_of(wager=wager, **options))


def test_bad_input_is_kept_with_the_message_beside_it(page, visit, expect):
    visit("workbench", {"ante": "10"})
    pay(page, "Flush", "bonus").fill("lots")
    for _ in "typed", "reloaded":
        expect(page.locator(".field:has([aria-invalid]) .problem")).to_contain_text("'lots' is not odds")
        expect(page.locator("[aria-invalid]")).to_have_value("lots")
        page.reload()
    pay(page, "Flush", "bonus").fill("3")
    expect(page.locator(".problem")).to_have_count(0)


def test_the_address_holds_the_state(page, visit, expect):
    visit("workbench")
    pay(page, "Straight").fill("5")
    pay(page, "Flush").fill("7")
    page.reload()
    expect(edge(page)).to_have_text(edge_of(pays="straight=5,flush=7"))
    page.go_back()
    expect(edge(page)).to_have_text(edge_of(pays="straight=5"))
    expect(pay(page, "Flush")).to_have_value("6")
    page.get_by_role("link", name="Risk").click()
    page.get_by_role("link", name="Workbench").first.click()
    expect(pay(page, "Straight")).to_have_value("5")


def test_a_link_carries_the_settings_before_any_script_has_loaded(page, visit, expect):
    page.route("**/static/*.js", lambda route: route.abort())
    visit("workbench", {"pay.main.Straight": "5"})
    page.get_by_role("link", name="Risk").click()
    page.get_by_role("link", name="Workbench").first.click()
    expect(pay(page, "Straight")).to_have_value("5")


def test_a_slow_old_answer_never_replaces_a_newer_one(page, visit, expect):
    visit("workbench")
    expect(edge(page)).to_have_text("4.9149%")
    held = []
    page.route("**/answers/figures", lambda route: route.continue_() if held else held.append(route))
    page.evaluate("""() => {
        window.shown = [];
        const note = () => shown.push(document.querySelector(".big").textContent);
        new MutationObserver(note).observe(document.querySelector(".big"), { characterData: true, subtree: true });
    }""")
    pay(page, "Straight").fill("9")
    pay(page, "Straight").fill("5")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(edge(page)).to_have_text(edge_of(pays="straight=5"))
    expect(page.locator("#figures[aria-busy]")).to_have_count(0)
    assert page.evaluate("() => shown") == [edge_of(pays="straight=5")]


def test_long_work_shows_its_progress_and_is_cancelled(page, visit, expect):
    visit("workbench", {"game": "mulligan-7"})
    expect(page.locator("#figures progress")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#figures .problem")).to_contain_text("Cancelled")


SIX_CARDS_THREE_BETS = """\
format = 1
extends = "mississippi"
hole = 3
side.bonus = "none"
side.progressive = "none"
side.a = { cards = "hole", pays = { "straight flush" = 40, "three of a kind" = 30, straight = 6, flush = 3, pair = 1 } }
side.b = { cards = "community", pays = { "straight flush" = 40, straight = 6, flush = 3, pair = 1 } }
side.d = { cards = "all+1", pays = { "royal flush" = 500, flush = 6, straight = 4, "two pair" = 2 } }
"""
SLOW_GAME = {"file": SIX_CARDS_THREE_BETS, "stake.a": "5", "stake.b": "5", "stake.d": "5"}


def test_cancelled_edits_of_a_slow_game_lock_out_no_page(page, visit, expect):
    visit("workbench", SLOW_GAME)
    for odds in range(7, 7 + MOST_JOBS):
        pay(page, "Flush").fill(str(odds))
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#figures:not([aria-busy]) .problem")).to_contain_text("Cancelled")
    visit("workbench")
    expect(edge(page)).to_have_text("4.9149%")


def test_leaving_a_page_cancels_its_work(page, visit, expect):
    for _ in range(MOST_JOBS):
        visit("workbench", SLOW_GAME)
        expect(page.locator("#figures progress")).to_be_visible()
    visit("workbench")
    expect(edge(page)).to_have_text("4.9149%")


def test_a_cancelled_stud_analysis_stops_on_the_server():
    jobs = Jobs()
    job = jobs.start(partial(workbench.figures, SLOW_GAME))
    jobs.cancel(job.id)
    with pytest.raises(Gone):
        jobs.collect(job)


def test_a_pasted_table_shows_its_lines_and_a_note_is_set_aside(page, visit, expect):
    note = "<b>Pays</b> differ on Tuesdays"
    visit("workbench")
    page.get_by_role("button", name="Paste or upload").click()
    page.get_by_label("Paste it").fill(f"{RACK_CARD}{note}\n")
    expect(page.locator(".lines .refused .text")).to_have_text(note)
    expect(page.locator(".lines tbody tr").nth(4).locator("td").nth(2)).to_contain_text("7 to 1")
    expect(page.locator("#use")).to_have_count(0)
    page.get_by_label("Only a note").check()
    page.locator("#use").click()
    expect(edge(page)).to_have_text(edge_of(table=RACK_CARD))


def test_readings_are_accepted_or_edited_in_place_and_notes_go_in_one_click(page, visit, expect):
    card = RACK_CARD.replace("10s push", "10s pushes - you get your bets back").replace("7 to 1", "6 to 1 (new)")
    card = card.replace("4 to 1\n", "4 to 1 (wow)\n")
    visit("workbench", {"ante": "100"})
    page.get_by_role("button", name="Paste or upload").click()
    page.get_by_label("Paste it").fill(f"No smoking\n{card}Win up to $25,000!\nNo pets\nHouse edge 4.91%")
    expect(page.get_by_label("Read line 11 as")).to_have_value("Pair of sixes to tens push")
    expect(page.get_by_label("Only a note")).to_have_count(2)
    page.get_by_role("button", name="Set aside all 2 notes").click()
    expect(page.locator(".lines .ignored")).to_have_count(2)
    page.get_by_role("button", name="Accept all 3 readings").click()
    expect(page.locator(".lines .refused")).to_have_count(1)
    page.get_by_label("Read line 6 as").fill("Flush 7 to 1")
    page.get_by_label("Read line 6 as").press("Enter")
    expect(page.locator(".lines tbody tr").nth(5)).to_contain_text("Flush: 7 to 1")
    expect(page.locator("#use")).to_have_count(0)
    page.get_by_role("button", name="Maximum payout 25,000 dollars").click()
    page.locator("#use").click()
    right = edge_of(table=RACK_CARD, ante=100, max_payout=25_000)
    expect(edge(page)).to_have_text(right)
    expect(page.locator("#figures-result > :first-child")).to_contain_text(f"4.91%, but that table's is {right} here")


def test_an_uploaded_table_in_another_encoding(page, visit, expect):
    visit("workbench")
    page.get_by_role("button", name="Paste or upload").click()
    page.locator("#upload").set_input_files({"name": "t.txt", "mimeType": "", "buffer": RACK_CARD.encode("utf-16")})
    page.locator("#use").click()
    expect(edge(page)).to_have_text(edge_of(table=RACK_CARD))


def test_a_game_file_is_played_on_every_page_and_its_name_stays_text(page, visit, expect):
    name = '<img src=x> & "Sons"'
    text = f"format = 1\nextends = 'mississippi'\nname = '{name}'\njokers = 1\n[pays]\n'five of a kind' = 200\n"
    visit("workbench")
    page.get_by_role("button", name="Paste or upload").click()
    page.get_by_label("Paste it").fill(text.replace("jokers = 1", "jokers = = 1"))
    expect(page.locator(".lines .refused .text")).to_have_text("jokers = = 1")
    page.get_by_label("Paste it").fill(text)
    page.locator("#use").click()
    expect(edge(page)).to_have_text(edge_of(text))
    page.get_by_role("link", name="Advisor").click()
    page.get_by_role("button", name="joker").click()
    page.get_by_role("button", name="two of clubs").click()
    expect(page.locator(".verdict")).to_have_text(stud.advise("Jk 2c", rules=stud.Rules(text)).best)
    for link in "Table", "Risk":
        page.get_by_role("link", name=link).click()
        expect(page.locator("h1")).to_have_text(name)
        expect(page.locator("#deal, .tile .big").first).to_be_visible()
        expect(page.locator("main img")).to_have_count(0)


def test_a_pinned_version_is_compared(page, visit, expect):
    visit("workbench", {"pay.main.Straight": "5"})
    page.get_by_role("button", name="Pin to compare").click()
    pay(page, "Flush").fill("5")
    versions = page.locator("#comparison table").first.locator("tbody tr")
    expect(versions.nth(1)).to_contain_text(edge_of(pays="straight=5,flush=5"))
    expect(versions.nth(0)).to_contain_text(edge_of(pays="straight=5"))
    page.get_by_role("button", name="Unpin").click()
    expect(page.locator("#comparison")).to_be_hidden()


def test_a_search_finds_the_tables_of_the_library_and_one_is_used(page, visit, expect):
    visit("workbench")
    page.get_by_label("Target house edge").fill("3%")
    page.locator("[name='range.main.Flush']").fill("5..8")
    page.locator("[name='range.main.Full house']").fill("8..12")
    page.keyboard.press("Enter")
    found = stud.design({"flush": "5..8", "full house": "8..12"}, "3%").tables
    rows = page.locator("#design tbody tr")
    expect(rows).to_have_text([re.compile(percent(one.house_edge)) for one in found])
    rows.nth(1).get_by_role("button", name="Use").click()
    expect(edge(page)).to_have_text(percent(found[1].house_edge))


def test_downloads_hold_the_edited_game(page, visit, tmp_path):
    import pypdf

    visit("workbench", {"pay.main.Straight": "5"})
    analysis = stud.analyze(stud.Rules(pays="straight=5"))
    assert stud.analyze(stud.Rules(download(page, "Game file", tmp_path))).ev == analysis.ev
    book = openpyxl.load_workbook(download(page, "Par sheet, workbook", tmp_path), data_only=True)
    values = [value for sheet in book for row in sheet.values for value in row if isinstance(value, float)]
    assert pytest.approx(float(analysis.house_edge)) in values
    assert (
        percent(analysis.house_edge)
        in pypdf.PdfReader(download(page, "Par sheet, PDF", tmp_path)).pages[0].extract_text()
    )


def test_the_pdf_has_each_side_bet_that_the_screen_shows(page, visit, expect, tmp_path):
    import pypdf

    visit("workbench", {"meter.meter": "150000"})
    alone = percent(stud.analyze_side("progressive", meter=150_000).house_edge)
    expect(edge(page, "progressive")).to_have_text(alone)
    sheets = pypdf.PdfReader(download(page, "Par sheet, PDF", tmp_path)).pages
    text = " ".join(word for sheet in sheets for word in sheet.extract_text().split())
    for figure in alone, edge(page, "bonus").text_content(), "$150,000":
        assert figure in text


def test_one_of_several_tables_is_chosen(page, visit, expect):
    rows = [re.fullmatch(r"(.+?) (\d+ to 1|push)", line).groups() for line in RACK_CARD.splitlines()]
    text = "Hand,A,B\n" + "".join(f"{hand},{pay},{pay.replace('7 to', '5 to')}\n" for hand, pay in rows)
    visit("workbench")
    page.get_by_role("button", name="Paste or upload").click()
    page.get_by_label("Paste it").fill(text)
    page.get_by_role("radio", name="B").check()
    page.locator("#use").click()
    expect(edge(page)).to_have_text(edge_of(table=text, column="B"))


def test_the_table_of_a_side_bet_alone_keeps_the_others(page, visit, expect):
    visit("workbench")
    paste(page, BONUS_CARD)
    expect(edge(page, "bonus")).to_have_text(percent(stud.analyze_side("bonus", table=BONUS_CARD).house_edge))
    expect(edge(page)).to_have_text("4.9149%")
    expect(edge(page, "progressive")).to_have_text(percent(stud.analyze_side("progressive", meter=100_000).house_edge))

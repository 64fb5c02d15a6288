"""The Table's coach plays within the bankroll."""

import re

from pokercalc import stud
from pokercalc.core.styles import signed_cents


def test_the_hint_and_the_verdict_allow_for_the_money(page, visit, expect):
    visit("table", {"seed": "86", "ante": "250"})
    page.click("#deal")
    expect(page.locator("#move-3x")).to_be_visible()
    page.keyboard.press("h")
    worth = 250 * stud.advise("AhAd", rules=stud.Rules(ante=250), most_wagered=4).ev
    expect(page.locator("#coach .hint")).to_contain_text(
        re.compile(rf"Hint: 1x\..* 1x {re.escape(signed_cents(worth))}, 2x -\$750\.00, 3x -\$1,000\.00")
    )
    page.click("#move-3x")
    expect(page.locator("#coach .bad")).to_contain_text("1x was best, and 3x costs $2,560.82")
    expect(page.locator("#play")).to_contain_text("-$169.60")


def test_stakes_that_leave_no_way_to_a_showdown_are_pointed_out_before_the_deal(page, visit, expect):
    visit("table", {"ante": "300"})
    expect(page.locator("#caution")).to_contain_text("A showdown takes $1,200")

"""The Table in a browser, beside a session of the library with the same seed."""

import re
from random import Random

import pytest
from web.driving import face_up, go_to, press, type_in

from pokercalc import mulligan, prephia, stud
from pokercalc.cards import DECK, card_name
from pokercalc.core.styles import money
from pokercalc.play.session import Session
from pokercalc.prephia.play.host import PrephiaHost
from pokercalc.web import sitting
from pokercalc.web.drawing import card_face

from helpers import advice_at, drilled, host_of

HOSTS = {
    **{game: lambda game=game: host_of(stud.Rules(game)) for game in stud.built_in_games()},
    "mulligan-3": lambda: host_of(mulligan.Rules(cards=3)),
    "prephia": lambda: PrephiaHost(prephia.Rules(players=3)),
}


@pytest.mark.parametrize("game", HOSTS)
def test_each_game_is_settled_as_in_the_library(page, visit, expect, game):
    session = Session(HOSTS[game](), 1000, 7)
    visit("table", {"game": game, "seed": "7", "players": "3"})
    for _ in range(1 if game == "prephia" else 2):
        session.deal()
        press(page, "#deal")
        while session.in_round:
            move = "call" if "call" in session.moves else session.moves[-1]
            session.play(move)
            press(page, f"#move-{move}")
        expect(page.locator("#bankroll")).to_have_text(money(session.ledger.bankroll))
    assert page.locator("#review tbody tr").count() == session.ledger.mistakes
    assert page.locator("#history polyline").count() == 3


def test_mississippi_has_steps_bets_ahead_a_fold_that_turns_all_and_stakes_that_repeat(page, visit, expect):
    visit("table", {"seed": "3"})
    for button in "#step-25", "#more-ante", "#step-10", "#more-bonus", "#more-progressive", "#deal":
        press(page, button)
    rules, shuffler = stud.Rules(ante=30, sides={"bonus": 10, "progressive": 1}, meter=100_000), Random(3)
    dealt = stud.Round.deal(shuffler, rules)
    page.get_by_text("Bet several streets at once").click()
    page.get_by_label("3rd street").last.select_option("3x")
    page.get_by_label("5th street").last.select_option("")
    press(page, "#bet-ahead")
    assert (len(face_up(page, "Community")), page.locator("#coach .good, #coach .bad").count()) == (2, 2)
    press(page, "#move-fold")
    for move in "3x", "1x", "fold":
        dealt.play(move)
    assert face_up(page, "You") + face_up(page, "Community") == list(map(card_name, dealt.cards))
    bankroll = 1000 + 30 * dealt.net
    expect(page.locator("#bankroll")).to_have_text(money(bankroll))
    press(page, "#deal")
    page.reload()
    expect(page.locator("#bankroll")).to_have_text(money(bankroll - 41))


def test_a_slow_roll_by_keyboard_with_a_hint_and_the_coach(page, visit, expect):
    advice = advice_at(stud.Round.deal(Random(5)))
    visit("table", {"seed": "5"})
    press(page, "#slow-roll")
    for turned, key in enumerate("dtt"):
        press(page, key)
        assert face_up(page, "You") == list(map(card_name, advice.cards[:turned]))
    press(page, "h")
    expect(page.locator("#coach .hint")).to_contain_text(f"Hint: {advice.best}.")
    press(page, "2")
    expect(page.locator("#coach .bad")).to_contain_text(f"2x costs {money(5 * advice.cost('2x'))}")


def test_the_drill_marks_and_reviews_each_answer(page, visit, expect):
    questions = drilled(mulligan.Rules(cards=3), 2)
    first, second = next(questions), next(questions)
    visit("table", {"game": "mulligan-3", "mode": "drill", "seed": "2"})
    wrong = min(second.actions, key=second.actions.get)
    press(page, f"#move-{first.best}")
    press(page, f"#move-{wrong}")
    expect(page.locator("#score")).to_have_text("1 of 2")
    expect(page.locator("#review tbody td").last).to_have_text(money(5 * second.cost(wrong)))
    cost = money(5 * second.cost(wrong))
    expect(page.locator("#play")).to_contain_text(f"Mistakes cost {cost} in all, {cost} each on average")


def dealt(seed):
    return list(map(card_name, Random(seed).sample(DECK, 5)))


def test_a_session_with_its_own_bankroll_and_seed_outlasts_other_pages(page, visit, expect):
    visit("table")
    expect(page.locator("#bankroll")).to_have_text("$1,000")
    type_in(page, {"bankroll": "500", "seed": "3"})
    press(page, "#state button:text-is('Start again')")
    press(page, "#deal")
    for name in "Risk", "Advisor", "Workbench":
        go_to(page, name)
        go_to(page, "Table")
        expect(page.locator("#bankroll")).to_have_text("$495")
        assert face_up(page, "You") == dealt(3)[:2]
    expect(page.locator(".notice")).to_be_hidden()


def test_new_settings_end_a_session_only_at_the_word_of_its_player(page, visit, expect):
    def come_back_with(ante):
        go_to(page, "Advisor")
        type_in(page, {"ante": ante})
        go_to(page, "Table")

    visit("table", {"seed": "3"})
    expect(page.locator("#deal")).to_be_visible()
    come_back_with("10")
    press(page, "#deal")
    come_back_with("25")
    expect(page.locator("#bankroll")).to_have_text("$990")
    press(page, "#notice button")
    press(page, "#deal")
    expect(page.locator("#bankroll")).to_have_text("$975")
    expect(page.locator(".notice")).to_be_hidden()


def test_a_copied_tab_never_bets_on_cards_that_it_has_not_shown(page, visit, expect):
    visit("table", {"seed": "3"})
    press(page, "#deal")
    with page.expect_popup() as opening:
        page.evaluate("() => { open(location.href); }")
    copy = opening.value
    expect(copy.locator("#bankroll")).to_have_text("$995")
    press(page, "#move-1x")
    press(copy, "#move-3x")
    assert (copy.text_content("#bankroll"), face_up(copy, "Community")) == ("$990", dealt(3)[2:3])
    expect(copy.locator(".notice:visible")).to_contain_text("another tab")
    press(copy, "#move-3x")
    expect(copy.locator("#bankroll")).to_have_text("$975")


def test_the_second_half_of_a_double_click_plays_no_move(page, visit, expect):
    def double_click(first, under_the_pointer):
        press(page, first)
        page.dispatch_event(under_the_pointer, "click", {"detail": 2})
        page.wait_for_selector("#play:not([aria-busy])")

    visit("table", {"seed": "3"})
    double_click("#more-ante", "#more-ante")
    double_click("#deal", "#move-fold")
    assert (page.text_content("#bankroll"), face_up(page, "Community")) == ("$985", [])
    double_click("#move-1x", "#move-1x")
    assert (page.text_content("#bankroll"), face_up(page, "Community")) == ("$970", dealt(3)[2:3])


def sit(client, **fields):
    key = client.post("/sessions", data=fields).text.split('data-session="')[1].split('"')[0]
    return lambda action, *values: client.post(f"/sessions/{key}/{action}", data={"value": list(values)})


def cards_named(response):
    """Each card that an answer mentions, in any of the ways that the page names one."""
    text = re.sub('data-session="[^"]*"', "", response.text)
    return {card for card in DECK if re.search(rf"\b({card_name(card)}|{card_face(card).spoken})\b", text)}


def test_face_down_cards_stay_on_the_server(client):
    act, cards = sit(client, seed="1"), Random(1).sample(DECK, 5)
    act("slow-roll")
    assert cards_named(act("deal")) == set()
    assert act("hint").json["message"] == act("play", "1x").json["message"] == "turn your cards first"
    for seen, step in enumerate([("turn",), ("turn",), ("play", "1x"), ("play", "1x"), ("play", "1x")], 1):
        assert cards_named(act(*step)) == set(cards[:seen])


def test_the_cards_of_the_dealer_and_of_other_players_stay_there_too(client):
    dealt = mulligan.Round.deal(Random(1), mulligan.Rules(cards=3))
    assert cards_named(sit(client, game="mulligan-3", seed="1")("deal")) == set(dealt.cards)
    session = Session(PrephiaHost(prephia.Rules()), 1000, 1)
    session.deal()
    view = session.host.view()
    assert cards_named(sit(client, game="prephia", seed="1")("deal")) == {view.hole, view.card}


def test_a_move_out_of_turn_changes_nothing(client):
    act = sit(client, seed="1", bankroll="12")
    assert act("play", "1x").json["message"] == "no round is being played"
    before = act("deal").text
    for step in ("deal",), ("more", "ante"), ("play", "3x"), ("play", "1x", "1x"), ("play",), ("turn",), ("dance",):
        assert act(*step).status_code == 422
    act("slow-roll")
    assert act("slow-roll").text == before.replace('data-actions="1"', 'data-actions="3"')


@pytest.mark.parametrize(("field", "text"), [("ante", "7"), ("stake.bonus", "105"), ("bankroll", "4"), ("seed", "x")])
def test_a_session_that_cannot_start_names_the_field(client, field, text):
    assert client.post("/sessions", data={field: text}).json["field"] == field


@pytest.mark.parametrize("game", [*stud.built_in_games(), "prephia"])
def test_each_game_has_a_drill(client, game):
    act = sit(client, game=game, mode="drill", seed="1", players="2")
    hinted = act("hint").text
    moves = re.findall(r'data-action="play" data-value="([^"]+)"[^>]*><span>([^<]+)', hinted)
    best = next(move for move, label in moves if f"Hint: {label}." in hinted)
    assert ">1 of 1<" in act("play", best).text


def test_a_session_has_a_limit_on_its_rounds(client, monkeypatch):
    monkeypatch.setattr(sitting, "MOST_ROUNDS", 1)
    act = sit(client, seed="1")
    act("deal")
    act("play", "fold")
    assert "start a new one" in act("deal").json["message"]

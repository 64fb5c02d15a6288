"""Counts that are kept from one table to the next change no result."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from pokercalc import mulligan
from pokercalc.mulligan.counts import columns, decks as counting
from pokercalc.mulligan.strategies import screen, solving

from mulligan_tables import table_text


def results(terms):
    terms = dict(terms)
    play = {name: terms.pop(name) for name in ("stand_on", "dead") if name in terms}
    analysis = mulligan.analyze(mulligan.Rules(**terms), **play)
    return analysis.outcomes, analysis.strategy, analysis.decision_curve


def in_fresh_processes(cases):
    context = multiprocessing.get_context("spawn")
    for case in cases:
        with ProcessPoolExecutor(1, context) as process:
            yield process.submit(results, case).result()


def three_card_games(count):
    shuffler = random.Random(1)
    for _ in range(count):
        yield {
            "cards": 3,
            "table": "standard",
            "pays": {"straight": shuffler.randint(1, 6), "three of a kind": shuffler.randint(6, 30)},
            "dealer_stands_on": shuffler.choice(["king high", "pair"]),
            "max_payout": shuffler.choice([None, 100]),
            "dead": shuffler.choice(["", "", "As Kd"]),
        }


def test_five_cards_after_many_other_pays_are_as_in_a_fresh_process():
    for pay in range(10, 30):
        results({"pays": f"100/50/{pay}/3/1"})
    results({"pays": "100/50/10/3/1", "bonus": 1, "max_payout": 500})
    cases = [{"pays": "300/60/19/3/1"}, {"pays": "90/40/9/4/1", "bonus": 2}, {"stand_on": "AK765"}]
    assert list(map(results, cases)) == list(in_fresh_processes(cases))


@pytest.mark.parametrize("full", [False, True], ids=["with room", "with stores that keep filling"])
def test_threads_that_share_the_counts_agree_with_fresh_processes(full, monkeypatch):
    monkeypatch.setattr(solving, "_solved", {})
    if full:
        monkeypatch.setattr(columns, "_MOST_KEPT", 100)
        monkeypatch.setattr(counting, "_MOST_PRODUCTS", 1)
        monkeypatch.setattr(screen, "_MOST_PRODUCTS", 1)
    cases = [*three_card_games(20), {"cards": 3, "table": table_text(3), "bonus": 1}]
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(results, cases))
    assert found[-3:] == list(in_fresh_processes(cases[-3:]))


def test_a_new_pay_sweeps_no_deck_again(monkeypatch):
    results({"pays": "101/50/10/3/1"})
    monkeypatch.setattr(counting, "Sweeps", None)
    monkeypatch.setattr(counting, "count_once", None)
    outcomes, *_ = results({"pays": "101.01/50/10/3/1"})
    assert max(outcome.pay for outcome in outcomes) * 100 == 10101

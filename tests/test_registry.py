"""What every registered house game promises: each command, each library call and each page. So does a toy."""

import pickle
import random
import re
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from pokercalc import InputError, registry
from pokercalc.cards import card_names
from pokercalc.house.calls import Calls
from pokercalc.play.house_host import HouseHost
from pokercalc.play.session import Session
from pokercalc.web.app import create_app
from pokercalc.web.jobs import Jobs

import toy_game
from helpers import output, refusal, result
from oracles import ranking

_SLOW = {"mulligan-7": pytest.mark.slow}
_NEEDS = {"mulligan-7": {"pays": "100/50/10/3/1", "dealer_stands_on": "pair"}}
GAMES = [pytest.param(name, marks=_SLOW.get(name, ())) for name in (*registry.built_in_games(), "toy")]


class Game:
    """One registered game, at stakes that make every side bet and reach the cap."""

    def __init__(self, name):
        entry = registry.find(name)
        self.name, self.family, self.variant, self.calls = name, entry.family, entry.variant, Calls(entry.family)
        self.offers, start = entry.family.offers(entry.variant), entry.family.start(entry.variant)
        options = {"ante": 10, "max_payout": 100, **({"meter": 50_000} if start.meter_names else {})}
        options |= _NEEDS.get(name, {})
        self.rules = entry.family.rules(entry.variant, sides=dict.fromkeys(start.stakes, 5), **options)
        flags = [f"--{name.replace('_', '-')} '{value}'" for name, value in options.items()]
        self.flags = " ".join([*flags, *(f"--side {side}=5" for side in start.stakes)])

    def line(self, command):
        return f"{self.name} {command} {self.flags}"

    def can(self, feature):
        return feature in self.offers and not self.family.objection(feature, self.rules)

    def deal(self, shuffler):
        return self.family.round_type.deal(shuffler, self.rules)


@pytest.fixture(autouse=True)
def with_toy(monkeypatch):
    monkeypatch.setitem(registry.FAMILIES, "toy", toy_game.Toy)


@pytest.fixture(params=GAMES)
def game(request):
    return Game(request.param)


def test_the_toy_is_short_and_its_edge_is_that_of_a_plain_count():
    def worth(hole):
        hands = (ranking.classify([*hole, card])[0] for card in range(52) if card not in hole)
        pays = toy_game.PAYS | {"mini-royal": toy_game.PAYS["straight flush"]}
        return max(Fraction(2 * sum(pays.get(hand, -1) for hand in hands), 50), -1)

    assert len(Path(toy_game.__file__).read_text("utf-8").splitlines()) < 150
    assert result("toy report")["ev"] == sum(map(worth, combinations(range(52), 2))) / 1326


def test_the_help_shows_it(game):
    assert re.search(rf"\n  {game.name} +{game.rules.title}\.\n", output("--help"))
    for command in re.findall(r"^  (\w+)  ", output(f"{game.name} --help").partition("Commands:")[2], re.MULTILINE):
        assert output(f"{game.name} {command} -h").startswith(f"Usage: pokercalc {game.name} {command} ")


@pytest.mark.slow
def test_the_examples_in_its_help_run(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in "report", "risk", "play", "compare":
        for line in re.findall(r"^ +pokercalc (.*)", output(f"{game.name} {command} -h"), re.MULTILINE):
            assert "my-table" in line or game.rules.title in output(line, "q\n")


def test_report(game, tmp_path):
    solved = game.calls.analyze(game.rules)
    assert result(game.line("report"))["ev"] == solved.ev
    assert sum(wager.ev * wager.stake for wager in solved.wagers.values()) == solved.ev * 10
    assert solved.uncapped.ev > solved.ev
    assert output(game.line("report --cap-costs '10, 20'")) == str(solved.par_sheet(antes=[10, 20]))
    output(game.line(f"report -o {tmp_path / 'sheet.xlsx'}"))
    assert (tmp_path / "sheet.xlsx").read_bytes().startswith(b"PK")
    assert "Main game" in output(f"{game.name} paytables standard")


def test_advise_and_advise_many(game):
    hands = [game.deal(random.Random(seed)).cards for seed in range(3)]
    spare = next(card for card in range(52) if not any(card in hand for hand in hands))
    for seen in {}, *([{"dead": [spare]}] if game.can("dead") else []):
        each = [game.calls.advise(hand, rules=game.rules, **seen) for hand in hands]
        for given in np.array(hands), list(map(card_names, hands)):
            many = game.calls.advise_many(given, rules=game.rules, **seen)
            many = pickle.loads(pickle.dumps(many))
            assert many.best.tolist() == [advice.best for advice in each]
            assert many.ev_matrix == pytest.approx(np.array([list(one.actions.values()) for one in each], float))
        dead = f"--dead {card_names([spare])}" if seen else ""
        assert result(game.line(f"advise {card_names(hands[0])} {dead}"))["actions"] == each[0].actions
    with pytest.raises(InputError, match="row 1"):
        game.calls.advise_many(np.array([hands[0], [hands[0][0]] * len(hands[0])]), rules=game.rules)


def test_a_set_of_cards_from_a_later_street_is_refused():
    with pytest.raises(InputError, match="row 0: a set has no order"):
        Game("mississippi").calls.advise_many([{0, 5, 9}], [1])


def test_side(game):
    assert "unknown side bet" in refusal(f"{game.name} side nothing")
    for side in game.rules.sides:
        alone = game.calls.analyze_side(side.name, game.rules)
        assert pickle.loads(pickle.dumps(alone)) == alone
        meter = "--meter 50000" if side.meters else ""
        assert result(f"{game.name} side {side.name} --stake 5 {meter}")["ev"] == alone.ev
        if not side.instead:
            assert game.calls.analyze(game.rules.replace(max_payout=None)).wagers[side.name].ev == alone.ev


def test_compare_and_risk(game, tmp_path):
    versions = [game.rules, game.rules.replace(ante=20)]
    edges = [game.calls.analyze(rules).ev for rules in versions]
    assert [version.returns.ev for version in game.calls.compare(versions).versions] == edges
    # In compare, --pays is a further version beside a table, so a game with no standard table needs a file.
    (table := tmp_path / "table.txt").write_text(output(f"{game.name} paytables standard"), "utf-8")
    line = re.sub(r"--pays \S+", f"--table {table}", game.line("compare --ante 20"))
    assert [row["ev"] for row in result(line)["rows"]] == edges[::-1]
    session = game.calls.risk(game.rules, hands=3, bankroll=30)
    assert session.expected_result == 30 * edges[0]
    assert output(game.line("risk --hands 3 --bankroll 30")) == str(session)


def test_design(game):
    rules = game.rules.replace(sides={}, max_payout=None)
    if not game.can("design"):
        with pytest.raises(InputError, match=r"^design "):
            game.calls.design({}, "3%", rules)
        return
    best = rules.table.rows[0]
    edge = game.calls.analyze(rules.replace(pays={best.hand: best.pay + 1})).house_edge
    ranges = {best.hand: f"{best.pay}..{best.pay + 2}"}
    assert game.calls.design(ranges, f"{float(100 * edge):.9f}%", rules).tables[0].house_edge == edge
    found = result(f"{game.name} design --target {float(100 * edge):.9f}% --vary '{best.hand}={ranges[best.hand]}'")
    assert found["candidates"] == 3


def test_simulate(game):
    if not game.can("simulate"):
        assert f"simulation is not offered for {game.rules.title}" in refusal(game.line("simulate"))
        return
    dealt = game.calls.simulate(game.rules, rounds=200_000, seed=1)
    assert set(dealt.results.counts) <= set(dealt.exact.distribution.counts)
    assert abs(dealt.true_errors) < 4
    assert output(game.line("simulate --rounds 200000 --seed 1")) == str(dealt)


@pytest.mark.parametrize(("command", "subject"), [("ev", "the table of EVs"), ("chart", "a chart")])
def test_tables_of_play(game, command, subject):
    options = f"--street {game.rules.seen[0] + 1}" if "street" in game.offers else "--by-ranks"
    line = f"{game.name} {command} {options if command == 'ev' else ''}"
    if command not in game.offers or game.name == "mulligan-7":
        assert subject in refusal(f"{line} {game.flags}")
    else:
        assert game.rules.title in output(line)


@pytest.mark.parametrize(
    ("name", "condition", "subject"),
    [
        ("mulligan-3", {"exposed": 5}, "an exposed card"),
        ("mulligan-5", {"shared": 2}, "sharing cards"),
        ("let-it-ride", {"stand_on": "pair"}, "a threshold to stand on"),
        ("toy", {"dead": "As"}, "a dead card"),
    ],
)
def test_what_a_game_cannot_do_is_refused_in_the_same_words(name, condition, subject):
    game = Game(name)
    with pytest.raises(InputError, match=f"^{subject} is not offered for {game.rules.title}$"):
        game.calls.analyze(game.rules, **condition)


def test_best_play_at_the_table_ends_as_the_analysis_says(game):
    endings = {(one.hand, one.wager, one.net) for one in game.calls.analyze(game.rules).outcomes}
    host = HouseHost(game.family, game.rules)
    session, total = Session(host, 10**6, seed=2), 0
    for _ in range(30):
        session.deal()
        while session.in_round:
            view = host.view()
            assert (len(view.cards) - view.cards.count(None), view.lines) == (game.rules.seen[len(view.played)], ())
            session.play(session.advice().best)
        outcome = host.round.outcome
        assert (outcome.hand, outcome.wager, outcome.net) in endings
        total += sum(line.net for line in host.view().lines)
    assert (session.ledger.result, session.ledger.mistakes) == (total, 0)


def test_play_takes_random_keys_and_has_a_drill(game):
    keys = ["", "", "", "0", "1", "2", "3", "c", "f", "b", "s", "m", "1 1", "0 2", "b+", "r", "h", "p", "-"]
    typed = "\n".join(random.Random(5).choices(keys, k=200))
    played = output(game.line("play --seed 1 --bankroll 10000"), typed)
    wins = [float(re.sub("[$,]", "", win)) for win in re.findall(r"This round: (\S+)", played)]
    assert len(wins) > 2
    assert float(re.findall(r"Bankroll +\$(\S+)\n", played)[-1].replace(",", "")) == 10_000 + sum(wins)
    assert "Coach:" in output(game.line("play --seed 1 --drill"), typed)


def test_an_audit_settles_a_log_as_the_table_did(game, tmp_path):
    shuffler, lines, net, cost = random.Random(3), ["cards,bets"], 0, 0
    for _ in range(25):
        played = game.deal(shuffler)
        while not played.over:
            move = shuffler.choice(played.moves)
            cost += game.family.advice_at(played).cost(move)
            played.play(move)
        lines.append(f"{card_names(played.cards)},{' '.join(map(game.rules.spoken, played.played))}")
        net += played.net
    (log := tmp_path / "log.csv").write_text("\n".join(lines), "utf-8")
    audit = game.calls.audit(log, game.rules)
    assert (audit.result, audit.mistake_cost) == (10 * net, pytest.approx(float(10 * cost)))
    assert output(game.line(f"audit {log}")) == str(audit)


def test_the_browsers_pages(game):
    jobs, form = Jobs(), {"game": game.name}
    client, start = create_app(jobs).test_client(), game.family.start(game.variant)

    def answer(address, **fields):
        response = client.post(address, data=form | fields)
        while response.status_code == 202:
            response = client.get(response.json["job"])
        assert response.status_code == 200, response.text
        return response.text

    for page in "workbench", "advisor", "table", "risk":
        assert client.get(f"/{page}", query_string=form).status_code == 200
    hand = game.family.round_type.deal(random.Random(1), start).cards
    assert f"{float(100 * game.calls.analyze(start).house_edge):.4f}%" in answer("/answers/figures")
    assert "$25" in answer("/answers/comparison", pin=f"game={game.name}", ante="25")
    assert "Risk of ruin" in answer("/answers/risk", hands="5")
    best = start.spoken(game.calls.advise(hand, rules=start).best)
    assert best in answer("/answers/advice", **{start.wording().hand_field[0]: card_names(hand)})
    key = re.search('data-session="([^"]*)"', answer("/sessions", seed="1"))[1]
    answer(f"/sessions/{key}/deal")
    assert f"Hint: {best}." in answer(f"/sessions/{key}/hint").replace("&#39;", "'")
    jobs.cancel_all()

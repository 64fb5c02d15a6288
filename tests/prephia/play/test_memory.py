"""What the table learns of each player's betting, from one deal to the next."""

import runpy
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from pokercalc import IllegalMoveError, InputError, prephia
from pokercalc.play.session import Session
from pokercalc.prephia import Memory, Phase, PrephiaHost, Round, Rules
from pokercalc.prephia.play.bettors import STRANGER

tables = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "prephia_tables.py")))

SOUND, PASSIVE, BLUFFER, ALWAYS_BETS, ALWAYS_RAISES, TIMID = range(6)


def chance_in_last_round(reputation, *styles):
    return sum(sum(reputation[style]) for style in styles)


def bluffs(reputation):
    return chance_in_last_round(reputation, BLUFFER, ALWAYS_BETS, ALWAYS_RAISES)


def sit(memory, players, table, seeds):
    """Solvers in all seats but the last. Yields the reputations after each deal."""
    for seed in seeds:
        solvers = range(players - 1)
        list(tables.play_round(Rules(players=players), seed, tables.TABLES[table], solvers, Random(seed), {}, memory))
        yield memory.reputations


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("table", ["bluffer", "always-bet", "late-bluffer", "sound-then-bluffer"])
def test_a_bluffer_is_found_out_and_the_solvers_beside_it_are_not_slandered(table, players):
    later = list(sit(Memory(Rules(players=players)), players, table, range(25)))[15:]
    *solvers, bluffer = (sum(map(bluffs, seat)) / len(later) for seat in zip(*later, strict=True))
    assert bluffer > 0.75
    assert sum(solvers) / len(solvers) < bluffs(STRANGER)
    # One odd bet can put a solver under suspicion for a few deals.
    assert max(solvers) < 0.25


def test_a_player_who_changes_its_ways_is_read_anew():
    memory = Memory(Rules(players=2))
    *_, (_, before) = sit(memory, 2, "passive", range(30))
    *_, (_, after) = sit(memory, 2, "late-bluffer", range(30, 40))
    assert chance_in_last_round(before, PASSIVE) > 0.9 < bluffs(after)


def test_a_known_bluffers_last_bet_says_little():
    rules = Rules(players=3)
    memory, moved = Memory(rules), {"known": 0, "stranger": 0}
    list(sit(memory, 3, "late-bluffer", range(20)))
    for seed in range(20, 30):
        games = Round(rules, seed=seed), Round(rules, seed=seed, betting=False)
        for game in games:
            while game.phase is not Phase.DECLARE:
                view = game.view()
                bettor = tables.late_bluffer if view.seat == 2 else tables.passive
                game.play((tables.solver if view.card is not None else bettor)(view, None))
        by_cards = prephia.advice_for(games[1].view()).hole_chances[1]
        for name, view in ("known", memory.view(games[0])), ("stranger", games[0].view()):
            by_bets = prephia.advice_for(view).hole_chances[1]
            moved[name] += sum(abs(new - old) for new, old in zip(by_bets, by_cards, strict=True))
    assert moved["known"] < moved["stranger"] / 4


@pytest.mark.parametrize("cards", [1, 4])
@pytest.mark.parametrize("answer", ["fold", "call"])
def test_a_hole_card_counts_only_if_it_is_shown(answer, cards):
    def learned(deck):
        game, memory = Round(Rules(players=2), deck=deck), Memory(Rules(players=2))
        while not game.over:
            opening = "bet" if len(game.view().up) == cards else "check"
            game.play(tables.first_of(game, "keep", opening, answer, "high"))
        memory.learn(game)
        return memory.reputations

    ups = "Ks 2c Kd 3d 9h 4s 9c 7h Qs Qh Qd Qc Js Jh Jd Jc"
    assert (learned(f"Kh Ah {ups}") == learned(f"5h Th {ups}")) == (answer == "fold")


def test_a_reputation_follows_the_person_round_the_table():
    host = PrephiaHost(Rules(players=3))
    session = Session(host, 10_000, seed=1)
    for _ in range(11):
        session.deal()
        while session.moves:
            session.play(tables.first_of(session, "keep", "bet", "call", "high"))
    view = host.view()
    assert [bluffs(reputation) > 0.5 for reputation in view.reputations] == [seat == view.seat for seat in range(3)]
    Session(host, seed=1).deal()
    assert set(host.view().reputations) == {STRANGER}


def test_only_a_finished_round_of_the_same_table_is_learned():
    with pytest.raises(IllegalMoveError, match="not over"):
        Memory().learn(Round(seed=1))
    with pytest.raises(InputError, match="of 4 players, and the round has 2"):
        Memory().view(Round(Rules(players=2), seed=1))
    with pytest.raises(InputError, match="Round, not View"):
        Memory().learn(Round(seed=1).view())
    with pytest.raises(InputError, match="whole number"):
        Memory().pass_deal("1")


def test_a_round_is_learned_once():
    game, memory = Round(seed=1), Memory()
    while not game.over:
        game.play(game.moves[0])
    memory.learn(game)
    with pytest.raises(IllegalMoveError, match="already learned"):
        memory.learn(game)


def test_a_player_who_never_bets_but_folds_poor_hands_is_told_from_one_who_calls():
    *_, timid = sit(Memory(Rules(players=3)), 3, "timid", range(25))
    *_, passive = sit(Memory(Rules(players=3)), 3, "passive", range(25))
    assert chance_in_last_round(timid[-1], TIMID) > 0.8 > 0.2 > chance_in_last_round(passive[-1], TIMID)

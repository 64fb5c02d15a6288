"""Mulligan in the terminal."""

import random
from functools import partial

from pokercalc import evaluate, parse_cards
from pokercalc.cli.console import say, show_cards
from pokercalc.cli.seat import Seat, drill, unknown_key
from pokercalc.mulligan import Round, Rules, analyze, close_decisions
from pokercalc.mulligan.rules import MULLIGAN, STAND, Result
from pokercalc.paytable import format_odds
from pokercalc.report.styles import money

_KEYS = {"s": STAND, "m": MULLIGAN}


def _hand(owner: str, cards: tuple[int, ...]) -> str:
    hand = evaluate(cards)
    return f"{owner:8}{show_cards(parse_cards(hand.best))}   {hand.description}"


def _show_down(game: Round) -> None:
    """Turn the cards, and say how the round is settled."""
    for hand in game.player_hands[1:]:
        say(_hand("You", hand))
    say(_hand("Dealer", game.dealer_hands[0]))
    for hand in game.dealer_hands[1:]:
        say(f"The dealer cannot stand on that, and takes a new hand.\n{_hand('Dealer', hand)}")
    rules, paid = game.rules, game.settlement
    wager = money(paid.wager * rules.ante)
    if paid.result is Result.WIN:
        say(f"You beat the dealer: {format_odds(paid.pay)} on {wager}.")
    else:
        say("A tie: push." if paid.result is Result.TIE else f"The dealer wins your {wager}.")
    if paid.bonus_row:
        say(f"Bonus, {paid.bonus_row.hand.lower()}: {format_odds(paid.bonus_row.pay)} on {money(rules.bonus)}.")
    elif rules.bonus:
        say(f"The {money(rules.bonus)} bonus loses.")


def _play_round(seat: Seat[Rules], shuffler: random.Random) -> None:
    rules = seat.rules
    game = Round.deal(shuffler, rules)
    advice = game.advice()
    say(f"\n{'Dealer':8}{show_cards([None] * rules.cards)}\n{_hand('You', game.player_hands[0])}")

    def accept(reply: str) -> None:
        action = _KEYS.get(reply, reply)
        if action not in advice.actions:
            raise unknown_key(reply)
        if action == MULLIGAN:
            seat.session.stake(rules.ante)
        seat.judge(advice, action)
        game.act(action)

    if seat.session.available < rules.ante:
        say("Your bankroll does not cover a mulligan, so you stand.")
        seat.note_limit(advice.cost(STAND))
        game.act(STAND)
    else:
        price = f"raise {money(rules.ante)}" + (", lose the bonus" if rules.bonus else "")
        seat.ask({"s": STAND, "m": f"{MULLIGAN} ({price})"}, advice, accept)
    _show_down(game)
    seat.settle(game.settlement.net, game.settlement.capped)


def sit_down(rules: Rules, bankroll: str, seed: int) -> None:
    seat = Seat(rules, bankroll, f"{rules.sheet.as_text()}\n{rules.dealer_rule()}", analyze)
    seat.play(rules.title, seed, partial(_play_round, seat, random.Random(seed)))


def practise(rules: Rules, seed: int) -> None:
    questions = ((_hand("You", advice.cards), advice) for advice in close_decisions(random.Random(seed), rules))
    drill(rules.title, seed, questions, _KEYS, rules.ante)

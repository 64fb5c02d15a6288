"""`pokercalc mulligan play`."""

import random
from fractions import Fraction
from functools import cache
from typing import Any

import click
from click.core import ParameterSource

from pokercalc.cards import parse_cards
from pokercalc.cli import house
from pokercalc.cli import seat as seats
from pokercalc.cli.commands.mulligan.options import exact_rules, rules_options
from pokercalc.cli.console import say, show_cards
from pokercalc.coach import Session
from pokercalc.errors import IllegalMoveError, InputError
from pokercalc.evaluation import evaluate
from pokercalc.mulligan import Round, Rules, analyze, close_decisions
from pokercalc.mulligan.rules import MULLIGAN, STAND, Result
from pokercalc.paytable import PaySheet, format_odds
from pokercalc.report.styles import money
from pokercalc.simulation import choose_seed
from pokercalc.stakes import Stakes

_ACTIONS = {"s": STAND, "m": MULLIGAN}


def _hand(owner: str, cards: tuple[int, ...]) -> str:
    hand = evaluate(cards)
    return f"{owner:8}{show_cards(parse_cards(hand.best))}   {hand.description}"


def _show_down(game: Round) -> Fraction:
    """Turn the cards, say how the round is settled, and return its net result in antes."""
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
    if paid.capped:
        say("The maximum payout limits your winnings.")
    return paid.net


class _Table:
    def __init__(self, rules: Rules, session: Session, rng: random.Random) -> None:
        self._rules, self._rng, self._analyze = rules, rng, cache(analyze)
        sheet = PaySheet(rules.name, rules.table, rules.bonus_table, rules.max_payout)
        pay_table = f"\n{sheet.as_text()}\n{rules.dealer_rule()}"
        self.seat = seats.Seat(session, Stakes(rules.ante, rules.bonus), pay_table, offers_bonus=bool(sheet.bonus))

    def play_round(self) -> None:
        seat = self.seat
        rules = self._rules.at_stakes(seat.stakes.ante, seat.stakes.bonus)
        game = Round.shuffled(self._rng, rules)
        advice = game.advice()
        say(f"\n{'Dealer':8}{show_cards([None] * rules.cards)}\n{_hand('You', game.player_hands[0])}")

        def accept(reply: str) -> None:
            action = _ACTIONS.get(reply, reply)
            if action not in advice.actions:
                raise IllegalMoveError(f"{reply!r} is not one of the keys" if reply else "type s or m, then Enter")
            if action == MULLIGAN:
                seat.session.stake(rules.ante)
            seat.judge(advice, action)
            game.act(action)

        if seat.session.available < rules.ante:
            say("Your bankroll does not cover a mulligan, so you stand.")
            game.act(STAND)
            forced = advice.cost(STAND)
        else:
            price = f"raise {money(rules.ante)}" + (", lose the bonus" if rules.bonus else "")
            seat.ask({"s": STAND, "m": f"{MULLIGAN} ({price})"}, advice, accept)
            forced = Fraction(0)
        seat.settle(_show_down(game), self._analyze(rules).ev - forced)


@click.command()
@house.play_options
@rules_options
@click.pass_context
def play(context: click.Context, /, bankroll: str, drill: bool, seed: int | None, **arguments: Any) -> None:
    """Play for play money, with a coach who knows what each mistake costs.

    \b
    Examples:
      pokercalc mulligan play --ante 10 --bonus 5
      pokercalc mulligan play --drill
    """
    rules, seed = exact_rules(**arguments), choose_seed(seed)
    rng = random.Random(seed)
    if not drill:
        table = _Table(rules, Session(bankroll), rng)
        table.seat.play(rules.title, seed, table.play_round)
    elif context.get_parameter_source("bankroll") is not ParameterSource.DEFAULT:
        raise InputError("--drill stakes nothing, so it cannot be combined with --bankroll")
    else:
        questions = ((_hand("You", advice.cards), advice) for advice in close_decisions(rng, rules))
        seats.drill(rules.title, seed, questions, _ACTIONS, rules.ante)

"""How a round was settled, in the words of every face."""

from pokercalc.cards import DECK
from pokercalc.core.styles import money
from pokercalc.evaluator.hand import evaluate
from pokercalc.paytable import Prize, format_odds
from pokercalc.stud.game import Game
from pokercalc.stud.round import View, WagerLine
from pokercalc.stud.rules import Rules


def _paid(wager: str, line: WagerLine, game: Game) -> str:
    if line.hand is None:
        return f"{wager} is lost with the fold: {money(line.stake)}."
    if isinstance(line.pay, Prize):
        result = f"pays {line.pay} for your {money(line.stake)}"
    elif line.pay > 0:
        result = f"pays {format_odds(line.pay)} on {money(line.stake)}"
    else:
        result = f"loses {money(-line.pay * line.stake)}" if line.pay else "pushes"
    is_natural = all(card in DECK and card // 4 != game.wild for card in line.cards)
    hand = evaluate(line.cards).description if is_natural and len(line.cards) > 2 else line.hand
    return f"{wager} {result}: {hand}."


def results_in_words(rules: Rules, view: View) -> list[str]:
    """A sentence for each wager; none while the round is on."""
    if not view.lines:
        return []
    main = view.lines[: len(view.lines) - len(rules.sides)]
    if view.folded:
        sentences = [f"You folded {money(sum(line.stake for line in main))}."]
    else:
        sentences = [_paid(line.title, line, rules.game) for line in main]
    for side, line in zip(rules.sides, view.lines[len(main) :], strict=True):
        sentences.append(_paid(f"The {side.name}", line, rules.game))
    if rules.max_payout and any(line.capped for line in view.lines):
        sentences.append(f"Winnings are capped at {money(rules.max_payout)}.")
    return sentences

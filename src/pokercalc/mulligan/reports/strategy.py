"""Strategies in words."""

from pokercalc.mulligan.strategies.strategy import StandRule
from pokercalc.mulligan.strengths import all_strengths
from pokercalc.mulligan.thresholds import hand_name, threshold_words


def strategy_words(strategy: StandRule) -> str:
    size, strengths = strategy.size, all_strengths(strategy.size)
    mixed = {start.strength for start in strategy.exceptions}
    kept = [strength for strength in strengths if strategy.standing[strength] or strength in mixed]
    thrown = [strength for strength in strengths if not strategy.standing[strength] or strength in mixed]
    if not kept or not thrown:
        return "Stand on any hand." if kept else "Always take a mulligan."
    low, high = kept[0], thrown[-1]
    if high < low:
        return f"Stand on {threshold_words(low, size)}, and take a mulligan on anything less."
    sentences = []
    if high + 1 in strengths:
        sentences.append(f"Stand on {threshold_words(high + 1, size)}.")
    if low - 1 in strengths:
        sentences.append(f"Take a mulligan on {hand_name(low - 1, size)} or worse.")
    if low == high:
        sentences.append(f"With {hand_name(low, size)} the suits decide.")
    else:
        sentences.append(f"From {hand_name(low, size)} to {hand_name(high, size)} it depends on the cards.")
    return " ".join(sentences)

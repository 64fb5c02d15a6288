"""How a player's hand fares against the dealer, as events.

No count ever compares two unknown hands. The player's last hand and the dealer's are exchangeable, so of the deals
in which the better of the two lies in some range, the player wins half of those that are not ties.
"""

from functools import lru_cache

from pokercalc.mulligan.counts.events import Event, among, below, tied_from
from pokercalc.mulligan.rules import Rules
from pokercalc.mulligan.strengths import all_strengths


class Contest:
    def __init__(self, size: int, dealer_stands_on: int) -> None:
        self.size, self.dealer_stands_on = size, dealer_stands_on
        self.redraw = below(self.dealer_stands_on, self.size)
        # Every new table asks for these again.
        self.ties, self.twice_wins = lru_cache(self._ties), lru_cache(self._twice_wins)

    def dealer_below(self, strength: int) -> Event:
        """The dealer ends with a hand weaker than this."""
        return among(((self.dealer_stands_on, strength),)) + self.redraw * below(strength, self.size)

    def dealer_has(self, strength: int) -> Event:
        hand = among(((strength, strength + 1),))
        return hand * int(strength >= self.dealer_stands_on) + self.redraw * hand

    def dealer_under_limit(self, span: range) -> Event:
        """The dealer ends in the span, below the deck's limit. All of the span is kept by the dealer, or none."""
        hand = among(((span.start, span.stop),), limited=True)
        return hand * int(span.start >= self.dealer_stands_on) + self.redraw * hand

    def _ties_from(self, strength: int) -> Event:
        return tied_from(max(strength, self.dealer_stands_on), self.size) + self.redraw * tied_from(strength, self.size)

    def _both_below(self, strength: int) -> Event:
        kept = below(max(strength, self.dealer_stands_on), self.size) - self.redraw
        drawn = below(strength, self.size)
        return kept * kept + self.redraw * drawn * drawn

    def holds(self, strengths: range) -> Event:
        """A new hand of the player's has one of these strengths."""
        return below(strengths.stop, self.size) - below(strengths.start, self.size)

    def _ties(self, strengths: range | None = None) -> Event:
        """A new hand of the player's has one of these strengths, by default any, and ties."""
        strengths = all_strengths(self.size) if strengths is None else strengths
        return self._ties_from(strengths.start) - self._ties_from(strengths.stop)

    def _twice_wins(self, strengths: range) -> Event:
        """Twice the event that a new hand of the player's has one of these strengths and wins."""
        return self._both_below(strengths.stop) - self._both_below(strengths.start) - self.ties(strengths)


_contest = lru_cache(maxsize=8)(Contest)


def contest_of(rules: Rules) -> Contest:
    return _contest(rules.cards, rules.dealer_stands_on)

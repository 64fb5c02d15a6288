"""Two players' last round of betting and declaration, walked move by move for each pair of hole cards."""

from functools import cache
from itertools import permutations

from oracles.prephia_play import pot_share

SIDES = ("high", "low")


def legal(line):
    bets = line.count("bet") + line.count("raise")
    if line[-1:] == ("call",) or line == ("check", "check"):
        return SIDES
    return ("check", "bet") if not bets else ("fold", "call", "raise") if bets < 4 else ("fold", "call")


def put_in(line, bet):
    paid = [0, 0]
    for at, move in enumerate(line):
        if move in ("bet", "raise", "call"):
            paid[at % 2] = max(paid) + (0 if move == "call" else bet)
    return paid


class Walk:
    """Player 0 opens. `mix(player, card, line)` has each move's chance, and `weights[player][rank]` a card's."""

    def __init__(self, ups, unseen, weights, pot, bet, mix):
        self.ups, self.unseen, self.weights, self.pot, self.bet, self.mix = ups, unseen, weights, pot, bet, cache(mix)
        self.share = cache(self.share)

    def share(self, player, mine, theirs, sides):
        return float(pot_share([(mine, self.ups[player]), (theirs, self.ups[1 - player])], sides))

    def options(self, player, mine, line, rivals):
        """Each move's winnings, with best play after it, summed over the rival's cards and the weights given."""
        return {move: self.after(player, mine, line, move, rivals) for move in legal(line)}

    def after(self, player, mine, line, move, rivals):
        if move not in SIDES:
            return self.best(player, mine, (*line, move), rivals)
        paid, total = put_in(line, self.bet), 0
        for theirs, weight in rivals.items():
            for side, chance in self.mix(1 - player, theirs, line).items():
                taken = self.share(player, mine, theirs, (move, side)) * (self.pot + sum(paid))
                total += weight * chance * (taken - paid[player])
        return total

    def best(self, player, mine, line, rivals):
        if line[-1:] == ("fold",):
            paid, folder = put_in(line, self.bet), (len(line) - 1) % 2
            return sum(rivals.values()) * (-paid[player] if folder == player else self.pot + paid[folder])
        if legal(line) == SIDES or len(line) % 2 == player:
            return max(self.options(player, mine, line, rivals).values())
        return sum(
            self.best(player, mine, (*line, move), self.narrow(player, line, move, rivals)) for move in legal(line)
        )

    def narrow(self, player, line, move, rivals):
        return {card: weight * self.mix(1 - player, card, line)[move] for card, weight in rivals.items()}

    def rivals(self, player, mine):
        return {card: self.weights[1 - player][card // 4] for card in self.unseen if card != mine}

    def best_reply(self, player):
        """The most that the player can average against the other's mixes."""
        deals = sum(self.weights[0][a // 4] * self.weights[1][b // 4] for a, b in permutations(self.unseen, 2))
        won = (
            self.weights[player][card // 4] * self.best(player, card, (), self.rivals(player, card))
            for card in self.unseen
        )
        return sum(won) / deals

    def worths(self, player, mine, line):
        """What each move takes from the pot less what it still puts in, or None if the rival never comes here."""
        rivals = self.rivals(player, mine)
        for at in range(1 - player, len(line), 2):
            rivals = self.narrow(player, line[:at], line[at], rivals)
        if not (reach := sum(rivals.values())):
            return None
        sunk = put_in(line, self.bet)[player]
        return {move: won / reach + sunk for move, won in self.options(player, mine, line, rivals).items()}

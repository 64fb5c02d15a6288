"""Any stud game, read from the text of its game file and dealt card by card. Slow, and straight from the rules."""

import re
import tomllib
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from math import inf

from oracles.ranking import classify, rank_key

LETTERS = "23456789TJQKA"
PLURALS = [
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "sevens",
    "eights",
    "nines",
    "tens",
    "jacks",
    "queens",
    "kings",
    "aces",
]
SUITS = ["club", "diamond", "heart", "spade"]


def natural_names(cards):
    """The names that a table could have for a hand, the most particular first."""
    if len(cards) == 2:
        high, low = (LETTERS[card // 4] for card in sorted(cards, reverse=True))
        return [high + low, "any other pair"] if high == low else [high + low + "os"[cards[0] % 4 == cards[1] % 4]]
    if len({card // 4 for card in cards}) == 1 and len(cards) == 5:
        return ["five of a kind"]
    category, ranks = classify(cards)
    if category == "pair":
        return [f"pair of {PLURALS[ranks[0]]}", "pair"]
    if category == "high card":
        return [f"{LETTERS[ranks[0]]}-high"]
    if category == "royal flush":
        return [f"{SUITS[cards[0] % 4]} royal", category]
    return [category, "straight flush"] if category == "mini-royal" else [category]


def best_five(cards):
    def key(five):
        return (99, ()) if len({card // 4 for card in five}) == 1 else rank_key(five)

    return max(combinations(cards, 5), key=key) if len(cards) > 5 else cards


def stand_ins(naturals, wilds):
    """Every hand that wild cards can make of these. They take one suit together, or else suits that differ."""
    for ranks in combinations_with_replacement(range(13), wilds):
        for suit in range(4):
            yield *naturals, *(4 * rank + suit for rank in ranks)
            yield *naturals, *(4 * rank + (suit + at) % 4 for at, rank in enumerate(ranks))


@cache
def names_made(cards, wild):
    """For each hand that these cards can be, its names."""
    naturals = tuple(card for card in cards if card < 52 and card // 4 != wild)
    own = tuple(natural_names(best_five(naturals))) if len(naturals) >= min(len(cards), 5) else ()
    if len(naturals) == len(cards) or "royal flush" in own:
        return {own}
    made = {tuple(natural_names(best_five(hand))) for hand in set(stand_ins(naturals, len(cards) - len(naturals)))}
    made = {("wild royal", *names) if "royal flush" in names else names for names in made}
    return made | {("four deuces",)} if sum(card // 4 == wild for card in cards) == 4 else made


def spelt_out(pays):
    """One entry for each rank of a band of pairs, and for each hand of a run such as AJs+."""
    rows = {}
    for hand, pay in pays.items():
        if band := re.fullmatch(r"pair of (\w+) to (\w+)|(\w+) or better", hand):
            low, high = PLURALS.index(band[1] or band[3]), PLURALS.index(band[2] or "aces")
            names = [f"pair of {plural}" for plural in PLURALS[low : high + 1]]
        elif run := re.fullmatch(r"(.)(.)([so])\+", hand):
            names = [run[1] + low + run[3] for low in LETTERS[LETTERS.index(run[2]) : LETTERS.index(run[1])]]
        else:
            names = [hand.replace("10-", "T-").replace("jack-", "J-")]
        rows |= {name: pay for name in names if name not in rows}
    return rows


class Game:
    """Stakes, the cap and the meter are money. Results are in antes."""

    def __init__(self, text, ante=5, sides=None, meter=None, exposed=()):
        self.file, self.ante, self.meter, self.exposed = tomllib.loads(text), Fraction(ante), meter, exposed
        self.hole, self.streets = self.file["hole"], self.file["street"]
        self.size = self.hole + sum(street.get("turn", 1) for street in self.streets)
        self.wild = LETTERS.index(self.file["wild"]) if "wild" in self.file else None
        offered = self.file.get("side", {})
        self.sides = [(offered[name], Fraction(sides[name])) for name in offered if (sides or {}).get(name)]
        self.dealt = self.size + any(side["cards"] == "all+1" for side, _ in self.sides)
        self.most_wagered = inf
        """The antes that the player can put on the main game."""
        self._tables, self.wagers = {}, cache(self.wagers)

    def odds(self, pay, stake):
        """The net winnings for each unit staked."""
        text = {"push": "0", "lose": "-1"}.get(pay, str(pay))
        if text.endswith("% of meter"):
            return Fraction(text.split("%")[0]) / 100 * self.meter / stake - 1
        if text.startswith("$"):
            return Fraction(text[1:]) / stake - 1
        won, word, staked = [*text.split(), "to", "1"][:3]
        return Fraction(won) / Fraction(staked) - (word == "for")

    def pay(self, pays, cards, stake=None):
        if id(pays) not in self._tables:
            self._tables[id(pays)] = spelt_out(pays)
        rows, made = self._tables[id(pays)], names_made(tuple(sorted(cards)), self.wild)
        return max(self.odds(next((rows[name] for name in names if name in rows), -1), stake) for names in made)

    def wagers(self, deal, bet, folded):
        """The result of the main game, then of each side bet, when `bet` antes were bet on the streets."""
        main, sides = self.parts(deal, bet, folded)
        return sum(main), *sides

    def parts(self, deal, bet, folded):
        """The results of the ante, the bets and any blind; and those of the side bets."""
        file, hand = self.file, deal[: self.size]
        main = [(file.get("ante", file)["pays"], 1), (file["pays"], bet)]
        main += [(file["blind"]["pays"], 1)] if "blind" in file else []
        results = [(stake * (-1 if folded else self.pay(pays, hand)), True) for pays, stake in main]
        for side, stake in self.sides:
            cards = {"hole": hand[: self.hole], "community": hand[self.hole :], "all": hand, "all+1": deal}
            lost = folded and side.get("on_fold") == "lost"
            pay = -1 if lost else self.pay(side["pays"], cards[side["cards"]], stake)
            results.append((pay * stake / self.ante, side.get("in_cap", True)))
        left, paid = Fraction(file.get("max_payout", 10**30)) / self.ante, []
        for result, in_cap in results:
            if in_cap and result > 0:
                result = min(result, left)
                left -= result
            paid.append(result)
        return paid[: len(main)], paid[len(main) :]

    def _ends(self, deals, bets, folded):
        wager = 1 + ("blind" in self.file) + sum(bets)
        return Counter((self.wagers(self._in_order(deal), sum(bets), folded), wager) for deal in deals)

    def _in_order(self, deal):
        return *sorted(deal[: self.hole]), *sorted(deal[self.hole : self.size]), *deal[self.size :]

    def actions(self, deals, bets):
        """How each action ends the deals that the player cannot tell apart, with best play afterwards."""
        return {
            action: self._ends(deals, bets, True) if bet is None else self.play(deals, (*bets, bet))
            for action, bet in self.choices(bets).items()
        }

    def choices(self, bets):
        """The bet of each action that the player can pay for. A fold has None."""
        street = self.streets[len(bets)]
        found = {f"{bet}x" if bet else "check": bet for bet in sorted(street["bets"]) if self.can_finish((*bets, bet))}
        return ({"fold": None} if street.get("fold", True) else {}) | found

    def can_finish(self, bets):
        paid = 1 + ("blind" in self.file) + sum(bets) <= self.most_wagered
        return paid and (not self.decides(bets) or bool(self.choices(bets)))

    def seen(self, made):
        return self.hole + sum(street.get("turn", 1) for street in self.streets[:made])

    def decides(self, bets):
        return len(bets) < len(self.streets) and sum(map(bool, bets)) < self.file.get("raises", 99)

    def play(self, deals, bets=(), strategy=None):
        if not self.decides(bets):
            return self._ends(deals, bets, False)
        alike, ends, seen = defaultdict(list), Counter(), self.seen(len(bets))
        for deal in deals:
            alike[deal[:seen], tuple(deal[place - 1] for place in self.exposed)].append(deal)
        for group in alike.values():
            if strategy is None:
                ends += max(reversed(self.actions(group, bets).values()), key=total)
            elif (action := strategy(group[0], seen, bets)) == "fold":
                ends += self._ends(group, bets, True)
            else:
                ends += self.play(group, (*bets, 0 if action == "check" else int(action[:-1])), strategy)
        return ends

    def deals(self, deck):
        for hole in combinations(deck, self.hole):
            for rest in permutations([card for card in deck if card not in hole], self.dealt - self.hole):
                yield *hole, *rest

    def whole(self, deck, shared=0, strategy=None):
        """The chance of each ending: the wagers' results, and the antes put on the main game."""
        ends = Counter()
        for seen in combinations(deck, shared):
            ends += self.play(list(self.deals([card for card in deck if card not in seen])), (), strategy)
        return {ending: Fraction(count, ends.total()) for ending, count in ends.items()}

    def advice(self, deck, deal, bets):
        """The EV of each action after these bets, to a player who is dealt `deal` from this deck."""
        known = {*range(self.seen(len(bets))), *(place - 1 for place in self.exposed)}
        hidden = [at for at in range(self.dealt) if at not in known]
        deals = []
        for cards in permutations(set(deck) - {deal[at] for at in known}, len(hidden)):
            drawn = dict(zip(hidden, cards, strict=True))
            deals.append(tuple(drawn[at] if at in drawn else deal[at] for at in range(self.dealt)))
        return {action: total(ends) / Fraction(len(deals)) for action, ends in self.actions(deals, bets).items()}


def total(ends):
    return sum(sum(results) * count for (results, _), count in ends.items())

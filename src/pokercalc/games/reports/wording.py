"""The advice and the table of a game from a file."""

from collections.abc import Sequence
from dataclasses import replace

from pokercalc.cards import DECK, card_name, card_names
from pokercalc.core.styles import money
from pokercalc.games.game import action_name, bets_of, ordinal
from pokercalc.games.reports.rules import deck_in_words, game_in_words, players_words, seen_cards, side_cards, wild_rule
from pokercalc.games.rules import Rules
from pokercalc.house.advice import HandAdvice
from pokercalc.house.reports.wording import Wording
from pokercalc.house.round import View
from pokercalc.house.settlement import WagerLine
from pokercalc.house.wagers import FOLD, Wager
from pokercalc.report import Fact, Report, Summary
from pokercalc.report.advice import advice_report
from pokercalc.report.scene import Scene, ShownHand, Spot, StreetAhead


class GameWording(Wording[Rules]):
    def __init__(self, rules: Rules) -> None:
        self.rules, self.game = rules, rules.game

    def description(self) -> str:
        return game_in_words(self.game)

    def side_terms(self, side: Wager) -> str:
        fold = ", is lost on a fold" if side.lost_on_fold else ", stays live after a fold"
        return f"goes by {side_cards(self.game, side.name)}{fold if FOLD in self.game.actions else ''}"

    def side_alone(self, side: Wager, long_run: bool) -> tuple[str, str]:
        game = self.game
        fold = ", also after a fold." if FOLD in game.actions else "."
        if side.lost_on_fold:
            fold = ". A fold loses it, and these figures are those of a player who never folds."
            if long_run:
                ante = money(self.rules.ante)
                fold += f" Only the long-run return counts the folds: those of best play at an ante of {ante}."
        deck = [deck_in_words(game), *wild_rule(game)] if game.has_wilds else []
        return side.title, " ".join([*deck, f"Paid on {side_cards(game, side.name)} alone{fold}"])

    def advice(self, advice: HandAdvice) -> Report:
        game, spoken = self.game, self.rules.spoken(advice.best)
        notes = [*self.heading().assumptions, *seen_cards(dead=advice.dead)]
        notes += [f"The {ordinal(place)} card is known: {card_name(card)}." for place, card in advice.exposed.items()]
        if advice.bets:
            source = " (assumed: those of best play, or the least where that would have ended the play)"
            bets = ", ".join(map(action_name, advice.bets))
            notes.append(f"Earlier bets: {bets}{source if advice.bets_assumed else ''}.")
        notes += [*players_words(game), "An EV is the net result of the whole round, with best play from here on."]
        title = f"{game.name}, {game.street_name(len(advice.bets))}: {card_names(advice.cards)}"
        report = advice_report(advice, title, notes, self.rules.ante)
        best, *others = report.parts
        if isinstance(best, Summary) and spoken != advice.best:
            best = replace(best, facts=[*best.facts, Fact("in_words", "That is", spoken)])
        data = {**report.data, "bets": advice.bets, "bets_assumed": advice.bets_assumed}
        return replace(report, parts=[best, *others], data=data)

    def draw(self, view: View) -> Scene:
        game, ante, bets = self.game, self.rules.ante, bets_of(view.played)
        cards = view.cards or (None,) * game.size
        wild = [card for card in DECK if card // 4 == game.wild]
        shared = [ShownHand("Community", cards[game.hole : game.size], wild=wild, place=1, label="Board")]
        if extra := cards[game.size :]:
            shared.append(ShownHand("Extra card", extra, wild=wild, place=2, label="Extra"))
        now = len(bets) if view.cards and not view.lines else None
        spots = [Spot(one.name.capitalize(), ante) for one in game.posted]
        for at, bet in enumerate([*bets, *[0] * (len(game.streets) - len(bets))]):
            spots.append(Spot(game.street_name(at), bet * ante, due=at == now))
        rows = [shared, [ShownHand("You", cards[: game.hole], wild=wild)]]
        scene = Scene(rows, [*spots, *self.side_spots()], results=self.results(view), layout="line")
        return scene if now is None else self._at_decision(scene, view.played)

    def _at_decision(self, scene: Scene, played: Sequence[str]) -> Scene:
        game, name = self.game, self.game.street_name(len(played))
        to_come = list(enumerate(game.streets))[len(played) :]
        largest_and_least = [street.bets[0 if at % 2 else -1] for at, street in to_come]
        return scene._replace(
            prompt=f"{name}: your move",
            summary=f"{name}, after {' and '.join(map(self.rules.spoken, played))}" if played else name,
            ahead=[StreetAhead(game.street_name(at), list(map(action_name, street.bets))) for at, street in to_come],
            example=" ".join(map(str, largest_and_least)) if len(to_come) > 1 and game.raises is None else "",
        )

    def main_results(self, lines: Sequence[WagerLine], view: View) -> list[str]:
        main, *own = lines
        others = super().main_results(own, view)
        if not self.game.posted[0].table:
            return [self.paid("The main wager" if own else "Your hand", main, view), *others]
        bets = self.paid("The raise" if self.game.raises == 1 else "The bet", main, view)
        return [*others, bets] if main.stake else others

    def paid_hand(self, line: WagerLine, view: View) -> str:
        from pokercalc.evaluator.hand import evaluate

        held = [view.cards[place] for place in line.wager.cards]
        natural = [card for card in held if card is not None and not self.game.wilds >> card & 1]
        return evaluate(natural).description if len(natural) == len(held) > 2 else super().paid_hand(line, view)

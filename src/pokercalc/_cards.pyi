from pokercalc.cards import Cards

RANKS: str
SUITS: str

def card_name(code: int) -> str: ...
def parse_cards(cards: Cards, jokers: int = 0) -> tuple[int, ...]: ...

"""How a goal's worths are named and shown, by its kind."""

from pokercalc.core import styles

MEASURES = {"chance": "Chance", "weights": "Expected weight", "pot": "Share of the pot"}
STYLES = {"chance": styles.percent(), "weights": styles.decimal(6), "pot": styles.percent(2)}

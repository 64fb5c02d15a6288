"""`pokercalc mulligan`."""

import click

from pokercalc.cli import house
from pokercalc.cli.commands.mulligan import analysis
from pokercalc.cli.commands.mulligan.options import cards_option, takes_rules
from pokercalc.cli.published import Published
from pokercalc.core.dealing import choose_seed
from pokercalc.mulligan.rules import Rules, catalog_of

PUBLISHED = [
    Published("mulligan/report.md", "mulligan report"),
    Published("mulligan/report-stand-on-AK954.md", "mulligan report --stand-on AK954"),
    Published("mulligan/bonus.md", "mulligan bonus"),
    Published("mulligan/ev-by-ranks.csv", "mulligan ev --by-ranks", slow=True),
    Published("mulligan/three-card-report.md", "mulligan report --cards 3"),
    Published("mulligan/three-card-ev.csv", "mulligan ev --cards 3"),
]


@click.command()
@house.play_options
@takes_rules("bonus_table", "bonus_pays", "bonus_outside_cap")
def play(rules: Rules, bankroll: str, drill: bool, seed: int | None) -> None:
    """Play for play money, with an exact coach.

    \b
    Examples:
      pokercalc mulligan play --ante 10 --bonus 5
      pokercalc mulligan play --drill
    """
    from pokercalc.cli.commands.mulligan import table

    if drill:
        table.drill(rules, choose_seed(seed))
    else:
        table.Terminal(rules, bankroll, seed).run()


paytables = house.paytables_command("mulligan", catalog_of, cards_option)

command = click.Group(
    "mulligan",
    [*(value for value in vars(analysis).values() if isinstance(value, click.Command)), play, paytables],
    help="""Five-Card Mulligan: keep your hand, or raise for a new one.

    \b
    Examples:
      pokercalc mulligan report
      pokercalc mulligan advise AsKd7h6c3c
      pokercalc mulligan play
    """,
)

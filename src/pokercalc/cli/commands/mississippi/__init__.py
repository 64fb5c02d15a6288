"""`pokercalc mississippi`."""

import click

from pokercalc.cli import house
from pokercalc.cli.commands.mississippi import analysis
from pokercalc.cli.commands.mississippi.options import takes_rules
from pokercalc.cli.published import Published
from pokercalc.core.dealing import choose_seed
from pokercalc.errors import InputError
from pokercalc.mississippi import CATALOG, Rules

_EXPOSURES = ("3", "4", "5", "3,4", "3,5", "4,5", "3,4,5")
_FILES = {
    "report.md": "report",
    "report-straight-5.md": "report --table straight-5",
    "report-with-bonus.md": "report --ante 100 --bonus 100",
    "report-points-ante-100.md": "report --strategy points --ante 100",
    "antes.md": "compare --ante 5,10,15,25,50,100,250,500",
    "chart.md": "chart",
    **{f"ev-street-{street}.csv": f"ev --street {street}" for street in (3, 4, 5)},
    "bonus.md": "bonus",
    **{f"{name}.md": f"bonus --table {name}" for name in CATALOG.names() if name.startswith("bonus")},
    **{f"exposed-{streets.replace(',', '-')}.md": f"report --exposed {streets}" for streets in _EXPOSURES},
}
PUBLISHED = [
    *(Published(f"mississippi/{name}", f"mississippi {arguments}") for name, arguments in _FILES.items()),
    *(
        Published(f"mississippi/shared-{seats}-players.md", f"mississippi report --shared {2 * seats - 2}", seats > 3)
        for seats in range(2, 7)
    ),
]


@click.command()
@house.play_options
@click.option("--slow-roll", is_flag=True, help="Your cards come face down, to be turned one at a time.")
@takes_rules("bonus_table", "bonus_pays", "bonus_outside_cap")
def play(rules: Rules, bankroll: str, drill: bool, seed: int | None, slow_roll: bool) -> None:
    """Play for play money, with an exact coach.

    \b
    Examples:
      pokercalc mississippi play --ante 10 --bonus 5
      pokercalc mississippi play --drill
    """
    from pokercalc.cli.commands.mississippi import table

    if drill and slow_roll:
        raise InputError("--slow-roll cannot be combined with --drill")
    if drill:
        table.drill(rules, choose_seed(seed))
    else:
        table.Terminal(rules, bankroll, seed, slow_roll).run()


command = click.Group(
    "mississippi",
    [
        *(value for value in vars(analysis).values() if isinstance(value, click.Command)),
        play,
        house.paytables_command("mississippi", CATALOG),
    ],
    help="""Mississippi Stud and its 3 Card Bonus.

    \b
    Examples:
      pokercalc mississippi report --table my-table.csv --ante 25
      pokercalc mississippi advise "As Kd 7h" --bets 1
    """,
)

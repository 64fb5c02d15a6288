"""`pokercalc mulligan`."""

import click

from pokercalc.cli.commands.mulligan import results
from pokercalc.cli.commands.mulligan.play import play
from pokercalc.cli.published import Published

PUBLISHED = [
    Published("mulligan/report.md", "mulligan report"),
    Published("mulligan/report-stand-on-AK954.md", "mulligan report --stand-on AK954"),
    Published("mulligan/bonus.md", "mulligan bonus"),
    Published("mulligan/ev-by-ranks.csv", "mulligan ev --by-ranks", slow=True),
    Published("mulligan/three-card-report.md", "mulligan report --cards 3"),
    Published("mulligan/three-card-ev.csv", "mulligan ev --cards 3"),
]


@click.group(
    "mulligan",
    commands=[
        results.report,
        results.advise,
        results.ev,
        results.bonus,
        results.compare,
        results.risk,
        results.simulate,
        results.paytables,
        play,
    ],
)
def command() -> None:
    """Five-Card Mulligan: keep your hand, or raise for a new one.

    \b
    Examples:
      pokercalc mulligan report
      pokercalc mulligan advise AsKd7h6c3c
      pokercalc mulligan play
    """

"""The options of `design`, and where it goes: as a report, or with -o NAME.toml as a game file."""

import functools
from collections.abc import Callable
from typing import Any

import click

from pokercalc.cli.house.rules import named_values
from pokercalc.cli.output import command_line, emit, prints_result
from pokercalc.cli.running import count, options
from pokercalc.core.exact import exact_text
from pokercalc.errors import InputError
from pokercalc.house.rules import HouseRules
from pokercalc.house.studies.design.search import Design
from pokercalc.report import is_game_file

design_options = options(
    click.option("--target", metavar="PERCENT", required=True, help="The house edge to aim for."),
    click.option(
        "--vary",
        "ranges",
        metavar="HAND=PAYS",
        multiple=True,
        required=True,
        callback=lambda _context, _option, texts: named_values(texts, "--vary", "flush=5..8"),
        help="A row's pays: 4..8, 250..1000/50 with a step, or a list such as 4,5,9:2. Repeat for more rows.",
    ),
    click.option("--wager", metavar="main|NAME", help="Vary this wager's rows, and aim at its own edge."),
    click.option("--top", type=count, metavar="N", default=10, show_default=True, help="Tables to list."),
)


def _report_command(path: str, rules: HouseRules) -> str:
    """A game file holds no stakes, and the edge may depend on them."""
    words = [rules.family, "report", "--game", path, "--ante", exact_text(rules.ante)]
    for side in rules.sides:
        words += ["--side", f"{side.name}={exact_text(side.stake)}"]
    return command_line(words)


def prints_design(search: Callable[..., Design]) -> Callable[..., None]:
    """As `prints_result`. When a game file is written, the list of tables still goes to standard output."""
    print_report = prints_result(search)

    @functools.wraps(print_report)
    def command(*, form: str | None, output: str | None, **arguments: Any) -> None:
        if output is None or not is_game_file(output):
            print_report(form=form, output=output, **arguments)
            return
        if form:
            raise InputError(f"-o {output} writes a game file, which has no format: leave out --format")
        design = search(**arguments)
        design.save(output)
        again = _report_command(output, design.rules)
        emit(f"{design}\nThe first table is now in {output}. For its report at these stakes:\n  {again}\n", None)

    return command

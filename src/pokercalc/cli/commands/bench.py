"""`pokercalc bench`."""

import click

from pokercalc.cli.output import prints_result
from pokercalc.cli.running import count
from pokercalc.report.result import Reportable


@click.command("bench")
@click.option("--hands", type=count, metavar="N", default=10_000_000, show_default=True, help="Rows of a random array.")
@click.option("--threads", type=count, metavar="N", default=1, show_default=True, help="For arrays.")
@click.option("--path", metavar="NAME", help="portable, avx2, avx512 or neon. Default: POKERCALC_SIMD, or the fastest.")
@prints_result
def command(hands: int, threads: int, path: str | None) -> Reportable:
    """Time the hand evaluator on this machine.

    Every result that is timed is also checked; a wrong one exits with 1.

    \b
    Examples:
      pokercalc bench
      pokercalc bench --path portable --format json
      pokercalc bench --hands 1e8 --threads 4
    """
    # Here, so that `pokercalc --help` does not load NumPy.
    from pokercalc.evaluator.bench import WrongResultError, run_benchmark

    try:
        return run_benchmark(hands, threads, path)
    except WrongResultError as error:
        raise click.ClickException(str(error)) from None

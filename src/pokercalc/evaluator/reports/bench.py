"""The benchmark's timings."""

import platform

from pokercalc.core import styles
from pokercalc.evaluator.bench import REPEATS, Benchmark
from pokercalc.report import Column, Fact, Report, Summary, Table


def benchmark_report(benchmark: Benchmark) -> Report:
    facts = [
        Fact("cpu", "CPU", benchmark.cpu),
        Fact("path", "Path", benchmark.path),
        Fact("threads", "Threads for arrays", benchmark.threads),
        Fact("python", "Python", platform.python_version()),
    ]
    columns = [
        Column("work", "Work"),
        Column("cards", "Cards", styles.count),
        Column("hands", "Hands", styles.count),
        Column("hands_per_second", "Hands a second", styles.count),
        Column("nanoseconds", "ns a hand", styles.decimal(2)),
    ]
    rows = [
        (row.work, row.cards, row.hands, round(row.hands / row.seconds), 1e9 * row.seconds / row.hands)
        for row in benchmark.timings
    ]
    assumptions = [
        f"Random hands are timed at the best of {REPEATS} runs, and enumerations once. Single calls include the "
        "Python loop. Making the hands is not timed. Every result was checked."
    ]
    return Report("Evaluator speed", assumptions, [Summary("", facts), Table("rows", "", columns, rows)])

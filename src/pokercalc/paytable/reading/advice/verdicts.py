"""Give each refused line its readings, and refuse to ignore a line that the tables need."""

from pokercalc.paytable.reading.advice.bearing import Bearing, Surroundings
from pokercalc.paytable.reading.advice.proposals import readings_of
from pokercalc.paytable.reading.advice.sections import unknown_headings, whole_tables
from pokercalc.paytable.reading.context import UNSURE, Line
from pokercalc.paytable.reading.grammar.faults import whose_pays
from pokercalc.paytable.reading.scanner import NOTE, Scanner
from pokercalc.paytable.verdicts import IGNORED, REFUSED, LineRead

_NO_SUCH_CAP = """a limit on winnings can only be a sum for all of a player's round, as in "Maximum payout 50,000\""""

_UNKNOWN_SHEET = "hide the sheet if it is not a part of this pay table, or else rename it"


def _bearings(scanner: Scanner, kind: str) -> dict[int, Bearing]:
    around = Surroundings(scanner)

    def whole(verdict: LineRead) -> Line:
        line = around.lines[verdict.number]
        is_statement = verdict.read_as or len(around.parts[verdict.number]) == 1
        return line._replace(cells=[verdict.read_as or verdict.text]) if is_statement else line

    return {verdict.number: Bearing(whole(verdict), around) for verdict in scanner.verdicts if verdict.kind == kind}


def _advised(verdict: LineRead, line: Bearing) -> LineRead:
    if line.is_note:
        fault = whose_pays(line.topics.text, line.scanner.context)
        return verdict._replace(meaning=fault) if fault else verdict._replace(is_note=True)
    if line.line.names_sheet:
        return verdict._replace(meaning=_UNKNOWN_SHEET)
    readings = readings_of(line)
    if line.line.place in UNSURE:
        readings = tuple(dict.fromkeys([*readings, NOTE]))
    if line.topics.limit and not readings:
        return verdict._replace(meaning=(not line.topics.hands and verdict.meaning) or _NO_SUCH_CAP)
    return verdict._replace(readings=readings, meaning="" if len(readings) == 1 else verdict.meaning)


def with_advice(scanner: Scanner) -> list[LineRead]:
    """The scanner's verdicts, with each ignored line refused if the result would lack what it says."""
    refused, request = _bearings(scanner, REFUSED), scanner.request
    headings = unknown_headings(scanner, refused)
    as_refused = {verdict.number: verdict for verdict in scanner.verdicts}
    if headings:
        # The lines under a heading are judged as they will be once it is read.
        rewrites = {**request.rewrites, **{number: readings[0] for number, readings in headings.items()}}
        scanner = Scanner(scanner.context, request._replace(rewrites=rewrites), scanner.lines)
        refused = _bearings(scanner, REFUSED)
    ignored = _bearings(scanner, IGNORED)
    apart = set(whole_tables(ignored, [line.number for line in scanner.lines]))

    def judged(verdict: LineRead) -> LineRead:
        number = verdict.number
        if number in headings:
            return as_refused[number]._replace(readings=headings[number])
        if verdict.kind == REFUSED:
            return _advised(verdict, refused[number])
        if verdict.kind == IGNORED and number not in apart and (lack := ignored[number].lack):
            advised = _advised(verdict._replace(kind=REFUSED), ignored[number])
            return advised._replace(meaning=f"it cannot be ignored, as the table would lack {lack}")
        return verdict

    return list(map(judged, scanner.verdicts))

"""Read a whole file as a user asks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from pokercalc.errors import InputError, PayTableError
from pokercalc.paytable.assembly import RowError
from pokercalc.paytable.reading.advice.verdicts import with_advice
from pokercalc.paytable.reading.advice.wording import refusal
from pokercalc.paytable.reading.context import MENU, Context, Line, Shown
from pokercalc.paytable.reading.files.cells import lines_of
from pokercalc.paytable.reading.grammar.headings import SIDE_MARKS
from pokercalc.paytable.reading.grammar.topics import PAYING, topics_of
from pokercalc.paytable.reading.pricing import UnclearError
from pokercalc.paytable.reading.scanner import LONGEST_LINE, Scanner
from pokercalc.paytable.reading.sheets import ChoiceError, Sheets
from pokercalc.paytable.reading.stated import stated_edges
from pokercalc.paytable.request import Request
from pokercalc.paytable.table import MAIN, Origin, PaySheet
from pokercalc.paytable.verdicts import IGNORED, REFUSED, SKIPPED, LineRead, Reading
from pokercalc.paytable.words import words_of


def _sheet(scanner: Scanner, verdicts: Sequence[LineRead], name: str, left_out: Sequence[str]) -> Reading:
    sheets = Sheets(scanner, name)
    tables = sheets.tables()
    unplaced = {cell.line for cell in sheets.unplaced}
    verdicts = [
        line._replace(kind=SKIPPED, meaning="its table fits several side bets: name one in its heading")
        if line.number in unplaced and all(line.number != cell.line for cells in sheets.used.values() for cell in cells)
        else line
        for line in verdicts
    ]
    reread = {line.number: line.read_as for line in verdicts if line.read_as and line.kind != SKIPPED}
    reread |= {number: f"the casino {venue}" for number, venue in scanner.venues.items()}
    origin = Origin(
        name,
        skipped=tuple((line.number, line.text) for line in verdicts if line.kind in (SKIPPED, IGNORED, "limit")),
        reread=tuple(sorted(reread.items())),
        left_out=tuple(left_out),
        edges=tuple(stated_edges(scanner, sheets.used, tables)),
    )
    main = tables.pop(MAIN, None)
    sheet = PaySheet(name, main, tables, next(iter(scanner.caps), None), (origin,))
    return Reading(sheet, None, tuple(verdicts), sheets.labels, tuple(sheets.chosen))


def _attempt(shown: Shown, name: str, context: Context, request: Request) -> Reading:
    """A reading whose lines are refused has no message yet."""
    scanner = Scanner(context, request, shown.lines)
    verdicts = scanner.verdicts
    if any(line.kind in (REFUSED, IGNORED) for line in verdicts):
        verdicts = with_advice(scanner)
    if any(line.kind == REFUSED for line in verdicts):
        return Reading(None, None, tuple(verdicts))
    try:
        return _sheet(scanner, verdicts, name, shown.left_out)
    except ChoiceError as error:
        return Reading(None, str(error), tuple(verdicts), error.labels)
    except UnclearError as error:
        unclear = {one.line: {"meaning": one.fault, "readings": one.readings} for one in error.lines}
        return Reading(None, None, _refusing(verdicts, unclear))
    except RowError as error:
        return Reading(None, str(error), _refusing(verdicts, {int(error.place.split()[-1]): {"meaning": error.fault}}))
    except InputError as error:
        return Reading(None, str(error), tuple(verdicts))


def _refusing(verdicts: Sequence[LineRead], changes: dict[int, dict[str, Any]]) -> tuple[LineRead, ...]:
    # A reading takes the place of a whole line, so it would lose the other rows of a line that has several.
    shared = {one.number for one, other in pairwise(verdicts) if one.number == other.number}
    changes = {number: one | {"readings": ()} if number in shared else one for number, one in changes.items()}
    return tuple(
        line._replace(kind=REFUSED, **changes[line.number]) if line.number in changes else line for line in verdicts
    )


def _taking_advice(reading: Reading, request: Request) -> Request:
    """The request of a user who takes every note for a note, and the first reading of each other line."""
    readings = {line.number: line.readings[0] for line in reading.refused if line.readings}
    notes = {line.number for line in reading.refused if line.is_note}
    return request._replace(
        ignored={*request.ignored, *notes} - readings.keys(),
        rewrites={number: text for number, text in {**request.rewrites, **readings}.items() if number not in notes},
    )


def _looking_ahead(shown: Shown, name: str, context: Context, request: Request) -> Reading:
    """Try the advice before giving it, so that what would be refused next is in the same message."""
    reading = _attempt(shown, name, context, request)
    if reading.sheet or reading.error or not all(line.readings or line.is_note for line in reading.refused):
        return reading
    then = _attempt(shown, name, context, _taking_advice(reading, request))
    if then.error:
        return reading._replace(columns=then.columns, error=then.error)
    later = {line.number: line._replace(read_as="") for line in then.refused}
    return reading._replace(lines=tuple(later.get(line.number, line) for line in reading.lines))


def _check_numbers(lines: Sequence[Line], name: str, request: Request) -> None:
    numbers = {line.number for line in lines}
    for verb, asked in ("ignore", request.ignored), ("read", request.rewrites):
        if max(asked, default=0) > (last := max(numbers, default=0)):
            raise PayTableError(f"{name} has no line {max(asked)} to {verb}: its last is line {last}")
    for number, text in request.rewrites.items():
        if text and number not in numbers:
            raise PayTableError(f"{name} has no text on line {number} to read")


def _with_proposals(shown: Shown, name: str, context: Context, request: Request) -> Request:
    """Give each line that is to be read as proposed its text. Advice that is taken overrules ignoring."""
    numbers = {line.number for line in shown.lines}
    rewrites = {number: text for number, text in request.rewrites.items() if text}
    accepted = (request.rewrites.keys() & numbers) - rewrites.keys()
    request = request._replace(rewrites=rewrites, ignored=set(request.ignored) - request.rewrites.keys())
    if not accepted:
        return request
    refused = _looking_ahead(shown, name, context, request).refused
    proposed = {line.number: line.readings[0] for line in refused if len(line.readings) == 1}
    if unproposed := accepted - proposed.keys():
        example = f'--read-lines "{request.prefix}{min(unproposed)}: TEXT"'
        raise PayTableError(f"{name}: no one reading was proposed for line {min(unproposed)}; give it, as in {example}")
    return request._replace(rewrites=rewrites | {number: proposed[number] for number in accepted})


def _bears_on_pays(line: Line, context: Context) -> bool:
    topics = topics_of(line.text[:LONGEST_LINE], context.specs[MAIN])
    words = set(words_of(topics.text))
    # A site's menu is full of large sums, such as its bonuses.
    is_of_winnings = bool(words & PAYING) or (topics.has_ceiling and not words & SIDE_MARKS)
    is_limit = topics.limit and (line.place != MENU or is_of_winnings)
    is_in_words = len(words) > 2 and topics.has_amount and is_of_winnings and (line.place != MENU or topics.hands)
    return bool(is_limit or topics.is_basis or (topics.hands and topics.pays) or is_in_words)


def _with_fringe(shown: Shown, context: Context) -> Shown:
    """Add, after the last line, the text around the file's own that speaks of a pay, a cap or the basis."""
    lines = list(shown.lines)
    for line in shown.fringe:
        if _bears_on_pays(line, context):
            number = max((one.number for one in lines), default=0) + 1
            lines.append(line._replace(number=number, panel=lines[-1].panel if lines else 0, is_fringe=True))
    return shown._replace(lines=lines)


def read(data: str | bytes, name: str, context: Context, request: Request) -> Reading:
    try:
        shown = _with_fringe(lines_of(data, name), context)
        _check_numbers(shown.lines, name, request)
        reading = _looking_ahead(shown, name, context, _with_proposals(shown, name, context, request))
    except InputError as error:
        return Reading(None, str(error), ())
    if any(line.readings or line.is_note for line in reading.refused) or (reading.refused and not reading.error):
        also = f". Also, {reading.error}" if reading.error else ""
        reading = reading._replace(error=refusal(name, reading, request.prefix) + also)
    return reading._replace(left_out=tuple(shown.left_out))

"""One message for all the lines that were refused, with the one step that settles them."""

from collections.abc import Sequence

from pokercalc.paytable.reading.grammar.headings import ANOTHER_BET
from pokercalc.paytable.reading.scanner import NOTE
from pokercalc.paytable.verdicts import LineRead, Reading, line_ranges, shortened

_MOST_NOTES, _MOST_OTHERS = 6, 24
_LONGEST_QUOTE = 120
_TEXTS = f"a hand and its pay, a maximum payout, or {NOTE} for a line that changes no pay and sets no cap"
_GLOSSES = {NOTE: "to add nothing to the table", ANOTHER_BET: "to head a table that is not needed here"}


def _quoted(line: LineRead) -> str:
    place = f" ({shortened(line.place)})" if line.place else ""
    text = f"line {line.number}{place} {shortened(line.text, 60 if line.is_note else _LONGEST_QUOTE)!r}"
    text += f" ({line.meaning})" if line.meaning else ""
    if len(line.readings) != 1:
        return text
    return f"{text}, which seems " + _GLOSSES.get(line.readings[0], f'to say "{line.readings[0]}"')


def _lines(lines: Sequence[LineRead]) -> str:
    numbers = {line.number for line in lines}
    return f"{'line' if len(numbers) == 1 else 'lines'} {line_ranges(numbers)}"


def _plain_step(reading: Reading, prefix: str) -> list[str]:
    """For the lines that have one likely meaning."""
    proposed = [line for line in reading.refused if len(line.readings) == 1]
    notes = [line for line in reading.refused if line.is_note]
    conditions, options = [], []
    if proposed:
        conditions.append("that is right")
        options.append(f"--read-lines {prefix}{line_ranges(line.number for line in proposed)}")
    if notes:
        subject = _lines(notes) if len(notes) < len(reading.refused) else "they" if notes[1:] else "it"
        conditions.append(f"{subject} are only notes" if notes[1:] else f"{subject} is only a note")
        options.append(f"--ignore-lines {prefix}{reading.ignore_lines}")
    return [f"If {' and '.join(conditions)}, add {' '.join(options)}"] if options else []


def refusal(name: str, reading: Reading, prefix: str) -> str:
    notes = [line for line in reading.refused if line.is_note]
    others = [line for line in reading.refused if not line.is_note]
    unquoted = [*notes[_MOST_NOTES:], *others[_MOST_OTHERS:]]
    quoted = [_quoted(line) for line in reading.refused if line not in unquoted]
    quoted += [f"and {line_ranges(line.number for line in unquoted)}"] if unquoted else []
    # A reading that is not shown cannot be accepted.
    shown = reading._replace(lines=tuple(line for line in reading.lines if line not in others[_MOST_OTHERS:]))
    steps = _plain_step(shown, prefix)
    for line in (line for line in others[:_MOST_OTHERS] if line.readings[1:]):
        choices = [f'--read-lines "{prefix}{line.number}: {text}"' for text in line.readings]
        steps.append(f"For line {line.number}, add {' or '.join(choices)}")
    if unread := [line for line in others if not line.readings]:
        example = f'--read-lines "{prefix}{unread[0].number}: TEXT"'
        steps.append(f"Say what is meant by {_lines(unread)}, as in {example}, where TEXT is {_TEXTS}")
    return ". ".join([f"{name}: cannot read {'; '.join(quoted)}", *steps])

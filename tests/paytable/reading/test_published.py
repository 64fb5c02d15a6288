import re
from pathlib import Path

import pytest
from paytable.sample_tables import BONUS, LINES, RIDE, USUAL, catalog_of

from pokercalc import PayTableError

STAND_INS = {"{MAIN}": LINES, "{MAIN2}": LINES[1:], "{MAIN9}": LINES[:9], "{MAIN8}": LINES[:8]}
STAND_INS |= {"{BONUS}": BONUS, "{RIDE}": RIDE}


def cases():
    for case in Path(__file__).with_name("published.txt").read_text("utf-8").split("\n=== ")[1:]:
        head, _, text = case.partition("\n")
        name, game, expected = head.split(" | ", 2)
        for mark, lines in STAND_INS.items():
            text = text.replace(mark, "\n".join(lines))
        game, *options = game.split()
        yield pytest.param(text + "\n", game, dict(option.split("=") for option in options), expected, id=name)


def summary(sheet):
    found = {name: table.pays for name, table in sheet.sides.items()}
    if sheet.main:
        pushes = [row.strengths for row in sheet.main.rows if row.pay == 0]
        is_usual = sheet.main.pays == USUAL.pays and pushes == [USUAL.rows[-2].strengths]
        found["main"] = "usual" if is_usual else sheet.main.pays
    if envy := [str(row.envy) for table in sheet.sides.values() for row in table.rows if row.envy]:
        found["envy"] = "/".join(envy)
    return found | ({"cap": str(sheet.max_payout)} if sheet.max_payout else {})


@pytest.mark.parametrize(("text", "game", "options", "expected"), list(cases()))
def test_a_published_table_is_read_right_or_refused(text, game, options, expected):
    if expected.startswith("refused: "):
        with pytest.raises(PayTableError, match=re.escape(expected.removeprefix("refused: "))):
            catalog_of(game).load(text, **options)
    else:
        wanted = dict(re.findall(r"([\w-]+)=(.+?)(?= [\w-]+=|$)", expected))
        assert summary(catalog_of(game).load(text, **options)) == wanted

"""Values from a separate card-by-card enumeration; the headline ones agree with published figures."""

from fractions import Fraction
from functools import reduce

import pytest

from helpers import GAME_FILES, result

KNOWN = {
    "report --game mississippi": {
        "ev": "-53223/1082900",
        "variance": "113467204301671/1172672410000",
        "average_wager": "74757/20825",
    },
    "report --game let-it-ride": {
        "ev": "-37963/1082900",
        "variance": "31323356960731/1172672410000",
        "average_wager": "333556/270725",
    },
    "report --game let-it-ride --ante 100 --max-payout 25000": {
        "ev": "-11449/270725",
        "variance": "747624094474/73292025625",
        "average_wager": "332821/270725",
    },
    "report --game big-raise": {
        "ev": "-20914/812175",
        "variance": "39935320401283/1319256461250",
        "average_wager": "430/221",
    },
    "report --game double-down": {
        "ev": "-6833/324870",
        "variance": "11258760435131/105540516900",
        "average_wager": "338446/270725",
    },
    "report --game wild-holdem-foldem": {
        "ev": "-297247/4331600",
        "variance": "1029009208806991/18762758560000",
        "average_wager": "16447/7735",
    },
    "report --game raise-it-up": {
        "ev": "-7129937/203585200",
        "variance": "1831215630202678431/41446933659040000",
        "average_wager": "7173043/2165800",
    },
    "advise --game let-it-ride 5s5d9h": {"actions.check": "57/196", "actions.1x": "271/1176"},
    'advise --game wild-holdem-foldem "2c 9h Th Kd" --bets 1': {"actions.fold": "-2/1", "actions.2x": "19/12"},
    'advise --game raise-it-up "Qs Js 4d Ts" --bets 0': {"actions.check": "605/564", "actions.2x": "257/188"},
    "report --game joker.toml --ante 50": {
        "ev": "-15300422/43045275",
        "variance": "81620020827475016/1852895699825625",
        "average_wager": "314014/175695",
    },
    'advise --game joker.toml "Jk 9h Th" --bets 3': {
        "actions.fold": "-4/1",
        "actions.1x": "13707/1225",
        "actions.2x": "2174/175",
        "actions.3x": "16729/1225",
    },
    "report --game full-table.toml --ante 5 --side progressive=5 --meter 500000": {
        "ev": "-1023721/3248700",
        "variance": "194284432125146159/10554051690000",
    },
    "report --game full-table.toml --ante 100 --side bonus=25 --side pocket=10 --side low=10 "
    "--side progressive=1 --meter 200000": {
        "ev": "-8972623/108290000",
        "variance": "3055832052417870413/35180172300000000",
    },
    "side progressive --game mississippi --meter 100000": {"ev": "-9584/54145", "break_even_meter": "3050080/19"},
    "side six-card --game let-it-ride": {"ev": "-12816/149695"},
    "report --game let-it-ride --ante 5 --side six-card=5": {
        "ev": "-6141701/50896300",
        "wagers.main.house_edge": "37963/1082900",
        "wagers.six-card.house_edge": "12816/149695",
    },
    "report --game let-it-ride --exposed 5": {"ev": "66142/270725"},
    "report --game mississippi --seats 6": {"table_variance": "673406867104609727/950744156407500"},
    "report --game mississippi --ante 5 --bonus 100": {
        "wagers.main.house_edge": "53223/1082900",
        "wagers.bonus.house_edge": "477/5525",
    },
}


@pytest.mark.parametrize("arguments", KNOWN)
def test_exact_values(arguments, monkeypatch):
    monkeypatch.chdir(GAME_FILES)
    document = result(f"stud {arguments}")
    found = {path: reduce(dict.get, path.split("."), document) for path in KNOWN[arguments]}
    assert found == {path: Fraction(value) for path, value in KNOWN[arguments].items()}

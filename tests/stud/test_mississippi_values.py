"""Values from a separate card-by-card enumeration; the headline ones agree with published figures."""

from fractions import Fraction
from functools import reduce

import pytest

from helpers import result

KNOWN = {
    "report": {"ev": "-53223/1082900", "variance": "113467204301671/1172672410000", "average_wager": "74757/20825"},
    "report --table straight-5": {
        "ev": "-671/17850",
        "variance": "407395832717/4142092500",
        "average_wager": "981828/270725",
    },
    "report --ante 25": {
        "ev": "-42397/812175",
        "variance": "51619364079566/659628230625",
        "average_wager": "971547/270725",
    },
    "report --ante 500": {
        "ev": "-14993/129948",
        "variance": "17384449657487/422162067600",
        "average_wager": "2904418/812175",
    },
    "report --ante 500 --max-payout none": {
        "ev": "-53223/1082900",
        "variance": "113467204301671/1172672410000",
        "average_wager": "74757/20825",
    },
    "report --ante 5 --bonus 5": {"ev": "-29343/216580", "variance": "9527763267163/84432413520"},
    "report --ante 100 --bonus 100": {"ev": "-46321/324870", "variance": "2259618381929/26385129225"},
    "advise AsKd": {
        "best": "1x",
        "actions.fold": "-1",
        "actions.1x": "43/98",
        "actions.2x": "741/2450",
        "actions.3x": "407/2450",
    },
    "advise Jh2c": {
        "best": "1x",
        "actions.fold": "-1",
        "actions.1x": "-631/700",
        "actions.2x": "-977/700",
        "actions.3x": "-8871/4900",
    },
    "advise 6s5s": {
        "best": "1x",
        "actions.fold": "-1",
        "actions.1x": "-24/25",
        "actions.2x": "-56011/39200",
        "actions.3x": "-4511/2450",
    },
    "advise 6s5d": {
        "best": "fold",
        "actions.fold": "-1",
        "actions.1x": "-6547/4900",
        "actions.2x": "-27929/14700",
        "actions.3x": "-35197/14700",
    },
    "advise 2c2d": {
        "best": "3x",
        "actions.fold": "-1",
        "actions.1x": "2364/1225",
        "actions.2x": "2516/1225",
        "actions.3x": "2668/1225",
    },
    "advise AsTd --dead Ah": {
        "best": "1x",
        "actions.fold": "-1",
        "actions.1x": "-5575/6909",
        "actions.2x": "-11759/9212",
        "actions.3x": "-7621/4606",
    },
    "advise As2s4s --bets 1": {
        "best": "1x",
        "actions.fold": "-2",
        "actions.1x": "-117/392",
        "actions.2x": "-1375/2352",
        "actions.3x": "-979/1176",
    },
    "advise QsJsTs --bets 1": {
        "best": "3x",
        "actions.fold": "-2",
        "actions.1x": "1831/392",
        "actions.2x": "788/147",
        "actions.3x": "7115/1176",
    },
    "advise 9h8d7c6s --bets 1,1": {
        "best": "3x",
        "actions.fold": "-3",
        "actions.1x": "1/3",
        "actions.2x": "5/12",
        "actions.3x": "1/2",
    },
    "advise JhQd3c2s --bets 1,1": {
        "best": "1x",
        "actions.fold": "-3",
        "actions.1x": "-3",
        "actions.2x": "-15/4",
        "actions.3x": "-9/2",
    },
    "advise QsJs --ante 500": {
        "best": "1x",
        "actions.fold": "-1",
        "actions.1x": "8613/9800",
        "actions.2x": "4059/4900",
        "actions.3x": "1089/1400",
    },
    "advise 4c4d --dead 4h4sKdQd9c": {
        "best": "fold",
        "actions.fold": "-1",
        "actions.1x": "-3284/2365",
        "actions.2x": "-8563/4730",
        "actions.3x": "-5279/2365",
    },
    "advise JsTsAs --bets 1 --ante 100 --bonus 100": {
        "best": "1x",
        "actions.fold": "-423/196",
        "actions.1x": "425/588",
        "actions.2x": "823/1176",
        "actions.3x": "199/294",
    },
    "bonus": {"ev": "-477/5525"},
    "bonus --pays 40/40/30/6/4/1": {"ev": "-128/5525"},
    "bonus --pays 50/40/30/6/3/1": {"ev": "-392/5525"},
    "bonus --pays 40/40/30/6/3/1": {"ev": "-402/5525"},
    "bonus --pays 100/40/30/5/4/1": {"ev": "-248/5525"},
    "report --exposed 3": {"ev": "254633/464100"},
    "report --exposed 5": {"ev": "678763/649740"},
    "report --shared 1": {"ev": "-12391933/305377800"},
    "report --shared 2": {"ev": "-116048761/3511844700"},
    "report --strategy points": {"ev": "-53223/1082900"},
}


@pytest.mark.parametrize("arguments", KNOWN)
def test_exact_values(arguments):
    document = result(f"mississippi {arguments}")
    found = {path: str(reduce(dict.get, path.split("."), document)) for path in KNOWN[arguments]}
    assert found == KNOWN[arguments]


@pytest.mark.parametrize(("cards", "sampled"), [(4, "-0.02048"), pytest.param(10, "0.02287", marks=pytest.mark.slow)])
def test_shared_cards_agree_with_sampled_deals(cards, sampled):
    """The sampled values have a standard error of 0.00018."""
    assert abs(result(f"mississippi report --shared {cards}")["ev"] - Fraction(sampled)) < 0.0007

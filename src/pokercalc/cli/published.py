"""The files in tables/, and the command line that makes each."""

from dataclasses import dataclass

from pokercalc.games.files.reading import built_in_games, load_game


@dataclass(frozen=True)
class Published:
    path: str
    """Under tables/. Its ending gives the format."""
    arguments: str
    slow: bool = False
    """Made and checked only by `pokercalc tables --all`."""


_EXPOSURES = ("3", "4", "5", "3,4", "3,5", "4,5", "3,4,5")
_BONUS_TABLES = [name for name in load_game("mississippi").catalog.names() if name.startswith("bonus")]
_FILES = {
    "report.md": "report",
    "report-straight-5.md": "report --table straight-5",
    "report-with-bonus.md": "report --ante 100 --bonus 100",
    "report-points-ante-100.md": "report --strategy points --ante 100",
    "antes.md": "compare --ante 5,10,15,25,50,100,250,500",
    "chart.md": "chart",
    **{f"ev-street-{street}.csv": f"ev --street {street}" for street in (3, 4, 5)},
    "bonus.md": "bonus",
    **{f"{name}.md": f"bonus --table {name}" for name in _BONUS_TABLES},
    **{f"exposed-{streets.replace(',', '-')}.md": f"report --exposed {streets}" for streets in _EXPOSURES},
}
_MISSISSIPPI = [
    *(Published(f"mississippi/{name}", f"mississippi {arguments}") for name, arguments in _FILES.items()),
    *(
        Published(f"mississippi/shared-{seats}-players.md", f"mississippi report --shared {2 * seats - 2}", seats > 3)
        for seats in range(2, 7)
    ),
]

_MULLIGAN = [
    Published("mulligan/report.md", "mulligan report"),
    Published("mulligan/report-stand-on-AK954.md", "mulligan report --stand-on AK954"),
    Published("mulligan/bonus.md", "mulligan bonus"),
    Published("mulligan/ev-by-ranks.csv", "mulligan ev --by-ranks", slow=True),
    Published("mulligan/three-card-report.md", "mulligan report --cards 3"),
    Published("mulligan/three-card-ev.csv", "mulligan ev --cards 3"),
]

_GOALS = ["high:straight", "high:flush", "high:full-house", "high:four-of-a-kind", "low:6", "low:7", "low:8"]
_PREPHIA = [
    Published("prephia/keep-all.md", "prephia report --keep-all"),
    Published("prephia/keep-all-ace-to-six.md", "prephia report --keep-all --low ace-to-six"),
    Published("prephia/keep-all-deuce-to-seven.md", "prephia report --keep-all --low deuce-to-seven"),
    *(
        Published(f"prephia/pot-{players}-players.md", f"prephia report --players {players}", slow=players != 4)
        for players in range(2, 6)
    ),
    *(
        Published(
            f"prephia/{goal.replace(':', '-').replace(',', '-or-')}.md", f"prephia report --goal {goal}", slow=True
        )
        for goal in [*_GOALS, "high:straight,low:7"]
    ),
    Published("prephia/simulation.md", "prephia simulate --rounds 5000 --seed 1", slow=True),
]

_GAMES = [name for name in built_in_games() if name != "mississippi"]
_SIDES = {
    "let-it-ride-bonus": "bonus --game let-it-ride",
    "let-it-ride-six-card": "six-card --game let-it-ride",
    "let-it-ride-five-card": "five-card --game let-it-ride",
    "mississippi-progressive": "progressive --game mississippi --meter 100000",
}
_STUD = [
    *(Published(f"stud/{game}.md", f"stud report --game {game}") for game in _GAMES),
    *(Published(f"stud/{game}-chart.md", f"stud chart --game {game}") for game in _GAMES),
    *(Published(f"stud/{name}.md", f"stud side {arguments}") for name, arguments in _SIDES.items()),
]

PUBLISHED = [*_MISSISSIPPI, *_MULLIGAN, *_PREPHIA, *_STUD]

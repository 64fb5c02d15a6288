"""The arguments that each command's help shows, by the game's name. Any other game has the usual ones."""

Examples = dict[str, tuple[str, ...]]

_STUD: Examples = {
    "": ("games", "report --game let-it-ride --side bonus=5", "advise --game let-it-ride 5s5d9h"),
    "report": (
        "--game let-it-ride --ante 25 --max-payout 25000 --side bonus=5",
        "--game my-game.toml --seats 6 -o par-sheet.pdf",
        "--game mississippi --side progressive=1 --meter 250000",
        "--game let-it-ride --exposed 5",
    ),
    "advise": ("--game let-it-ride 5s5d9h", '--game wild-holdem-foldem "2c 9h Th Kd" --bets 1'),
    "ev": ("--game let-it-ride --street 4",),
    "side": (
        "six-card --game let-it-ride",
        "progressive --game mississippi --meter 100000 --seed 10000 --contribution 20%",
    ),
    "chart": ("--game big-raise -o chart.html", "--game let-it-ride --exposed 5"),
    "compare": ("--game let-it-ride --game big-raise", "--game let-it-ride --ante 100 --max-payout none,25000"),
    "design": (
        "--game let-it-ride --target 3% --vary quads=40..60/5 --vary flush=7..9",
        "--game let-it-ride --target 3% --vary flush=7..9 -o best.toml",
    ),
    "risk": ("--game double-down --ante 10 --bankroll 1000 --hands 500",),
    "simulate": ("--game raise-it-up --rounds 1e7 --seed 1",),
    "audit": ("hands.csv --game let-it-ride",),
    "play": ("--game let-it-ride --side bonus=5", "--game raise-it-up --drill"),
    "paytables": ("--game let-it-ride", "--game let-it-ride standard -o mine.txt"),
    "games": ("", "mississippi -o my-game.toml"),
}
_MISSISSIPPI: Examples = {
    "": ("report --table my-table.csv --ante 25", 'advise "As Kd 7h" --bets 1'),
    "report": (
        "--pays 500/100/40/10/6/5/3/2/1 --ante 25",
        "--table my-table.csv -o report.html",
        "--strategy points --ante 100",
        "--exposed 3,5",
        "--shared 10 --samples 1e6",
    ),
    "advise": ("AsKd", '"9h 8d 7c 6s" --bets 1,1 --dead Th,5c', "Jh2c --exposed 5=Js"),
    "ev": ("--street 3", "--street 5 --table straight-5 -o fifth.csv"),
    "bonus": ("", "--pays 40/40/30/6/4/1"),
    "side": ("progressive --meter 100000",),
    "chart": ("--table straight-5 --ante 25 -o chart.html", "--exposed 5"),
    "compare": ("standard straight-5 my-table.csv", "--ante 5 --ante 100 --ante 500"),
    "design": (
        "--target 3.5% --vary royal=250..1000/50 --vary flush=5..8 --vary straight=4..6",
        "--target 3.5% --vary flush=5..8 -o best.toml",
    ),
    "simulate": ("--rounds 1e8 --seed 1 --strategy points",),
    "play": ("--ante 10 --bonus 5", "--drill"),
}
_SEVEN_CARD_RULES = "--pays 50/20/5/2/1 --dealer-stands-on pair"
_SEVEN = f"--cards 7 {_SEVEN_CARD_RULES}"
_MULLIGAN: Examples = {
    "": ("report", "advise AsKd7h6c3c", "play"),
    "report": (
        "",
        "--stand-on AK954",
        '--pays 200/50/20/3/1 --dealer-stands-on "AK high"',
        "--cards 3 -o three-card.html",
        _SEVEN,
    ),
    "advise": ("As Kd 7h 6c 3c", 'AsKd7h6c3c --dead "Ah Ad"', "Ks 10d 2c --cards 3"),
    "ev": ("-o every-hand.csv", "--cards 3 --by-ranks"),
    "bonus": ("", "--pays 5000/1000/200/100/50/30/10/5"),
    "side": ("bonus",),
    "compare": (
        "--pays 200/50/20/3/1 --pays 100/50/10/2/1",
        "my-table.csv",
        '--dealer-stands-on "ace high" --dealer-stands-on "AK high"',
    ),
    "design": (
        "--target 2.5% --vary royal=100..1000/50 --vary quads=8..25",
        "--wager bonus --target 5% --vary flush=40..60 --vary straight=20..35",
    ),
    "simulate": ("--rounds 1e8 --seed 1 --stand-on AK954", f'{_SEVEN} --stand-on "pair of eights"'),
}
_PREPHIA: Examples = {
    "": (
        "advise --hole 7h --up Ks7d --offer 2c",
        "report --goal low:7",
        "showdown --hole Qc --up 2h3d6s8c --opponent Ah4d7c9s",
        "endgame --up 2h3d6s8c --opponent Ah4d7c9s --pot 10",
        "play --players 3",
    ),
    "hand": ('--hole 7h --up "As 7d 4s 3s"',),
    "advise": (
        "--hole 7h --offer Kd --players 3",
        "--hole 7h --up Ks7d --offer 2c --opponent As2d4h --opponent 9s9d",
        "--hole 7h --up Ks7d --offer 2c --goal high:full-house",
        "--hole Kh --up 2s5d --drawn Ad --dead 9c --goal low:7",
    ),
    "report": ("--keep-all", "--goal high:flush,low:7 -o prephia.html"),
    "showdown": (
        "--hole 7h --up Ks7dKc2c --opponent As2d4h6c --opponent 9s9dJhQh",
        "--hole Qc --up 2h3d6s8c --opponent Ah4d7c9s --history keep,keep,new:Kd,hole:Js",
        '--hole Qc --up 2h3d6s8c --opponent Ah4d7c9s --weights "9=5,*=1"',
    ),
    "endgame": (
        "--up 2h3d6s8c --opponent Ah4d7c9s --pot 10",
        "--up 2h3d6s8c --opponent Ah4d7c9s --pot 10 --hole Qc --moves bet",
    ),
    "simulate": ("--rounds 2000 --seed 1", "--players 2 --against rule-of-thumb --no-betting"),
    "play": ("", "--players 2 --low deuce-to-seven --seed 7"),
}
_USUAL: Examples = {
    "": ("report --table my-table.csv --ante 25", "play"),
    "report": ("--ante 25 --max-payout 25000", "--table my-table.csv -o par-sheet.pdf"),
    "chart": ("-o chart.html",),
    "compare": ("standard my-table.csv",),
    "risk": ("--ante 10 --bankroll 1000 --hands 500",),
    "simulate": ("--rounds 1e7 --seed 1",),
    "audit": ("hands.csv",),
    "play": ("--ante 10", "--drill"),
    "paytables": ("", "standard -o mine.txt"),
}
_MULLIGAN_7: Examples = {
    **dict.fromkeys(("report", "simulate", "play"), (_SEVEN_CARD_RULES,)),
    **{name: (f"{_USUAL[name][0]} {_SEVEN_CARD_RULES}",) for name in ("risk", "audit")},
    "": (f"report {_SEVEN_CARD_RULES}",),
    "compare": ("my-table.csv other-table.csv --dealer-stands-on pair",),
}
_BY_GAME = {"stud": _STUD, "mississippi": _MISSISSIPPI, "mulligan": _MULLIGAN, "mulligan-7": _MULLIGAN_7}
_BY_GAME["prephia"] = _PREPHIA
_NOTES = {
    ("mulligan", "report"): "Seven cards have no standard rules: give the dealer's threshold, and a table or pays. "
    "Their best strategy is the best threshold.",
    ("mulligan", "audit"): "A round's cards are the player's hand, the dealer's, then any new hands in that order.",
}


def help_text(game: str, command: str, summary: str) -> str:
    """`command` is empty for the game's own help."""
    examples = (_USUAL | _BY_GAME.get(game, {})).get(command, ())
    lines = [" ".join(["  pokercalc", game, *filter(None, (command, arguments))]) for arguments in examples]
    listed = "\n".join(["\b", "Examples:" if len(lines) > 1 else "Example:", *lines]) if lines else ""
    return "\n\n".join(filter(None, (summary, _NOTES.get((game, command)), listed)))

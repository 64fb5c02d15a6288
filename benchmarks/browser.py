"""The time from an edit in the Workbench to its result on the screen, measured in the browser.

Usage: python benchmarks/browser.py [GAME ...]. It needs Chromium and the test extra.
"""

import shutil
import statistics
import subprocess
import sys

from playwright.sync_api import sync_playwright

EDITS = 20
CASES = {
    "mississippi": "game=mississippi",
    "mississippi, two side bets made": "game=mississippi&stake.bonus=5&stake.progressive=1",
    **{game: f"game={game}" for game in ("let-it-ride", "big-raise", "double-down", "wild-holdem-foldem")},
    "raise-it-up (six cards)": "game=raise-it-up",
    "mulligan-5": "game=mulligan-5",
}

# The clock stops after the frame that paints the new figures. They all come in one answer, with the new edge.
TIME_ONE_EDIT = """async (pay) => {
    const input = document.querySelector("[name='pay.main.Four of a kind']");
    const figures = document.getElementById("figures-result");
    const changes = { attributeFilter: ["data-spoken"] };
    const replaced = new Promise((done) => new MutationObserver(done).observe(figures, changes));
    const start = performance.now();
    input.value = Number(input.dataset.default) + pay;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await replaced;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def main(wanted):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        sys.exit("this benchmark needs Chromium")
    command = [sys.executable, "-m", "pokercalc", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            address = server.stdout.readline().split()[3]
            page = playwright.chromium.launch(executable_path=program).new_page()
            print(f"| From an edit to its result, {EDITS} new pays | Median (ms) | Slowest (ms) |\n|---|--:|--:|")
            for name, query in CASES.items():
                if not wanted or any(name.startswith(word) for word in wanted):
                    page.goto(f"{address}workbench?{query}")
                    page.wait_for_selector(".tile")
                    # Each pay is new, so none is answered from the server's memory.
                    times = [page.evaluate(TIME_ONE_EDIT, more) for more in range(1, EDITS + 1)]
                    print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} |", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    main(sys.argv[1:])

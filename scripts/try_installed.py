"""Run each main job with the pokercalc that is installed beside this Python, from an empty folder."""

import re
import subprocess
import sysconfig
import tempfile
from importlib.resources import files
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

POKERCALC = str(Path(sysconfig.get_path("scripts"), "pokercalc"))
CHECKOUT = Path(__file__).parents[1]

JOBS = {
    "mississippi report": rb"House edge.*4\.9149%",
    "mississippi report --format html": rb"<svg",
    "mississippi report --format pdf": rb"^%PDF",
    "mississippi report --format xlsx": rb"^PK",
    "stud report --game let-it-ride": rb"House edge.*3\.5057%",
    "mulligan report": rb"House edge.*3\.0873%",
    "prephia report --keep-all --goal low:7": rb"4\.9024%",
}


def check(passed: object, what: str) -> None:
    if not passed:
        raise SystemExit(f"FAILED: {what}")
    print(f"ok: {what}")


def check_files() -> None:
    """Workers compare their sources, so even those that are never read must be installed."""
    source, installed = CHECKOUT / "src" / "pokercalc", Path(str(files("pokercalc")))
    check(installed != source, "the package is not the checkout's")
    names = (path.relative_to(source) for path in source.rglob("*") if path.is_file())
    wanted = [name for name in names if name.suffix not in (".pyc", ".so", ".pyd") and not name.name.startswith(".")]
    missing = [str(name) for name in wanted if not (installed / name).is_file()]
    check(not missing, " ".join(["every source and data file is installed", *missing]))


def check_serve(folder: str) -> None:
    fetch = build_opener(ProxyHandler({})).open
    line = [POKERCALC, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        try:
            address = re.search(r"http://(127\.0\.0\.1|localhost):\d+\S*", server.stdout.readline())
            check(address, "serve prints its address")
            page = fetch(address[0], timeout=60).read().decode()
            assets = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)
            check(assets and all(fetch(urljoin(address[0], asset)).read() for asset in assets), "serve gives its page")
        finally:
            server.terminate()


def main() -> None:
    check_files()
    with tempfile.TemporaryDirectory() as folder:
        for job, expected in JOBS.items():
            check(re.search(expected, subprocess.check_output([POKERCALC, *job.split()], cwd=folder)), job)
        check_serve(folder)


main()

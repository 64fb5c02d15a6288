"""Instructions for each hand on Arm, counted by qemu: scripts/test-arm -s -m slow -k fewer_instructions"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from pokercalc.evaluator.bench import random_hands

pytestmark = [pytest.mark.slow, pytest.mark.skipif(Path(sys.executable).name != "emulated", reason="needs qemu")]

HANDS = 4096
PROGRAM = """
import sys
from pokercalc.evaluator import _batch
size, hands, path = map(int, sys.argv[1:])
cards = memoryview(sys.stdin.buffer.read())[: hands * size].cast("B", (hands, size))
assert _batch.evaluate_array(cards, memoryview(bytearray(2 * hands)).cast("H"), path) == hands
print(*(line.split()[0] for line in open("/proc/self/maps") if "_batch." in line and "r-x" in line))
"""


def instructions(cards, hands, path, log):
    """How many instructions run inside the extension. qemu puts it at the same address each time."""

    def run(**settings):
        line = [sys.executable, "-S", "-c", PROGRAM, str(cards.shape[1]), str(hands), str(path)]
        return subprocess.check_output(line, input=cards.tobytes(), env=os.environ | settings).decode().strip()

    code = run()
    start, end = code.split("-")
    tracing = {"QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1", "QEMU_LOG": "exec,nochain"}
    assert run(**tracing, QEMU_DFILTER=f"0x{start}..0x{end}", QEMU_LOG_FILENAME=str(log)) == code
    return log.read_bytes().count(b"Trace")


@pytest.mark.parametrize("size", [5, 7])
def test_neon_takes_fewer_instructions(size, tmp_path):
    cards, log = random_hands(2 * HANDS, size, seed=size), tmp_path / "log"
    # The difference leaves out the import and the call.
    portable, neon = (
        (instructions(cards, 2 * HANDS, path, log) - instructions(cards, HANDS, path, log)) / HANDS for path in (0, 1)
    )
    print(f"\n{size} cards: portable {portable:.1f}, NEON {neon:.1f} instructions a hand")
    assert 0 < neon < portable

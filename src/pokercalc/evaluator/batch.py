"""`evaluate_many`: the checked door from NumPy to the batch evaluator."""

import os
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokercalc.cards import Cards, parse_cards
from pokercalc.core.exact import whole_number
from pokercalc.core.workers import MOST_THREADS, core_count, run_chunks, thread_pool
from pokercalc.errors import CardError, InputError
from pokercalc.evaluator import _batch

Strengths: TypeAlias = NDArray[np.uint16]

PATH_SETTING = "POKERCALC_SIMD"
# About a millisecond of work: Ctrl-C is prompt, and handing a chunk to a thread costs little beside it.
_CHUNK_ROWS = 1 << 20


def available_paths() -> tuple[str, ...]:
    """The paths that this processor can run, slowest first."""
    return _batch.PATHS


def chosen_path(path: str | None = None) -> str:
    """The path asked for, or else the one that POKERCALC_SIMD names, or else the fastest."""
    paths = available_paths()
    name = (os.environ.get(PATH_SETTING) or paths[-1]) if path is None else path
    if name not in paths:
        source = PATH_SETTING if path is None else "path"
        raise InputError(f"{source} is {name!r}, but this machine has only: {', '.join(paths)}")
    return name


def evaluate_many(
    cards: ArrayLike | Iterable[Cards],
    out: Strengths | None = None,
    threads: int | None = 1,
    *,
    path: str | None = None,
) -> Strengths:
    """Return the strengths of N hands of 5, 6 or 7 cards, or of 3 on their own scale, as N uint16 values.

    `cards` is an array of card codes with a row for each hand, of any integer dtype and layout; contiguous uint8 is
    fastest. It may also be a list of hands, each written in any way that `strength` takes. `out` receives the result.
    `threads=None` uses every core. `path` forces "portable", "avx2", "avx512" or "neon".

    The first bad row raises a CardError that gives its index, and leaves `out` with no useful contents.
    """
    path_number = _batch.PATHS.index(chosen_path(path))
    threads = core_count() if threads is None else whole_number(threads, "threads", 1, MOST_THREADS)
    hands = _hands(cards)
    out = _output(out, hands)
    if isinstance(hands, list):
        _batch.evaluate_objects(hands, out)
        return out

    def evaluate_chunk(start: int) -> None:
        _evaluate_rows(hands[start : start + _CHUNK_ROWS], out[start : start + _CHUNK_ROWS], path_number, start)

    starts = range(0, len(hands), _CHUNK_ROWS)
    if threads == 1 or len(starts) < 2:
        for start in starts:
            evaluate_chunk(start)
    else:
        with thread_pool(threads) as executor:
            list(run_chunks(evaluate_chunk, starts, executor))
    return out


def _hands(cards: Any) -> NDArray[Any] | list[Any]:
    """Return an integer array of the right shape, or a list of hands for the card parser."""
    if not hasattr(cards, "__array__") and not isinstance(cards, memoryview):
        if isinstance(cards, str | bytes) or not isinstance(cards, Iterable):
            raise CardError(f"expected an array or a list of hands, not {cards!r:.60}; strength() takes one hand")
        return list(cards)
    # Converting would uncover whatever lies under the mask.
    if type(cards) is not np.ndarray and np.ma.is_masked(cards):
        raise CardError(f"row {np.argwhere(np.atleast_1d(cards.mask))[0, 0]}: a card is masked")
    array = np.asarray(cards)
    if array.shape == (0,) or (array.dtype.kind in "OUT" and array.ndim in (1, 2)):
        return list(array.tolist())
    if array.ndim != 2 or array.shape[1] not in _batch.SIZES:
        raise CardError(f"expected a row of 3, 5, 6 or 7 cards for each hand, not an array of shape {array.shape}")
    if array.dtype.kind not in "iu" and len(array):
        raise CardError(f"card codes must be integers, not {array.dtype}")
    return array


def _output(out: object, hands: NDArray[Any] | list[Any]) -> Strengths:
    if out is None:
        return np.empty(len(hands), np.uint16)
    if not isinstance(out, np.ndarray) or out.dtype != np.uint16 or out.shape != (len(hands),):
        found = f"{out.dtype} of shape {out.shape}" if isinstance(out, np.ndarray) else type(out).__name__
        raise InputError(f"out must be a uint16 array of shape ({len(hands)},), not {found}")
    if not (out.flags.writeable and out.flags.aligned):
        raise InputError("out must be writable and aligned")
    if not isinstance(hands, list) and np.shares_memory(out, hands):
        raise InputError("out must not overlap the cards")
    return out


def _evaluate_rows(rows: NDArray[Any], out: Strengths, path_number: int, first_row: int) -> None:
    if not (rows.dtype.isnative and rows.flags.aligned):
        rows = rows.astype(rows.dtype.newbyteorder("="))
    strengths = out if out.flags.c_contiguous else np.empty(len(out), np.uint16)
    good = _batch.evaluate_array(rows.view(f"u{rows.itemsize}"), strengths, path_number)
    if good < len(rows):
        raise CardError(f"row {first_row + good}: {_fault(rows[good])}")
    if strengths is not out:
        out[:] = strengths


def _fault(row: NDArray[Any]) -> str:
    try:
        parse_cards(row)
    except CardError as error:
        return str(error)
    return "it changed while it was being read"

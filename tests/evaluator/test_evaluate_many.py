"""`evaluate_many`, on every path that this machine has. test_strength.py vouches for the single call."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest

from pokercalc import CardError, InputError, evaluate_many, strength
from pokercalc.cards import card_name, card_names
from pokercalc.evaluator.batch import available_paths, chosen_path
from pokercalc.evaluator.bench import all_hands, random_hands

each_path = pytest.mark.parametrize("path", available_paths())
each_size = pytest.mark.parametrize("size", [3, 5, 6, 7])
each_order = pytest.mark.parametrize("order", ["C", "F"])
INTEGERS = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">u2", ">i8", "longlong"]


def one_by_one(hands):
    return np.array([strength(hand) for hand in hands.tolist()], np.uint16)


@cache
def every_hand(size):
    strengths = np.fromiter(map(strength, combinations(range(52), size)), np.uint16)
    hands = np.fromiter(combinations(range(52), size), np.dtype((np.uint8, size)))
    return np.random.default_rng(size).permuted(hands, axis=1), strengths


@each_path
@pytest.mark.parametrize("size", [3, 5])
def test_every_small_hand(path, size):
    hands, strengths = every_hand(size)
    assert np.array_equal(evaluate_many(hands, path=path), strengths)


@pytest.mark.parametrize(
    ("size", "distinct", "categories"),
    [
        (6, 6075, [6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1656, 188]),
        (7, 4824, [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324]),
    ],
)
def test_every_large_hand_gives_the_known_counts_on_every_path(size, distinct, categories):
    counts = np.zeros(7463, np.int64)
    for hands in all_hands(size):
        first, *others = (evaluate_many(hands, path=path) for path in available_paths())
        assert all(np.array_equal(first, other) for other in others)
        counts += np.bincount(first, minlength=7463)
    assert np.add.reduceat(counts, [1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7462]).tolist() == categories
    assert np.count_nonzero(counts) == distinct


@each_path
@each_size
def test_random_hands(path, size):
    hands = random_hands(100_000, size, seed=size)
    strengths = one_by_one(hands)
    for dtype, order in product(["u1", "i2", "i4", "i8"], "CF"):
        assert np.array_equal(evaluate_many(hands.astype(dtype, order), path=path), strengths)


@each_path
@each_size
@each_order
@pytest.mark.parametrize("dtype", ["u1", "i8"])
def test_every_length_around_the_blocks(path, size, order, dtype):
    hands = random_hands(2100, size, seed=1).astype(dtype)
    strengths = one_by_one(hands)
    for length in [*range(300), *range(1020, 1125), *range(2075, 2085)]:
        out = np.full(length + 2, 9999, np.uint16)
        # The copy ends with its last hand, so a sanitizer sees any read past it.
        evaluate_many(hands[:length].copy(order), out[1:-1], path=path)
        assert out.tolist() == [9999, *strengths[:length].tolist(), 9999]


@each_path
@each_size
def test_a_repeat_is_found_in_any_row_and_places(path, size):
    good = random_hands(280, size, seed=2)
    for row in range(len(good)):
        for place, other in combinations(range(size), 2):
            hands = good.copy()
            hands[row, place] = hands[row, other]
            with pytest.raises(CardError) as caught:
                evaluate_many(hands, path=path)
            assert str(caught.value) == f"row {row}: {card_name(hands[row, place])} is given twice"


@each_path
@each_size
def test_every_bad_byte_is_found(path, size):
    good = random_hands(300, size, seed=3)
    for code in range(52, 256):
        for places in [*range(size), slice(None)]:
            hands = good.copy()
            hands[code - 52, places] = code
            with pytest.raises(CardError) as caught:
                evaluate_many(hands, path=path)
            assert str(caught.value).startswith(f"row {code - 52}: {code} is not a card code")


@each_path
def test_one_card_seven_times(path):
    for code in range(52):
        with pytest.raises(CardError, match="row 0"):
            evaluate_many(np.full((100, 7), code, np.uint8), path=path)


@each_path
@each_order
@pytest.mark.parametrize("dtype", INTEGERS)
def test_wide_codes_never_wrap(path, order, dtype):
    limits = np.iinfo(dtype)
    good = np.tile([1, 2, 3, 4, 5], (1500, 1)).astype(dtype, order=order)
    single_bits = [sign * 2**bit for bit in range(6, 64) for sign in (1, -1)]
    for row, code in enumerate([-1, 52, 2**32 - 1, limits.max, *single_bits], 1100):
        if limits.min <= code <= limits.max:
            hands = good.copy(order)
            hands[row, row % 5] = code
            with pytest.raises(CardError, match=f"row {row}: {code} is not a card code"):
                evaluate_many(hands, path=path)


@each_path
@pytest.mark.parametrize("dtype", INTEGERS)
def test_any_layout(path, dtype):
    hands = random_hands(3000, 7, seed=4).astype(dtype)
    unaligned = np.frombuffer(b"\0" + hands.tobytes(), dtype, offset=1).reshape(hands.shape)
    repeated = np.broadcast_to(hands[0], (200, 7))
    columns = np.asfortranarray(hands)
    slices = [hands[:, :5], hands[::-3, ::-1], hands[:1, 1:], columns[7:-9, ::-1], columns[:, 1::2], columns[::-1]]
    for view in hands, columns, *slices, unaligned, repeated:
        assert np.array_equal(evaluate_many(view, path=path), one_by_one(view))


def test_lists_text_and_frames():
    hands = random_hands(200, 6, seed=5)
    texts = [card_names(hand) for hand in hands]
    words = [text.split() for text in texts]
    frame = pd.DataFrame(hands)
    forms = [hands.tolist(), list(hands), memoryview(hands), hands.astype(object), np.ma.array(hands)]
    for form in *forms, texts, iter(texts), words, np.array(words), pd.Series(texts), frame, frame.astype("Int64"):
        assert np.array_equal(evaluate_many(form), one_by_one(hands))


@pytest.mark.parametrize("empty", [[], np.array([]), np.empty((0, 5)), np.empty((0, 7), np.uint8)])
def test_no_hands(empty):
    strengths = evaluate_many(empty)
    assert (strengths.shape, strengths.dtype) == ((0,), np.uint16)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (np.arange(5), r"shape \(5,\)"),
        (np.arange(8).reshape(2, 4), r"shape \(2, 4\)"),
        (np.arange(10).reshape(1, 2, 5), r"shape \(1, 2, 5\)"),
        (np.arange(5.0).reshape(1, 5), "integers, not float64"),
        (np.ones((1, 5), bool), "integers, not bool"),
        (np.ma.masked_equal(np.arange(10).reshape(2, 5), 7), "row 1: a card is masked"),
        ([[0, 1, 2, 3, 4], [0, 1, 2]], "row 1: it has 3 cards, but row 0 has 5"),
        ([[0, 1, 2, 3, 4], [0, 1, 2, 3, 260]], "row 1: 260 is not"),
        ([[0, True, 2, 3, 4]], "row 0: True is neither"),
        ([0, 1, 2, 3, 4], "row 0: a hand has 3, 5, 6 or 7 cards, not 1"),
        ("AsKsQsJsTs", "takes one hand"),
        (None, "not None"),
    ],
)
def test_bad_arrays(cards, message):
    with pytest.raises(CardError, match=message):
        evaluate_many(cards)


def test_out_is_filled_and_returned():
    hands = random_hands(500, 5, seed=6)
    for cards in hands, hands.tolist():
        for out in np.zeros(500, np.uint16), np.zeros(1000, np.uint16)[::-2]:
            assert evaluate_many(cards, out) is out
            assert np.array_equal(out, one_by_one(hands))


def test_bad_options():
    hands = random_hands(4, 5, seed=7).astype(np.uint16)
    for out in [0] * 4, np.zeros(4), np.zeros(3, np.uint16), np.frombuffer(bytes(8), np.uint16), hands[:, 0]:
        with pytest.raises(InputError, match="out must"):
            evaluate_many(hands, out)
    for threads in 0, -1, 1.5, True, "2", 10**6:
        with pytest.raises(InputError, match="threads must"):
            evaluate_many(hands, threads=threads)


@pytest.mark.parametrize("threads", [1, 3, None])
def test_threads_agree_and_report_the_first_bad_row(threads):
    hands, strengths = every_hand(5)
    assert np.array_equal(evaluate_many(hands, threads=threads), strengths)
    hands = hands.copy()
    hands[[2_097_000, 2_097_200], 0] = 52
    with pytest.raises(CardError, match="row 2097000:"):
        evaluate_many(hands, threads=threads)


def test_calls_from_many_threads():
    hands, strengths = every_hand(5)
    with ThreadPoolExecutor(8) as pool:
        parts = pool.map(evaluate_many, np.array_split(hands[:, ::-1], 64))
    assert np.array_equal(np.concatenate(list(parts)), strengths)


@pytest.mark.parametrize("dtype", ["u1", "i4"])
def test_no_memory_beyond_the_output(dtype):
    hands = every_hand(5)[0].astype(dtype)
    out = evaluate_many(hands)
    tracemalloc.start()
    try:
        evaluate_many(hands, out)
        assert tracemalloc.get_traced_memory()[1] < 50_000
    finally:
        tracemalloc.stop()


def test_the_setting_forces_a_path(monkeypatch):
    monkeypatch.delenv("POKERCALC_SIMD", raising=False)
    assert chosen_path() == available_paths()[-1]
    monkeypatch.setenv("POKERCALC_SIMD", "portable")
    assert chosen_path() == "portable"
    monkeypatch.setenv("POKERCALC_SIMD", "mmx")
    with pytest.raises(InputError, match="POKERCALC_SIMD is 'mmx'"):
        evaluate_many([])

"""Linear programmes, solved by HiGHS. It is called directly, since SciPy's wrapper takes four times as long to load."""

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokercalc.errors import InputError

Floats = NDArray[np.float64]


class Programme:
    """Minimise `costs @ x`, with `matrix @ x` between the row bounds and `x` between the column bounds."""

    def __init__(self, matrix: Floats, least: ArrayLike, most: ArrayLike, **options: float | str) -> None:
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in {"output_flag": False, "solver": "simplex", **options}.items():
            self._highs.setOptionValue(name, value)
        self._model = model = highspy.HighsLp()
        model.num_row_, model.num_col_ = matrix.shape
        model.col_lower_, model.col_upper_ = np.asarray(least, float), np.asarray(most, float)
        columns, rows = np.nonzero(matrix.T)
        model.a_matrix_.start_ = np.searchsorted(columns, range(matrix.shape[1] + 1)).tolist()
        model.a_matrix_.index_, model.a_matrix_.value_ = rows.tolist(), matrix[rows, columns].tolist()

    def solve(self, costs: Floats, row_least: Floats, row_most: Floats) -> tuple[Floats, Floats]:
        """Return x and the rows' dual values. A second call starts from where the first ended."""
        highs, model = self._highs, self._model
        basis = highs.getBasis()
        model.col_cost_, model.row_lower_, model.row_upper_ = costs, row_least, row_most
        highs.passModel(model)
        if basis.valid:
            highs.setBasis(basis)
        highs.run()
        if highs.getModelStatus() == highspy.HighsModelStatus.kUnknown:
            # Rounding has stalled the search. A fresh start takes another path.
            highs.clearSolver()
            highs.run()
        if (status := highs.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
            raise InputError(f"no equilibrium was found for this table: HiGHS says {highs.modelStatusToString(status)}")
        solution = highs.getSolution()
        return np.array(solution.col_value), np.array(solution.row_dual)

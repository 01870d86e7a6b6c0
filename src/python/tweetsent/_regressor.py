from math import fsum, nan
from os import PathLike
from typing import Any, ClassVar

from . import _columns, _native
from ._estimator import Estimator, Explanation, library_defaults


class Regressor(Estimator):
    """Linear regression on tweets whose labels are numbers: `tweetsent train --scores`."""

    _defaults: ClassVar[dict[str, Any]] = library_defaults("balanced", "positive", "threshold")
    _estimator_type = "regressor"

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Regressor":
        return cls._from_model(_native.load(path))

    def fit(self, X: Any, y: Any, corpus: str | None = None) -> "Regressor":
        """Learns from the rows that have a text and a score. `corpus` names them in the model."""
        self._model = self._train(*_columns.labelled_rows(X, y), (), corpus)
        return self

    def predict(self, X: Any) -> Any:
        """A number for each text; NaN for a missing or blank one."""
        _, values, _ = self._classify(X, values=True)
        return _columns.number_column(values)

    def score(self, X: Any, y: Any) -> float:
        """R squared, as scikit-learn expects, on the rows that have a text and a score."""
        texts, targets = _columns.labelled_rows(X, y)
        pairs = list(zip(targets, self.predict(texts), strict=True))
        if not pairs:
            raise ValueError("no row has both a text and a score")
        mean = fsum(actual for actual, _ in pairs) / len(pairs)
        spread = fsum((actual - mean) ** 2 for actual, _ in pairs)
        misses = fsum((actual - predicted) ** 2 for actual, predicted in pairs)
        return 1 - misses / spread if spread else nan

    def explain(self, text: str) -> Explanation:
        """Each token's push on the number, under the key "score"."""
        return self._explain(text, [None], ["score"])

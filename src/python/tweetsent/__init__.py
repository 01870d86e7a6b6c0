"""Tweet sentiment by logistic regression.

>>> classify(["love it", "worst day ever", None])
['positive', 'negative', None]
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, overload

from ._classifier import Classifier
from ._columns import label_list
from ._estimator import Explanation, NotFittedError, Token
from ._native import VERSION as __version__
from ._regressor import Regressor

__all__ = [
    "Classifier",
    "Explanation",
    "NotFittedError",
    "Regressor",
    "Token",
    "__version__",
    "classify",
]

_builtin = cache(Classifier.builtin)


@overload
def classify(texts: str | bytes) -> str | None: ...  # type: ignore[misc]
@overload
def classify(texts: Iterable[Any]) -> list[str | None]: ...
def classify(texts: Iterable[Any]) -> Any:
    """The built-in English model's label for each text, and None for a missing or blank one.

    One text, not in a list, gives one label.
    """
    if isinstance(texts, str | bytes):
        return classify([texts])[0]
    classifier = _builtin()
    codes, _, _ = classifier._classify(texts)
    return label_list(codes, classifier._labels)

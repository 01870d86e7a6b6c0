from collections.abc import Iterable
from os import PathLike
from typing import Any, ClassVar

from . import _columns, _native
from ._estimator import Estimator, Explanation, library_defaults, name_of


class Classifier(Estimator):
    """Logistic regression on tweets.

    The settings are those of `tweetsent train --help`, with `_` for `-`, and `binary` and
    `min_confidence` of `tweetsent classify`. `split` is 0 here, so that fit uses every row.
    Results are NumPy arrays, or lists where NumPy is not installed.
    """

    _defaults: ClassVar[dict[str, Any]] = library_defaults() | {
        "binary": False,
        "min_confidence": 0,
    }
    _estimator_type = "classifier"
    _labels: list[Any]  # the caller's labels, in the model's order

    @classmethod
    def builtin(cls) -> "Classifier":
        """The English model: negative, neutral or positive."""
        return cls._with_labels(_native.builtin(), None)

    @classmethod
    def load(cls, path: str | PathLike[str], classes: Iterable[Any] | None = None) -> "Classifier":
        """A file holds its labels as text; `classes=[0, 1]` gives them their type back."""
        return cls._with_labels(_native.load(path), classes)

    @classmethod
    def _with_labels(cls, model: _native.Model, classes: Iterable[Any] | None) -> "Classifier":
        self, names = cls._from_model(model), model.class_names()
        by_name = {name_of(label): label for label in (names if classes is None else classes)}
        if by_name.keys() != set(names):
            raise ValueError(f"the model's classes are {names}, not {list(by_name)}")
        self._labels = [by_name[name] for name in names]
        return self

    def fit(self, X: Any, y: Any, corpus: str | None = None) -> "Classifier":
        """Learns from the rows that have a text and a label. `corpus` names them in the model."""
        texts, labels = _columns.labelled_rows(X, y)
        try:
            classes = sorted(set(labels))
        except TypeError as error:
            raise TypeError(f"labels must be of one type: {error}") from None
        if len(classes) > _native.MAX_CLASSES:
            raise ValueError(
                f"there are {len(classes)} different labels, and at most {_native.MAX_CLASSES} "
                "classes; give the texts first and the labels second, or use Regressor for numbers"
            )
        by_name = {name_of(label): label for label in classes}
        numbers = {label: number for number, label in enumerate(classes)}
        names = tuple(map(name_of, classes))
        model = self._train(texts, map(numbers.__getitem__, labels), names, corpus)
        self._model, self._labels = model, [by_name[name] for name in model.class_names()]
        return self

    @property
    def classes_(self) -> Any:
        """The labels, sorted; the columns of predict_proba."""
        self._fitted()
        return _columns.label_array(sorted(self._labels))

    def predict(self, X: Any) -> Any:
        """A label for each text; None for a missing or blank one."""
        codes, _, _ = self._classify(X)
        return _columns.label_column(codes, self._labels)

    def predict_with_probability(self, X: Any) -> tuple[Any, Any]:
        """The labels and the probability of each, as `tweetsent classify` prints them."""
        codes, values, _ = self._classify(X, values=True)
        return _columns.label_column(codes, self._labels), _columns.number_column(values)

    def predict_proba(self, X: Any) -> Any:
        """A row for each text and a column for each of classes_; NaN for a missing text."""
        _, _, table = self._classify(X, probabilities=True)
        return _columns.number_table(table, [self._labels.index(c) for c in sorted(self._labels)])

    def score(self, X: Any, y: Any) -> float:
        """The accuracy of predict on the rows that have a text and a label."""
        texts, labels = _columns.labelled_rows(X, y)
        if not texts:
            raise ValueError("no row has both a text and a label")
        codes, _, _ = self._classify(texts)
        predicted = _columns.label_list(codes, self._fitted().class_names())
        names = {label: name_of(label) for label in set(labels)}
        # By name, so that a loaded model's "1" is the caller's 1.
        right = [names[label] == name for label, name in zip(labels, predicted, strict=True)]
        return right.count(True) / len(right)

    def explain(self, text: str) -> Explanation:
        """Each token's push toward each class; of two classes, toward the positive one."""
        self._fitted()
        scored = self._labels[1:] if len(self._labels) == 2 else self._labels
        return self._explain(text, _columns.with_non_answers(self._labels), scored)

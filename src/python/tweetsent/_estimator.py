"""What Classifier and Regressor share: settings, training, files and explanations."""

from array import array
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from os import PathLike
from typing import Any, ClassVar, TypeVar

from . import _native
from ._columns import as_list

Self = TypeVar("Self", bound="Estimator")


class NotFittedError(ValueError, AttributeError):
    """The estimator has no model yet."""


@dataclass(frozen=True)
class Token:
    text: str
    negated: bool
    pushes: dict[Hashable, float]
    """Toward each class that has a score. Empty when a degree above 1 mixes the tokens."""
    counts: dict[str, float]
    """Frequency features: how often the token occurred in each class."""


@dataclass(frozen=True)
class Explanation:
    """For each class that has a score, the bias and the tokens' pushes add up to that score."""

    label: Any
    value: float
    """The probability of the label, or a Regressor's prediction."""
    tokens: list[Token]
    bias: dict[Hashable, float]
    scores: dict[Hashable, float]
    x: dict[str, float]
    """Frequency features: the feature vector."""


def name_of(value: Any) -> str:
    """The text for a label or setting. A column with gaps turns 1 into 1.0, so those are one."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _setting_text(name: str, value: Any) -> str:
    text = name_of(value)
    return text.lower() if text in ("True", "False") and name != "positive" else text


def _setting_value(name: str, text: str) -> Any:
    if name == "positive":
        return text
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return {"true": True, "false": False}.get(text, text)


def library_defaults(*left_out: str) -> dict[str, Any]:
    """The library's settings under their Python names. Folds only feed the program's report."""
    defaults = {
        name.replace("-", "_"): _setting_value(name, text)
        for name, text in _native.default_settings().items()
        if name not in ("scores", "folds", *left_out)
    }
    # scikit-learn's fit() learns from every row that it is given.
    return defaults | {"split": 0, "base": None}


class Estimator:
    """Follows scikit-learn's conventions without importing it."""

    _defaults: ClassVar[dict[str, Any]]
    _estimator_type: ClassVar[str]
    _model: _native.Model | None = None

    def __init__(self, **settings: Any) -> None:
        vars(self).update(self._defaults)
        self.set_params(**settings)

    def __repr__(self) -> str:
        changed = (f"{k}={v!r}" for k, v in self.get_params().items() if v != self._defaults[k])
        return f"{type(self).__name__}({', '.join(changed)})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults}

    def set_params(self: Self, **settings: Any) -> Self:
        if unknown := sorted(settings.keys() - self._defaults.keys()):
            known = ", ".join(self._defaults)
            raise ValueError(f"no setting is called {unknown[0]}; choose from {known}")
        vars(self).update(settings)
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the program's model file. If that fails, an older file stays whole."""
        self._fitted().save(path)

    @property
    def validation_score_(self) -> float:
        """Accuracy, or Pearson r, on the rows that `split` held out; otherwise NaN."""
        return self._fitted().validation_result()

    def __sklearn_is_fitted__(self) -> bool:
        return self._model is not None

    def __sklearn_tags__(self) -> Any:
        utils = import_module("sklearn.utils")  # only scikit-learn calls this
        classifies = self._estimator_type == "classifier"
        return utils.Tags(
            estimator_type=self._estimator_type,
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else utils.RegressorTags(),
            input_tags=utils.InputTags(one_d_array=True, two_d_array=False, string=True),
        )

    def _fitted(self) -> _native.Model:
        if self._model is None:
            raise NotFittedError(f"this {type(self).__name__} has no model; call fit or load")
        return self._model

    def _library_settings(self) -> dict[str, str]:
        """From Python's name to the library's, for the settings that the library knows."""
        names = {name.replace("-", "_"): name for name in _native.default_settings()}
        return {ours: theirs for ours, theirs in names.items() if ours in self._defaults}

    def _train(
        self, texts: list[Any], targets: Iterable[float], names: tuple[str, ...], corpus: str | None
    ) -> _native.Model:
        params = self.get_params()
        settings = {
            theirs: _setting_text(ours, params[ours])
            for ours, theirs in self._library_settings().items()
            if params[ours] is not None
        }
        settings["scores"] = _setting_text("scores", self._estimator_type == "regressor")
        base = params["base"]
        if base is not None:
            base = _native.builtin() if base == "builtin" else _native.load(base)
        return _native.train(texts, array("d", targets), names, settings, base, corpus)

    @classmethod
    def _from_model(cls: type[Self], model: _native.Model) -> Self:
        if bool(model.class_names()) != (cls._estimator_type == "classifier"):
            other = "Classifier" if model.class_names() else "Regressor"
            raise ValueError(f"this model is not a {cls.__name__}'s; use {other}.load")
        self = cls()
        self._model = model
        # `threads` describes a machine and `split` a run, not the model.
        return self.set_params(
            **{
                ours: _setting_value(ours, model.setting(theirs))
                for ours, theirs in self._library_settings().items()
                if ours not in ("threads", "split")
            }
        )

    def _options(self) -> tuple[float, float, bool, int]:
        settings = vars(self)
        threshold, threads = settings.get("threshold"), settings["threads"]
        # A model that has no use for a threshold refuses one, so pass on only a changed one.
        unchanged = threshold in (None, float(self._fitted().setting("threshold")))
        return (
            _native.AUTO if unchanged else settings["threshold"],
            settings.get("min_confidence") or 0,
            bool(settings.get("binary")),
            _native.AUTO if threads in (None, "auto") else threads,
        )

    def _classify(
        self, texts: Any, *, values: bool = False, probabilities: bool = False
    ) -> tuple[bytearray, bytearray, bytearray]:
        model = self._fitted()
        return model.classify(as_list(texts, "texts"), self._options(), values, probabilities)

    def _explain(self, text: Any, labels: list[Any], scored: list[Any]) -> Explanation:
        model = self._fitted()
        label, value, tokens, bias, scores, x = model.explain([text], self._options())
        terms = model.term_names()

        def named(names: list[Any], numbers: list[float]) -> dict[Any, float]:
            return dict(zip(names, numbers, strict=False))

        return Explanation(
            labels[label],
            value,
            [
                Token(token, negated, named(scored, pushes), named(terms[1:], counts))
                for token, negated, pushes, counts in tokens
            ],
            named(scored, bias),
            named(scored, scores),
            named(terms, x),
        )

from array import array
from os import PathLike
from typing import Any, TypeAlias

VERSION: str
AUTO: int
MAX_CLASSES: int

# threshold, min_confidence, binary, threads
_Options: TypeAlias = tuple[float, float, bool, int]
# text, negated, pushes, counts
_Token: TypeAlias = tuple[str, bool, list[float], list[float]]

class Model:
    def __init__(self, content: bytes, /) -> None: ...
    def save(self, path: str | PathLike[str], /) -> None: ...
    def setting(self, name: str, /) -> str: ...
    def class_names(self) -> list[str]: ...
    def term_names(self) -> list[str]: ...
    def validation_result(self) -> float: ...
    def classify(
        self, texts: list[Any], options: _Options, values: bool, probabilities: bool, /
    ) -> tuple[bytearray, bytearray, bytearray]:
        """Labels as signed bytes; then, if asked for, values and probabilities as doubles."""

    def explain(
        self, one_text: list[Any], options: _Options, /
    ) -> tuple[int, float, list[_Token], list[float], list[float], list[float]]:
        """The label, its value, the tokens, the bias, the scores and x."""

def load(path: str | PathLike[str], /) -> Model: ...
def builtin() -> Model: ...
def train(
    texts: list[Any],
    targets: array[float],
    class_names: tuple[str, ...],
    settings: dict[str, str],
    base: Model | None,
    corpus: str | None,
    /,
) -> Model: ...
def default_settings() -> dict[str, str]: ...
def is_missing(value: object, /) -> bool: ...

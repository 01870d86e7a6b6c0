"""Columns in: lists, arrays and Series. Columns out: NumPy arrays, or lists without NumPy."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ._native import is_missing

# What the library takes for no text: spaces and control characters.
_BLANK_BYTES = bytes(range(ord(" ") + 1))
_BLANK_CHARACTERS = _BLANK_BYTES.decode()


@cache
def _numpy() -> Any:
    return import_module("numpy") if find_spec("numpy") else None


def as_list(column: Any, what: str) -> list[Any]:
    """Refuses what would iterate as something else: characters, keys or column names."""
    if isinstance(column, list):
        return column
    shape: tuple[int, ...] = getattr(column, "shape", (0,))
    if isinstance(column, str | bytes | Mapping | Set) or not isinstance(column, Iterable):
        raise TypeError(f"{what} must be a list, array or Series, not {type(column).__name__}")
    if len(shape) == 2 and shape[1] == 1:
        column = _numpy().asarray(column)[:, 0]
    elif len(shape) != 1:
        raise ValueError(f"{what} must be one column, but the shape is {shape}")
    for method in ("to_pylist", "tolist"):  # Arrow; NumPy and pandas
        if hasattr(column, method):
            values: list[Any] = getattr(column, method)()
            return values
    return list(column)


def is_blank(value: Any) -> bool:
    if isinstance(value, str):
        return not value.lstrip(_BLANK_CHARACTERS)
    return not value.lstrip(_BLANK_BYTES) if isinstance(value, bytes) else is_missing(value)


def labelled_rows(texts: Any, labels: Any) -> tuple[list[Any], list[Any]]:
    """Leaves out the rows without text or label, as the program does."""
    texts, labels = as_list(texts, "texts"), as_list(labels, "labels")
    if len(texts) != len(labels):
        raise ValueError(f"there are {len(texts)} texts but {len(labels)} labels")
    blank_labels = {label for label in set(labels) if is_blank(label)}
    if not blank_labels and not any(map(is_blank, texts)):
        return texts, labels
    rows = [i for i, text in enumerate(texts) if not (labels[i] in blank_labels or is_blank(text))]
    return [texts[i] for i in rows], [labels[i] for i in rows]


def label_array(labels: Sequence[Any]) -> Any:
    """Numbers and bools get their own dtype; other labels stay objects that rows can share."""
    numpy = _numpy()
    if not numpy:
        return list(labels)
    if all(isinstance(label, int | float | numpy.number | numpy.bool_) for label in labels):
        return numpy.array(labels)
    return numpy.fromiter(labels, dtype=object, count=len(labels))


def label_list(codes: bytearray, classes: Sequence[Any]) -> list[Any]:
    answers = with_non_answers(classes)
    return [answers[code] for code in memoryview(codes).cast("b")]


def label_column(codes: bytearray, classes: Sequence[Any]) -> Any:
    numpy = _numpy()
    if not numpy:
        return label_list(codes, classes)
    indexes = numpy.frombuffer(codes, dtype=numpy.int8)
    all_answered = indexes.min(initial=0) >= 0
    return label_array(classes if all_answered else with_non_answers(classes))[indexes]


def with_non_answers(classes: Sequence[Any]) -> list[Any]:
    """Indexed by the library's label, where -2 is TS_UNCERTAIN and -1 is TS_NO_TEXT."""
    return [*classes, "uncertain", None]


def number_column(doubles: bytearray) -> Any:
    numpy = _numpy()
    return numpy.frombuffer(doubles) if numpy else memoryview(doubles).cast("d").tolist()


def number_table(doubles: bytearray, order: list[int]) -> Any:
    """Rows of len(order) numbers, with their columns put in that order."""
    numbers, width = number_column(doubles), len(order)
    if not _numpy():
        return [[numbers[row + i] for i in order] for row in range(0, len(numbers), width)]
    table = numbers.reshape(-1, width)
    return table if order == sorted(order) else table[:, order]

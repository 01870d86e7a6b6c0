"""Scores a column of a Spark DataFrame. Needs PySpark, pandas and PyArrow."""

from collections.abc import Iterator
from copy import copy

import pandas
from pyspark.sql import Column, DataFrame, functions, types

from . import Classifier, Regressor
from ._estimator import name_of

__all__ = ["classify"]

_ANSWER = "_tweetsent_answer"


def _schema(model: Classifier | Regressor) -> types.StructType:
    if isinstance(model, Regressor):
        model._fitted()
        return types.StructType().add("predicted_score", "double")
    label_type = {"b": "boolean", "i": "long", "f": "double"}.get(model.classes_.dtype.kind)
    if label_type is None or model.get_params()["min_confidence"]:  # "uncertain" is text
        label_type = "string"
    schema = types.StructType().add("predicted_label", label_type)
    return schema.add("predicted_probability", "double")


def _for_workers(model: Classifier | Regressor, schema: types.StructType) -> Classifier | Regressor:
    # Spark already runs a task on each core.
    model = copy(model).set_params(threads=1)
    if isinstance(model, Classifier) and schema[0].dataType == types.StringType():
        model._labels = list(map(name_of, model._labels))
    return model


def classify(
    frame: DataFrame, column: str | Column = "text", model: Classifier | Regressor | None = None
) -> DataFrame:
    """Adds predicted_label and predicted_probability, or a Regressor's predicted_score.

    A null or blank text gets nulls. Without `model`, the built-in English model serves.
    """
    model = Classifier.builtin() if model is None else model
    schema = _schema(model)
    names = schema.fieldNames()
    # Each executor fetches a broadcast once, and each of its Python workers unpickles it once.
    shipped = frame.sparkSession.sparkContext.broadcast(_for_workers(model, schema))

    def score(batches: Iterator[pandas.Series]) -> Iterator[pandas.DataFrame]:
        local = shipped.value
        for texts in batches:
            if isinstance(local, Regressor):
                columns = [local.predict(texts)]
            else:
                columns = local.predict_with_probability(texts)
            yield pandas.DataFrame(dict(zip(names, columns, strict=True)))

    texts = functions.col(column) if isinstance(column, str) else column
    scored = frame.withColumn(_ANSWER, functions.pandas_udf(score, schema)(texts.cast("string")))
    return scored.withColumns({name: scored[_ANSWER][name] for name in names}).drop(_ANSWER)

"""tweetsent.spark on a real cluster. SPARK_CORPUS names a label<TAB>text file to score."""

import os
from pathlib import Path

import pandas
import pytest
from cluster import start_cluster
from program import SAMPLE, run
from pyspark.sql import functions
from tweetsent import Classifier, NotFittedError, Regressor
from tweetsent.spark import classify

CORPUS = Path(os.environ.get("SPARK_CORPUS", SAMPLE))
TEXTS = ["love it 😍", None, "awful, hate it", " "]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    with start_cluster(tmp_path_factory.mktemp("spark")) as session:
        yield session


@pytest.fixture
def few(spark):
    return spark.createDataFrame(list(enumerate(TEXTS)), "id long, text string")


def train(model, positive, negative):
    return model.fit([TEXTS[0], TEXTS[2]] * 9, [positive, negative] * 9)


def test_every_text_gets_the_programs_answer(spark, tmp_path):
    texts = [line.split("\t", 1)[1] for line in CORPUS.read_text("utf-8").split("\n") if line]
    model, table, scored = (tmp_path / name for name in ("model", "texts.parquet", "scored"))
    run("train", CORPUS, "-o", model)
    answers = run("classify", "-m", model, stdin="\n".join(texts)).stdout.split()

    pandas.DataFrame({"id": range(len(texts)), "tweet": texts}).to_parquet(table)
    frame = spark.read.parquet(str(table)).repartition(8)
    classify(frame, "tweet", Classifier.load(model)).write.parquet(str(scored))
    result = pandas.read_parquet(scored).sort_values("id")

    assert result.tweet.tolist() == texts
    assert result.predicted_label.tolist() == answers[::2]
    printed = pandas.to_numeric(answers[1::2])
    assert abs(result.predicted_probability.to_numpy() - printed).max() < 1e-4


@pytest.mark.parametrize(
    ("model", "kind", "positive", "negative"),
    [
        (None, "string", "positive", "negative"),
        (train(Classifier(), 10, 2), "bigint", 10, 2),
        (train(Classifier(), True, False), "boolean", True, False),
        (train(Classifier(min_confidence=0.5), 1, 0), "string", "1", "0"),
    ],
)
def test_labels_keep_their_type_and_gaps_become_nulls(few, model, kind, positive, negative):
    scored = classify(few, model=model)
    assert scored.dtypes[2:] == [("predicted_label", kind), ("predicted_probability", "double")]
    rows = scored.collect()
    assert [row.predicted_label for row in rows] == [positive, None, negative, None]
    assert [row.predicted_probability is None for row in rows] == [False, True, False, True]


def test_a_regressor_on_a_column_expression(few):
    model = train(Regressor(), 3.0, -2.0)
    rows = classify(few, functions.trim("text"), model).collect()
    high, low = model.predict(TEXTS[::2])
    assert [row.predicted_score for row in rows] == [high, None, low, None]


def test_each_row_is_scored_once_through_arrow(few, capsys):
    classify(few).explain()
    (step,) = [line for line in capsys.readouterr().out.splitlines() if "ArrowEvalPython" in line]
    assert step.count("score(") == 1


def test_each_worker_receives_the_model_once(spark, tmp_path):
    log = tmp_path / "arrivals"

    class Arrival:
        """Unpickles as a call that notes the process."""

        def __reduce__(self):
            return os.system, (f"echo $PPID >>'{log}'",)

    model = train(Classifier(), 1, 0)
    model.arrival = Arrival()
    frame = spark.range(0, 100_000, numPartitions=20).withColumn("text", functions.lit(TEXTS[0]))
    assert classify(frame, model=model).agg(functions.sum("predicted_label")).first()[0] == 100_000
    workers = log.read_text().split()
    assert len(workers) == len(set(workers)) == 2


def test_an_unfitted_model_fails_on_the_driver(few):
    with pytest.raises(NotFittedError):
        classify(few, model=Classifier())

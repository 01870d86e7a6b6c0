import re
import subprocess
import sys

import pandas
import pytest
from program import ROOT
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from tweetsent import Classifier, Regressor

FOLDS = StratifiedKFold(3, shuffle=True, random_state=1)


def test_importing_loads_no_other_package():
    script = "import sys, tweetsent; assert not {'sklearn', 'numpy', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_clone_keeps_settings_and_drops_the_model(fitted):
    copy = clone(fitted.set_params(penalty=0.25, stop_words=False))
    assert repr(copy) == "Classifier(penalty=0.25, stop_words=False)"
    assert not hasattr(copy, "classes_")
    assert is_classifier(copy)
    assert is_regressor(clone(Regressor()))


@pytest.mark.parametrize(
    ("scoring", "floor"),
    [(None, 0.7), ("f1_macro", 0.7), ("roc_auc", 0.8), ("neg_log_loss", -0.6)],
)
def test_cross_val_score(two_classes, scoring, floor):
    texts, positive = two_classes
    labels = [10 if good else 2 for good in positive]
    scores = cross_val_score(Classifier(), texts, labels, scoring=scoring, cv=FOLDS)
    assert scores.min() > floor


def test_grid_search_over_a_pipeline_in_other_processes(texts, labels):
    frame = pandas.DataFrame({"id": range(len(texts)), "text": texts})
    pick_text = FunctionTransformer(pandas.DataFrame.get, kw_args={"key": "text"})
    grid = {"classifier__penalty": [1e6, 0.1]}
    pipeline = make_pipeline(pick_text, Classifier())
    search = GridSearchCV(pipeline, grid, scoring="neg_log_loss", cv=FOLDS, n_jobs=2)
    search.fit(frame, pandas.Series(labels))
    assert search.best_params_ == {"classifier__penalty": 0.1}
    assert list(search.predict(pandas.DataFrame({"id": [0], "text": ["love it"]}))) == ["positive"]


def test_regressor_score_is_r_squared(two_classes):
    texts, scores = two_classes[0], list(map(float, two_classes[1]))
    model = Regressor().fit(texts, scores)
    assert model.score(texts, scores) == pytest.approx(r2_score(scores, model.predict(texts)))


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    (tmp_path / "corpus").symlink_to(ROOT / "corpus")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(
        "".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)),
        names,
    )
    assert list(names["model"].predict(["love it"])) == ["positive"]

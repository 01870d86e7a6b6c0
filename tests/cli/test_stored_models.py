"""Models that earlier releases wrote. Add files for a new format; never remake these."""

import pytest
from program import ROOT, run

FOLDER = ROOT / "tests" / "models"


@pytest.mark.parametrize("name", ["format-1-ngram", "format-1-frequency", "format-1-scores"])
def test_a_stored_model_opens_and_answers_as_it_did(name):
    model = FOLDER / f"{name}.model"
    answers = run("classify", "-m", model, FOLDER / "texts.txt").stdout
    assert answers == (FOLDER / f"{name}.answers").read_text()
    assert "format 1" in run("inspect", model).stdout

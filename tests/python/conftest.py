import pytest
import tweetsent
from program import SAMPLE


@pytest.fixture(scope="session")
def rows():
    return [line.split("\t") for line in SAMPLE.read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def texts(rows):
    return [text for _, text in rows]


@pytest.fixture
def labels(rows):
    return [label for label, _ in rows]


@pytest.fixture
def two_classes(rows):
    """Texts, and True for each positive one."""
    polar = [(text, label == "positive") for label, text in rows if label != "neutral"]
    return [text for text, _ in polar], [positive for _, positive in polar]


@pytest.fixture
def fitted(texts, labels):
    return tweetsent.Classifier().fit(texts, labels)


@pytest.fixture
def builtin():
    return tweetsent.Classifier.builtin()

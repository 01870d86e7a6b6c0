"""Other Python threads run during a call, may share a model, and Ctrl-C gets through."""

import _thread
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy
import pytest
from tweetsent import Classifier, _native


def test_threads_share_a_model(builtin, texts):
    parts = [texts[start::8] * 20 for start in range(8)] * 4
    expected = [builtin.predict_proba(part) for part in parts]
    with ThreadPoolExecutor(8) as pool:
        for answer, right in zip(pool.map(builtin.predict_proba, parts), expected, strict=True):
            numpy.testing.assert_array_equal(answer, right)


@contextmanager
def when_the_gil_is_released(action):
    """With no time slices, another thread runs only when this one lets go of the GIL."""
    armed = threading.Event()
    thread = threading.Thread(target=lambda: armed.wait() and action())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    thread.start()
    armed.set()
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_ctrl_c_stops_predict_before_the_last_row(builtin, texts):
    ends_in_a_type_error = texts * 5000 + [7]
    with (
        pytest.raises(KeyboardInterrupt) as caught,
        when_the_gil_is_released(_thread.interrupt_main),
    ):
        builtin.predict(ends_in_a_type_error)
    assert caught.value.__context__ is None
    assert list(builtin.predict(["love it"])) == ["positive"]


def test_ctrl_c_stops_a_fit_that_would_take_hours(texts, labels, monkeypatch):
    def train_until_interrupted(*arguments, train=_native.train):
        threading.Timer(0.2, _thread.interrupt_main).start()
        return train(*arguments)

    monkeypatch.setattr(_native, "train", train_until_interrupted)
    endless = Classifier(solver="descent", learning_rate=1e-9, iterations=10**6, penalty=1)
    with pytest.raises(KeyboardInterrupt):
        endless.fit(texts * 50, labels * 50)
    assert not hasattr(endless, "classes_")


def test_emptying_the_list_during_a_call_is_an_error(builtin):
    texts = [f"tweet number {number}" for number in range(1_000_000)]
    with pytest.raises(RuntimeError, match="shrank"), when_the_gil_is_released(texts.clear):
        builtin.predict(texts)

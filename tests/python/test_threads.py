"""Other Python threads run during a call, may share a model, and Ctrl-C gets through."""

import _thread
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy
import pytest
from tweetsent import Classifier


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


@pytest.fixture
def ctrl_c():
    """A background job inherits an ignored SIGINT, so this sets the usual handler."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield _thread.interrupt_main
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_predict_before_the_last_row(builtin, texts, ctrl_c):
    ends_in_a_type_error = texts * 5000 + [7]
    with pytest.raises(KeyboardInterrupt) as caught, when_the_gil_is_released(ctrl_c):
        builtin.predict(ends_in_a_type_error)
    assert caught.value.__context__ is None
    assert list(builtin.predict(["love it"])) == ["positive"]


def test_ctrl_c_stops_a_fit_that_would_take_many_minutes(texts, labels, ctrl_c):
    slow = Classifier(features="frequency", solver="descent", learning_rate=1e-9, iterations=10**7)
    timer = threading.Timer(0.3, ctrl_c)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            slow.fit(texts * 10, labels * 10)
    finally:
        timer.cancel()
    assert not hasattr(slow, "classes_")


def test_emptying_the_list_during_a_call_is_an_error(builtin):
    texts = [f"tweet number {number}" for number in range(1_000_000)]
    with pytest.raises(RuntimeError, match="shrank"), when_the_gil_is_released(texts.clear):
        builtin.predict(texts)

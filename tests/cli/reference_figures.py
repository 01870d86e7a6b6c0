"""What scikit-learn and SciPy give for the corpora of test_reports.py, with no part of tweetsent.

The frequency sums were counted in Python, fitted by LogisticRegression without a penalty or by
LinearRegression, and measured by sklearn.metrics, binomtest (Wilson) and pearsonr.
"""

TWO_CLASSES = {
    "train": {"rows": 300, "loss": 0.28338, "error": 0.12667},
    "validation": {
        "rows": 200,
        "loss": 0.41505,
        "error": 0.185,
        "accuracy": 0.815,
        "accuracy_interval": [0.75543, 0.8627],
        "baseline": 0.615,
        "macro_precision": 0.80824,
        "macro_recall": 0.79617,
        "macro_f1": 0.80103,
        "auc": 0.89737,
        "classes": {
            "negative": {"rows": 123, "precision": 0.83077, "recall": 0.87805, "f1": 0.85375},
            "positive": {"rows": 77, "precision": 0.78571, "recall": 0.71429, "f1": 0.7483},
        },
        "confusion": [[108, 15], [22, 55]],
        "calibration_error": 0.05718,
    },
    "theta": [-1.27663, 0.02146, -0.01057],
}

THREE_CLASSES = {
    "train": {"rows": 300, "loss": 0.39438, "error": 0.14667},
    "validation": {
        "rows": 200,
        "loss": 0.51296,
        "error": 0.205,
        "accuracy": 0.795,
        "accuracy_interval": [0.73374, 0.84514],
        "baseline": 0.44,
        "macro_precision": 0.81712,
        "macro_recall": 0.77696,
        "macro_f1": 0.7842,
        "auc": None,
        "classes": {
            "negative": {"rows": 88, "precision": 0.76923, "recall": 0.90909, "f1": 0.83333},
            "neutral": {"rows": 60, "precision": 0.95, "recall": 0.63333, "f1": 0.76},
            "positive": {"rows": 52, "precision": 0.73214, "recall": 0.78846, "f1": 0.75926},
        },
        "confusion": [[80, 2, 6], [13, 38, 9], [11, 0, 41]],
        "calibration_error": 0.07794,
    },
}

SCORES = {
    "train": {"rows": 300, "loss": 0.49966, "pearson": 0.72266},
    "validation": {"rows": 200, "loss": 0.6396, "pearson": 0.65363},
    "theta": [-0.54491, 0.00719, -0.00331],
}

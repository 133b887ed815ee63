"""Record pyts's encodings of a few windows, for tests/models/test_nets.py. Needs pyts."""

import json
from pathlib import Path

import numpy as np
from pyts.image import GramianAngularField, MarkovTransitionField, RecurrencePlot

series = np.random.default_rng(0).normal(size=(3, 14)).round(3)
series[1, ::3] = -1.2  # Rest days tie.
encoders = [
    GramianAngularField(method="summation"),
    GramianAngularField(method="difference"),
    MarkovTransitionField(n_bins=4, strategy="uniform"),
    RecurrencePlot(threshold="distance", percentage=20),
]
images = np.stack([one.fit_transform(series) for one in encoders], axis=1)
recorded = {"series": series.tolist(), "images": images.round(5).tolist()}
Path(__file__).with_name("pyts.json").write_text(json.dumps(recorded) + "\n")

"""Time series as square images, for the graph net. Training and the app both use these."""

import numpy as np

from pitchload_models.arrays import Floats

NAMES = ("GASF", "GADF", "MTF", "recurrence")
_STATES = 4
_NEAR = 0.2
"""Two days recur if they differ by less than this share of the window's range."""


def encode(series: Floats) -> Floats:
    """Windows by days, to windows by NAMES by days by days."""
    series = np.asarray(series, dtype=np.float32)
    low, span = series.min(axis=1, keepdims=True), np.ptp(series, axis=1, keepdims=True)
    unit = (series - low) / np.where(span > 1e-6, span, 1)
    cos = 2 * unit - 1
    sin = np.sqrt(np.clip(1 - cos * cos, 0, 1))
    states = np.eye(_STATES, dtype=np.float32)[
        np.clip(np.ceil(unit * _STATES).astype(int) - 1, 0, _STATES - 1)
    ]
    moves = states[:, :-1].transpose(0, 2, 1) @ states[:, 1:]
    moves /= np.maximum(moves.sum(axis=2, keepdims=True), 1)
    images = np.empty((len(series), len(NAMES), series.shape[1], series.shape[1]), dtype=np.float32)
    images[:, 0] = cos[:, :, None] * cos[:, None] - sin[:, :, None] * sin[:, None]
    images[:, 1] = sin[:, :, None] * cos[:, None] - cos[:, :, None] * sin[:, None]
    images[:, 2] = states @ moves @ states.transpose(0, 2, 1)
    images[:, 3] = np.abs(unit[:, :, None] - unit[:, None]) < _NEAR
    return images  # type: ignore[return-value]

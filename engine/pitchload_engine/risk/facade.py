"""`club.risk`: the club's models as they stand on a day, and replays of its history."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import pandas as pd

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.records.data import ClubData
from pitchload_engine.risk import replays
from pitchload_engine.risk.ensemble import Ensemble
from pitchload_engine.risk.ensembles import Ensembles
from pitchload_engine.risk.features.terms import Features
from pitchload_engine.risk.replays import Replay
from pitchload_engine.store.files.fits import Fits


def _check_is_on(ensemble: Ensemble, model: str) -> None:
    if model in ensemble.switched_off:
        raise PitchloadError(ensemble.switched_off[model])


class Risk:
    def __init__(self, data: ClubData, fits: Fits) -> None:
        self._data, self._ensembles = data, Ensembles(fits)

    def ensemble(self, last_day: date | None = None, models: Path | None = None) -> Ensemble:
        """`models` is a folder with a prior or nets, in place of the club's own or the shipped."""
        records = self._data.records()
        return self._ensembles.on(records, last_day or records.default_day, models)

    def features(self, day: date | None = None) -> Features:
        """The players-by-days grid and its loads, as known on a day."""
        return self.ensemble(day).assessor.features

    @contextmanager
    def _replaying(self, last: date | None, model: str, models: Path | None) -> Iterator[Ensemble]:
        ensemble = self.ensemble(last, models)
        _check_is_on(ensemble, model)
        yield ensemble
        _check_is_on(ensemble, model)  # XGBSE finds out only when it has to be fitted.

    def replay(
        self,
        first: date,
        last: date | None = None,
        model: str = "headline",
        models: Path | None = None,
        progress: Progress = silent,
    ) -> Replay:
        with self._replaying(last, model, models) as ensemble:
            return replays.replay(ensemble, model, first, progress)

    def month_splits(
        self,
        first: date,
        last: date | None,
        model: str,
        models: Path | None,
        repeats: int,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        with self._replaying(last, model, models) as ensemble:
            return replays.month_splits(ensemble, model, first, repeats, progress)

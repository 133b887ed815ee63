"""The one number: the hazard model, blended with the challengers that earned it, then calibrated.

Weights and calibration are renewed every four weeks, from predictions that were made before
their outcomes were known.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from operator import attrgetter

import numpy as np
from msgspec import Struct, field
from msgspec.structs import astuple

from pitchload_engine.domain.progress import Progress, silent
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.traces import Floats
from pitchload_engine.risk.assessor import Assessment, Assessor
from pitchload_engine.risk.challengers import XgbseChallenger
from pitchload_engine.risk.features.windows import Windows
from pitchload_engine.risk.net_challengers import NetChallenger
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.workload.grid import Flags, Ints
from pitchload_engine.workload.loads import load_metrics
from pitchload_models import calibration
from pitchload_models.calibration import Beta
from pitchload_models.native import LibraryUnavailable
from pitchload_models.nets import Net
from pitchload_models.survival import BINS, cumulative_hazard

RENEWAL_DAYS = 28
RECORD_DAYS = 26 * RENEWAL_DAYS
_FEWEST_OF_A_KIND = 5
"""Injuries in matches, or in training, before the track record speaks for that kind of session."""
_TINY = 1e-300


class BlendWeights(Struct, frozen=True):
    """What the club's track record had shown by one renewal."""

    injuries: int = 0
    weights: dict[str, float] = field(default_factory=dict)
    beta: Beta = Beta()
    kinds: tuple[bool, ...] = ()
    """The values of `is_match` for which it holds. The others get the hazard model alone."""


class Forecast(Struct, frozen=True):
    """Risk as a function of minutes, for a set of planned sessions. It never falls as they rise."""

    hazard: Assessment
    challengers: list[tuple[Floats, Floats]]
    """Each one's weight, and its hazards by bin of minutes."""
    bin_minutes: float
    beta: Floats

    def take(self, index: Ints) -> "Forecast":
        hazard = Assessment(*(values[index] for values in astuple(self.hazard)))
        return replace(
            self,
            hazard=hazard,
            challengers=[(w[index], rates[index]) for w, rates in self.challengers],
            beta=self.beta[index],
        )

    def _log_cumulative(self, minutes: Floats) -> Floats:
        own = self.hazard.log_hazard + np.log(minutes + _TINY)
        blend = own.copy()
        for weights, rates in self.challengers:
            theirs = np.log(cumulative_hazard(rates, self.bin_minutes, minutes + _TINY))
            blend += weights * calibration.pull(theirs, own)
        return blend

    def _risk(self, log_cumulative: Floats) -> Floats:
        return calibration.calibrate(-np.expm1(-np.exp(log_cumulative)), self.beta)

    def probability(self, minutes: Floats) -> Floats:
        return self._risk(self._log_cumulative(minutes))

    def figures(self, minutes: Floats, squad_minutes: Floats) -> Floats:
        """The probability, its low and high ends, and the usual, in four rows."""
        middle, spread = self._log_cumulative(minutes), self.hazard.spread
        usual = self.hazard.usual_log_hazard + np.log(squad_minutes + _TINY)
        return np.array(
            [self._risk(level) for level in (middle, middle - spread, middle + spread, usual)]
        )


class Ensemble(Struct, dict=True):
    assessor: Assessor
    fits: Fits
    load_nets: Callable[[], tuple[dict[str, Net], dict[str, str]]]
    _blends: dict[int, BlendWeights] = field(default_factory=dict)
    _records: dict[int, Floats] = field(default_factory=dict)

    @cached_property
    def _loaded(self) -> tuple[dict[str, Net], dict[str, str]]:
        """Only once they are wanted: the facts need not wait for onnxruntime."""
        return self.load_nets()

    @property
    def nets(self) -> dict[str, Net]:
        return self._loaded[0]

    @property
    def switched_off(self) -> dict[str, str]:
        """Challenger -> why it cannot be used."""
        return self._loaded[1]

    @cached_property
    def xgbse(self) -> XgbseChallenger:
        return XgbseChallenger(self.assessor, self.fits, self.switched_off)

    @cached_property
    def windows(self) -> Windows:
        return Windows(self.assessor.features, load_metrics(self.assessor.grid, None)[0])

    @cached_property
    def net_challengers(self) -> dict[str, NetChallenger]:
        return {
            name: NetChallenger(self.assessor, self.windows, net, self.fits)
            for name, net in self.nets.items()
        }

    @property
    def challengers(self) -> dict[str, XgbseChallenger | NetChallenger]:
        return {"xgbse": self.xgbse, **self.net_challengers}

    def _training_sessions_from(self, renewal: int) -> Ints:
        days = [renewal, renewal + RENEWAL_DAYS]
        return np.arange(*np.searchsorted(self.assessor.training_sessions.columns, days))

    def _record(self, renewal: int) -> Floats:
        """Models by four weeks' sessions: the log cumulative hazard, at usual minutes."""
        assessor, chosen = self.assessor, self._training_sessions_from(renewal)
        sessions = assessor.training_sessions.take(chosen)
        minutes = assessor.features.usual_minutes(
            sessions.rows, sessions.columns, sessions.is_match
        )
        own = assessor.training_terms[chosen] @ assessor.posterior(renewal).mean + np.log(minutes)
        rates = (other.training_rates(chosen, renewal) for other in self.challengers.values())
        bin_minutes = self.xgbse.bin_minutes
        return np.array([own, *(np.log(cumulative_hazard(r, bin_minutes, minutes)) for r in rates)])

    def _filed_under(self, column: int) -> str:
        """With `_prior`, it stands for all that the models read before that day."""
        nets = [(net.card, net.seen_until) for net in self.nets.values()]
        digest = self.assessor.digests.of_challengers(column)
        return f"{self.xgbse.bin_minutes} {nets} {sorted(self.switched_off)} {digest}"

    @property
    def _prior(self) -> list[object]:
        prior = self.assessor.prior
        return [*astuple(prior.posterior), list(prior.base_rates.values())]

    def _track_record(self, periods: range, progress: Progress) -> Floats:
        """The `_record` of each period, side by side. A new renewal has only one to make."""
        records, off = self._records, sorted(self.switched_off)
        filed = {
            period: (
                f"record {self.assessor.grid.day(period)}",
                self._filed_under(period + RENEWAL_DAYS),
            )
            for period in periods
            if period not in records
        }
        for period, names in filed.items():
            if (stored := self.fits.array(*names, self._prior)) is not None:
                records[period] = stored
        missing = [period for period in periods if period not in records]
        with ThreadPoolExecutor(1) as beside:  # Both kinds of model let go of the GIL.
            nets = self.net_challengers.values() if missing else ()
            runs = beside.map(attrgetter("training_sessions"), nets)
            for done, period in enumerate(missing):
                progress(done, len(missing), "Refitting on the club's own history")
                if self._training_sessions_from(period).size:
                    self.xgbse.model(period)
            list(runs)
        if sorted(self.switched_off) != off:
            raise LibraryUnavailable  # Or they would be filed as made by every challenger.
        for period in missing:
            records[period] = self._record(period)
            self.fits.store_array(*filed[period], records[period], self._prior)
        return np.concatenate([records[period] for period in periods], axis=1)

    def blend_weights(self, renewal: int, progress: Progress = silent) -> BlendWeights:
        if renewal not in self._blends:
            sessions = self.assessor.training_sessions
            injured = sessions.injured[
                slice(*np.searchsorted(sessions.columns, [renewal - RECORD_DAYS, renewal]))
            ]
            self._blends[renewal] = (
                self._remembered(renewal, injured, progress)
                if injured.sum() >= calibration.FEWEST_TO_WEIGH
                else BlendWeights(int(injured.sum()))
            )
        return self._blends[renewal]

    def _remembered(self, renewal: int, injured: Flags, progress: Progress) -> BlendWeights:
        sessions = self.assessor.training_sessions
        known = int(np.searchsorted(sessions.columns, renewal))
        earn = partial(self._earn, renewal, injured, progress)
        try:
            weights, beta = self.fits.get(f"blend {self._filed_under(renewal)}", self._prior, earn)
        except LibraryUnavailable:
            return self._remembered(renewal, injured, progress)
        in_match = sessions.is_match[known - len(injured) : known][injured]
        return BlendWeights(
            int(injured.sum()),
            dict(zip(self.challengers, weights, strict=True)),
            Beta(*beta),
            tuple(kind for kind in (True, False) if (in_match == kind).sum() >= _FEWEST_OF_A_KIND),
        )

    def _earn(self, renewal: int, injured: Flags, progress: Progress) -> tuple[list[float], Beta]:
        periods = range(renewal - RECORD_DAYS, renewal, RENEWAL_DAYS)
        own, *others = self._track_record(periods, progress)
        known = np.concatenate([self._training_sessions_from(period) for period in periods])
        is_match = self.assessor.training_sessions.is_match[known]
        weights = calibration.earned_weights(own, others, injured, is_match)
        blend = own + sum(
            weight * calibration.pull(other, own)
            for weight, other in zip(weights, others, strict=True)
        )
        # Rounded, so that the last digits of a fit do not move the map.
        risk = -np.expm1(-np.exp(np.round(blend, 2)))
        return weights, calibration.fit_beta(risk, injured)

    def forecast(
        self, rows: Ints, columns: Ints, is_match: Flags, progress: Progress = silent
    ) -> Forecast:
        renewals = self.assessor.period_start(columns, RENEWAL_DAYS)
        distinct, period = np.unique(renewals, return_inverse=True)
        blends = [
            blend_weights if kind in blend_weights.kinds else BlendWeights()
            for blend_weights in (
                self.blend_weights(renewal, progress) for renewal in distinct.tolist()
            )
            for kind in (False, True)
        ]
        which = 2 * period + is_match
        blended = []
        for name, challenger in self.challengers.items():
            weights = np.array([blend.weights.get(name, 0.0) for blend in blends])[which]
            if (has_say := weights > 0).any():
                rates = np.full((len(rows), BINS), np.nan)
                cells = rows[has_say], columns[has_say], is_match[has_say], renewals[has_say]
                rates[has_say] = challenger.rates(*cells, progress)
                blended.append((weights, rates))
        betas = np.array([blend_weights.beta for blend_weights in blends]).reshape(-1, 3)[which]
        assessment = self.assessor.assess(rows, columns, is_match)
        self._drop_training_inputs()
        return Forecast(assessment, blended, self.xgbse.bin_minutes, betas)

    def _drop_training_inputs(self) -> None:
        """They are half of what an ensemble holds, and only a further refit would read them."""
        vars(self.assessor).pop("training_terms", None)
        for challenger in self.challengers.values():
            vars(challenger).pop("training_sessions", None)

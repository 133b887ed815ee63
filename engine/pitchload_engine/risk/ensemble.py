"""The one number: the hazard model, blended with the challengers that earned it, then calibrated.

Weights and calibration are renewed every four weeks, from predictions that were made before
their outcomes were known.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter

import numpy as np

from pitchload_engine.domain.progress import Progress, silent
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
from pitchload_models.survival import cumulative_hazard

RENEWAL_DAYS = 28
RECORD_DAYS = 26 * RENEWAL_DAYS
_FEWEST_OF_A_KIND = 5
"""Injuries in matches, or in training, before the track record speaks for that kind of session."""
_TINY = 1e-300


@dataclass(frozen=True)
class BlendWeights:
    """What the club's track record had shown by one renewal."""

    injuries: int = 0
    weights: dict[str, float] = field(default_factory=dict)
    beta: Beta = Beta()  # noqa: RUF009
    kinds: tuple[bool, ...] = ()
    """The values of `is_match` for which it holds. The others get the hazard model alone."""


@dataclass(frozen=True)
class Forecast:
    """Risk as a function of minutes, for a set of planned sessions. It never falls as they rise."""

    hazard: Assessment
    challengers: list[tuple[Floats, Floats]]
    """Each one's weight, and its hazards by bin of minutes."""
    bin_minutes: float
    beta: Floats

    def take(self, index: Ints) -> "Forecast":
        hazard = Assessment(*(values[index] for values in vars(self.hazard).values()))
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


@dataclass
class Ensemble:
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
        """Each model's log cumulative hazard for four weeks' sessions, at usual minutes."""
        if renewal not in self._records:
            assessor, chosen = self.assessor, self._training_sessions_from(renewal)
            one = assessor.training_sessions.take(chosen)
            minutes = assessor.features.usual_minutes(one.rows, one.columns, one.is_match)
            found = [
                assessor.training_terms[chosen] @ assessor.posterior(renewal).mean + np.log(minutes)
            ]
            for challenger in self.challengers.values():
                rates = challenger.training_rates(chosen, renewal)
                found.append(np.log(cumulative_hazard(rates, self.xgbse.bin_minutes, minutes)))
            self._records[renewal] = np.array(found)
        return self._records[renewal]

    def blend_weights(self, renewal: int, progress: Progress = silent) -> BlendWeights:
        if renewal not in self._blends:
            one = self.assessor.training_sessions
            injured = one.injured[
                slice(*np.searchsorted(one.columns, [renewal - RECORD_DAYS, renewal]))
            ]
            self._blends[renewal] = (
                self._remembered(renewal, injured, progress)
                if injured.sum() >= calibration.FEWEST_TO_WEIGH
                else BlendWeights(int(injured.sum()))
            )
        return self._blends[renewal]

    def _remembered(self, renewal: int, injured: Flags, progress: Progress) -> BlendWeights:
        """Filed under everything that the models read before that day, so none need be run."""
        assessor, one = self.assessor, self.assessor.training_sessions
        known = int(np.searchsorted(one.columns, renewal))
        nets = [(net.card, net.seen_until) for net in self.nets.values()]
        off, digest = sorted(self.switched_off), assessor.digests.of_challengers(renewal)

        def earn() -> tuple[list[float], Beta]:
            earned = self._earn(renewal, injured, progress)
            if sorted(self.switched_off) != off:
                # Or it would be filed as earned against every challenger.
                raise LibraryUnavailable
            return earned

        try:
            weights, beta = self.fits.get(
                f"blend {self.xgbse.bin_minutes} {nets} {off} {digest}",
                [
                    *vars(assessor.prior.posterior).values(),
                    list(assessor.prior.base_rates.values()),
                ],
                earn,
            )
        except LibraryUnavailable:
            return self._remembered(renewal, injured, progress)
        in_match = one.is_match[known - len(injured) : known][injured]
        return BlendWeights(
            int(injured.sum()),
            dict(zip(self.challengers, weights, strict=True)),
            Beta(*beta),
            tuple(kind for kind in (True, False) if (in_match == kind).sum() >= _FEWEST_OF_A_KIND),
        )

    def _earn(self, renewal: int, injured: Flags, progress: Progress) -> tuple[list[float], Beta]:
        periods = range(renewal - RECORD_DAYS, renewal, RENEWAL_DAYS)
        with ThreadPoolExecutor(1) as beside:  # Both kinds of model let go of the GIL.
            nets = beside.map(attrgetter("training_sessions"), self.net_challengers.values())
            for done, period in enumerate(periods):
                if period not in self._records:
                    progress(done, len(periods), "Refitting on the club's own history")
                    if self._training_sessions_from(period).size:
                        self.xgbse.model(period)
            list(nets)
        own, *others = np.concatenate([self._record(period) for period in periods], axis=1)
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
            weights = np.array([blend_weights.weights.get(name, 0.0) for blend_weights in blends])[
                which
            ]
            if weights.any():
                blended.append(
                    (weights, challenger.rates(rows, columns, is_match, renewals, progress))
                )
        betas = np.array([blend_weights.beta for blend_weights in blends]).reshape(-1, 3)[which]
        assessment = self.assessor.assess(rows, columns, is_match)
        self._drop_training_inputs()
        return Forecast(assessment, blended, self.xgbse.bin_minutes, betas)

    def _drop_training_inputs(self) -> None:
        """They are half of what an ensemble holds, and only a further refit would read them."""
        vars(self.assessor).pop("training_terms", None)
        vars(self.xgbse).pop("features", None)
        for challenger in self.challengers.values():
            vars(challenger).pop("training_sessions", None)

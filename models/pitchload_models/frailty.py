"""The time-scaled frailty model, as a piecewise-exponential additive mixed model.

    log hazard = b0 + f(log t + a.x) + b.x + z[cluster],    z ~ N(0, sigma^2)

f is a cubic P-spline. Its smoothness and sigma are chosen by REML, through Fellner-Schall
updates, and the time scaling `a` by L-BFGS-B on the same criterion. Leaving out `a`, `z` or
covariates gives the paper's reduced forms.
"""

from functools import cached_property

import numpy as np
from msgspec import Struct

from pitchload_models.arrays import Flags, Floats, Ints
from pitchload_models.evaluation import Ranking

BASIS = 12
KNOT_MARGIN = 1.5
"""Room in log time on either side. Scaling is bounded to keep nearly all intervals within it."""
_PENALTY_RANGE = 1e-4, 1e7
_PLAUSIBLE_SIGMA = 0.2
_AUC_WINDOW_MINUTES = 10


class DidNotConverge(Exception):
    pass


class Form(Struct, frozen=True):
    covariates: tuple[int, ...] = ()
    has_frailty: bool = False
    is_scaled: bool = False


FORMS = {"BAGM": Form(), "BFM": Form(has_frailty=True)} | {
    f"{name}{suffix}": Form(covariates, has_frailty, is_scaled)
    for suffix, covariates in (("-SDV", (0,)), ("-D", (1,)), ("", (0, 1)))
    for name, has_frailty, is_scaled in (
        ("AGM", False, False),
        ("FM", True, False),
        ("TSFM", True, True),
    )
}


class Intervals(Struct, frozen=True, dict=True):
    """Intervals at risk, all of one length."""

    minutes: Floats
    covariates: Floats
    clusters: Ints
    """From 0."""
    events: Flags
    length_minutes: float

    @cached_property
    def log_minutes(self) -> Floats:
        return np.log(self.minutes)

    @cached_property
    def centres(self) -> Floats:
        return np.asarray(self.covariates.mean(axis=0))

    @cached_property
    def knots(self) -> tuple[float, float]:
        return float(self.log_minutes.min()) - KNOT_MARGIN, float(
            self.log_minutes.max()
        ) + KNOT_MARGIN


def _basis(log_time: Floats, knots: tuple[float, float], out: Floats) -> None:
    """Cubic B-splines on even knots, written into the first rows of `out`. Flat beyond them."""
    place = np.clip((log_time - knots[0]) / (knots[1] - knots[0]), 0, 1 - 1e-12) * (BASIS - 3)
    first = place.astype(np.int64)
    u, columns = place - first, np.arange(len(place))
    square, cube, rest = u * u, u * u * u, 1 - u
    for offset, values in enumerate(
        (rest * rest * rest, 3 * cube - 6 * square + 4, 3 * (square + u - cube) + 1, cube)
    ):
        out[first + offset, columns] = values / 6


def _design(
    data: Intervals,
    form: Form,
    scaling: Floats,
    minutes: Floats | None = None,
    covariates: Floats | None = None,
) -> Floats:
    """Terms by intervals: the spline, which holds the intercept, then covariates, then clusters."""
    chosen = (data.covariates if covariates is None else covariates)[:, list(form.covariates)]
    log_time = data.log_minutes if minutes is None else np.log(minutes)
    groups = (int(data.clusters.max()) + 1) * form.has_frailty
    design = np.zeros((BASIS + chosen.shape[1] + groups, len(log_time)))
    if form.is_scaled:
        log_time = log_time + (chosen - data.centres[list(form.covariates)]) @ scaling
    _basis(log_time, data.knots, design)
    design[BASIS : BASIS + chosen.shape[1]] = chosen.T
    if groups and minutes is None:
        design[len(design) - groups + data.clusters, np.arange(len(log_time))] = 1
    return design


def _penalties(size: int, form: Form) -> list[tuple[Floats, int]]:
    """Each penalty matrix, with its rank."""
    bends = np.diff(np.eye(size)[:BASIS], 2, axis=0)
    groups = np.arange(size) >= BASIS + len(form.covariates)
    return [
        (bends.T @ bends, BASIS - 2),
        *[(np.diag(groups.astype(float)), int(groups.sum()))] * form.has_frailty,
    ]


class Fit(Struct, frozen=True):
    data: Intervals
    form: Form
    scaling: Floats
    weights: Floats
    covariance: Floats
    smoothing: Floats
    """The spline's penalty, then 1 / sigma^2."""
    log_hazard: Floats
    log_likelihood: float
    reml: float
    """The restricted log likelihood, up to a constant. Higher is better."""
    freedom: float
    """Effective degrees of freedom."""

    @property
    def coefficients(self) -> tuple[Floats, Floats]:
        """The covariates' log hazard ratios, and their standard errors."""
        part = slice(BASIS, BASIS + len(self.form.covariates))
        return self.weights[part], np.sqrt(np.diag(self.covariance))[part]

    @property
    def frailties(self) -> tuple[Floats, Floats]:
        """Each cluster's log hazard ratio and its standard error.

        With so few clusters sigma can come out as 0, which must not pass for certainty.
        """
        part = slice(BASIS + len(self.form.covariates), None)
        least = (np.bincount(self.data.clusters, self.data.events) + _PLAUSIBLE_SIGMA**-2) ** -0.5
        return self.weights[part], np.maximum(np.sqrt(np.diag(self.covariance))[part], least)

    @property
    def sigma(self) -> float:
        return float(self.smoothing[1] ** -0.5) if self.form.has_frailty else 0.0

    @property
    def aic(self) -> float:
        return -2 * self.log_likelihood + 2 * self.freedom

    @property
    def bic(self) -> float:
        return float(-2 * self.log_likelihood + np.log(len(self.log_hazard)) * self.freedom)

    @property
    def deviance_explained(self) -> float:
        events = self.data.events
        return float(
            1 - (self.log_likelihood + events.sum()) / (events.sum() * np.log(events.mean()))
        )

    def predict(self, minutes: Floats, covariates: Floats) -> tuple[Floats, Floats]:
        """The log hazard per minute in an average cluster, and its standard error."""
        design = _design(self.data, self.form, self.scaling, minutes, covariates)
        return self.weights @ design, np.sqrt(((self.covariance @ design) * design).sum(axis=0))

    def auc_over_time(self) -> tuple[dict[int, float], float]:
        """Heagerty and Zheng's incident AUC about every tenth minute, and its integral.

        Events are ranked against the others then at risk; the integral weighs by events.
        """
        windows = np.rint(self.data.minutes / _AUC_WINDOW_MINUTES).astype(int)
        found, counts = {}, []
        for window in np.unique(windows[self.data.events]).tolist():
            within = windows == window
            events = self.data.events[within]
            if not events.all():
                found[window * _AUC_WINDOW_MINUTES] = Ranking(self.log_hazard[within], events).auc(
                    np.ones(len(events))
                )
                counts.append(events.sum())
        return found, float(np.average(list(found.values()), weights=counts)) if found else np.nan


def _smoother(
    information: Floats, target: Floats, penalties: list[tuple[Floats, int]], smoothing: Floats
) -> Floats:
    """Fellner-Schall updates on the working model, which need no pass over the data."""
    for _ in range(300):
        inverse = np.linalg.inv(
            information
            + sum(
                strength * matrix
                for strength, (matrix, _) in zip(smoothing, penalties, strict=True)
            )
        )
        weights = inverse @ target
        better = [
            max(rank - strength * np.sum(inverse * matrix), 1e-12)
            / max(float(weights @ matrix @ weights), 1e-30)
            for strength, (matrix, rank) in zip(smoothing, penalties, strict=True)
        ]
        smoothing, before = np.clip(better, *_PENALTY_RANGE), smoothing
        if np.abs(np.log(smoothing / before)).max() < 1e-3:
            break
    return smoothing


def _fit_at(data: Intervals, form: Form, scaling: Floats, start: Fit | None, *, tunes: bool) -> Fit:
    """Penalised Newton steps at one time scaling. `tunes`: whether the smoothing moves too."""
    design = _design(data, form, scaling)
    penalties, observed = _penalties(len(design), form), design[:, data.events].sum(axis=1)
    flat = np.log(data.events.mean() / data.length_minutes) * (np.arange(len(design)) < BASIS)
    weights, smoothing = (
        (start.weights, start.smoothing) if start else (flat, np.full(len(penalties), 10.0))
    )
    weighted = np.empty_like(design)
    for _ in range(60):
        log_hazard = weights @ design
        expected = np.exp(log_hazard) * data.length_minutes
        np.multiply(design, np.sqrt(expected), out=weighted)
        information, slope = weighted @ weighted.T, observed - design @ expected
        if tunes:
            smoothing = _smoother(information, information @ weights + slope, penalties, smoothing)
        penalty = sum(
            (strength * matrix for strength, (matrix, _) in zip(smoothing, penalties, strict=True)),
            np.zeros_like(information),
        )
        step = np.linalg.solve(information + penalty, slope - penalty @ weights)
        if step @ (information + penalty) @ step < (1e-5 if tunes else 1e-9):
            break
        weights = weights + step / max(np.abs(step @ design).max() / 3, 1)
    else:
        raise DidNotConverge
    log_likelihood = float(np.log(expected[data.events]).sum() - expected.sum())
    prior = sum(
        rank * np.log(strength) for strength, (_, rank) in zip(smoothing, penalties, strict=True)
    )
    reml = (
        log_likelihood
        + (prior - weights @ penalty @ weights - np.linalg.slogdet(information + penalty)[1]) / 2
    )
    covariance = np.linalg.inv(information + penalty)
    freedom = float(np.sum(covariance * information)) + len(scaling) * form.is_scaled
    return Fit(
        data,
        form,
        scaling,
        weights,
        covariance,
        smoothing,
        log_hazard,
        log_likelihood,
        float(reml),
        freedom,
    )


def _scale_time(unscaled: Fit) -> Fit:
    from scipy.optimize import minimize

    data, form, best = unscaled.data, unscaled.form, unscaled
    deviations = np.abs(data.covariates - data.centres)[:, list(form.covariates)]
    spreads = np.maximum(np.quantile(deviations, 0.99, axis=0), deviations.std(axis=0))

    def loss(standard: Floats) -> float:
        return -_fit_at(data, form, standard / spreads, best, tunes=False).reml

    # The smoothing is held still within a search, so that the criterion is smooth, then renewed.
    for _ in range(4):
        bounds = [(-KNOT_MARGIN, KNOT_MARGIN)] * len(spreads)
        found = minimize(
            loss,
            best.scaling * spreads,
            method="L-BFGS-B",
            bounds=bounds,
            options={"eps": 1e-4, "ftol": 1e-7, "maxfun": 90},
        )
        best, before = _fit_at(data, form, found.x / spreads, best, tunes=True), best
        if best.reml - before.reml < 0.05:
            break
    return best


def fit(data: Intervals, form: Form) -> Fit:
    """Raises DidNotConverge, as it does for a covariate that never varies."""
    try:
        with np.errstate(over="raise", invalid="raise", divide="raise"):
            unscaled = _fit_at(data, form, np.zeros(len(form.covariates)), None, tunes=True)
            return _scale_time(unscaled) if form.is_scaled else unscaled
    except (np.linalg.LinAlgError, FloatingPointError):
        raise DidNotConverge from None

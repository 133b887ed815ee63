"""Fitting the frailty models to a club's latest traces, and reading them in plain words."""

from datetime import date
from typing import Any

import numpy as np
from msgspec.structs import asdict

from pitchload_engine.domain.movement import MovementReport, Profiles, SpikeStudy
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count
from pitchload_engine.domain.trace_entries import TraceEntry
from pitchload_engine.domain.traces import Floats
from pitchload_engine.domain.units import KMH_PER_MPS
from pitchload_engine.movement import profiles as profiling
from pitchload_engine.movement.analysis import Movement
from pitchload_engine.movement.intervals import Intervals, fast_runs, intervals
from pitchload_engine.movement.segmentation import FAST_MPS, Flags
from pitchload_models import frailty
from pitchload_models.frailty import FORMS, DidNotConverge, Fit

LATEST_TRACES = 30
FEWEST_SPIKES, FEWEST_INJURIES = 30, 10
_FEWEST_RUNS = 10
_Z = 1.96
_INJURY_TRANSITIONS = {False: "before any spike", True: "after a spike"}


def _data(
    traces: list[Intervals], clusters: list[int], at_risk: list[Flags], events: list[Flags]
) -> frailty.Intervals:
    def joined(parts: list[Any]) -> Any:
        return np.concatenate([part[chosen] for part, chosen in zip(parts, at_risk, strict=True)])

    labels = [
        np.full(len(trace.minutes), cluster)
        for trace, cluster in zip(traces, clusters, strict=True)
    ]
    return frailty.Intervals(
        joined([trace.minutes for trace in traces]),
        joined([trace.covariates for trace in traces]),
        joined(labels),
        joined(events),
        1 / 60,
    )


def _row(name: str, fit: Fit) -> dict[str, Any]:
    by_minute, integrated = fit.auc_over_time()
    reached = [
        (minute, auc) for minute, auc in by_minute.items() if minute <= fit.data.minutes.max()
    ]
    return {
        "name": name, "aic": fit.aic, "bic": fit.bic, "reml": fit.reml, "sigma": fit.sigma,
        "deviance_explained": fit.deviance_explained, "iauc": integrated,
        "auc": reached, "scaling": fit.scaling.tolist() * fit.form.is_scaled,
    }  # fmt: skip


def _curve(fit: Fit, x: Floats, minutes: Floats, covariates: Floats) -> list[list[float]]:
    """In spikes per ten minutes at risk."""
    middle, error = fit.predict(minutes, covariates)
    return [
        x.tolist(),
        *(
            (10 * np.exp(level)).tolist()
            for level in (middle, middle - _Z * error, middle + _Z * error)
        ),
    ]


def _curves(fit: Fit) -> tuple[list[list[float]], list[list[list[float]]]]:
    """Over time, and over each covariate, with all else at its typical value."""
    data, points = fit.data, 50
    typical = np.tile(np.median(data.covariates, axis=0), (points, 1))
    minutes = np.linspace(data.minutes.min(), np.quantile(data.minutes, 0.99), points)
    effects = []
    for index, values in enumerate(data.covariates.T):
        varied = typical.copy()
        varied[:, index] = np.linspace(
            values.min(), max(np.quantile(values, 0.998), values.min() + 0.1), points
        )
        effects.append(
            _curve(fit, varied[:, index], np.full(points, np.median(data.minutes)), varied)
        )
    return _curve(fit, minutes, minutes, typical), effects


def _ratios(fit: Fit) -> str:
    values, errors = fit.coefficients
    names = (
        "each 1 m/s more variation in recent speed",
        "each second at high speed, ten seconds earlier",
    )
    return "; ".join(
        f"×{np.exp(value):.2f} ({np.exp(value - _Z * error):.2f} to "
        f"{np.exp(value + _Z * error):.2f}) for {name}"
        for name, value, error in zip(names, values, errors, strict=True)
    )


def _how_long(runs: list[tuple[float, bool]], sex: str) -> str:
    """Counted from the runs: a spike usually comes before the lagged term sees one."""
    seconds, spiked = np.array(runs, dtype=float).reshape(-1, 2).T
    speed = f"above {FAST_MPS[sex] * KMH_PER_MPS:.1f} km/h"
    lengths = [n for n in range(1, 121) if np.sum(seconds >= n) >= _FEWEST_RUNS]
    if not lengths:
        return f"There are too few runs {speed} to say how long one can last before a spike."
    likely = next((n for n in lengths if spiked[seconds >= n].mean() >= 0.5), None)
    longer = seconds >= (likely or lengths[-1])
    evidence = (
        f"{spiked[longer].sum():.0f} of the {longer.sum()} runs that long or longer led to one"
    )
    if likely:
        return (
            f"A spike becomes likely after about {likely} seconds {speed} without a break: "
            f"{evidence}."
        )
    return (
        f"Even {lengths[-1]} seconds {speed} without a break did not make a spike likely: "
        f"{evidence}."
    )


def _injury_transitions(traces: list[Intervals], clusters: list[int]) -> list[str]:
    told, timed = [], sum(int(trace.injured.sum()) for trace in traces)
    for after_spike, name in _INJURY_TRANSITIONS.items() if timed else ():
        data = _data(
            traces,
            clusters,
            [trace.has_spiked == after_spike for trace in traces],
            [trace.injured for trace in traces],
        )
        try:
            if data.events.sum() < FEWEST_INJURIES:
                told.append(
                    f"Injury {name} cannot be estimated from {data.events.sum()}: "
                    f"it takes {FEWEST_INJURIES} timed injuries."
                )
            else:
                fit = frailty.fit(data, frailty.Form((0, 1), len(set(clusters)) > 1))
                told.append(
                    f"Injury {name}, from {data.events.sum()} timed injuries: {_ratios(fit)}."
                )
        except DidNotConverge:
            told.append(f"The fit for injury {name} did not converge.")
    return told or [
        "No injury is timed within a trace, so the two transitions to injury cannot be estimated. "
        "This model predicts workload spikes, not injuries."
    ]


def _study(
    movement: Movement,
    entries: list[TraceEntry],
    clusters: list[int],
    timed: list[float | None],
    progress: Progress,
) -> SpikeStudy:
    traces, runs = [], []
    for done, (entry, minute) in enumerate(zip(entries, timed, strict=True)):
        progress(done, len(entries), "Preparing traces")
        segmented = movement.segment(entry)[1]
        traces.append(intervals(segmented, minute))
        runs += fast_runs(segmented)
    data = _data(
        traces,
        clusters,
        [trace.could_spike for trace in traces],
        [trace.spiked for trace in traces],
    )
    spikes, injuries = int(data.events.sum()), _injury_transitions(traces, clusters)
    if spikes < FEWEST_SPIKES:
        return SpikeStudy(
            [
                f"Not enough data: the spike model needs {FEWEST_SPIKES} spikes, and these traces "
                f"hold {spikes}.",
                *injuries,
            ],
            [],
            [],
            [],
            [],
        )

    has_groups, fits, failed = len(set(clusters)) > 1, {}, []
    for done, (name, form) in enumerate(FORMS.items()):
        progress(done, len(FORMS), f"Fitting the spike model {name}")
        try:
            if has_groups or form.is_scaled or not form.has_frailty:
                fits[name] = frailty.fit(
                    data,
                    frailty.Form(form.covariates, form.has_frailty and has_groups, form.is_scaled),
                )
        except DidNotConverge:
            failed.append(name)
    plainly = [
        f"{count(spikes, 'spike')} in {len(data.events) / 60:,.0f} minutes at risk, from the "
        f"latest {count(len(entries), 'trace')}.",
    ]
    if unscaled := fits.get("FM") or fits.get("AGM"):
        plainly.append(f"The rate of spikes is {_ratios(unscaled)}.")
    if failed:
        plainly.append(f"These fits did not converge and are left out: {', '.join(failed)}.")
    if not has_groups:
        plainly.append("With no profile groups, there is no frailty to estimate.")
    full = [fits[name] for name in ("AGM", "FM", "TSFM") if name in fits]
    baseline, effects = _curves(min(full, key=lambda fit: fit.aic)) if full else ([], [])
    frail = min(
        (fit for fit in full if fit.form.has_frailty), key=lambda fit: fit.aic, default=None
    )
    frailties = (
        [
            np.exp([z, z - _Z * error, z + _Z * error]).tolist()
            for z, error in zip(*frail.frailties, strict=True)
        ]
        if frail
        else []
    )
    return SpikeStudy(
        [*plainly, *injuries],
        [_row(name, fit) for name, fit in fits.items()],
        baseline,
        effects,
        frailties,
        _how_long(runs, movement.records.settings.sex),
    )


def spike_study(
    movement: Movement, profiles: Profiles, day: date, progress: Progress
) -> SpikeStudy:
    """On the latest traces, and on any earlier one within which an injury is timed."""
    entries = movement.entries(day)
    summaries = movement.summaries(entries, progress)
    faults = [summary.reason for summary in summaries if summary.is_damaged and summary.reason]
    usable = [
        entry
        for entry, summary in zip(entries, summaries, strict=True)
        if summary.spikes is not None
        and (not profiles.clusters or profiles.cluster_of(entry.player_id))
    ]
    hurt = {
        (injury.player_id, injury.injury_date): injury.trace_minute
        for injury in movement.records.injuries
        if injury.trace_minute is not None
    }
    longest = {
        (entry.player_id, entry.day): entry
        for entry in sorted(usable, key=lambda trace: trace.figures["minutes"])
    }
    minutes = {longest[key].record: minute for key, minute in hurt.items() if key in longest}
    latest = {entry.record for entry in usable[-LATEST_TRACES:]}
    entries = []
    for entry in (trace for trace in usable if trace.record in latest or trace.record in minutes):
        if fault := movement.fault(entry):
            faults.append(fault)
        else:
            entries.append(entry)
    if not entries:
        needs = "The spike model needs raw traces of a few minutes or more."
        return SpikeStudy([f"{needs} Import the units' 10 Hz files.", *faults], [], [], [], [])
    clusters = [(profiles.cluster_of(entry.player_id) or 1) - 1 for entry in entries]
    timed = [minutes.get(entry.record) for entry in entries]
    name = f"spikes 3 {clusters} {timed} {[movement.fingerprint(entry) for entry in entries]}"
    study = SpikeStudy(
        **movement.fits.get(
            name, [], lambda: asdict(_study(movement, entries, clusters, timed, progress))
        )
    )
    return replace(study, plainly=[*study.plainly, *faults])


def movement_report(
    movement: Movement,
    day: date,
    player_id: int | None,
    progress: Progress,
    team: str | None = None,
) -> MovementReport:
    """With each player's latest trace. The groups and the study rest on the whole club."""
    members = movement.records.teams.members(team, day)
    grouped = profiling.profiles(movement, day, progress)
    latest = {
        entry.player_id: entry
        for entry in movement.entries(day)
        if player_id in (None, entry.player_id) and entry.player_id in members
    }
    views = [
        movement.view(latest[traced]) for traced in movement.records.players if traced in latest
    ]
    return MovementReport(
        grouped.only(members), spike_study(movement, grouped, day, progress), views
    )

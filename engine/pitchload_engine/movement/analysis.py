"""Looking at a club's traces: each one's segments and mixture, and the table of them all."""

from collections.abc import Callable
from datetime import date

import numpy as np
import pandas as pd
from msgspec import Struct
from msgspec.structs import asdict

from pitchload_engine.domain.movement import MIXTURE, Profiles, TraceSummary, TraceView
from pitchload_engine.domain.progress import Progress
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text
from pitchload_engine.domain.trace_entries import Period, TraceEntry
from pitchload_engine.domain.traces import Floats, Trace, UnusableTrace
from pitchload_engine.domain.units import KMH_PER_MPS
from pitchload_engine.movement.cleaning import HZ, clean
from pitchload_engine.movement.segmentation import (
    PEAK_MINUTES,
    SPEED_BIN_MPS,
    SPEED_BINS,
    Segmented,
    find_half_time,
)
from pitchload_engine.store.files.fits import Fits
from pitchload_engine.store.tables.traces import unpack
from pitchload_models.mixture import fit_mixture

SPEEDS = (np.arange(SPEED_BINS) + 0.5) * SPEED_BIN_MPS
_SHORTEST_MINUTES = 3
_LEAST_IN_PLAY_S = 60
_SHOWN_HZ = 2
_SQUARES_ALONG = 30


def mixture_of(speed_counts: Floats) -> list[float] | None:
    found = (
        fit_mixture(SPEEDS, speed_counts) if speed_counts.sum() >= _LEAST_IN_PLAY_S * HZ else None
    )
    return None if found is None else found.round(4).tolist()


def _unsegmented(reason: str) -> TraceSummary:
    return TraceSummary(None, None, [], [], None, reason)


def _damaged(error: UnusableTrace) -> TraceSummary:
    return replace(_unsegmented(str(error)), is_damaged=True)


def _summarise(segmented: Segmented, entry: TraceEntry) -> TraceSummary:
    distance_m = entry.figures.get("distance_m")
    seconds = np.count_nonzero(~np.isnan(segmented.speed)) / HZ
    if distance_m is None:
        return _unsegmented("The unit was dead: it recorded no movement.")
    if distance_m == seconds == 0:
        return _unsegmented("It is of another sport, such as cycling, and holds no running.")
    if seconds < _SHORTEST_MINUTES * 60:
        return _unsegmented(
            f"It holds {seconds:.0f} seconds of movement data, and segmenting needs "
            f"{_SHORTEST_MINUTES} minutes."
        )
    if not entry.metres_above:
        return _unsegmented("It is too fast to have been run: it is of a bicycle or a car.")
    mixture = mixture_of(segmented.speed_counts)
    return TraceSummary(
        100
        * float(
            segmented.in_play.sum() / max(np.count_nonzero(~np.isnan(segmented.smooth_speed)), 1)
        ),
        len(segmented.spikes),
        [[None if np.isnan(value) else value for value in peak] for peak in segmented.peaks()],
        segmented.speed_counts.tolist(),
        mixture,
        None if mixture else "There is too little varied running to tell two paces apart.",
    )


def _seconds_at(trace: Trace, segmented: Segmented) -> tuple[Floats | None, float]:
    """Time by square of the ground. GPS is turned so that the player's longest axis lies across."""
    if trace.x_m is None or trace.y_m is None:
        return None, 0
    kept = segmented.kept[
        np.minimum(trace.time_s * HZ, len(segmented.kept) - 1).astype(int)
    ] & ~np.isnan(trace.x_m + trace.y_m)
    points = np.column_stack([trace.x_m, trace.y_m])[kept]
    if len(points) < 100:
        return None, 0
    # Only positions that came from latitude and longitude are centred on their median.
    is_gps = abs(np.nanmedian(trace.x_m)) + abs(np.nanmedian(trace.y_m)) < 0.002
    turned = points @ np.linalg.eigh(np.cov(points.T))[1][:, ::-1] if is_gps else points
    low, high = np.quantile(turned, [0.002, 0.998], axis=0)
    square = max(float((high - low).max()) / _SQUARES_ALONG, 1.0)
    edges = [np.arange(a, b + square + 1e-6, square) for a, b in zip(low, high, strict=True)]
    return np.histogramdd(turned, edges)[0] * trace.recorded_s / len(trace.time_s), square


class Movement(Struct, frozen=True):
    records: Records
    packed: Callable[[int], bytes]
    """A trace as it is stored, by record."""
    periods: list[Period]
    fits: Fits

    def entries(self, through: date = date.max) -> list[TraceEntry]:
        return [entry for entry in self.records.traces if entry.day <= through]

    def named_periods(self, entry: TraceEntry) -> list[tuple[str, float, float]]:
        start = entry.start_min or 0
        return [
            (period.name, period.start_min - start, period.end_min - start)
            for period in self.periods
            if period.day == entry.day
        ]

    def fingerprint(self, entry: TraceEntry) -> str:
        """Everything that its analysis depends on."""
        sex = self.records.settings.sex
        return f"{entry.digest} {sex} {entry.is_match} {self.named_periods(entry)}"

    def trace(self, entry: TraceEntry) -> Trace:
        """Raises UnusableTrace."""
        trace = unpack(self.packed(entry.record))
        # Times too far from the start to pack come back as NaN.
        if not np.all(np.diff(trace.time_s) >= 0):
            raise UnusableTrace(
                f"The trace of {entry.player} on {day_text(entry.day)} has a clock that jumps. "
                "Take back its import, then import the file again."
            )
        return trace

    def segment(self, entry: TraceEntry) -> tuple[Trace, Segmented, list[tuple[str, float, float]]]:
        """Naming periods for a day replaces the search for its half-time."""
        trace = self.trace(entry)
        motion, left_out = clean(trace), self.named_periods(entry)
        if not left_out and entry.is_match and (found := find_half_time(motion)):
            left_out = [("Half-time", *found)]
        return (
            trace,
            Segmented(motion, self.records.settings.sex, [period[1:] for period in left_out]),
            left_out,
        )

    def summary(self, entry: TraceEntry) -> TraceSummary:
        def work() -> object:
            return asdict(_summarise(self.segment(entry)[1], entry))

        try:
            return TraceSummary(**self.fits.of_trace(f"trace 2 {self.fingerprint(entry)}", work))
        except UnusableTrace as error:
            return _damaged(error)

    def summaries(self, entries: list[TraceEntry], progress: Progress) -> list[TraceSummary]:
        found = []
        for done, entry in enumerate(entries):
            progress(done, len(entries), "Segmenting traces")
            found.append(self.summary(entry))
        return found

    def fault(self, entry: TraceEntry) -> str | None:
        """Why its samples cannot be read now, whatever has been kept of its analysis."""
        try:
            self.trace(entry)
        except UnusableTrace as error:
            return str(error)
        return None

    def view(self, entry: TraceEntry) -> TraceView:
        try:
            trace, segmented, left_out = self.segment(entry)
        except UnusableTrace as error:
            line, spans = np.zeros(0), np.zeros((0, 2))
            return TraceView(entry, _damaged(error), line, line, spans, spans, [], [], None, 0)
        shown = segmented.smooth_speed[:: HZ // _SHOWN_HZ] * KMH_PER_MPS
        bouts, spikes = (
            np.reshape(found, (-1, 2)) / HZ / 60 for found in (segmented.bouts, segmented.spikes)
        )
        limits = (0.0, *self.records.settings.zones_on(entry.day))
        above = [entry.above(limit) for limit in limits]
        zones = (
            list(zip(limits, np.subtract(above, [*above[1:], 0]).tolist(), strict=True))
            if entry.metres_above
            else []
        )
        minutes = np.arange(len(shown)) / _SHOWN_HZ / 60
        return TraceView(
            entry,
            self.summary(entry),
            minutes,
            shown,
            bouts,
            spikes,
            left_out,
            zones,
            *_seconds_at(trace, segmented),
        )

    def table(self, profiles: Profiles, progress: Progress) -> pd.DataFrame:
        """A row for each trace. `cluster` is the player's, from all of their traces."""
        totals = [
            "minutes",
            "hsr_m",
            "sprint_m",
            "hmld_m",
            "accelerations",
            "decelerations",
            "max_speed_mps",
        ]
        peaks = [
            f"peak_{minutes}min_{unit}"
            for minutes in PEAK_MINUTES
            for unit in ("m_per_min", "w_per_kg")
        ]
        rows = [
            {"player": entry.player, "date": entry.day, **entry.figures}
            | {"in_play_pct": summary.in_play_pct, "spikes": summary.spikes, "note": summary.reason}
            | {"cluster": profiles.cluster_of(entry.player_id) if summary.mixture else None}
            | dict(zip(MIXTURE, summary.mixture or [], strict=False))
            | dict(zip(peaks, (value for peak in summary.peaks for value in peak), strict=False))
            for entry, summary in zip(
                self.entries(), self.summaries(self.entries(), progress), strict=True
            )
        ]
        first = ["player", "date", "distance_m", "in_play_pct", *MIXTURE, "spikes", "cluster"]
        return pd.DataFrame(rows, columns=[*first, *totals, *peaks, "note"])

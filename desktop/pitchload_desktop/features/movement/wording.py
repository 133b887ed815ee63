"""Movement figures in words and rows, the same on screen and on paper."""

import math

from pitchload_desktop.ui.wording import UNKNOWN
from pitchload_engine.domain.movement import Profiles, SpikeStudy, TraceView
from pitchload_engine.domain.text import count
from pitchload_engine.movement.segmentation import PEAK_MINUTES

ABOUT_SPIKES = (
    "A spike is 30 seconds at over 1.5 times the metabolic power of the last two minutes. "
    "It is a burst of work, not an injury."
)
ABOUT_MODELS = (
    "AGM: no frailty. FM: with a frailty for each group. TSFM: with time scaling too. B: no "
    "covariates; -SDV: speed variation alone; -D: seconds at high speed alone. Lower AIC and BIC "
    "are better. AUC is measured on the same traces that were fitted."
)
_AUC_MINUTES = (10, 20, 30, 50, 60, 70)
_STABLE = 0.75


def trace_facts(view: TraceView) -> str:
    figures, summary = view.entry.figures, view.summary
    forms = {
        "minutes": "{:.0f} minutes",
        "distance_m": "{:,.0f} m",
        "hmld_m": "{:,.0f} m at high power",
    }
    facts = [form.format(figures[key]) for key, form in forms.items() if key in figures]
    facts += [
        count(round(figures[f"{noun}s"]), noun)
        for noun in ("acceleration", "deceleration")
        if f"{noun}s" in figures
    ]
    if "max_speed_mps" in figures:
        facts.append(f"top speed {figures['max_speed_mps'] * 3.6:.1f} km/h")
    if summary.in_play_pct is not None:
        facts += [
            f"in play {summary.in_play_pct:.0f}% of the time",
            count(summary.spikes or 0, "spike"),
        ]
    peaks = [
        f"{minutes} min at {pace:.0f} m/min and {power:.1f} W/kg"
        for minutes, (pace, power) in zip(PEAK_MINUTES, summary.peaks, strict=False)
        if pace is not None and power is not None
    ]
    return "\n".join(
        filter(
            None,
            (
                ", ".join(facts) + ".",
                f"Peak demands: {'; '.join(peaks)}." * bool(peaks),
                summary.reason,
            ),
        )
    )


def profile_lines(profiles: Profiles) -> list[str]:
    if profiles.reason:
        return [profiles.reason]
    lines = [
        f"Group {n} ({count(profiles.clusters.count(n), 'player')}): {text}."
        for n, text in enumerate(profiles.descriptions, 1)
    ]
    silhouette = next(one[2] for one in profiles.tried if one[0] == len(lines))
    verdict = (
        "The grouping is stable"
        if profiles.stability >= _STABLE
        else "The grouping is loose, so treat it as a sketch"
    )
    return [
        *lines,
        f"{verdict} (adjusted Rand {profiles.stability:.2f}, silhouette {silhouette:.2f}).",
    ]


def groups_tried(profiles: Profiles) -> str:
    tried = [
        f"{k} groups (spread {squares:.2g}, silhouette {silhouette:.2f}, smallest {smallest})"
        for k, squares, silhouette, smallest in profiles.tried[: len(profiles.descriptions)]
    ]
    return f"Tried: {', '.join(tried)}." if tried else ""


def profile_table(profiles: Profiles) -> tuple[list[str], list[list[str]]]:
    rows = [
        [
            name,
            str(profiles.cluster_of(player_id) or UNKNOWN),
            *(f"{value:.{0 if value >= 30 else 2}f}" for value in values),
        ]
        for (player_id, name), values in zip(profiles.players.items(), profiles.values, strict=True)
    ]
    return ["Player", "Group", *profiles.features], sorted(rows, key=lambda row: row[1])


def model_table(study: SpikeStudy) -> tuple[list[str], list[list[str]]]:
    minutes = [m for m in _AUC_MINUTES if any(m in dict(model["auc"]) for model in study.models)]
    rows = [
        [
            model["name"],
            f"{model['aic']:,.0f}",
            f"{model['bic']:,.0f}",
            f"{model['deviance_explained']:.1%}",
            *(
                UNKNOWN if math.isnan(auc) else f"{auc:.2f}"
                for auc in (model["iauc"], *(dict(model["auc"]).get(m, math.nan) for m in minutes))
            ),
            " / ".join(f"{value:.2f}" for value in model["scaling"]),
        ]
        for model in study.models
    ]
    return [
        "Model",
        "AIC",
        "BIC",
        "Explained",
        "iAUC",
        *(f"AUC {m}\u2032" for m in minutes),
        "Time scaling",
    ], rows

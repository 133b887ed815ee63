"""Movement figures in words and rows, the same on screen and on paper."""

import math
from statistics import median

from pitchload_desktop.ui.wording import UNKNOWN, number
from pitchload_engine.domain.movement import Profiles, SpikeStudy, TraceSummary, TraceView
from pitchload_engine.domain.text import count
from pitchload_engine.domain.trace_entries import TraceEntry
from pitchload_engine.domain.units import KMH_PER_MPS
from pitchload_engine.movement.segmentation import PEAK_MINUTES

ABOUT_SPIKES = (
    "A spike is 30 seconds at over 1.5 times the effort (metabolic power) of the last two minutes. "
    "It is a burst of work, not an injury."
)
ABOUT_PEAKS = "The hardest spells are in metres a minute."
ABOUT_MODELS = (
    "AGM: no frailty. FM: with a frailty for each group. TSFM: with time scaling too. B: no "
    "covariates; -SDV: speed variation alone; -D: seconds at high speed alone. Lower AIC and BIC "
    "are better. AUC is measured on the same traces that were fitted."
)
_AUC_MINUTES = (10, 20, 30, 50, 60, 70)
_STABLE = 0.75


def _pace(summary: TraceSummary, place: int) -> float | None:
    """Metres a minute in the hardest spell of PEAK_MINUTES[place]. None in a shorter trace."""
    return summary.peaks[place][0] if place < len(summary.peaks) else None


def _spell(minutes: int) -> str:
    return "minute" if minutes == 1 else f"{minutes} minutes"


def lead_figures(view: TraceView) -> list[tuple[str, str]]:
    """Each value with its caption."""
    figures, found = view.entry.figures, []
    if "distance_m" in figures:
        found.append(
            (f"{figures['distance_m']:,.0f} m", f"{figures['minutes']:.0f} minutes recorded")
        )
    if "max_speed_mps" in figures:
        found.append((f"{figures['max_speed_mps'] * KMH_PER_MPS:.1f} km/h", "top speed"))
    for place, minutes in enumerate(PEAK_MINUTES):
        if (pace := _pace(view.summary, place)) is not None:
            found.append((f"{pace:.0f} m/min", f"hardest {_spell(minutes)}"))
    if view.summary.spikes is not None:
        found.append((count(view.summary.spikes, "spike"), "bursts of hard work"))
    return found


def trace_facts(view: TraceView) -> str:
    """Those that the lead figures leave out."""
    figures, summary = view.entry.figures, view.summary
    facts = [f"{figures['hmld_m']:,.0f} m at high power"] if "hmld_m" in figures else []
    facts += [
        count(round(figures[f"{noun}s"]), noun)
        for noun in ("acceleration", "deceleration")
        if f"{noun}s" in figures
    ]
    if summary.in_play_pct is not None:
        facts.append(f"in play {summary.in_play_pct:.0f}% of the time")
    powers = [
        f"{power:.1f} W/kg over {minutes} min"
        for minutes, (_, power) in zip(PEAK_MINUTES, summary.peaks, strict=False)
        if power is not None
    ]
    told = [
        f"{', '.join(facts)}." * bool(facts),
        f"Peak power: {', '.join(powers)}." * bool(powers),
    ]
    return " ".join(filter(None, [*told, summary.reason]))


def drill_paces(summaries: list[TraceSummary]) -> str:
    """The middle player's hardest spells, as distances that a drill can ask for."""
    spells = []
    for place, minutes in enumerate(PEAK_MINUTES):
        if paces := [pace for summary in summaries if (pace := _pace(summary, place))]:
            spells.append(
                f"{round(median(paces) * minutes, -1):,.0f} m in {count(minutes, 'minute')}"
            )
    return f"To match the hardest spells, run {', '.join(spells)}" if spells else ""


def peak_table(traces: list[tuple[TraceEntry, TraceSummary]]) -> tuple[list[str], list[list[str]]]:
    def cell(value: float | None, decimals: int = 0) -> str:
        return UNKNOWN if value is None else number(value, decimals)

    rows = [
        [
            entry.player,
            cell(entry.figures["minutes"]),
            cell(entry.figures.get("distance_m")),
            cell(entry.figures.get("max_speed_mps", math.nan) * KMH_PER_MPS, 1),
            *(cell(_pace(summary, place)) for place in range(len(PEAK_MINUTES))),
            cell(summary.spikes),
        ]
        for entry, summary in traces
    ]
    hardest = (f"Hardest {minutes} min" for minutes in PEAK_MINUTES)
    return ["Player", "Min recorded", "Distance (m)", "Top km/h", *hardest, "Spikes"], rows


def style(profiles: Profiles, group: int) -> str:
    return f"Group {group}: {profiles.descriptions[group - 1]}."


def styles(profiles: Profiles) -> list[tuple[str, str]]:
    """Each group that has a player in view, with their names."""
    names = list(profiles.players.values())
    return [
        (
            style(profiles, group),
            ", ".join(n for n, own in zip(names, profiles.clusters, strict=True) if own == group),
        )
        for group in sorted(set(profiles.clusters))
    ]


def firmness(profiles: Profiles) -> str:
    """How far to trust the groups, or why there are none."""
    if profiles.reason:
        return profiles.reason
    if profiles.stability >= _STABLE:
        return "The grouping is stable."
    return "The grouping is loose, so treat it as a sketch."


def groups_tried(profiles: Profiles) -> str:
    tried = [
        f"{k} groups (spread {squares:.2g}, silhouette {silhouette:.2f}, smallest {smallest})"
        for k, squares, silhouette, smallest in profiles.tried[: len(profiles.descriptions)]
    ]
    stability = f"Stability (adjusted Rand): {profiles.stability:.2f}."
    return f"{stability} Tried: {', '.join(tried)}." if tried else ""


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

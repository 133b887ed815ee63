"""The season audit in words and rows, the same on screen and on paper."""

import math

from pitchload_desktop.ui.wording import UNKNOWN, number
from pitchload_engine.domain.audit import Audit, Season
from pitchload_engine.domain.text import count, day_text

Rows = tuple[list[str], list[list[str]]]
METHOD = (
    "Time-loss injuries, contact included, counted as in the IOC consensus of 2020. "
    "Incidence is injuries, and burden is days "
    "lost, per 1,000 hours; brackets are 95% intervals. Rehab is not exposure. "
    "An injury enters a rate only if the hours that brought it are on record. "
    "An open case counts its days so far."
)


def _rate(row: dict[str, float], name: str, decimals: int) -> str:
    value, low, high = (number(row[name + end], decimals) for end in ("", "_low", "_high"))
    return value if UNKNOWN in (value, low) else f"{value} ({low}–{high})"


def _recorded(season: Season) -> set[str]:
    return {kind for kind in ("match", "training") if season.rates[kind]["exposure_h"]}


def summary(season: Season) -> str:
    if season.covered is None:
        return (
            f"Not enough data for {season.name}: the audit needs sessions and an injury log for "
            "the same days."
        )
    row = season.rates["all"]
    kinds = _recorded(season)
    only = " of matches" if kinds == {"match"} else " of training" if kinds == {"training"} else ""
    left_out = (
        f" Not counted: {count(season.left_out, 'injury', 'injuries')} from sessions that "
        "are not on record, or outside the log." * bool(season.left_out)
    )
    return (
        f"{' to '.join(map(day_text, season.covered))}: "
        f"{count(int(row['injuries']), 'injury', 'injuries')} in {row['exposure_h']:,.0f} hours"
        f"{only}. "
        f"Recurrences: {row['recurrences']}, of which {row['early_recurrences']} within two "
        f"months.{left_out}"
    )


def rates(audit: Audit) -> Rows:
    rows = [
        [
            season.name, kind.capitalize(), str(row["injuries"]), number(row["exposure_h"]),
            _rate(row, "incidence", 1), number(row["days_lost"]), _rate(row, "burden", 0),
            UNKNOWN if math.isnan(row["availability"]) else f"{row['availability']:.1%}",
        ]
        for season in (audit.this, audit.other)
        if season and season.covered
        for kind, row in season.rates.items()
        if row["exposure_h"] or row["injuries"] or kind == "all"
    ]  # fmt: skip
    return [
        "Season",
        "During",
        "Injuries",
        "Hours",
        "Incidence",
        "Days lost",
        "Burden",
        "Availability",
    ], rows


def comparison(audit: Audit) -> str:
    ours, theirs = _recorded(audit.this), _recorded(audit.other or audit.this)
    # Matches are far riskier, so a season without its training would otherwise look the worse.
    kind = "all" if ours == theirs else next(iter(ours & theirs), "")
    ratio, low, high = audit.ratios.get(kind, [math.nan] * 3)
    if audit.other is None or math.isnan(ratio):
        return "There is no other season with injuries to compare with."
    verdict = (
        "which chance could explain"
        if low <= 1 <= high
        else "more of a difference than chance explains"
    )
    what = "Incidence" if kind == "all" else f"{kind.capitalize()} incidence"
    return (
        f"{what} is {ratio:.2f} times that of {audit.other.name} ({low:.2f}–{high:.2f}), {verdict}."
    )


def areas(season: Season) -> Rows:
    rows = [
        [
            name.capitalize(),
            str(row["injuries"]),
            _rate(row, "incidence", 1),
            number(row["median_days"]),
            number(row["burden"]),
        ]
        for name, row in season.areas.items()
    ]
    return ["Body area", "Injuries", "Incidence", "Median days", "Burden"], rows


def severities(audit: Audit) -> Rows:
    seasons = [season for season in (audit.this, audit.other) if season and season.covered]
    rows = [
        [name.capitalize(), *(str(season.severities[name]) for season in seasons)]
        for name in audit.this.severities
    ]
    return ["Days lost", *(season.name for season in seasons)], rows

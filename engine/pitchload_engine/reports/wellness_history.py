"""Wellness answers for reading: one day's in words, and one player's last four weeks."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
from msgspec import Struct

from pitchload_engine.domain.metrics import WELLNESS_ITEMS
from pitchload_engine.reports.morning.wellness import Wellness
from pitchload_engine.workload.measures import Workload

DAYS = 28
VERDICT = "Against their usual"


class WellnessHistory(Struct, frozen=True):
    table: pd.DataFrame
    """A row for each day with an answer, the latest first."""
    directions: dict[str, int]
    """By item in the club's form: 1 where high is best, -1 where low is, 0 where not known."""


def verdict(wellness: Wellness, row: int, days_ago: int = 0) -> str | None:
    """None with no answer that day."""
    if not wellness.answered[row, -1 - days_ago]:
        return None
    worse, is_poor = wellness.worse(row, days_ago), bool(wellness.poor(row, days_ago))
    if is_poor and len(worse) == 1:
        return worse[0].text
    if worse:
        # Without figures: cut in the middle, the line would give one item another's usual.
        items = ", ".join(WELLNESS_ITEMS[answer.item].lower() for answer in worse)
        return f"{'Poor' if is_poor else 'A little off'}: {items}"
    return "About usual or better" if wellness.judged(row, days_ago) else "Too few answers yet"


def wellness_history(workload: Workload, player_id: int, day: date) -> WellnessHistory:
    wellness, row = Wellness(workload, workload.grid.column(day)), workload.grid.rows[player_id]
    days_ago = np.flatnonzero(wellness.answered[row, ::-1][:DAYS])
    items = [item for item in WELLNESS_ITEMS if item in wellness.answers]
    table = {
        "Date": [day - timedelta(days=ago) for ago in days_ago.tolist()],
        **{WELLNESS_ITEMS[item]: wellness.answers[item][row, -1 - days_ago] for item in items},
        VERDICT: [
            "▼ " * bool(wellness.poor(row, ago)) + str(verdict(wellness, row, ago))
            for ago in days_ago.tolist()
        ],
    }
    return WellnessHistory(pd.DataFrame(table), {item: wellness.directions[item] for item in items})

"""Load spikes and time away from top speed, in players who are training."""

import numpy as np

from pitchload_engine.domain.board import Concern, Flag, Item, Note
from pitchload_engine.domain.briefing import PlayerBriefing
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.positions import is_goalkeeper
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import day_text, span_text
from pitchload_engine.reports.norms import NORM_DAYS, days_since_near_top
from pitchload_engine.workload.loads import load_metrics
from pitchload_engine.workload.measures import Workload
from pitchload_engine.workload.rolling import ACUTE_DAYS

_SPIKE = {"hsr_m": 2.0}
_USUAL_SPIKE = 1.5
_SPIKE_STEP = 0.5
"""A dismissed spike comes back when its ratio climbs into a higher such step."""
_BEYOND_THE_SQUAD = 1.25
_SMALL_WEEK = 0.75
"""Of the squad's median. A smaller week is a player building up, whatever its ratio."""
_SPEED_DAYS, _FEWEST_SLOW_SESSIONS = 14, 5
_MOST_NAMED = 3
"""With more, and over a quarter of the squad, it is the programme that needs a look."""

Found = tuple[list[Item], list[Note]]


def _is_squad_wide(found: int, squad: int) -> bool:
    return found > max(_MOST_NAMED, squad / 4)


def _spikes(workload: Workload, players: list[PlayerBriefing], through: int, metric: str) -> Found:
    grid, load, least = workload.grid, workload.load(metric), _SPIKE.get(metric, _USUAL_SPIKE)
    ratios = load.rolling.acwr(grid.records.settings.acwr_method)[:, : through + 1]
    rows = [grid.rows[listed.player.id] for listed in players]
    rows = [row for row in rows if not np.isnan(ratios[row, -1])]
    if not rows:
        return [], []
    weeks, label = load.rolling.acute[:, through], METRICS[metric].label
    dates = span_text(grid.day(through - ACUTE_DAYS + 1), grid.day(through), year=False)
    smallest = _SMALL_WEEK * np.median(weeks[rows])
    high, notes = [row for row in rows if ratios[row, -1] >= least and weeks[row] >= smallest], []
    if _is_squad_wide(len(high), len(rows)):
        text = (
            f"A big week for the squad: {label.lower()} in {dates} is {least:g} times their "
            f"recent level or more for {len(high)} of {len(rows)} players"
        )
        notes.append(Note(Flag.LOAD, text, tuple(listed.player.id for listed in players)))
        squads = np.median(ratios[high, -1])
        high = [row for row in high if ratios[row, -1] >= _BEYOND_THE_SQUAD * squads]
    player_ids, items = list(grid.rows), []
    for row in high:
        ratio = float(ratios[row, -1])
        began = int(np.flatnonzero(~(ratios[row] >= least)).max(initial=-1)) + 1
        why = f"{label}, {dates}: {ratio:.1f} times their recent level"
        facts = f"{metric} {grid.day(began)} {ratios[row, began:].max() // _SPIKE_STEP:.0f}"
        items.append(Item(player_ids[row], Concern.LOAD_SPIKE, "Ease the load", why, facts, ratio))
    return items, notes


def load_spikes(workload: Workload, players: list[PlayerBriefing], through: int) -> Found:
    """In the club's main load, or else in high-speed running. `through` is the data's last day."""
    main, available = load_metrics(workload.grid, None)
    items, notes = _spikes(workload, players, through, main)
    if "hsr_m" in available and main != "hsr_m":
        fast, fast_notes = _spikes(workload, players, through, "hsr_m")
        listed = {item.player_id for item in items}
        items += [
            replace(i, action="Ease the fast running") for i in fast if i.player_id not in listed
        ]
        notes = notes or fast_notes
    return items, notes


def lack_of_speed(workload: Workload, players: list[PlayerBriefing], through: int) -> Found:
    """Outfield players with several measured sessions since they last ran near their top."""
    grid, items, measured = workload.grid, [], 0
    speeds = grid.placed.top_speeds[:, max(through - NORM_DAYS, 0) : through + 1]
    for listed in players:
        own = speeds[grid.rows[listed.player.id]]
        days = days_since_near_top(own)
        if np.isnan(days) or is_goalkeeper(listed.player.position, grid.records.settings.sport):
            continue
        measured += 1
        sessions = int(np.sum(own[len(own) - int(days) :] > 0))
        if days >= _SPEED_DAYS and sessions >= _FEWEST_SLOW_SESSIONS:
            last = grid.day(through - int(days))
            why = (
                f"Last reached 90% of their top speed on {day_text(last, year=False)}, "
                f"{sessions} sessions ago"
            )
            concern = Concern.NO_FAST_RUNNING
            items.append(Item(listed.player.id, concern, "Plan a fast run", why, str(last), days))
    if not _is_squad_wide(len(items), measured):
        return items, []
    items.sort(key=lambda item: -item.size)
    others = tuple(item.player_id for item in items[_MOST_NAMED:])
    text = f"Also {_SPEED_DAYS} days or more without 90% of their top speed"
    return items[:_MOST_NAMED], [Note(Flag.SPEED, text, others, lists_them=True)]

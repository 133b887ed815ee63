"""The sessions that a model learns from: their minutes, and whether an injury ended them."""

from dataclasses import dataclass

import numpy as np

from pitchload_engine.domain.traces import Floats
from pitchload_engine.workload.features import Features
from pitchload_engine.workload.grid import Flags, Ints, latest

_COVERED_DAYS = 7


@dataclass(frozen=True)
class Exposures:
    """One entry for each player-session, in order of day. Rehab is load, not exposure."""

    rows: Ints
    columns: Ints
    is_match: Flags
    minutes: Floats
    injured: Flags
    has_row: Flags
    """False for a session known only from the injury that it brought."""
    logged: Flags
    """Whether the injury log covers its day."""

    def take(self, chosen: Flags | Ints) -> "Exposures":
        return Exposures(*(values[chosen] for values in vars(self).values()))


def exposures(features: Features) -> Exposures:
    grid = features.grid
    sessions = grid.sessions
    at_risk = (
        sessions["happened"] & ~sessions["while_out"] & (sessions["session_type"] != "rehab")
    ).to_numpy()
    rows, columns = sessions["row"].to_numpy()[at_risk], sessions["column"].to_numpy()[at_risk]
    is_match = (sessions["session_type"] == "match").to_numpy()[at_risk]
    injured = np.zeros(len(rows), dtype=bool)
    cells = rows * grid.shape[1] + columns
    order = np.argsort(cells, kind="stable")
    last_squad_day = latest(grid.squad_day)
    rowless: dict[tuple[int, int], bool] = {}
    for spell in grid.spells:
        if not spell.is_outcome or grid.out[spell.row, spell.onset]:
            continue
        stated, cell = spell.injury.session_type, spell.row * grid.shape[1] + spell.onset
        in_match = stated == "match" if stated else None
        first, last = np.searchsorted(cells, [cell, cell + 1], sorter=order)
        if first < last:
            # The stated kind of session; failing that the match; failing that the day's last.
            injured[
                max(order[first:last], key=lambda i: (is_match[i] == in_match, is_match[i], i))
            ] = True
        # Outside the weeks with sessions there is no exposure to set an injury against.
        elif last_squad_day[spell.row, spell.onset] >= max(spell.onset - _COVERED_DAYS, 0):
            rowless[spell.row, spell.onset] = (
                bool(grid.match_day[spell.row, spell.onset]) if in_match is None else in_match
            )
    more_rows, more_columns = np.array(list(rowless), dtype=np.int64).reshape(-1, 2).T
    more_match, every = (
        np.array(list(rowless.values()), dtype=bool),
        np.ones(len(rowless), dtype=bool),
    )
    joined = [
        np.concatenate(pair)
        for pair in (
            (rows, more_rows),
            (columns, more_columns),
            (is_match, more_match),
            (
                features.exposure_minutes[at_risk],
                features.usual_minutes(more_rows, more_columns, more_match),
            ),
            (injured, every),
            (np.ones(len(rows), dtype=bool), ~every),
        )
    ]
    joined.append(features.logged[joined[1]])
    by_day = np.lexsort((joined[0], joined[1]))
    return Exposures(*(values[by_day] for values in joined))

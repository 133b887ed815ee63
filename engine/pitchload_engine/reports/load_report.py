"""The load report: players against measures, over a session or any dates."""

from datetime import date

import numpy as np
import pandas as pd

from pitchload_engine.domain.enums import SessionType
from pitchload_engine.domain.load_report import Figure, LoadGroup, LoadReport, LoadRow, Period
from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import count, day_text, fold
from pitchload_engine.domain.traces import Floats
from pitchload_engine.reports.for_coaches import session_names, shared_sessions, sounds_medical
from pitchload_engine.reports.load_squad import grouped, listed_rows, main_team
from pitchload_engine.workload.dailies import Dailies, is_missing, mean, measured, ratio, total
from pitchload_engine.workload.grid import Flags, Grid, Ints
from pitchload_engine.workload.targets import Targets

_SMALLEST_TARGET = 0.05
"""Of a full match. A share of less, such as 10 m of sprinting, is noise."""
_LIKE_A_MATCH = 1.5
"""Of the squad's target for distance or RPE load."""
_ALWAYS_EXPORTED = ("distance_m", "hsr_m", "sprint_m", "accelerations", "max_speed_mps")
_DESCRIBING = ["row", "column", "session_type", "minutes"]

_Figures = dict[str, Floats | Flags]
"""By the fields of a Figure: measures by players."""


def _combined(found: Dailies, days: slice, counted: Flags) -> _Figures:
    """`counted` is players by those days."""
    values = np.where(counted, found.values[..., days], np.nan)
    counts = np.where(counted, found.counts[..., days], 0)
    ways = {
        "sum": total(values),
        "max": np.fmax.reduce(values, axis=-1),
        "mean": ratio(total(values * counts), counts.sum(axis=-1)),
    }
    value = np.stack([ways[measure.combine][place] for place, measure in enumerate(found.measures)])
    return {
        "value": value,
        "is_estimated": (found.is_estimated[..., days] & counted).any(axis=-1),
        "is_partial": (found.is_partial[..., days] & counted).any(axis=-1) & ~np.isnan(value),
    }


def _shares(targets: Targets, days: slice, counted: Flags, value: Floats) -> _Figures:
    full = targets.demands.before(days.stop - 1)
    is_mean = np.array([measure.combine == "mean" for measure in targets.dailies.measures])
    of_match = np.where(is_mean[:, None], np.nan, ratio(value, full.values))
    wanted, actual = targets.between(days.start, days.stop - 1), targets.actual[..., days]
    has_both = counted & ~np.isnan(wanted) & ~np.isnan(actual)
    target, done = np.full((2, *value.shape), np.nan)
    target[targets.places] = total(np.where(has_both, wanted, np.nan))
    done[targets.places] = total(np.where(has_both, actual, np.nan))
    target[target < _SMALLEST_TARGET * full.values] = np.nan
    return {
        "of_match": of_match,
        "match_is_borrowed": full.is_borrowed & ~np.isnan(of_match),
        "target": target,
        "done": np.where(np.isnan(target), np.nan, done),
    }


def _by_measure(keys: dict[str, int], figures: _Figures, row: int) -> dict[str, Figure]:
    columns = {name: figures[name][:, row].tolist() for name in Figure.__struct_fields__}
    return {
        key: Figure(**{name: values[place] for name, values in columns.items()})
        for key, place in keys.items()
    }


def _average(
    name: str, keys: dict[str, int], figures: _Figures, sessions: Floats, rows: list[int]
) -> LoadRow:
    def combined(field: str) -> Floats | Flags:
        values = figures[field][:, rows]
        if field == "match_is_borrowed":
            return np.asarray(values.all(axis=-1))
        return (
            np.asarray(values.any(axis=-1)) if values.dtype == bool else mean(values.astype(float))
        )

    means = {field: combined(field)[:, None] for field in figures}
    taken = float(mean(np.where(sessions > 0, sessions, np.nan)[rows]))
    return LoadRow(name=name, sessions=taken, figures=_by_measure(keys, means, 0))


def _describe(targets: Targets, sessions: pd.DataFrame, days: slice, titles: list[str]) -> str:
    grid, is_match = targets.grid, sessions["session_type"] == SessionType.MATCH
    team, teams = main_team(grid, sessions["row"].to_numpy(), days.stop - 1), grid.records.teams
    schedule = targets.schedule(team)
    if days.stop - days.start == 1:
        fixture = teams.fixtures(teams.names[team]).get(grid.day(days.start))
        against = f" against {fixture.opponent}" if fixture and fixture.opponent else ""
        if is_match.any():
            return f"Match{against}" + ", and training" * (not is_match.all())
        return " · ".join(filter(None, [str(schedule.codes[days.start]), *titles]))
    matches = sessions["column"][is_match].nunique()
    held = set(days.start + np.flatnonzero(schedule.held[days]))
    trainings = len(held - set(sessions["column"][is_match]))
    told = [count(trainings, "training day")] * bool(trainings)
    return " and ".join(told + [count(matches, SessionType.MATCH, "matches")] * bool(matches))


def _covered(grid: Grid, asked: Period, held: Ints) -> Period:
    """`held` is the columns with a session, among which some were asked for."""
    first, last = grid.day(held[0]), grid.day(held[held <= grid.column(asked.last)][-1])
    has_later = grid.day(held[-1]) > asked.last and asked.last <= (
        grid.records.last_session or asked.last
    )
    return Period(max(asked.first, first), asked.last if has_later else last, asked.session)


def _notes(targets: Targets, asked: Period, covered: Period, rows: Ints) -> list[str]:
    grid, found, notes = targets.grid, targets.dailies, []
    if covered.last < asked.last:
        notes.append(f"There is no data after {day_text(covered.last)}.")
    ends = found.definition[:, rows][..., [grid.column(covered.first), grid.column(covered.last)]]
    is_mixed = (ends[..., 0] != ends[..., 1]).any(axis=1)
    if mixed := [found.measures[place].label.lower() for place in np.flatnonzero(is_mixed)]:
        notes.append(f"The vendor or threshold changed within these dates: {', '.join(mixed)}.")
    return notes


def _may_be_match(grid: Grid, sessions: pd.DataFrame, squad: LoadRow) -> bool:
    """For one day's sessions. A team with a later fixture is taken to list them all."""
    column, teams = int(sessions["column"].iloc[0]), grid.records.teams
    team = teams.names[main_team(grid, sessions["row"].to_numpy(), column)]
    shares = (squad.figures.get(key, Figure()).of_target for key in ("distance_m", "srpe"))
    return (
        any(share >= _LIKE_A_MATCH for share in shares)
        and bool((sessions["type_from"] == "assumed").all())
        and max(teams.fixtures(team), default=date.min) < grid.day(column)
    )


def load_report(targets: Targets, asked: Period, team: str | None) -> LoadReport:
    """The grid must hold every session that was asked for, and the whole of their weeks."""
    grid, members = targets.grid, targets.grid.members(team)
    held = np.flatnonzero((grid.trained & members).any(axis=0))
    before, after = held[held < grid.column(asked.first)], held[held > grid.column(asked.last)]
    is_empty = len(before) + len(after) == len(held)
    covered = asked if is_empty else _covered(grid, asked, held)
    empty = LoadReport(
        settings=grid.records.settings,
        team=grid.records.teams.public_name(team),
        asked=asked,
        covered=covered,
        earlier=grid.day(before[-1]) if len(before) else None,
        later=grid.day(after[0]) if len(after) else None,
    )
    if is_empty:
        return empty

    days = slice(grid.column(covered.first), grid.column(covered.last) + 1)
    counted, rows = members[:, days], listed_rows(grid, members, days.start, days.stop - 1)
    is_counted, columns = members[grid.placed.cells], grid.placed.cells[1]
    is_counted &= (columns >= days.start) & (columns < days.stop)
    # Only a report of one day reads the other columns, and five seasons of them are slow to copy.
    sessions = grid.sessions if asked.is_one_day else grid.sessions[_DESCRIBING]
    sessions = sessions[is_counted & grid.sessions["happened"].to_numpy()]
    names = session_names(sessions) if asked.is_one_day else None
    choices = [] if names is None else shared_sessions(names, sessions["row"])
    size = grid.shape[0]
    if len(choices) > 1 and asked.session in choices:
        whole_day = np.bincount(sessions["row"], minlength=size)
        sessions, titles = sessions[np.asarray(names == asked.session)], [str(asked.session)]
        rows = np.unique(sessions["row"])
        alone = measured(targets.dailies.measures, sessions.assign(column=0), (size, 1))
        figures = _combined(alone, slice(0, 1), counted)
        # A target is for the day, so it does not apply to one of two sessions.
        counted = counted & (np.bincount(sessions["row"], minlength=size) == whole_day)[:, None]
    else:
        figures, titles = _combined(targets.dailies, days, counted), choices[:1]
    figures |= _shares(targets, days, counted, np.asarray(figures["value"], dtype=float))

    has_data = np.asarray(~np.isnan(figures["value"][:, rows]).all(axis=1))
    keys = {
        key: place
        for key, place in targets.dailies.index.items()
        if has_data[place] and not sounds_medical(METRICS[key].label)
    }
    taken = np.bincount(sessions["row"], minlength=size).astype(float)
    recorded = sessions.groupby("row")["minutes"].sum(min_count=1).to_dict()
    missing = (is_missing(grid)[:, days] & counted).sum(axis=1)
    players = list(grid.records.players.values())

    def player_row(row: int) -> LoadRow:
        return LoadRow(
            name=players[row].name,
            player_id=players[row].id,
            sessions=int(taken[row]),
            figures=_by_measure(keys, figures, row),
            days_missing=int(missing[row]),
            recorded_minutes=recorded.get(row, np.nan),
        )

    squad = _average("Squad average", keys, figures, taken, rows.tolist())
    return replace(
        empty,
        description=_describe(targets, sessions, days, titles),
        sessions=tuple(choices) if len(choices) > 1 else (),
        measures=tuple(METRICS[key] for key in keys),
        groups=tuple(
            LoadGroup(name, tuple(map(player_row, own)), _average(name, keys, figures, taken, own))
            for name, own in grouped(targets, rows, days.stop - 1).items()
        ),
        squad=squad,
        may_be_match=asked.is_one_day and _may_be_match(grid, sessions, squad),
        notes=tuple(_notes(targets, asked, covered, rows)),
    )


def load_table(report: LoadReport) -> pd.DataFrame:
    """A row for each player, with the names and units of `export sessions`. Empty is unknown."""
    present = [measure.key for measure in report.measures]
    keys = [key for key in dict.fromkeys([*_ALWAYS_EXPORTED, *present]) if key != "minutes"]
    names = {"minutes": "played_minutes"} | {key: key for key in keys}
    listed = [(group.name, row) for group in report.groups for row in group.rows]
    rows = [row for _, row in listed]

    def of(key: str, field: str) -> Floats:
        return np.array([getattr(row.figures.get(key, Figure()), field) for row in rows], float)

    def marked(field: str) -> list[str]:
        return [
            "; ".join(names[key] for key, figure in row.figures.items() if getattr(figure, field))
            for row in rows
        ]

    table: dict[str, object] = {
        "player": [row.name for row in rows],
        "sessions": [row.sessions for row in rows],
        "minutes": [row.recorded_minutes for row in rows],
        **{names[key]: of(key, "value") for key in [*keys, "minutes"]},
        "group": [group for group, _ in listed],
        "from": report.covered.first,
        "to": report.covered.last,
        "days_missing": [row.days_missing for row in rows],
        "estimated": marked("is_estimated"),
        "partial": marked("is_partial"),
    }
    for field, suffix in (("of_match", "pct_of_match"), ("of_target", "pct_of_target")):
        for key in present:
            if not np.isnan(shares := of(key, field)).all():
                table[f"{names[key]}_{suffix}"] = (100 * shares).round(1)
    return pd.DataFrame(table).iloc[np.argsort([fold(row.name) for row in rows], kind="stable")]

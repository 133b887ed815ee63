"""The club's records as tables for export. An empty cell is unknown.

A table's index, which is not exported, holds the store's record behind each row.
"""

from collections.abc import Callable
from datetime import date

import numpy as np
import pandas as pd

from pitchload_engine.domain.briefing import Briefing, DayState, Decision, PlayerBriefing
from pitchload_engine.domain.enums import Availability
from pitchload_engine.domain.metrics import METRICS, WELLNESS_ITEMS, own_name
from pitchload_engine.domain.records import Records
from pitchload_engine.domain.settings import ACWR_METHODS
from pitchload_engine.domain.text import day_text
from pitchload_engine.medical.register import register
from pitchload_engine.workload.grid import build_grid
from pitchload_engine.workload.loads import daily_load, load_metrics
from pitchload_engine.workload.rolling import ACUTE_DAYS, CHRONIC_DAYS

_NO_DAY = date(2000, 1, 1)


def _who_and_when(
    records: Records, player_ids: "pd.Series[int]", days: "pd.Series[int]"
) -> dict[str, object]:
    names = {player.id: player.name for player in records.players.values()}
    return {
        "player": player_ids.map(names),
        "date": days.map({day: date.fromordinal(day) for day in days.unique()}),
    }


def _with_own(table: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
    """The club's own measures come last, each under its own name unless that is taken."""
    return table.join(
        own.rename(columns=lambda key: key if own_name(key) in table else own_name(key))
    )


def sessions(records: Records) -> pd.DataFrame:
    """Indexed by the records behind each session."""
    last = int(records.sessions["day"].to_numpy().max(initial=_NO_DAY.toordinal()))
    rows = build_grid(records, date.fromordinal(last)).sessions
    rows = rows[rows["happened"]].sort_values(["day", "row"], kind="stable")
    starts = rows["start_min"].map(
        lambda m: f"{int(m // 60):02}:{int(m % 60):02}", na_action="ignore"
    )
    first, rest = ["session_type", "minutes", "distance_m", "played_minutes"], list(METRICS)[2:]
    table = pd.DataFrame(_who_and_when(records, rows["player_id"], rows["day"])).join(
        rows[[*first, *rest]]
    )
    table = table.assign(
        start=starts,
        title=rows["title"],
        team=rows["team"],
        type_from=rows["type_from"],
        played_from=rows["played_from"],
        source=rows["stream"],
    )
    table = _with_own(table, rows[records.own_measures])
    return table.set_axis(pd.Index(rows["records"].to_numpy(), dtype=object, tupleize_cols=False))


def injuries(records: Records) -> pd.DataFrame:
    last = max((injury.injury_date for injury in records.injuries), default=_NO_DAY)
    grid = build_grid(records, last)
    expected = np.array([absence.injury.expected_return for absence in grid.absences], dtype=object)
    return register(grid).assign(expected_return=expected)


def players(records: Records) -> pd.DataFrame:
    rows = [
        (
            p.name,
            p.born,
            p.position,
            "; ".join(s for s in p.spellings if s != p.name) or None,
            p.joined,
            p.left,
        )
        for p in records.players.values()
    ]
    return pd.DataFrame(
        rows,
        columns=["player", "born", "position", "other_spellings", "joined", "left"],
        index=list(records.players),
        dtype=object,
    )


def wellness(records: Records) -> pd.DataFrame:
    answers = pd.concat([records.wellness, records.own_answers])
    own = sorted(records.own_answers["item"].unique())
    wide = answers.pivot(index=["day", "player_id"], columns="item", values="value")
    wide = wide.reindex(columns=[*WELLNESS_ITEMS, *own]).reset_index()
    table = pd.DataFrame(_who_and_when(records, wide["player_id"], wide["day"])).join(
        wide[list(WELLNESS_ITEMS)]
    )
    # Any one answer's record leads to the row that holds them all.
    behind = answers.groupby(["day", "player_id"])["record"].max().to_numpy()
    return _with_own(table, wide[own]).set_axis(behind)


def days(records: Records) -> pd.DataFrame:
    """A row for each player and calendar day from their first session on."""
    grid = build_grid(records, records.last_session or _NO_DAY)
    rows, columns = np.nonzero(grid.has_joined)
    table = _who_and_when(
        records,
        pd.Series(np.array(list(grid.rows), dtype=int)[rows]),
        pd.Series(columns + grid.first_day),
    )
    names = np.array([state.name.lower() for state in DayState])
    table["state"] = states = names[grid.state[rows, columns]]
    for metric in load_metrics(grid, None)[1]:
        load = daily_load(grid, metric)
        rolling = load.rolling
        states[load.estimated[rows, columns]] = "estimated"
        figures = {"acute": rolling.acute, "chronic": rolling.chronic}
        figures |= {f"ewma_{span}": rolling.ewma(span) for span in (ACUTE_DAYS, CHRONIC_DAYS)}
        figures |= {f"acwr_{method}": rolling.acwr(method) for method in ACWR_METHODS}
        figures |= {"monotony": rolling.monotony, "strain": rolling.strain}
        title = metric if own_name(metric) in table else own_name(metric)
        table[title] = rolling.load[rows, columns]
        table |= {f"{title}_{name}": values[rows, columns] for name, values in figures.items()}
    return pd.DataFrame(table)


def _figure(listed: PlayerBriefing, name: str) -> object:
    is_advice = name in ("advice", "max_minutes", "limit_reason")
    return None if is_advice and not listed.advice else getattr(listed.estimate, name, None)


def _reasons(listed: PlayerBriefing) -> str:
    found = [listed.availability.note if listed.availability.hold else None]
    if listed.estimate:
        found += [f"{reason.text} (x{reason.factor:.2f})" for reason in listed.estimate.reasons]
    else:
        found.insert(0, listed.absence)
    return "; ".join(filter(None, found))


def risk(briefing: Briefing) -> pd.DataFrame:
    """Highest first. A player who is out, or has stopped appearing, has no probability."""
    briefing.check_is_whole()
    figures = [
        "probability",
        "low",
        "high",
        "tier",
        "advice",
        "times_usual",
        "minutes",
        "rest_certainty",
        "max_minutes",
    ]
    rows = [
        [
            listed.player.name,
            *(_figure(listed, name) for name in figures),
            briefing.day,
            briefing.session_type,
            listed.status,
            _reasons(listed),
            _figure(listed, "limit_reason") or None,
        ]
        for listed in sorted(
            briefing.players,
            key=lambda listed: -listed.estimate.probability if listed.estimate else 0,
        )
    ]
    rows += [
        [
            gone.player.name,
            *[None] * len(figures),
            briefing.day,
            briefing.session_type,
            "not seen",
            f"Last seen on {day_text(gone.last_seen)}. Have they left?",
            None,
        ]
        for gone in briefing.lapsed
    ]
    return pd.DataFrame(
        rows,
        columns=["player", *figures, "date", "session_type", "status", "reasons", "limit_reason"],
    )


def availability(briefing: Briefing) -> pd.DataFrame:
    """Indexed by player, with those who are not fully available first."""
    names = ["status", "minutes_cap", "return_from", "return_to", "note"]
    players = sorted(
        briefing.players, key=lambda listed: listed.availability.status == Availability.FULL
    )
    rows = [
        [
            listed.player.name,
            *(getattr(listed.availability, name) for name in names),
            listed.absence,
            "yes" if listed.availability.is_overdue(briefing.day) else None,
        ]
        for listed in players
    ]
    return pd.DataFrame(
        rows,
        columns=["player", *names, "injury", "overdue"],
        index=[listed.player.id for listed in players],
        dtype=object,
    )


def decisions(records: Records, logged: list[Decision]) -> pd.DataFrame:
    frozen = ["minutes", "probability", "low", "high", "advice", "rest_certainty", "max_minutes"]
    rows = [
        [
            records.players[made.player_id].name, made.day, made.session_type, made.decided,
            made.minutes, made.decided_by, made.why, made.made_at,
            *(getattr(made.estimate, name) for name in frozen),
        ]
        for made in logged
    ]  # fmt: skip
    decided = ["player", "date", "session_type", "decided", "allowed_minutes", "decided_by", "why"]
    return pd.DataFrame(rows, columns=[*decided, "logged_at", *frozen])


TABLES: dict[str, Callable[[Records], pd.DataFrame]] = {
    table.__name__: table for table in (sessions, injuries, players, days, wellness)
}

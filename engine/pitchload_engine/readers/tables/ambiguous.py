"""Headers that mean one thing at one club and another at the next. Their values decide."""

import re

import numpy as np

from pitchload_engine.domain.metrics import DEVICE_METRICS
from pitchload_engine.domain.text import fold
from pitchload_engine.readers.cells.durations import parse_clock
from pitchload_engine.readers.cells.vocabulary import WEEKDAYS
from pitchload_engine.readers.tables.contents import Sample, Shape
from pitchload_engine.readers.tables.rivals import (
    bears_out,
    is_rpe_times_minutes,
    looks_like_total_distance,
)
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import dated_field

_LONGEST_ANSWER_MIN = 5


def settle_ambiguous_headers(table: Table, sample: Sample) -> None:
    columns = table.layout.columns
    if (time := sample.of("time")) and dated_field(table) != "time":
        is_clock = time.is_time_of_day or bool(re.search("utc|gmt", fold(time.label)))
        columns.setdefault("start" if is_clock else "minutes", columns.pop("time"))
    if "odometer" in table:
        columns.setdefault("distance_m", columns.pop("odometer"))
    until = [i for i in table.layout.unread() if fold(table.layout.labels[i]) in ("to", "till")]
    if until and "start" in table:
        columns.setdefault("end", until[:1])
    day = sample.of("weekday")
    is_date = dated_field(table) == "weekday"
    if day and not is_date and not day.share(lambda t: re.split(r"\W", fold(t))[0] in WEEKDAYS):
        del columns["weekday"]
    _settle_form_times(table, sample)
    _settle_dt(table, sample)
    _settle_session_rpe(table, sample)
    _settle_bare_sprint(table, sample)
    # A bare "Load" beside a device's figures is its own, not RPE times minutes.
    load = sample.of("srpe")
    is_bare = (
        load and not {"rpe", "srpe"} & load.header.ideas and not table.layout.is_chosen("srpe")
    )
    is_other = "rpe" not in table or (load and is_rpe_times_minutes(sample, load) is False)
    if is_bare and is_other and "distance_m" in table:
        columns.setdefault("player_load", columns.pop("srpe"))
    elif is_bare and is_other and "hr_mean_bpm" in table:
        del columns["srpe"]


def _settle_form_times(table: Table, sample: Sample) -> None:
    """A form's "Start time" and "Completion time" time the answer, not the session."""
    start, columns = sample.of("start"), table.layout.columns
    if not start or start.shape is not Shape.DATE or any(name in table for name in DEVICE_METRICS):
        return
    began = np.array(list(map(parse_clock, start.cells)), dtype=float)
    for index in (*columns.get("end", []), *table.layout.unread()):
        if sample[index].shape is Shape.DATE and not table.layout.is_chosen("start"):
            taken = np.array(list(map(parse_clock, sample[index].cells)), dtype=float) - began
            if np.mean((taken >= 0) & (taken < _LONGEST_ANSWER_MIN)) > 0.7 and np.nansum(taken):
                columns.setdefault("stamp", columns.pop("start"))
                columns.pop("end", None)
                return


def _settle_dt(table: Table, sample: Sample) -> None:
    """ "DT" is a date to a database, and the total distance in Spanish, French or Italian."""
    for index, header in enumerate(table.layout.headers):
        if header.key == "dt" and index not in table.layout.chosen:
            column, columns = sample[index], table.layout.columns
            if column.shape is Shape.NUMBER and looks_like_total_distance(sample, column):
                if columns.get("date") == [index]:
                    del columns["date"]
                columns.setdefault("distance_m", [index])


def _settle_session_rpe(table: Table, sample: Sample) -> None:
    """ "sRPE" is the rating at some clubs, and the rating times the minutes at others."""
    load = sample.of("srpe")
    if load and not table.layout.is_chosen("srpe") and 0 < np.nanmax([0, *load.numbers]) <= 10:
        if {"rpe", "srpe"} & load.header.ideas:
            table.layout.columns.setdefault("rpe", [load.index])
        del table.layout.columns["srpe"]


def _settle_bare_sprint(table: Table, sample: Sample) -> None:
    """ "Sprinting" is a distance, not a count, where it has fractions or runs into hundreds."""
    if "distance_m" not in table or "sprint_m" in table or "sprint_m" in table.layout.absent:
        return
    for column in (sample[index] for index in table.layout.unread()):
        if column.header.ideas == {"sprint"} and column.shape is Shape.NUMBER:
            is_metres = column.typical > 100 or (
                column.typical > 15 and np.nansum(column.numbers % 1)
            )
            if is_metres and bears_out(sample, column, "sprint_m"):
                table.layout.columns["sprint_m"] = [column.index]

"""Finding by their values the fields that no header names."""

import re

import numpy as np

from pitchload_engine.domain.metrics import DEVICE_METRICS, METRICS
from pitchload_engine.domain.traces import Floats
from pitchload_engine.domain.units import METRES
from pitchload_engine.readers.cells.dates import ORDERS, parse_date
from pitchload_engine.readers.cells.vocabulary import (
    is_day_from_match,
    is_drill,
    is_label,
    is_period,
    is_yes_or_no,
    session_type,
    type_word,
)
from pitchload_engine.readers.kinds.measures import ratio, typical
from pitchload_engine.readers.tables.contents import Contents, Sample, Shape
from pitchload_engine.readers.tables.rivals import (
    ask_which,
    bears_out,
    choose,
    is_medical,
    looks_like_total_distance,
    session_minutes,
)
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import dated_field

_MOST_COLUMNS_COMPARED = 40
_MOST_OPTIONS = 4
_OF_A_PART = {
    "area", "high", "sprint", "hsr", "hml", "metabolic", "speed", "acceleration", "deceleration",
    "perminute", "percent", "max", "mean", "sleep", "start", "unix", "stamp", "power",
}  # fmt: skip


def find_by_values(table: Table, sample: Sample) -> None:
    _find_date(table, sample)
    _find_minutes(table, sample)
    _find_distance(table, sample)
    _find_splits(table, sample)
    _find_type(table, sample)


def _is_open(table: Table, name: str) -> bool:
    return name not in table and name not in table.layout.absent


def _unread(table: Table, sample: Sample, *shapes: Shape) -> list[Contents]:
    return [sample[i] for i in table.layout.unread() if sample[i].shape in shapes]


def _find_date(table: Table, sample: Sample) -> None:
    """A day that a form's row states comes before the moment when the form was sent."""
    dated = dated_field(table)
    if dated not in (None, "stamp") or "injury_date" in table:
        return
    dates = [
        column
        for column in _unread(table, sample, Shape.DATE, Shape.NUMBER)
        if not column.header.ideas & {"birth", "return", "injury", "week", "last"}
        and (column.shape is Shape.DATE or {"date", "stamp"} & column.header.ideas)
        and column.share(parse_date) > 0.8
        and column.filled > (0.8 if dated else 0)
    ]
    stated = [column for column in dates if not column.header.is_qualified]
    stated = [column for column in stated if "end" not in column.header.ideas] or stated
    if stamp := sample.of("stamp") if dated else None:
        stated = [column for column in stated if _is_shortly_before(column, stamp)]
    elif not stated:
        stated = [column for column in dates if len(set(column.texts)) > 1]
    if stated:
        choose(table, sample, "date", [column.index for column in stated])


def join_date_parts(table: Table) -> None:
    """A year, a month and a day in columns of their own."""
    headers = table.layout.headers
    found = [
        [table.texts_at(index) for index, header in enumerate(headers) if header.ideas == {part}]
        for part in ("year", "month", "day")
    ]
    if all(len(columns) == 1 for columns in found):
        days = ["-".join(parts).strip("-") for parts in zip(*(f[0] for f in found), strict=True)]
        table.add_column("date", "Year, month and day", days)


def find_injury_dates(table: Table, sample: Sample) -> None:
    """Of a log's two unnamed dates, the return is the one that is never earlier."""
    if "injury_date" in table or dated_field(table):
        return
    dates = [
        column
        for column in _unread(table, sample, Shape.DATE)
        if "birth" not in column.header.ideas
    ]
    if len(dates) == 2 and "return_date" not in table:
        ordered = [(a, b) for a, b in (dates, dates[::-1]) if _is_never_after(a, b)]
        if len(ordered) == 1:
            dates, table.layout.columns["return_date"] = [ordered[0][0]], [ordered[0][1].index]
    if dates:
        choose(table, sample, "injury_date", [column.index for column in dates])


def find_diagnosis(table: Table, sample: Sample) -> None:
    """The tersest column that names injuries. A note's sentences may speak of earlier ones."""
    found = [
        column
        for column in _unread(table, sample, Shape.TEXT)
        if not column.header.is_qualified
        and column.filled > 0.5
        and column.share(lambda text: len(text.split()) <= 6 and is_medical(text)) > 0.5
    ]
    if found and _is_open(table, "diagnosis"):
        tersest = min(found, key=lambda column: len("".join(column.texts)) / column.filled)
        table.layout.columns["diagnosis"] = [tersest.index]


def _is_never_after(first: Contents, second: Contents) -> bool:
    pairs = [(parse_date(a), parse_date(b)) for a, b in zip(first.cells, second.cells, strict=True)]
    return any(
        all(
            (start := a.read(order)) and (end := b.read(order)) and start <= end
            for a, b in pairs
            if a and b
        )
        for order in ORDERS
    )


def _is_shortly_before(column: Contents, stamp: Contents) -> bool:
    pairs = [(parse_date(a), parse_date(b)) for a, b in zip(column.cells, stamp.cells, strict=True)]
    near = [
        any(-1 <= (sent - day).days <= 14 for day in stated if day for sent in moment if sent)
        for stated, moment in pairs
        if stated and moment
    ]
    return 2 * sum(near) > len(near)


def _might_name(column: Contents, idea: str) -> bool:
    """Whether its header says nothing, or has the idea among words that do not rule it out."""
    header = column.header
    is_a_part = header.is_qualified or header.band or header.claims or re.search(r"\d", header.key)
    return header.is_unknown or (
        idea in header.ideas and not is_a_part and header.ideas.isdisjoint(_OF_A_PART)
    )


def _find_minutes(table: Table, sample: Sample) -> None:
    if not _is_open(table, "minutes") or not any(name in table for name in METRICS):
        return
    pace, total = sample.of("pace"), sample.of("distance_m")
    found = [
        column
        for column in _unread(table, sample, Shape.TIME, Shape.NUMBER)
        if (_might_name(column, "duration") or _might_name(column, "time"))
        and bears_out(sample, column, "minutes")
        and not (total and not 20 <= ratio(total.metres, column.minutes) <= 250)
    ]
    sure = [column for column in found if column.shape is Shape.TIME and column.header.is_unknown]
    if pace and total:
        implied = total.metres / np.where(pace.numbers > 0, pace.numbers, np.nan)
        sure = [
            column
            for column in found
            if any(_agree(column.minutes, implied * unit) for unit in (1, METRES["yd"]))
        ] or sure
    likely = [column for column in found if _could_be_minutes(sample, column)]
    if sure:
        choose(table, sample, "minutes", [column.index for column in sure])
    elif 0 < len(likely) <= _MOST_OPTIONS and not pace and "played" not in table:
        text = "No header plainly names the minutes. Does a column hold them?"
        ask_which(table, "minutes", likely, text, "None does")


def _could_be_minutes(sample: Sample, column: Contents) -> bool:
    if not column.header.is_unknown:
        return True
    total = sample.of("distance_m")
    if column.typical > 1000:
        return bool(total) and not np.nansum(column.numbers % 1)  # Whole seconds.
    if total:
        return 20 <= column.typical <= 150 and _rise_together(total.metres, column.numbers)
    is_round = not np.nansum(column.numbers % 5)
    return 20 <= column.typical <= 150 and is_round and sample.of("rpe") is not None


def _rise_together(a: Floats, b: Floats) -> bool:
    """True also where there are too few rows to tell."""
    both = (a > 0) & (b > 0)
    if both.sum() < 8 or not (np.ptp(a[both]) and np.ptp(b[both])):
        return True
    return bool(np.corrcoef(a[both], b[both])[0, 1] > 0.4)


def _agree(a: Floats, b: Floats) -> bool:
    both = (a > 0) & (b > 0)
    return both.sum() > 1 and bool(np.mean(np.abs(a[both] / b[both] - 1) < 0.03) > 0.8)


def _could_be_kilometres(column: Contents, is_tracked: bool) -> bool:
    has_fractions = bool(np.nansum(column.numbers % 1))
    return "distance" in column.header.ideas or (is_tracked and has_fractions)


def _find_distance(table: Table, sample: Sample) -> None:
    minutes = session_minutes(sample)
    is_tracked = any(name in table for name in DEVICE_METRICS)
    if not _is_open(table, "distance_m") or (minutes is None and not is_tracked):
        return
    numeric = _unread(table, sample, Shape.NUMBER)[:_MOST_COLUMNS_COMPARED]
    likely = [
        column
        for column in numeric
        if _might_name(column, "distance")
        and typical(column.metres) > 1000
        and (column.typical > 1000 or _could_be_kilometres(column, is_tracked))
        and looks_like_total_distance(sample, column)
        and (minutes is None or _rise_together(column.metres, minutes))
    ]
    paces = [*numeric, *filter(None, [sample.of("pace")])]
    proved = [
        (column, pace)
        for column in likely
        for pace in paces
        if minutes is not None and _agree(column.metres, pace.numbers * minutes)
    ]
    if proved:
        choose(table, sample, "distance_m", [column.index for column, _ in proved])
    elif likely:
        text = "No header plainly names the total distance. Does a column hold it?"
        ask_which(table, "distance_m", likely[:_MOST_OPTIONS], text, "None does")


def _find_type(table: Table, sample: Sample) -> None:
    """A column of session words is the type column, whatever its header."""
    stated = sample.of("session_type")
    if table.layout.is_chosen("session_type") or (stated and stated.share(type_word)):
        return
    found = []
    for column in _unread(table, sample, Shape.TEXT, Shape.NUMBER):
        if column.header.is_qualified or "last" in column.header.ideas:
            continue
        if column.header.ideas - {"is", "day"} == {"match"} and stated is None:
            is_flag = column.share(is_yes_or_no) == 1
            if is_flag or column.share(type_word) > 0.5:
                found.append(column)
            elif column.shape is Shape.TEXT and column.filled < 0.6:
                table.layout.columns.setdefault("opponent", [column.index])
        elif column.shape is Shape.TEXT and column.filled > 0.5:
            short = column.share(lambda text: len(text.split()) <= 4 and session_type(text))
            is_coded = column.share(is_day_from_match) > 0.15
            if (short > 0.6 or is_coded) and not column.share(lambda text: is_label("whole", text)):
                found.append(column)
    if found:
        choose(table, sample, "session_type", [column.index for column in found])


def _names_splits(column: Contents) -> bool:
    labels = {text for text in column.texts if text}
    has_whole = any(is_label("whole", label) and not session_type(label) for label in labels)
    return len(labels) > 1 and (has_whole or any(map(is_period, labels)))


def _find_splits(table: Table, sample: Sample) -> None:
    """A column that names the whole session or a half names the drills, whatever its header."""
    columns = table.layout.columns
    if "split" in table or not any(name in table for name in DEVICE_METRICS):
        return
    named = [
        sample.of(name) for name in ("title", "session_type") if not table.layout.is_chosen(name)
    ]
    texts = [*_unread(table, sample, Shape.TEXT), *filter(None, named)]
    hinted = [
        column
        for column in _unread(table, sample, Shape.TEXT)
        if any(name == "split" for name, _ in column.header.hints) or column.share(is_drill) > 0.25
    ]
    if found := [column for column in texts if _names_splits(column)] or hinted:
        choose(table, sample, "split", [column.index for column in found])
        if columns.get("title") == columns["split"]:
            del columns["title"]

"""Settling what each column of a summary table is, from its values as well as its header."""

import re
from dataclasses import replace

import numpy as np

from pitchload_engine.domain.metrics import DEVICE_METRICS, METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.text import fold
from pitchload_engine.domain.units import METRES
from pitchload_engine.readers.contents import Contents, Sample, Shape
from pitchload_engine.readers.dates import spell
from pitchload_engine.readers.measures import ratio, typical
from pitchload_engine.readers.rivals import (
    DATES,
    ask_which,
    bears_out,
    choose,
    could_hold,
    looks_like_total_distance,
    session_minutes,
)
from pitchload_engine.readers.squads import find_player_column
from pitchload_engine.readers.table import Table
from pitchload_engine.readers.timing import dated_field
from pitchload_engine.readers.vocabulary import (
    WEEKDAYS,
    is_drill,
    is_label,
    is_period,
    is_yes_or_no,
    session_type,
    type_word,
)

MEASURES = (*METRICS, *WELLNESS_ITEMS, "played")
# In this order, since each is judged beside the earlier ones.
_HINTED = (
    "injury_date", "return_date", "date", "pace", "minutes", "played", "distance_m", "sleep_hours",
    *MEASURES, "session_type", "opponent", "days_lost", "body_area", "side", "mechanism",
    "start", "end",
)  # fmt: skip
_MOST_COLUMNS_COMPARED = 40
_MOST_OPTIONS = 4
_OF_A_PART = {
    "area", "high", "sprint", "hsr", "hml", "metabolic", "speed", "acceleration", "deceleration",
    "perminute", "percent", "max", "mean", "sleep", "start", "unix", "stamp", "power",
}  # fmt: skip
# No one makes a hard effort every ten seconds for a whole session.
_MOST_EFFORTS_A_MINUTE = 6
_MOST_EFFORTS = 600
_STATED_ORDERS = {"dmy": r"\b(dd|tt|jj|gg)[-/.]mm[-/.]", "mdy": r"\bmm[-/.]dd[-/.]y"}


def is_measured(table: Table) -> bool:
    return any(name in table for name in MEASURES)


def settle_columns(table: Table) -> None:
    """Change the layout that the headers gave, and ask where the evidence does not decide."""
    if not table.rows:
        return
    sample = Sample(table)
    _settle_ambiguous_headers(table, sample)
    for name in dict.fromkeys((*_HINTED, *table.layout.columns)):
        _settle_field(table, sample, name)
    _settle_sleep(table, sample)
    if is_measured(table):
        _find_date(table, sample)
        _find_minutes(table, sample)
        _find_distance(table, sample)
        _find_splits(table, sample)
        _find_type(table, sample)
        _leave_out_soft_efforts(table, sample)
    if is_measured(table) or "injury_date" in table:
        find_player_column(table, sample)
    _take_stated_date_order(table)


def _is_open(table: Table, name: str) -> bool:
    return name not in table and name not in table.layout.absent


def _is_chosen(table: Table, name: str) -> bool:
    return name in table.layout.chosen.values()


def _unread(table: Table, sample: Sample, *shapes: Shape) -> list[Contents]:
    return [sample[i] for i in table.layout.unread() if sample[i].shape in shapes]


def _settle_ambiguous_headers(table: Table, sample: Sample) -> None:
    columns = table.layout.columns
    if (time := sample.of("time")) and dated_field(table) != "time":
        is_clock = time.is_time_of_day or bool(re.search("utc|gmt", fold(time.label)))
        columns.setdefault("start" if is_clock else "minutes", columns.pop("time"))
    if "odometer" in table:
        columns.setdefault("distance_m", columns.pop("odometer"))
    day = sample.of("weekday")
    is_date = dated_field(table) == "weekday"
    if day and not is_date and not day.share(lambda t: re.split(r"\W", fold(t))[0] in WEEKDAYS):
        del columns["weekday"]
    # A bare "Load" beside GPS figures is the device's own, not RPE times minutes.
    load = sample.of("srpe")
    is_beside_gps = "rpe" not in table and "distance_m" in table and not _is_chosen(table, "srpe")
    if load and is_beside_gps and not {"rpe", "srpe"} & load.header.ideas:
        columns.setdefault("player_load", columns.pop("srpe"))


def _settle_field(table: Table, sample: Sample, name: str) -> None:
    layout = table.layout
    if _is_chosen(table, name) or name in layout.absent or len(layout.columns.get(name, [])) > 1:
        return
    rivals = [index for index in layout.rivals.get(name, []) if not layout.is_taken(index)]
    claimed = layout.columns.get(name, []) + rivals
    suited = [index for index in claimed if could_hold(sample[index], name)]
    hinted = [
        index
        for index in (layout.unread() if name in _HINTED else [])
        if any(field == name for field, _ in layout.headers[index].hints)
        and bears_out(sample, sample[index], name)
    ]
    if any(sample[index].shape is not Shape.EMPTY for index in suited):
        choose(table, sample, name, suited)
    elif hinted and (name != "date" or "injury_date" not in table):
        choose(table, sample, name, hinted)
    elif claimed and not suited and not _is_plainly_named(sample[claimed[0]], name):
        del layout.columns[name]
        if name in MEASURES and not sample[claimed[0]].share(is_yes_or_no):
            table.notes.append(
                f"Not read, since it holds no figures: {sample[claimed[0]].example()}."
            )


def _is_plainly_named(column: Contents, name: str) -> bool:
    """A column called "Date" that holds none is a fault to report, not a column to pass over."""
    return name in DATES and "date" in column.header.ideas


def _settle_sleep(table: Table, sample: Sample) -> None:
    """A bare "Sleep" is a rating on some forms and hours on others."""
    bare = [
        sample[index]
        for index in (*table.layout.columns.get("sleep_quality", []), *table.layout.unread())
        if table.layout.headers[index].ideas == {"sleep"} and index not in table.layout.chosen
    ]
    if len(bare) != 1 or "sleep_hours" in table or re.search(r"\d", bare[0].header.text):
        return
    sleep, quality = bare[0], sample.of("sleep_quality")
    if sleep.shape is not Shape.TIME and not 5.5 <= sleep.typical <= 12:
        return
    items = (sample.of(item) for item in WELLNESS_ITEMS if item != "sleep_quality")
    highest = max((np.nanmax([0, *one.numbers]) for one in items if one), default=0)
    is_hours = (
        sleep.shape is Shape.TIME
        or quality is not sleep
        or bool(np.nansum(sleep.numbers % 1))
        or np.nanmax(sleep.numbers) > 10
        or (0 < highest <= 5 and len(sleep.cells) > 1)
    )
    if is_hours:
        table.layout.columns["sleep_hours"] = [sleep.index]
        if quality is sleep:
            del table.layout.columns["sleep_quality"]
    elif not highest and np.nanmin(sleep.numbers) >= 4:
        options = {item: WELLNESS_ITEMS[item] for item in ("sleep_hours", "sleep_quality")}
        text = f"Is {sleep.example()} the hours slept, or a rating?"
        table.ask("column", text, sleep.label, options)


def _find_date(table: Table, sample: Sample) -> None:
    """A day that a form's row states comes before the moment when the form was sent."""
    dated = dated_field(table)
    if dated not in (None, "stamp") or "injury_date" in table:
        return
    dates = [
        column
        for column in _unread(table, sample, Shape.DATE, Shape.NUMBER)
        if not column.header.ideas & {"birth", "end", "return", "injury", "week", "last"}
        and (column.shape is Shape.DATE or {"date", "stamp"} & column.header.ideas)
        and column.share(spell) > 0.8
        and column.filled > (0.8 if dated else 0)
    ]
    stated = [column for column in dates if not column.header.is_qualified]
    if stamp := sample.of("stamp") if dated else None:
        stated = [column for column in stated if _is_shortly_before(column, stamp)]
    elif not stated:
        stated = [column for column in dates if len(set(column.texts)) > 1]
    if stated:
        choose(table, sample, "date", [column.index for column in stated])


def _is_shortly_before(column: Contents, stamp: Contents) -> bool:
    pairs = [(spell(a), spell(b)) for a, b in zip(column.cells, stamp.cells, strict=True)]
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


def _rise_together(a: np.ndarray, b: np.ndarray) -> bool:
    """True also where there are too few rows to tell."""
    both = (a > 0) & (b > 0)
    if both.sum() < 8 or not (np.ptp(a[both]) and np.ptp(b[both])):
        return True
    return bool(np.corrcoef(a[both], b[both])[0, 1] > 0.4)


def _agree(a: np.ndarray, b: np.ndarray) -> bool:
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
    paces = [*numeric, *filter(None, [sample.of("pace")])] if minutes is not None else []
    proved = [
        (column, pace)
        for column in likely
        for pace in paces
        if _agree(column.metres, pace.numbers * minutes)
    ]
    if proved:
        choose(table, sample, "distance_m", [column.index for column, _ in proved])
    elif likely:
        text = "No header plainly names the total distance. Does a column hold it?"
        ask_which(table, "distance_m", likely[:_MOST_OPTIONS], text, "None does")


def _find_type(table: Table, sample: Sample) -> None:
    """A column of session words is the type column, whatever its header."""
    stated = sample.of("session_type")
    if _is_chosen(table, "session_type") or (stated and stated.share(type_word)):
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
            if short > 0.6 and not column.share(lambda text: is_label("whole", text)):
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
    named = [sample.of(name) for name in ("title", "session_type") if not _is_chosen(table, name)]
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


def _leave_out_soft_efforts(table: Table, sample: Sample) -> None:
    minutes = session_minutes(sample)
    for name in ("accelerations", "decelerations"):
        if (column := sample.of(name)) and not _is_chosen(table, name):
            rate = np.nan if minutes is None else ratio(column.numbers, minutes)
            if rate > _MOST_EFFORTS_A_MINUTE or column.typical > _MOST_EFFORTS:
                del table.layout.columns[name]
                table.notes.append(
                    f"'{column.label}' is not read: at about {column.typical:,.0f} a row, it "
                    "counts every change of speed, not hard efforts."
                )


def _take_stated_date_order(table: Table) -> None:
    """As in "Start date (dd.mm.yyyy)"."""
    for name in (name for name in (*DATES, "start") if name in table):
        for order, pattern in _STATED_ORDERS.items():
            if not table.answers.date_order and re.search(pattern, fold(table.title_of(name))):
                table.answers = replace(table.answers, date_order=order)

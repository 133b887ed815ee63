"""Settling what each column of a summary table is, from its values as well as its header."""

import re

import numpy as np

from pitchload_engine.domain.metrics import DEVICE_METRICS, METRICS, WELLNESS_ITEMS
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import fold
from pitchload_engine.readers.cells.vocabulary import is_yes_or_no
from pitchload_engine.readers.kinds.measures import ratio
from pitchload_engine.readers.tables.ambiguous import settle_ambiguous_headers
from pitchload_engine.readers.tables.contents import Contents, Sample, Shape
from pitchload_engine.readers.tables.headers import MEASURES, Header
from pitchload_engine.readers.tables.home_and_away import find_opponents
from pitchload_engine.readers.tables.identity import names_players
from pitchload_engine.readers.tables.rivals import (
    DATES,
    bears_out,
    choose,
    could_hold,
    session_minutes,
)
from pitchload_engine.readers.tables.squads import find_player_column
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.team_column import settle_team
from pitchload_engine.readers.tables.timing import dated_field
from pitchload_engine.readers.tables.unnamed import (
    find_by_values,
    find_diagnosis,
    find_injury_dates,
    join_date_parts,
)

# In this order, since each is judged beside the earlier ones.
_HINTED = (
    "injury_date", "return_date", "date", "pace", "minutes", "played", "distance_m", "sleep_hours",
    *MEASURES, "session_type", "opponent", "days_lost", "body_area", "side", "mechanism",
    "start", "end",
)  # fmt: skip
# No one makes a hard effort every ten seconds for a whole session.
_MOST_EFFORTS_A_MINUTE = 6
_MOST_EFFORTS = 600
_STATED_ORDERS = {"dmy": r"\b(dd|tt|jj|gg)[-/.]mm[-/.]", "mdy": r"\bmm[-/.]dd[-/.]y"}


def is_measured(table: Table) -> bool:
    return any(name in table for name in MEASURES) or bool(table.layout.own_columns)


def settle_columns(table: Table) -> None:
    """Change the layout that the headers gave, and ask where the evidence does not decide."""
    if not table.rows:
        return
    sample = Sample(table)
    settle_ambiguous_headers(table, sample)
    for name in dict.fromkeys((*_HINTED, *table.layout.columns)):
        _settle_field(table, sample, name)
    _settle_sleep(table, sample)
    if "elapsed" in table and "minutes" not in table:
        table.layout.columns["minutes"] = table.layout.columns.pop("elapsed")
    if is_measured(table):
        find_by_values(table, sample)
        _leave_out_soft_efforts(table, sample)
    elif "diagnosis" in table or "body_area" in table:
        find_injury_dates(table, sample)
    elif "date" in table and "opponent" not in table and not names_players(table):
        find_opponents(table)
        return
    if "injury_date" in table or "return_date" in table:
        find_diagnosis(table, sample)
    if is_measured(table) or "injury_date" in table:
        find_player_column(table, sample)
    _take_stated_date_order(table)
    if is_measured(table) and not dated_field(table):
        join_date_parts(table)
    if _gives_teams(table):
        settle_team(table, sample)


def _gives_teams(table: Table) -> bool:
    """Sessions and squad lists do. In any other table, a team only tells namesakes apart."""
    has_sessions = any(name in table for name in (*METRICS, "played"))
    is_dated = bool(dated_field(table)) or "injury_date" in table
    return has_sessions or (names_players(table) and not is_dated and not is_measured(table))


def _is_of_a_subset(table: Table, header: Header) -> bool:
    """ "Distance TIP" beside "Distance" shows that "Sprint Distance TIP" is only a part too."""
    plain = {
        name
        for name, columns in table.layout.columns.items()
        if name in DEVICE_METRICS and table.layout.headers[columns[0]].claims
    }
    return bool(header.other_words) and any(
        other.other_words == header.other_words and any(name in plain for name, _ in other.hints)
        for other in table.layout.headers
    )


def _settle_field(table: Table, sample: Sample, name: str) -> None:
    layout = table.layout
    if (
        table.layout.is_chosen(name)
        or name in layout.absent
        or len(layout.columns.get(name, [])) > 1
    ):
        return
    rivals = [index for index in layout.rivals.get(name, []) if not layout.is_taken(index)]
    claimed = layout.columns.get(name, []) + rivals
    suited = [index for index in claimed if could_hold(sample[index], name)]
    hinted = [
        index
        for index in (layout.unread() if name in _HINTED else [])
        if any(field == name for field, _ in layout.headers[index].hints)
        and bears_out(sample, sample[index], name)
        and not _is_of_a_subset(table, layout.headers[index])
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
    highest = max((np.nanmax([0, *column.numbers]) for column in items if column), default=0)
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


def _leave_out_soft_efforts(table: Table, sample: Sample) -> None:
    minutes = session_minutes(sample)
    for name in ("accelerations", "decelerations"):
        if (column := sample.of(name)) and not table.layout.is_chosen(name):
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

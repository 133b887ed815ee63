"""When each row happened. Evidence settles the date order; only then is the user asked."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from pitchload_engine.domain.settings import FIRST_DAY, LAST_DAY
from pitchload_engine.domain.text import day_text, fold
from pitchload_engine.readers.cells import dates
from pitchload_engine.readers.cells.dates import ParsedDate, parse_date
from pitchload_engine.readers.cells.durations import from_unix
from pitchload_engine.readers.cells.vocabulary import MISSING
from pitchload_engine.readers.tables.headers import parse_header
from pitchload_engine.readers.tables.identity import filled_down
from pitchload_engine.readers.tables.sheets import is_error
from pitchload_engine.readers.tables.table import Table, cell_text
from pitchload_engine.readers.tables.zones import local_days

_DATED_FIELDS = ("date", "start", "stamp", "weekday", "time", "unix_start")


def parse_dates(table: Table, cells: Sequence[Any]) -> list[ParsedDate | None]:
    """None for an empty cell; anything else that is no date stops the import."""
    spelled = {cell: parse_date(cell) for cell in set(cells)}
    texts = {cell: cell_text(cell) for cell, found in spelled.items() if found is None}
    wrong = {
        cell: text
        for cell, text in texts.items()
        if fold(text) not in MISSING and not is_error(text)
    }
    if wrong:
        causes = {i: f"'{wrong[c][:40]}' is not a date" for i, c in enumerate(cells) if c in wrong}
        raise table.bad_rows(causes, "Write it with its day, month and year")
    return [spelled[cell] for cell in cells]


def settle_order(
    table: Table, spelled: Sequence[ParsedDate | None], evidence: str | None = None
) -> str:
    """The order in which to read all of a table's dates."""
    found = [parsed for parsed in spelled if parsed]
    possible = dates.possible_orders(found)
    if not possible:
        examples = [
            next(parsed for parsed in found if not parsed.read(order)) for order in dates.ORDERS
        ]
        days = " and ".join(day_text(day) for parsed in examples for day in parsed if day)
        cause = f"its dates are written both day first and month first ({days})"
        raise table.problem(cause, "Write them all the same way")
    if len(possible) == 1 or evidence:
        table.date_order = possible[0] if len(possible) == 1 else evidence
    unclear = next((parsed for parsed in found if parsed.is_ambiguous), None)
    order = table.date_order or table.answers.date_order
    if unclear and unclear.dmy and unclear.mdy and not order:
        table.ask(
            "date_order",
            f"Its dates can be read two ways: is one of them {day_text(unclear.dmy)} "
            f"(day first) or {day_text(unclear.mdy)} (month first)?",
        )
    return order or "dmy"


def _evidence(table: Table, spelled: list[ParsedDate | None]) -> str | None:
    if not any(parsed and parsed.is_ambiguous for parsed in set(spelled)):
        return None
    dated = [(index, parsed) for index, parsed in enumerate(spelled) if parsed]
    weekdays = table.texts("weekday")
    if order := dates.order_by_weekday((parsed, weekdays[index]) for index, parsed in dated):
        return order
    for name in ("unix_start", "start", "stamp"):
        others = [parse_date(cell) for cell in table.cells(name)]
        pairs = [
            (parsed, o.dmy) for i, parsed in dated if (o := others[i]) and o.dmy and o.dmy == o.mdy
        ]
        if pairs and (order := dates.order_by_nearness(pairs)):
            return order
    for day in (_unix_day(table), dates.date_in_name(table.sheet.file)):
        if day and (order := dates.order_by_nearness((parsed, day) for _, parsed in dated)):
            return order
    return None


def _unix_day(table: Table) -> date | None:
    for key, per_second in (("unixstarttime", 1), ("centisectime", 100)):
        text = cell_text(table.preamble.get(key, ""))
        if text.isdecimal() and (moment := from_unix(int(text) / per_second)):
            return moment.date()
    return None


def dated_field(table: Table) -> str | None:
    """The column that says which day each row belongs to."""
    for name in _DATED_FIELDS:
        stated = [cell for cell in table.cells(name)[:200] if cell != ""]
        if stated and (
            name == "date" or 2 * sum(bool(parse_date(c)) for c in stated) > len(stated)
        ):
            return name
    return None


def _sole_day(table: Table) -> ParsedDate | None:
    """The one day that a table without a date column is about."""
    for key, value in table.preamble.items():
        is_date = any(name in ("date", "start") for name, _ in parse_header(key).claims)
        if (is_date or key == "referencetime") and (found := parse_date(value)):
            return found
    if day := table.answers.date:
        return ParsedDate(day, day)
    above = [
        cell
        for row in table.sheet.rows[: table.header_index]
        if sum(c != "" for c in row) == 1
        for cell in row
    ]
    for cell in [*above, table.sheet.title]:
        if not cell_text(cell).isdecimal() and (found := parse_date(cell)):
            return found
    if found := dates.spelled_in_name(table.sheet.title) or dates.spelled_in_name(table.sheet.file):
        day = found.read(table.answers.date_order or "dmy") or next(filter(None, found))
        table.notes.append(f"It has no dates: {day_text(day)} was taken from its name.")
        return found
    table.ask("date", "It has no date column. Which day is it from?")
    return None


def read_days(table: Table) -> list[date]:
    """Each row's local day. Times of day that the table gives in UTC become local too."""
    name = dated_field(table)
    column: list[ParsedDate | None]
    if name is None:
        column = [_sole_day(table) or ParsedDate(FIRST_DAY, FIRST_DAY)] * len(table.rows)
    else:
        column = parse_dates(table, filled_down(table, name, table.cells(name)))
    order = settle_order(table, column, _evidence(table, column))
    return local_days(table, checked_days(table, column, order), name, order)


def checked_days(table: Table, spelled: list[ParsedDate | None], order: str) -> list[date]:
    days = [parsed.read(order) if parsed else None for parsed in spelled]
    if undated := [index for index, day in enumerate(days) if day is None]:
        causes = dict.fromkeys(undated, "this row has no date")
        raise table.bad_rows(causes, "Fill it in, or delete the row")
    dated = [day for day in days if day]
    causes = {
        index: f"{day_text(day)} cannot be right"
        for index, day in enumerate(dated)
        if not FIRST_DAY <= day <= LAST_DAY
    }
    if causes:
        raise table.bad_rows(causes, "Correct the year")
    return dated

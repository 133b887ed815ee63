"""Injury logs, and the illnesses that clubs keep in them."""

import re
from datetime import date, timedelta
from typing import Any

import numpy as np

from pitchload_engine.domain.diagnoses import CONCUSSION, recognise
from pitchload_engine.domain.readings import Batch, IllnessReading, InjuryReading, SourceRow
from pitchload_engine.domain.text import day_text, some, words
from pitchload_engine.domain.traces import Floats
from pitchload_engine.readers.cells.dates import ORDERS, ParsedDate
from pitchload_engine.readers.cells.sides import side_within, stated_sides
from pitchload_engine.readers.cells.vocabulary import (
    is_illness,
    is_label,
    is_yes_or_no,
    lookup,
    session_type,
)
from pitchload_engine.readers.tables.identity import keep_players
from pitchload_engine.readers.tables.sheets import is_error
from pitchload_engine.readers.tables.table import Table, cell_text
from pitchload_engine.readers.tables.timing import checked_days, parse_dates, settle_order
from pitchload_engine.readers.tables.zones import local_days

_LONGEST_ABSENCE_DAYS = 2000
_OF_AN_INJURY = ("diagnosis", "body_area", "return_date", "days_lost")
_BESIDE_A_FLAG = {"during", "is", "has", "was", "flag", "status", "reported"}


def _order_by_length(
    onsets: list[ParsedDate | None], returns: list[ParsedDate | None], lost: Floats
) -> str | None:
    """The one order in which returns follow onsets, by the stated number of days if any."""

    def fits(order: str) -> bool:
        for onset, back, days in zip(onsets, returns, lost, strict=True):
            if onset and back and (first := onset.read(order)) and (last := back.read(order)):
                length = (last - first).days
                if length < 0 or (days >= 0 and abs(length - days) > 1):
                    return False
        return True

    fitting = [order for order in ORDERS if fits(order)]
    return fitting[0] if len(fitting) == 1 else None


def _return_day(
    onset: date, stated: date | None, days_lost: float, has_column: bool
) -> date | None:
    # Beside an empty return date, a count of days is a running one: the player is still out.
    if has_column or not 0 <= days_lost < _LONGEST_ABSENCE_DAYS:
        return stated
    return onset + timedelta(days=round(days_lost) + 1)


def _without_still_out(cells: list[Any]) -> list[Any]:
    """Blank where a cell says in words that the player is not back, as "Ongoing (rehab)" does."""

    def is_still_out(cell: Any) -> bool:
        if not isinstance(cell, str) or any(map(str.isdigit, cell)):
            return False
        return any(is_label("still_out", clause) for clause in re.split(r"[,;:()/]| - ", cell))

    return ["" if is_still_out(cell) else cell for cell in cells]


def _tissue(text: str, diagnosis: str, body_area: str | None) -> str | None:
    """The consensus category "Muscle/tendon" is muscle, unless the diagnosis is of a tendon."""
    tissue = lookup("tissues", text)
    if tissue == "muscle" and "tendon" in {lookup("tissues", word) for word in words(text)}:
        named = recognise(diagnosis, body_area)
        if named and named.tissue == "tendon":
            return "tendon"
    return tissue


def _with_concussion(diagnosis: str, others: list[str]) -> str:
    """Whichever of the row's cells names a concussion, it has to start the stand-down."""
    named = next(
        (text for text in [diagnosis, *others] if recognise(text) == CONCUSSION), diagnosis
    )
    if named == diagnosis:
        return diagnosis
    return f"{named}: {diagnosis}" if diagnosis else named


def _leave_out_healthy_days(table: Table) -> None:
    """A daily sheet has a row for every player, and a yes or no for an injury."""
    for index, header in enumerate(table.layout.headers):
        if header.ideas - _BESIDE_A_FLAG != {"injury"}:
            continue
        flags = table.texts_at(index)
        if any(flags) and all(map(is_yes_or_no, filter(None, flags))):
            if table.layout.columns.get("diagnosis") == [index]:
                del table.layout.columns["diagnosis"]
            rows = zip(flags, table.texts("diagnosis"), table.texts("body_area"), strict=True)
            wanted = [is_label("yes", flag) or any(described) for flag, *described in rows]
            healthy = [row for row, keep in enumerate(wanted) if not keep]
            table.note_rows(f"Left out, since '{header.text}' marks no injury", healthy)
            table.keep(wanted)


def _leave_out_fit_players(table: Table) -> None:
    """A row that says "Available" and describes no injury."""
    described = zip(*map(table.texts, _OF_AN_INJURY), strict=True)
    is_fit = [
        not any(texts) and any(is_label("fit", cell) for cell in row if isinstance(cell, str))
        for row, texts in zip(table.rows, described, strict=True)
    ]
    table.note_rows("Left out, since the player is fit", np.flatnonzero(is_fit).tolist())
    table.keep([not fit for fit in is_fit])


def _leave_out_other_absences(table: Table) -> None:
    reasons = table.texts("diagnosis")
    if others := [text for text in dict.fromkeys(reasons) if is_label("not_medical", text)]:
        table.notes.append(f"Left out as neither injury nor illness: {some(others, 8)}.")
        table.keep([text not in others for text in reasons])


def read_injuries(table: Table) -> list[Batch]:
    onset_field = next(
        (name for name in ("injury_date", "date", "start", "stamp", "onset") if name in table), None
    )
    if onset_field is None:
        raise table.problem(
            "this injury log has no column for the date of injury", "Add one named 'Injury date'"
        )
    if "end" in table:
        table.layout.columns.setdefault("return_date", table.layout.columns["end"])
    table.keep([sum(cell != "" for cell in row) > 1 for row in table.rows])
    _leave_out_healthy_days(table)
    _leave_out_fit_players(table)
    _leave_out_other_absences(table)
    names = keep_players(table)
    onsets = parse_dates(table, table.cells(onset_field))
    stated = _without_still_out(table.cells("return_date"))
    errors = [index for index, cell in enumerate(stated) if is_error(cell)]
    table.note_rows("Read as still out, since the return date shows an error", errors)
    returns = parse_dates(table, stated)
    lost = np.full(len(names), np.nan)
    if "days_lost" in table:
        counts = _without_still_out(table.cells("days_lost"))
        lost = table.numbers(table.layout.columns["days_lost"][0], counts)[0]
    order = settle_order(table, onsets + returns, _order_by_length(onsets, returns, lost))
    table.stop_for_answers()

    texts = zip(
        *(
            table.texts(name)
            for name in (
                "body_area",
                "mechanism",
                "diagnosis",
                "session_type",
                "tissue",
                "onset",
                "injury_or_illness",
            )
        ),
        strict=True,
    )
    described = [table.texts_at(index) for index in table.layout.rivals.get("diagnosis", [])]
    readings: dict[InjuryReading, list[SourceRow]] = {}
    illnesses: dict[IllnessReading, list[SourceRow]] = {}
    unplaced: dict[str, None] = {}
    backwards: dict[int, str] = {}
    days = local_days(table, checked_days(table, onsets, order), onset_field, order)
    sides = stated_sides(list(map(cell_text, table.cells("side"))))
    for index, (onset, back, cells) in enumerate(zip(days, returns, texts, strict=True)):
        area, mechanism, diagnosis, during, tissue, mode, problem = cells
        others = [problem, tissue, *(column[index] for column in described)]
        diagnosis = diagnosis or problem
        body_area = lookup("body_areas", area) or lookup("body_areas", diagnosis)
        if body_area in (None, "head", "neck"):
            diagnosis = _with_concussion(diagnosis, others)
        returned = _return_day(
            onset, back.read(order) if back else None, lost[index], "return_date" in table
        )
        if returned and returned < onset:
            backwards[index] = (
                f"the return ({day_text(returned)}) is before the injury ({day_text(onset)})"
            )
        case = names[index], onset.isoformat(), returned.isoformat() if returned else None
        if is_illness((diagnosis, area, during, mechanism, tissue, problem)):
            illnesses.setdefault(IllnessReading(*case), [table.source_row(index)])
            continue
        side = sides[index] or side_within(area) or side_within(diagnosis)
        if area and not body_area:
            unplaced[area] = None
        # "Hamstring" says more than the body area, which is the thigh.
        is_finer = recognise(f"{area} {diagnosis}", body_area) != recognise(diagnosis, body_area)
        if area and (is_finer or not body_area):
            diagnosis = f"{area}: {diagnosis}" if diagnosis else area
        reading = InjuryReading(
            *case,
            "return_date" in table or "days_lost" in table,
            body_area,
            side,
            lookup("mechanisms", mechanism),
            diagnosis or None,
            session_type(during),
            tissue=_tissue(tissue, diagnosis, body_area),
            onset=lookup("onsets", mode),
        )
        readings.setdefault(reading, [table.source_row(index)])
    if backwards:
        raise table.bad_rows(backwards, "Correct one of the dates")
    if unplaced:
        table.notes.append(
            f"Kept with the diagnosis, since they name no known body area: {some(list(unplaced))}."
        )
    if "return_date" not in table and "days_lost" not in table:
        table.notes.append(
            "It has no return dates: each absence is taken to end at the player's next session."
        )
    source = table.source("Injury log")
    by_kind: dict[str, dict[Any, list[SourceRow]]] = {"injuries": readings, "illnesses": illnesses}
    return [
        Batch(source, kind, list(found), list(found.values()))
        for kind, found in by_kind.items()
        if found
    ]

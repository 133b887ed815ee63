"""Squad lists, and the player details that other tables carry along."""

from pitchload_engine.domain.readings import Batch, DetailReading
from pitchload_engine.readers.cells.dates import parse_date
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import parse_dates, settle_order


def _is_year(text: str) -> bool:
    return len(text) == 4 and text.isdecimal() and "1930" < text < "2030"


def _birthdays(table: Table, is_roster: bool) -> list[str]:
    texts, cells = [text.removesuffix(".0") for text in table.texts("born")], table.cells("born")
    dated = ["" if _is_year(text) else cell for text, cell in zip(texts, cells, strict=True)]
    if is_roster:
        spelled = parse_dates(table, dated)
        order = settle_order(table, spelled)
        stated = [str(born.read(order)) if born else "" for born in spelled]
    else:
        # Not worth a question here: the year is the same either way.
        days = (born.dmy or born.mdy if born else None for born in map(parse_date, dated))
        stated = [str(day.year) if day else "" for day in days]
    return [text if _is_year(text) else born for text, born in zip(texts, stated, strict=True)]


def read_details(table: Table, names: list[str], *, is_roster: bool) -> Batch:
    items = {
        "born": _birthdays(table, is_roster) if "born" in table else [],
        "position": table.texts("position") if "position" in table else [],
        "team": table.texts("team") if is_roster else [],
    }
    table.stop_for_answers()
    # Namesakes are told apart later, by their birth and team.
    born, teams = table.texts("born"), table.texts("team")
    last = {
        (names[i], item, born[i], teams[i]): i
        for item, values in items.items()
        for i, value in enumerate(values)
        if value
    }
    return Batch(
        table.source("Squad list"),
        "details",
        [DetailReading(name, item, items[item][index]) for (name, item, *_), index in last.items()],
        [[table.source_row(index)] for index in last.values()],
        names if is_roster else [],
    )

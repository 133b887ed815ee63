"""Fixture lists."""

from pitchload_engine.domain.readings import Batch, FixtureReading
from pitchload_engine.domain.text import fold
from pitchload_engine.readers.tables.table import Table
from pitchload_engine.readers.tables.timing import read_days


def read_fixtures(table: Table) -> Batch:
    table.keep([bool(opponent) for opponent in table.texts("opponent")])
    days = read_days(table)
    table.stop_for_answers()
    columns = [table.texts(name) for name in ("opponent", "venue", "competition", "team")]
    last = {(day, fold(columns[-1][index])): index for index, day in enumerate(days)}
    return Batch(
        table.source("Fixture list"),
        "fixtures",
        [
            FixtureReading(day.isoformat(), *(column[index] or None for column in columns))
            for (day, _), index in last.items()
        ],
        [[table.source_row(index)] for index in last.values()],
    )

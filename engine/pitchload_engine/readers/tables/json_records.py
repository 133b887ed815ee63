"""A JSON file's records as a table: a list of them, or a list under each player's name."""

import json
from typing import Any

from pitchload_engine.domain.questions import Superfluous
from pitchload_engine.readers.tables.documents import Document
from pitchload_engine.readers.tables.sheets import MOST_CELLS, MOST_ROWS, Sheet


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(record, dict) for record in value)


def _cell(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else ""


def json_sheet(document: Document, data: bytes) -> Sheet:
    """Its rows are numbered by record, from 1."""
    try:
        loaded = json.loads(data)
    except (ValueError, RecursionError):
        loaded = None
    records = loaded if _are_records(loaded) else []
    if isinstance(loaded, dict) and all(map(_are_records, loaded.values())):
        # A lone key is a wrapper, such as "data", and not a player.
        is_named = len(loaded) > 1
        records = [
            {"Player": name} | record if is_named else record
            for name, listed in loaded.items()
            for record in listed
        ]
    header = list(dict.fromkeys(key for record in records for key in record))
    if not header or len(records) > MOST_ROWS or len(records) * len(header) > MOST_CELLS:
        cause = "it is not a list of records within the limits of a table"
        raise Superfluous(document.name, cause, "Export it as CSV or Excel")
    # Two records with the same values are still two, as a pasted row in a sheet would not be.
    rows = [
        [*(_cell(record.get(key)) for key in header), f"#{n}"]
        for n, record in enumerate(records, 1)
    ]
    return Sheet(
        document.name, document.stem, [[*header, "Record"], *rows], list(range(len(rows) + 1))
    )

"""A day's sessions side by side in one row, as in "AM RPE, AM minutes, PM RPE, PM minutes"."""

import re
from collections import defaultdict

from pitchload_engine.domain.metrics import METRICS
from pitchload_engine.domain.structs import replace
from pitchload_engine.domain.text import fold
from pitchload_engine.readers.tables.headers import parse_header
from pitchload_engine.readers.tables.sheets import Sheet
from pitchload_engine.readers.tables.table import Table

_SESSION = re.compile(
    r"(?<![a-z])(am|pm|morning|afternoon|evening|manana|tarde|vormittag|nachmittag|matin|"
    r"apres.midi|mattina|pomeriggio|manha|gym|pitch|field|training|practice|match|game|"
    r"(?:session|sesion|seance|einheit|seduta|sessao).?[1-3])(?![a-z\d])"
)


def _field(text: str) -> str | None:
    return next((name for name, _ in parse_header(text).claims if name in METRICS), None)


def stack_sessions(table: Table) -> Sheet | None:
    """A row for each session; None unless several have their own minutes and a load."""
    sessions: dict[str, dict[str, int]] = defaultdict(dict)
    titles: dict[str, str] = {}
    for index, header in enumerate(table.layout.headers):
        found = _SESSION.search(fold(header.text))
        rest = fold(header.text).replace(found[0], " ", 1).strip(" _-") if found else ""
        if found and (name := _field(rest)) and titles.setdefault(name, rest) == rest:
            sessions[found[0]][name] = index
    used = {index for columns in sessions.values() for index in columns.values()}
    others = [index for index in range(len(table.layout.headers)) if index not in used]
    is_paired = len(sessions) > 1 and all(
        "minutes" in columns and len(columns) > 1 for columns in sessions.values()
    )
    # A figure for the whole day would be counted once for each session.
    has_totals = any(_field(table.layout.headers[i].text) not in (None, "srpe") for i in others)
    if not is_paired or has_totals or table.layout.chosen.keys() & used:
        return None
    others = [index for index in others if not _field(table.layout.headers[index].text)]
    rows = [[*(table.layout.headers[i].text for i in others), "Session title", *titles.values()]]
    numbers = [table.header_index + 1]
    for row, number in zip(table.rows, table.row_numbers, strict=True):
        for session, columns in sessions.items():
            figures = [row[columns[name]] if name in columns else "" for name in titles]
            title = session.upper() if len(session) == 2 else session.capitalize()
            rows.append([*(row[index] for index in others), title, *figures])
            numbers.append(number)
    return replace(table.sheet, rows=rows, numbers=numbers)

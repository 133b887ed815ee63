"""The sample files with their columns renamed, decorated, reordered and duplicated."""

import csv
import io
import random

import pytest

from helpers import FIXTURES
from pitchload_engine.domain.questions import Answers, Unanswered
from pitchload_engine.readers.reading import read_file
from pitchload_engine.readers.tables.documents import Document

SAMPLES = (
    "catapult_one", "catapult_openfield", "catapult_openfield_api", "club_sessions", "firstbeat",
    "gpexe", "k_sport", "kinexon", "polar", "statsports", "wimu",
)  # fmt: skip
# Without one of these a session is wrong. Any other may go unread, but may never be misread.
ESSENTIAL = ("minutes", "distance_m")
OTHERS = ("hsr_m", "sprint_m", "max_speed_mps", "accelerations", "player_load", "rpe")
DECORATIONS = (
    "Club {}", "{} final", "acme_{}", "{} (raw)", "Q7. {}", "[{}]", "{} *", "my.{}",
    "FC {}", "{} FC",
)  # fmt: skip
RENAMED = ("player", "date", "minutes", "distance_m", "session_type", "split")


def read(rows):
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    document = Document("export.csv", text.getvalue().encode)
    return read_file(document, Answers(), lambda fingerprint: Answers())


def squeezed(header):
    return " ".join(header.split())


def sessions(found):
    readings = [r for batch in found.batches if batch.kind == "sessions" for r in batch.readings]
    return sorted(readings, key=lambda reading: reading[:2])


def disguise(chance, columns, fields):
    """`columns` are lists with the header first."""
    change = chance.choice(["rename", "decorate", "decorate all", "duplicate", "double", "shuffle"])
    form = chance.choice(DECORATIONS)
    read = [column for column, field in zip(columns, fields, strict=True) if field]
    if change == "rename":
        named = [column for column, field in zip(columns, fields, strict=True) if field in RENAMED]
        chance.choice(named)[0] = chance.choice(["Qzx", "Vuxt", "列"])
    elif change.startswith("decorate"):
        for column in columns if change == "decorate all" else chance.sample(read, 2):
            column[0] = form.format(column[0]) if column[0] else ""
    elif change == "duplicate":
        columns.append([*chance.choice(read)])
    elif change == "double" and "distance_m" in fields:
        header, *cells = columns[fields.index("distance_m")]
        if not any("," in cell for cell in cells):
            columns.append([header, *(str(2 * float(cell)) for cell in cells)])
    chance.shuffle(columns)
    return change


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_is_read_right_or_asked_about(sample):
    lines = (FIXTURES / f"{sample}.csv").read_text(encoding="utf-8-sig").splitlines()
    rows = list(csv.reader(lines, delimiter=";" if ";" in lines[-1] else ","))
    top = next(index for index, row in enumerate(rows) if len(row) > 4)
    clean, chance, unaided = read(rows), random.Random(sample), 0
    read_as = {column.label: column.field for column in clean.previews[0].columns}
    fields = [
        read_as.get(text or f"Column {n}", "") for n, text in enumerate(map(squeezed, rows[top]), 1)
    ]
    for _ in range(40):
        columns = [list(column) for column in zip(*rows[top:], strict=True)]
        change = disguise(chance, columns, fields)
        found = read([*rows[:top], *zip(*columns, strict=True)])
        case = f"{change}: {[column[0] for column in columns]}"
        if found.error:
            assert isinstance(found.error, Unanswered), f"{case}: {found.error}"
            continue
        unaided += 1
        assert len(sessions(found)) == len(sessions(clean)), case
        for got, right in zip(sessions(found), sessions(clean), strict=True):
            assert (got.name, got.date) == (right.name, right.date), case
            assert (got.session_type == "match") == (right.session_type == "match"), case
            for name in (*ESSENTIAL, *OTHERS):
                value, wanted = getattr(got, name), getattr(right, name)
                is_unread = value is None and name in OTHERS
                assert is_unread or (value or 0) == pytest.approx(wanted or 0, rel=0.02), (
                    f"{name}, {case}"
                )
    # A doubled distance, one case in six, is nearly always a question, and a new name often is.
    assert unaided >= 24

import io
import random
import zipfile

import openpyxl
import pytest

from helpers import FIXTURES
from pitchload_engine.readers.tables import documents, sheets

GOOD = "Player,Date,Minutes\nAda,2025-03-13,60\n"


def workbook(far_cell="A3"):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Player", "Date", "Minutes"])
    book.active[far_cell] = 1
    book.save(data)
    return data.getvalue()


BAD = {
    "empty.csv": (b"", "empty"),
    "noise.csv": (random.Random(1).randbytes(3000), "not a table"),
    "scan.pdf": (b"%PDF-1.4\n1 0 obj\n", "not a table"),
    "cut.csv": (GOOD + "Bea,2025-03", "row 3: the file stops in the middle"),
    "cut.xlsx": (workbook()[:900], "damaged or cut short"),
    "cut.zip": (b"PK\x03\x04broken", "damaged or cut short"),
    "cut.gpx": (b"<gpx><trk>", "damaged or cut short"),
    "cut.fit": (b"\x0e\x10\x00", "damaged or cut short"),
    "sprawling.xlsx": (workbook("XFD1000000"), "limit"),
    "shopping.csv": ("item,price\nbread,2\n", "no row of it is a header"),
    "header.csv": ("Player,Date,Minutes\n", "no data"),
    "no-measure.csv": ("Player,Date,Boots\nAda,2025-03-13,blue\n", "no column for minutes"),
    "no-day.csv": (GOOD + "Bea,,50\nCleo,2025-03-13,5\n", "row 3: this row has no date"),
    "bad-day.csv": (GOOD + "Bea,2025-02-30,50\n", "row 3: '2025-02-30' is not a date"),
    "typo.csv": (GOOD + "Bea,2052-03-13,50\n", "row 3: 13 Mar 2052 is over a year from now"),
    "orders.csv": (
        GOOD + "Bea,13/03/2025,50\nBea,03/14/2025,50\n",
        "both day first and month first",
    ),
    "comma.csv": (GOOD + "Nordvik, Ada,2025-03-14,50\n", "row 3: this row has 4 cells"),
    "units.csv": ("Player,Date,Minutes,Distance (km)\nAda,2025-03-13,60,5200\n", "a unit"),
    "borg.csv": (
        "Player,Date,RPE\nAda,2025-03-13,15\nBea,2025-03-13,9\nCy,2025-03-13,13\n",
        "0-10",
    ),
    "undated.csv": (
        "Athlete,Session,RPE\n" + "".join(f"Ada,{n},5\n" for n in range(9)),
        "no dates",
    ),
    "backwards.csv": (
        "Player,Injury date,Return date\nAda,2025-03-13,2025-03-01\n",
        "row 2: the return",
    ),
}


@pytest.mark.parametrize("name", BAD)
def test_it_is_named_with_its_cause_and_nothing_is_written(load, club, name):
    content, cause = BAD[name]
    plan = load.preview(content, name)
    assert str(plan.errors[0]).startswith(name)
    assert cause in str(plan.errors[0])
    assert not club.imports.commit(plan).changed
    assert not club.folder.exists()


def test_a_missing_file_is_named(club, tmp_path):
    assert "gone.csv: it cannot be opened" in str(
        club.imports.preview([tmp_path / "gone.csv"]).errors[0]
    )


def test_the_rest_of_a_folder_can_go_on_without_a_bad_file(load, club, tmp_path):
    load.write(GOOD, "week/good.csv")
    load.write(b"", "week/bad.csv")
    plan = club.imports.preview([tmp_path / "week"])
    assert [str(error)[:8] for error in plan.errors] == ["bad.csv:"]
    club.imports.commit(plan)
    assert load.column("minutes") == [60]


def test_a_file_past_the_size_limit_is_refused_unread(club, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(documents.MOST_MEGABYTES * 1_000_000 + 1)
    assert "limit of 300 MB" in str(club.imports.preview([tmp_path / "huge.csv"]).errors[0])


def test_a_zip_that_unpacks_past_the_limit_is_refused(club, tmp_path):
    with (
        zipfile.ZipFile(
            tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("big.csv", "w") as member,
    ):
        for _ in range(documents.MOST_MEGABYTES + 1):
            member.write(b"0" * 1_000_000)
    assert "limit of 300 MB" in str(club.imports.preview([tmp_path / "big.zip"]).errors[0])


def test_too_many_rows_are_refused(load):
    assert "1,000,000 rows" in str(
        load.preview((GOOD + "Ada,2025-03-13,1\n" * sheets.MOST_ROWS).encode()).errors[0]
    )


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.csv")), ids=lambda file: file.name)
def test_a_mangled_file_is_read_or_refused_but_never_crashes(load, club, file):
    chance, data = random.Random(file.name), file.read_bytes()
    outcomes = set()
    for _ in range(40):
        at = chance.randrange(len(data))
        junk = chance.choice(
            [b"", b'"', b"\n", b",", b";", b"-1e999", b"99999999999", b":", b"\xff"]
        )
        mangled = data[:at] + junk + data[at + chance.choice([0, 1, 12, len(data)]) :]
        plan = load.preview(mangled, "mangled.csv")
        outcomes.add(bool(plan.errors))
        assert all(str(error).startswith("mangled.csv") for error in plan.errors)
    assert outcomes == {True, False}


def test_an_impossible_value_is_set_aside_and_the_rest_of_its_row_kept(load):
    notes = (
        load("""
        Player,Date,Type,Minutes,Distance (m),Top speed (mph),RPE
        Ada,2025-03-13,training,60,5000,90.2,6
        Bea,2025-03-13,training,60,4000,15,dunno
        Cleo,2025-03-13,training,114,0,0,77
        Dee,2025-03-13,training,0,0,0,
    """)
        .files[0]
        .notes
    )
    assert load.column("distance_m") == [5000, 4000, None]
    assert load.column("max_speed_mps") == [None, 6.7056, None]
    assert load.column("rpe") == [6, None, None]
    assert any("top speed of 40.3 m/s: row 2" in note for note in notes)
    assert any("'dunno'" in note for note in notes)
    assert load.column("state", "days") == ["measured", "measured", "measured", "unknown"]

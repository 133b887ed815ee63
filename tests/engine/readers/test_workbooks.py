"""Hidden sheets, merged cells and error cells."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest

from pitchload_engine.domain.errors import FileProblem

DAY = date(2025, 3, 15)
HEADER = ["Player", "Date", "Type", "Minutes", "RPE"]


def workbook(rows, *merges, hidden=None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    for title, state in (hidden or {}).items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = state
        sheet.append(HEADER)
        sheet.append(["John Example", DAY, "Match", 90, 5])
    book.save(data)
    return data.getvalue()


def test_hidden_sheets_are_left_out_and_named(load):
    hidden = {"Example": "hidden", "Old": "veryHidden"}
    receipt = load(workbook([HEADER, ["Ada", DAY, "Match", 90, 8]], hidden=hidden), "a.xlsx")
    assert load.column("player") == ["Ada"]
    assert "Hidden sheets were left out: Example, Old." in receipt.files[0].notes


def test_a_workbook_whose_data_is_all_hidden_says_so(load):
    with pytest.raises(FileProblem, match=r"hidden sheets hold anything \(Data\)"):
        load(workbook([], hidden={"Data": "hidden"}), "a.xlsx")


def test_a_merged_cell_fills_its_range_and_no_more(load):
    rows = [
        ["Week 11"],
        HEADER,
        ["Ada", DAY, "Match", 90, 8],
        ["Bea", None, None, None, 7],
        ["Cleo", None, "Training", None, 3],
    ]
    load(workbook(rows, "A1:E1", "B3:B5", "C3:C4", "D3:D4"), "a.xlsx")
    assert load.column("date") == [DAY] * 3
    assert load.column("session_type") == ["match", "match", "training"]
    assert load.column("minutes") == [90, 90, None]


def test_cells_merged_only_for_width_or_height_add_nothing(load):
    rows = [["Player", None, "Date", "Minutes"], ["Ada", None, DAY, 60], [], ["Bea", None, DAY, 50]]
    load(workbook(rows, "A1:B1", "A2:B3", "C2:C3", "D2:D3", "A4:B4"), "a.xlsx")
    assert (load.column("player"), load.column("minutes")) == (["Ada", "Bea"], [60, 50])


def test_a_header_merged_over_two_rows_names_each_column(load):
    rows = [
        ["Player", "Date", "Heart rate", None, "Minutes"],
        [None, None, "Max", "Mean", None],
        ["Ada", DAY, 190, 150, 60],
    ]
    load(workbook(rows, "A1:A2", "B1:B2", "C1:D1", "E1:E2"), "a.xlsx")
    assert (load.column("hr_max_bpm"), load.column("hr_mean_bpm")) == ([190], [150])


def test_injuries_under_a_merged_name_are_all_read(load):
    rows = [
        ["Player", "Injury date", "Body area"],
        ["Ada", DAY, "knee"],
        [None, date(2025, 5, 14), "thigh"],
        ["Bea", DAY, "ankle"],
    ]
    load(workbook(rows, "A2:A3"), "a.xlsx")
    assert sorted(load.column("player", "injuries")) == ["Ada", "Ada", "Bea"]


def test_error_cells_are_named_and_unknown(load):
    rows = [HEADER, ["Ada", DAY, "Match", 90, "#REF!"], ["Bea", DAY, "Match", "#DIV/0!", 7]]
    receipt = load(workbook(rows), "a.xlsx")
    assert (load.column("minutes"), load.column("rpe")) == ([90, None], [None, 7])
    assert "E2 (#REF!), D3 (#DIV/0!)" in receipt.files[0].notes[0]


def test_an_opendocument_sheet_has_its_merges_filled_too(load):
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    def cell(text, rows=1):
        spans = f'office:value-type="string" table:number-rows-spanned="{rows}"'
        return f"<table:table-cell {spans}><text:p>{text}</text:p></table:table-cell>"

    rows = (
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>',
        row(*map(cell, HEADER)),
        row(cell("Ada"), cell(DAY, 2), cell("Match", 2), cell(90, 2), cell(8)),
        row(cell("Bea"), '<table:covered-table-cell table:number-columns-repeated="3"/>', cell(7)),
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    load(data.getvalue(), "a.ods")
    assert (load.column("session_type"), load.column("minutes")) == (["match"] * 2, [90, 90])

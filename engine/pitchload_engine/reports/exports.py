"""Writing a table as CSV or Excel, with its text staying text."""

from pathlib import Path
from typing import Any

import pandas as pd

from pitchload_engine.domain.errors import PitchloadError
from pitchload_engine.store.files.disk import replacing as replacing

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_MOST_EXCEL_ROWS = 1_048_575


def as_text(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running a name or a note."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_STARTS_A_FORMULA) else cell


def to_csv(table: pd.DataFrame, separator: str = ",") -> str:
    table = table.reset_index(drop=True)
    for name in table.columns:
        if table[name].dtype.kind == "O" and any(
            as_text(cell) is not cell for cell in table[name].unique()
        ):
            table[name] = table[name].map(as_text)
    table = table.rename(columns=as_text)
    return table.to_csv(index=False, sep=separator, float_format="%.8g", lineterminator="\n")


def write_table(table: pd.DataFrame, path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise PitchloadError(
            f"{path.name}: tables are written as .csv or .xlsx. Use one of those endings."
        )
    with replacing(path) as draft:
        if path.suffix.lower() == ".csv":
            # Without the mark, Excel garbles accented names.
            draft.write_text(to_csv(table), encoding="utf-8-sig", newline="")
        else:
            _write_workbook(table, draft)


def _write_workbook(table: pd.DataFrame, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    if len(table) > _MOST_EXCEL_ROWS:
        raise PitchloadError("This table has more rows than Excel can hold. Export it as .csv.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Pitchload")
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{len(table) + 1}"
    for number, name in enumerate(table.columns, 1):
        longest = max(
            (len(cell) for cell in table[name].head(200) if isinstance(cell, str)), default=0
        )
        sheet.column_dimensions[get_column_letter(number)].width = min(
            max(len(name) + 4, longest + 2, 12), 60
        )

    def text_cell(text: str, bold: bool = False) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", text))
        cell.data_type = "s"
        if bold:
            cell.font = Font(bold=True)
        return cell

    sheet.append([text_cell(name, bold=True) for name in table.columns])
    for row in table.astype(object).where(table.notna(), None).to_numpy().tolist():
        sheet.append([text_cell(cell) if isinstance(cell, str) else cell for cell in row])
    book.save(path)

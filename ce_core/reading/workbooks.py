"""Excel workbooks."""

import io
import re
import zipfile
from typing import Any

from ce_core.cells import quoted
from ce_core.checks import InputError
from ce_core.reading.errors import check_bytes, check_cells, listed
from ce_core.reading.layout import find_table
from ce_core.reading.table import Table


def read_workbook(members: dict[str, bytes], max_bytes: int, sheet: str | None) -> Table:
    """Read the named sheet, or else the only visible one that holds a table."""
    import python_calamine as calamine

    _check_size(members, max_bytes)
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:  # so that the reader sees exactly what was measured
        for name, data in members.items():
            archive.writestr(name, data)
    checked.seek(0)
    book = calamine.CalamineWorkbook.from_filelike(checked)
    visible = [
        about.name
        for about in book.sheets_metadata
        if about.visible == calamine.SheetVisibleEnum.Visible and about.typ == calamine.SheetTypeEnum.WorkSheet
    ]
    if sheet is not None and sheet not in book.sheet_names:
        raise InputError(f"There is no sheet {quoted(sheet)}. The sheets are {listed(book.sheet_names)}.")
    sheets = {name: book.get_sheet_by_name(name) for name in (visible if sheet is None else [sheet])}
    filled = {name: cells.to_python(skip_empty_area=False) for name, cells in sheets.items() if cells.height}
    chosen = [name for name, rows in filled.items() if _holds_numbers(rows)] or list(filled)
    if not chosen:
        raise InputError("The workbook is empty. Give a table with one row for each sample.")
    if len(chosen) > 1:
        raise InputError(f"The sheets {listed(chosen)} each hold a table. Save the one that you want on its own.")
    notes = [f"Read sheet {quoted(chosen[0])} of the workbook."]
    if others := [name for name in book.sheet_names if name != chosen[0]]:
        notes.append(f"Sheets not read: {listed(others)}.")
    return find_table(_grid(filled[chosen[0]]), notes)


def _holds_numbers(rows: list[list[Any]]) -> bool:
    """Unlike a cover sheet, a table has two rows with a number and something beside it."""
    wide = (row for row in rows[:100] if sum(cell != "" for cell in row) > 1)
    return sum(any(re.fullmatch(r"-?\d+([.,]\d+)?", str(cell)) for cell in row) for row in wide) > 1


def _grid(rows: list[list[Any]]) -> list[Any]:
    import pyarrow as pa

    def text(cell: Any) -> str:
        return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)

    return [pa.array([text(row[k]) for row in rows], pa.string()) for k in range(len(rows[0]))]


def _check_size(members: dict[str, bytes], max_bytes: int) -> None:
    """The reader fills the rectangle out to the farthest cell, and copies a shared text into each of its cells."""
    shared = re.split(rb"<(?:\w+:)?si\b", members.get("xl/sharedStrings.xml", b""))[1:]
    cells = text = 0
    for data in members.values():
        if b"sheetData" not in data:
            continue
        height = width = row = column = 0
        # Cells that are only formatted close at once, <c r="Z9" s="1"/>, and take no room.
        for tag in re.finditer(rb"<(?:\w+:)?(row|c)\b([^<>]*)(?<!/)>(?:<v>(\d{1,9})<)?", data):
            place = re.search(rb"""\br\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})""", tag[2])
            if tag[1] == b"row":
                row, column = int(place[2]) if place else height + 1, 0
                height = height if place else row
                continue
            column = _column_number(place[1]) if place else column + 1
            height, width = max(height, int(place[2]) if place else row), max(width, column)
            if tag[3] and b't="s"' in tag[2] and int(tag[3]) < len(shared):
                text += len(shared[int(tag[3])])
        check_cells(height, width)
        cells += height * width
    check_cells(cells, 1)
    check_bytes(text, max_bytes, "Unpacked, the file")


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number

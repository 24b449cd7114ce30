"""Find the table in a grid of cells: its header, and the titles, totals and gaps around it."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ce_core.cells import quoted
from ce_core.checks import InputError
from ce_core.reading import names
from ce_core.reading.brackets import TRUNCATED, ragged
from ce_core.reading.errors import check_cells, rows_named
from ce_core.reading.numbers import THOUSANDS, is_match, is_number, is_word, read_numbers
from ce_core.reading.table import Column, Indices, Table, make_table

HEAD, FOOT, WIDEST = 50, 10, 60  # how much of the grid is looked at cell by cell
TOTAL = r"(?i)(grand |sub)?(totals?|sum|summe|gesamt|mean|average|avg)\b.{0,20}"
FOOTNOTE = r"(?s)[(#*].*|.*: .*|\S+ \S+ .*"
Rows = list[list[str]]


def find_table(grid: list[Any], notes: list[str], *, decimal_commas: bool = False, guess: bool = False) -> Table:
    """`grid` has an Arrow array of text for each column. With `guess`, a doubtful first row counts as data."""
    import pyarrow.compute as pc

    for k, cells in enumerate(grid):
        grid[k] = pc.utf8_trim(cells, " \t\n\u00a0\u200b\ufeff")
    filled = np.array([_mask(pc.not_equal(cells, "")) for cells in grid])
    if not filled.any():
        raise InputError("There are no cells to read. Give a table with one row for each sample.")
    used = np.flatnonzero(filled.any(axis=1))
    grid, filled = [grid[k] for k in used], filled[used]
    rows = np.flatnonzero(filled.any(axis=0))
    notes = list(notes)
    if gaps := np.flatnonzero(~filled[:, : rows[-1]].any(axis=0)).tolist():
        notes.append(f"Skipped as empty: {rows_named([row + 1 for row in gaps])}.")

    above, has_header = _find_top(_peek(grid[:WIDEST] + grid[WIDEST:][-5:], rows[:HEAD]), rows, guess)
    header = _peek(grid, rows[above : above + 1])[0] if has_header else []
    skipped = {"as a title": rows[:above]}
    top, rows = rows[above], rows[above + has_header :]
    if header:
        repeated = np.logical_and.reduce([_mask(pc.equal(c, h))[rows] for c, h in zip(grid, header, strict=True)])
        skipped["as a repeat of the header"], rows = rows[repeated], rows[~repeated]
    if len(grid) > 1:
        comment = _mask(pc.starts_with(grid[0], "# "))[rows]
        skipped["as a comment"], rows = rows[comment], rows[~comment]
    end = len(rows) - _count_footer(grid, rows, header)
    skipped["as totals or a footnote"], rows = rows[end:], rows[:end]
    for why, some in skipped.items():
        if len(some):
            start = " ".join(filter(None, _peek(grid[:WIDEST], some[:1])[0]))
            notes.append(f"Skipped {why}: {rows_named((some + 1).tolist())} ({quoted(start)}).")
    if not len(rows):
        raise InputError("There is a header but no rows of data. Give one row for each sample.")

    counts = filled[:, rows].sum(axis=1)
    kept = [k for k, count in enumerate(counts) if count or (header and header[k])]
    grid, filled = [grid[k] for k in kept], filled[kept][:, rows]
    check_cells(len(rows), len(grid))
    titles = _titles([header[k] for k in kept], grid, filled, rows, top) if header else [""] * len(grid)
    sample = [cell for row in _peek(grid[:WIDEST], rows[:HEAD]) for cell in row]
    if _has_cut_row(grid, rows):
        raise InputError(TRUNCATED)
    commas = [cell for cell in sample if "," in cell and is_number(cell)]
    decimal_commas = bool(commas) and (decimal_commas or not all(is_match(THOUSANDS, cell) for cell in commas))
    if decimal_commas:
        notes.append("Commas in numbers were read as decimal points.")
    lines = rows + 1
    columns: list[Column] = []
    for k, title in enumerate(titles):
        cells, grid[k] = grid[k].take(rows), None
        for name, part in _unpack(title, cells):
            numbers, text = read_numbers(part, decimal_commas)
            columns.append(Column(name or f"column {len(columns) + 1}", name, numbers, text, lines))
    return make_table(columns, notes)


def _mask(flags: Any) -> NDArray[np.bool_]:
    return np.asarray(flags.to_numpy(zero_copy_only=False))


def _peek(grid: list[Any], rows: Indices) -> Rows:
    return [list(row) for row in zip(*(cells.take(rows).to_pylist() for cells in grid), strict=True)]


def _has_cut_row(grid: list[Any], rows: Indices) -> bool:
    """A notebook's table, copied with the dots that stand for its middle."""
    sample = _peek(grid[:WIDEST], rows[:HEAD])
    return any(set(line) <= {"...", "…", "⋮"} for line in [*sample, *map(list, zip(*sample, strict=True))])


def _find_top(head: Rows, rows: Indices, guess: bool) -> tuple[int, bool]:
    """How many rows stand above the table, and whether it starts with a header."""
    lower = head[len(head) // 2 :]
    columns = list(zip(*lower, strict=True))
    numeric = [k for k, cells in enumerate(columns) if sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))]
    width = max(sum(map(bool, row)) for row in lower)
    best: tuple[int, int, int] | None = None
    for i, row in enumerate(head):
        cells = list(filter(None, row))
        if len(cells) == 1 < width and is_word(cells[0]) and i + 1 < len(head) and not _is_index_header(row, width):
            continue
        if _is_header(row, head[i + 1 :], numeric):
            known = sum(names.role(cell) != "plain" for cell in cells)
            best = max(best or (0, 0, 0), (len(cells), bool(known), i))
            if numeric:
                continue
        elif (
            max(len(cells), best[0] if best else 0) < width
            and is_word(cells[0])
            and _header_below(head, i, numeric, width)
        ):
            continue
        if best:
            break
        return i, _is_counting(row, head[i + 1 :], numeric, int(rows[i]) + 1, guess)
    return (best[2], True) if best else (0, False)


def _is_index_header(row: list[str], width: int) -> bool:
    return width == 2 and not row[0]


def _header_below(head: Rows, i: int, numeric: list[int], width: int) -> bool:
    """Whether row `i` is part of a preamble, such as "epochs, 10"."""
    full = next((n for n in range(i + 1, len(head)) if 1 + sum(map(bool, head[n][1:])) >= width), None)
    return full is not None and _is_header(head[full], head[full + 1 :], numeric)


def _is_header(row: list[str], below: Rows, numeric: list[int]) -> bool:
    numbers = [cell for cell in row if is_number(cell) and cell.casefold() not in ("true", "false")]
    if not all(is_match(r"-?\d+", cell) for cell in numbers) or len(set(numbers)) < len(numbers):
        return False
    fresh = [cell for k, cell in enumerate(row) if is_word(cell) and all(other[k] != cell for other in below)]
    if below and any(names.key(cell) in names.LABEL | names.ID for cell in fresh):
        return True
    if not numeric:
        return bool(below) and len(fresh) == len(row) and any(_is_heading(cell, below) for cell in fresh)
    if numbers:
        return any(is_word(row[k]) and names.role(row[k]) != "plain" for k in numeric)
    return any(is_word(row[k]) for k in numeric)


def _is_heading(cell: str, below: Rows) -> bool:
    """In a table of words only. "label_a" above "label_b" is data."""
    role = names.role(cell)
    return role in ("id", "label") and not any(names.role(other) == role for other in below[0])


def _is_counting(row: list[str], below: Rows, numeric: list[int], line: int, guess: bool) -> bool:
    """Whether a first row such as 0, 1, 2 names the columns, as it does when pandas saves an array."""
    places = [k for k, cell in enumerate(row) if is_number(cell)]
    cells = [row[k] for k in places]
    if not below or not any(cells == [str(k + start) for k in range(len(cells))] for start in (0, 1)):
        return False
    first = [other[0] for other in below]
    if cells and not row[0] and all(first) and len(set(first)) == len(first):
        return True
    fractional = [k for k in places if all(re.search(r"[.,e]", other[k]) for other in below)]
    if len(cells) < 2 or len(fractional) < max(2, len(cells) - 1):
        return False
    shares = all(is_match(r"0[.,]\d*|1[.,]0*|[\d.,]+[eE]-\d+", other[k]) for other in below for k in fractional)
    if (shares and cells != ["0", "1"]) or any(is_word(row[k]) for k in numeric):
        return True
    if guess:
        return False
    raise InputError(
        f"Row {line} counts {', '.join(cells[:3])}, so it could name the columns or hold numbers. "
        f"If it names them, remove it or rename them. If it holds numbers, write {cells[0]}.0 for {cells[0]}."
    )


def _count_footer(grid: list[Any], rows: Indices, header: list[str]) -> int:
    """How many of the last rows are totals or notes. A class may be called "average", so such a word must be alone."""
    import pyarrow.compute as pc

    classes = {word for title in header for word in names.words(title)}
    count = 0
    for row in reversed(_peek(grid[:WIDEST], rows[1:][-FOOT:])):
        k, first = next(((k, cell) for k, cell in enumerate(row) if cell), (0, ""))
        total = is_match(TOTAL, first) and not set(names.words(first)) <= classes
        note = len(row) > 1 and sum(map(bool, row)) == 1 and is_word(first) and is_match(FOOTNOTE, first[:200])
        if len(row) == 1 or not (total or note) or pc.sum(pc.equal(grid[k], first)).as_py() > 1:
            break
        if total and not note and not any(map(is_number, row)):
            break
        count += 1
    return count


def _titles(header: list[str], grid: list[Any], filled: NDArray[np.bool_], rows: Indices, top: int) -> list[str]:
    """The header, with a name for a column of row names. Cells beyond its end mean that a row has slipped."""
    header = [re.sub(r"\s+", " ", title).removeprefix("# ") for title in header]
    width = max((k + 1 for k, title in enumerate(header) if title), default=len(header))
    if width < len(header):
        first = grid[0].take(rows)
        row_names = len(first.unique()) == len(rows) and (first[0].as_py() == "1" or is_word(first[0].as_py()))
        if width + 1 == len(header) and filled[-1].all() and row_names and len(rows) > 2:
            header = ["", *header[:-1]]  # R's write.table leaves out the first cell
        else:
            long = int(filled[width:].any(axis=0).argmax())
            length = int(np.flatnonzero(filled[:, long])[-1]) + 1
            advice = " A cell that holds the separator needs quotation marks."
            raise InputError(ragged(int(rows[long]) + 1, length, top + 1, width) + advice)
    return ["" if is_match(r"\[,\d+\]", title) else title or "index" * (k == 0) for k, title in enumerate(header)]


def _unpack(title: str, cells: Any) -> list[tuple[str, Any]]:
    """A column whose cells are lists, "[0.7, 0.3]", becomes one column for each place."""
    import pyarrow.compute as pc

    if not is_match(r"\[[-+\d.,e\s]+\]", cells[0].as_py()):
        return [(title, cells)]
    lists = pc.split_pattern_regex(pc.utf8_trim(cells, "[] \n"), r"[,\s]+")
    lengths = pc.list_value_length(lists).unique().to_pylist()
    if len(lengths) > 1:
        return [(title, cells)]
    check_cells(len(cells), lengths[0])
    return [(title and f"{title}_{k}", pc.list_element(lists, k)) for k in range(lengths[0])]

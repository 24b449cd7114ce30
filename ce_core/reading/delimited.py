"""Text to columns of cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from typing import Any

import numpy as np

from ce_core.checks import InputError
from ce_core.reading import aligned
from ce_core.reading.brackets import two_ways
from ce_core.reading.errors import check_cells
from ce_core.reading.numbers import is_number

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
SAMPLE_LINES, SAMPLE_CHARACTERS = 60, 1_000_000
COMMA_NUMBER = r"[-+−]?\d+,\d+(?:[eE][-+]?\d+)? ?%?"


def split_cells(text: str, guess: bool = False) -> tuple[list[Any], str]:
    """One Arrow array for each column, with a cell for every row of the text, and the separator.

    With `guess`, lines such as "1,5" that could be one number or two are taken for one.
    """
    if stated := re.match(r"sep=([\t;|,])\n", text):
        text, separator = text[stated.end() - 1 :], stated[1]
    elif re.match(r"\s*\|.*\n\s*\|[-:| ]+\n", text):  # a Markdown table
        text, separator = re.sub(r"(?m)^ *\|[-:| ]+$", "", text), "|"
    else:
        separator = "" if aligned.is_printout(text) else _separator(_sample(text), guess)
    if not separator:
        widths = sorted(len(line.split()) for line in _sample(text))
        check_cells(text.count("\n") - SAMPLE_LINES, widths[len(widths) // 2])
        text = aligned.as_tab_separated(text)
    return _columns(text, separator or "\t"), separator


def _sample(text: str) -> list[str]:
    lines = text[:SAMPLE_CHARACTERS].split("\n")[: -1 if len(text) > SAMPLE_CHARACTERS else None]
    return [line for line in lines if line.strip()][:SAMPLE_LINES] or [text[:SAMPLE_CHARACTERS]]


def _separator(lines: list[str], guess: bool) -> str:
    """The separator, or "" for spaces. A comma inside a number is not one."""
    bare = [line for line in re.sub(r'"[^"]*"', "x", "\n".join(lines)).split("\n") if not line.startswith("#")]
    rows = [line for line in bare if re.search(r"\d", line)] or bare
    found = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in rows) >= max(len(rows), 1)]
    if "," in found:
        gaps = "".join(found[:-1]) or r"\s"
        pieces = [piece.strip() for line in bare for piece in re.split(f"[{gaps}]", line) if "," in piece]
        decimals = [piece for piece in pieces if re.fullmatch(COMMA_NUMBER, piece)]
        if len(found) > 1 and 2 * len(decimals) > len(pieces):
            found.remove(",")
        elif len(decimals) == len(pieces) and (guess or _one_number_each(bare)):
            return ""
    if len(found) < 2:
        return "".join(found)
    import clevercsv

    sample = "\n".join(line[:1000] for line in lines[:20])
    try:
        dialect = clevercsv.Detector().detect(sample, delimiters=found)
    except clevercsv.Error:
        dialect = None
    return str(dialect.delimiter) if dialect and dialect.delimiter in found else found[0]


def _one_number_each(lines: list[str]) -> bool:
    """Whether "0,25" is a quarter, and not a 0 and a 25."""
    pairs = [line.strip().split(",") for line in lines if "," in line]
    if len(pairs) < len(lines) and is_number(lines[-1].strip()):
        return True
    if any(len(pair) > 2 or " " in "".join(pair) or len(pair[1]) > 2 for pair in pairs):
        return True
    if all(set(pair) <= {"0", "1"} for pair in pairs):
        return False
    if all(pair[0].lstrip("-−") == "0" for pair in pairs) or any(re.match(r"0\d", pair[1]) for pair in pairs):
        return True
    raise InputError(two_ways(",".join(pairs[0])))


def _columns(text: str, separator: str) -> list[Any]:
    """Arrow reads the rows of the usual length. The others, such as titles, are read singly and padded."""
    import pyarrow as pa
    import pyarrow.csv

    if f'{separator} "' in text[:SAMPLE_CHARACTERS]:
        text = text.replace(f'{separator} "', f'{separator}"')
    if "\x00" in text:
        raise InputError("The text holds a null character, so it is not a table. Save it again as CSV.")
    lengths = Counter(len(row) for row in _rows("\n".join(_sample(text)), separator) if row)
    width = max(lengths, key=lambda length: (lengths[length], length), default=1)
    check_cells(0 if '"' in text else text.count("\n") - SAMPLE_LINES, width)
    odd: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    headings = [str(k) for k in range(width)]
    reader = pyarrow.csv.open_csv(
        pa.BufferReader((text + "\n").encode(errors="replace")),
        pyarrow.csv.ReadOptions(column_names=headings, use_threads=False, block_size=2**22),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=set_aside
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(headings, pa.string())),
    )
    batches, count = [], 0
    for batch in reader:
        batches.append(batch)
        count += len(batch)
        check_cells(count + len(odd) - SAMPLE_LINES, width)
    columns = [column.combine_chunks() for column in pa.Table.from_batches(batches, reader.schema).columns]
    _check_quotes(text, separator, count + len(odd))
    return _with_rows(columns, {i: _rows(line, separator)[0] for i, line in odd.items()}) if odd else columns


def _rows(text: str, separator: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def _check_quotes(text: str, separator: str, rows: int) -> None:
    """A quote that never closes would swallow the rows below it."""
    if rows == text.count("\n") + 1:
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    done = 0
    try:
        for _ in reader:
            done += 1
    except csv.Error:
        raise InputError(f'Row {done + 1} has a quotation mark (") that is not closed. Remove or close it.') from None


def _with_rows(columns: list[Any], odd: dict[int, list[str]]) -> list[Any]:
    import pyarrow as pa

    count, width = len(columns[0]), max(len(columns), *map(len, odd.values()))
    check_cells(count + len(odd) - SAMPLE_LINES, width)
    is_odd = np.zeros(count + len(odd), dtype=bool)
    is_odd[list(odd)] = True
    order = np.where(is_odd, count + is_odd.cumsum(), (~is_odd).cumsum()) - 1
    columns += [pa.repeat("", count)] * (width - len(columns))
    extra = (pa.array([row[k] if k < len(row) else "" for row in odd.values()], pa.string()) for k in range(width))
    return [pa.concat_arrays(pair).take(order) for pair in zip(columns, extra, strict=True)]

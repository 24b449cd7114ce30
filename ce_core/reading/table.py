"""A parsed file: named columns, each read as numbers as far as it can be."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ce_core.arrays import FloatArray
from ce_core.cells import quoted
from ce_core.checks import InputError
from ce_core.reading import names
from ce_core.reading.errors import listed, rows_named
from ce_core.reading.numbers import MISSING, THOUSANDS, is_match, is_word, read_numbers

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table
    title: str  # as the file has it; empty if the file has no header
    numbers: FloatArray  # NaN where a cell is not a number
    text: Any  # the cells as an Arrow array, or None where the numbers say it all
    lines: Indices
    side: str = ""  # "labels" or "predictions", after a join

    @cached_property
    def role(self) -> names.Role:
        return names.role(self.title)

    @cached_property
    def known(self) -> FloatArray:
        missing = np.isnan(self.numbers)
        return self.numbers[~missing] if missing.any() else self.numbers

    @cached_property
    def numeric(self) -> bool:
        """Mostly numbers: a few bad cells are to be reported, and must not change what the column is taken for."""
        return 2 * len(self.known) >= len(self.numbers)

    @cached_property
    def gappy(self) -> bool:
        """Mostly missing, but without words: what it does hold is numbers."""
        return not self.numeric and not any(is_word(self.cell(row)) for row in range(min(len(self.numbers), 50)))

    @cached_property
    def whole(self) -> bool:
        return bool(np.isfinite(self.known).all() and (self.known == np.floor(self.known)).all())

    @cached_property
    def within_0_and_1(self) -> bool:
        return self.numeric and bool(self.known.min() >= 0 and self.known.max() <= 1)

    @cached_property
    def levels(self) -> tuple[list[str], Indices]:
        """The different cells in order of appearance, and which of them each row has."""
        import pyarrow as pa

        encoded = (pa.array(self.numbers) if self.text is None else self.text).dictionary_encode()
        return [_shown(value) for value in encoded.dictionary.to_pylist()], encoded.indices.to_numpy().astype(np.intp)

    def cell(self, row: int) -> str:
        return _shown(float(self.numbers[row]) if self.text is None else self.text[int(row)].as_py())

    def cells(self) -> list[str]:
        return list(map(_shown, self.numbers.tolist())) if self.text is None else list(self.text.to_pylist())

    def take(self, rows: Indices) -> "Column":
        text = None if self.text is None else self.text.take(rows)
        return replace(self, numbers=self.numbers[rows], text=text, lines=self.lines[rows])

    def refuse(self, bad: NDArray[np.bool_], advice: str) -> NoReturn:
        raise InputError(self.describe(bad, advice))

    def describe(self, bad: NDArray[np.bool_], advice: str) -> str:
        """Say where the first bad cell is and what it holds, and which other rows are bad."""
        first, *others = np.flatnonzero(bad).tolist()
        cell = self.cell(first)
        if cell.casefold() in MISSING:
            advice = "Fill in the missing value, or remove the row."
        also = f" See also {rows_named(self.lines[others].tolist())}." if others else ""
        found = quoted(cell) if cell else "empty"
        return f"Row {self.lines[first]}, column {quoted(self.name)} is {found}. {advice}{also}"

    def require_numbers(self, allowed: NDArray[np.bool_] | None = None) -> FloatArray:
        bad = np.isnan(self.numbers) if allowed is None else np.isnan(self.numbers) & ~allowed
        if bad.any():
            unclear = is_match(THOUSANDS, self.cell(int(bad.argmax())))
            self.refuse(
                bad, "Its comma could mark thousands or decimals: use a point." if unclear else "Give a number."
            )
        return self.numbers


def _shown(value: str | float) -> str:
    return value if isinstance(value, str) else repr(value).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Table:
    """Parsed once, and then cheap to interpret in different ways."""

    columns: tuple[Column, ...]
    notes: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def rows(self) -> int:
        return len(self.columns[0].numbers)

    def pick(self, wanted: str | Sequence[str]) -> list[Column]:
        """Columns by name, in any letter case."""
        exact = {column.name: column for column in self.columns}
        picked = []
        for name in map(str, [wanted] if isinstance(wanted, str | int) else wanted):
            found = (
                [exact[name]] if name in exact else [c for c in self.columns if names.key(c.name) == names.key(name)]
            )
            if len(found) != 1:
                raise InputError(f"There is no column {quoted(name)}. The columns are {listed(self.names)}.")
            picked += found
        if len(set(picked)) < len(picked):
            raise InputError("The same column was chosen twice. Choose each once.")
        return picked


def make_table(columns: Sequence[Column], notes: Sequence[str] = ()) -> Table:
    """A table whose columns all have different names."""
    if not columns or not len(columns[0].numbers):
        raise InputError("There are no rows of data. Give a table with one row for each sample.")
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    unique = []
    for column in columns:
        name = column.name
        while name in taken:
            repeats[column.name] += 1
            name = f"{column.name} ({repeats[column.name] + 1})"
        taken.add(name)
        unique.append(replace(column, name=name))
    return Table(tuple(unique), tuple(notes))


def array_columns(array: NDArray[Any], name: str = "", classes: Sequence[str] = ()) -> list[Column]:
    """The columns of a 1-D or 2-D array. Those of a named array are called name_0, name_1 and so on."""
    import pyarrow as pa

    lines = np.arange(1, len(array) + 1)
    block = array.reshape(len(array), -1)
    width = block.shape[1]
    columns = []
    for k, cells in enumerate(block.T):
        title = name and (name if width == 1 else f"{name}_{classes[k] if len(classes) == width else k}")
        if cells.dtype.kind == "f":
            numbers, text = cells.astype(np.float64), None
        else:
            text = pa.array(cells.astype(str).tolist() if cells.dtype.kind in "SUO" else cells).cast(pa.string())
            numbers, text = read_numbers(text)
        columns.append(Column(title or f"column {k + 1}", title, numbers, text, lines))
    return columns

"""What a person can do to a table. Each edit takes a sheet and returns a new one."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ce_core import cells
from ce_core.checks import InputError
from ce_core.reading import class_indices, names
from ce_core.reading.numbers import is_word
from ce_core.reading.pastes import pasted_cells
from ce_core.scenario import Kind, Row
from ce_core.shares import normalised
from ce_core.sheet import Cell, Part, Sheet, put

T = TypeVar("T")
MAX_PASTE = 100_000


def _drop(items: Sequence[T], index: int) -> tuple[T, ...]:
    return (*items[:index], *items[index + 1 :])


def _require(sheet: Sheet, row: int = 0, column: int = 0) -> None:
    if not (0 <= row < len(sheet.scenario.values) and 0 <= column < len(sheet.scenario.classes)):
        raise InputError("That sample or class is no longer in the table.")


def type_cell(sheet: Sheet, part: Part, row: int, column: int, text: str) -> Sheet:
    _require(sheet, row, column)
    if part == "labels":
        sheet = set_soft(sheet, True)
    return sheet.enter(part, row, {column: text})


def drag(sheet: Sheet, row: int, texts: Sequence[str]) -> Sheet:
    _require(sheet, row, len(texts) - 1)
    return sheet.enter("values", row, dict(enumerate(texts)))


def pick_row(sheet: Sheet, row: int) -> Sheet:
    _require(sheet, row)
    return sheet.changed(row=row)


def pick_label(sheet: Sheet, row: int, column: int) -> Sheet:
    _require(sheet, row, column)
    scenario = sheet.scenario
    if scenario.soft:
        return sheet.enter("labels", row, {k: str(int(k == column)) for k in range(len(scenario.classes))})
    return sheet.changed(labels=put(scenario.labels, row, column))


def set_soft(sheet: Sheet, soft: bool) -> Sheet:
    """Turn the labels into rows, or each row into the class that it favours."""
    scenario = sheet.scenario
    if soft == scenario.soft:
        return sheet
    if not soft:
        drafts = {cell: text for cell, text in sheet.drafts.items() if cell.part != "labels"}
        return replace(sheet.changed(labels=tuple(scenario.true_classes)), drafts=drafts, soft_labels=scenario.labels)
    rows = [tuple(row) for row in scenario.targets.tolist()]
    for i, (old, label) in enumerate(zip(sheet.soft_labels, scenario.labels, strict=False)):
        if len(old) == len(scenario.classes) and old[label] == max(old):
            rows[i] = old
    return sheet.changed(labels=tuple(rows))


def set_kind(sheet: Sheet, kind: Kind) -> Sheet:
    """Show the same predictions the other way. Switching back returns untouched rows digit for digit."""
    scenario = sheet.scenario
    if kind == scenario.kind:
        return sheet

    def converted(i: int) -> Row:
        if kind == "probabilities":
            return normalised(scenario.probabilities[i].tolist())
        return tuple(round(z, 6) + 0.0 for z in scenario.logits[i].tolist())

    old = sheet.origins
    values = tuple(
        old[i][1] if i in old and old[i][0] == row else converted(i) for i, row in enumerate(scenario.values)
    )
    origins = dict(enumerate(zip(values, scenario.values, strict=True)))
    return replace(sheet.changed(kind=kind, values=values), origins=origins, recent=()).settled()


def add_sample(sheet: Sheet) -> Sheet:
    scenario = sheet.scenario
    if len(scenario.values) >= cells.MAX_SAMPLES:
        raise InputError(f"The table holds at most {cells.MAX_SAMPLES} samples.")
    count = len(scenario.classes)
    unsure = (0.0,) * count if scenario.kind == "logits" else normalised([1.0] * count)
    label = put((0.0,) * count, 0, 1.0) if scenario.soft else 0
    return sheet.changed(values=(*scenario.values, unsure), labels=(*scenario.labels, label))


def lead_with(sheet: Sheet, p: float) -> Sheet:
    """Put a sample in front of a two-class table, with probability `p` for the first class."""
    scenario = add_sample(sheet).scenario
    values, labels = ((rows[-1], *rows[:-1]) for rows in (scenario.values, scenario.labels))
    drafts = {cell._replace(row=cell.row + 1): text for cell, text in sheet.drafts.items()}
    return Sheet(replace(scenario, values=values, labels=labels), drafts).enter("values", 0, {0: str(p)})


def remove_sample(sheet: Sheet, row: int) -> Sheet:
    _require(sheet, row)
    scenario = sheet.scenario
    if len(scenario.values) == 1:
        raise InputError("The table needs at least one sample.")
    drafts = {
        cell._replace(row=cell.row - (cell.row > row)): text
        for cell, text in sheet.drafts.items()
        if cell.row != row or cell.part == "classes"
    }
    worked = max(0, scenario.row - (scenario.row >= row))
    smaller = replace(scenario, values=_drop(scenario.values, row), labels=_drop(scenario.labels, row), row=worked)
    return Sheet(smaller, drafts)


def add_class(sheet: Sheet) -> Sheet:
    """A new class starts with logit 0, or with probability 0 so that typed probabilities stay."""
    scenario = sheet.scenario
    if len(scenario.classes) >= cells.MAX_CLASSES:
        raise InputError(f"The table holds at most {cells.MAX_CLASSES} classes.")
    unused = (f"class {n}" for n in itertools.count(len(scenario.classes) + 1))
    wider = sheet.changed(
        classes=(*scenario.classes, next(name for name in unused if name not in scenario.classes)),
        values=tuple((*row, 0.0) for row in scenario.values),
        labels=tuple((*row, 0.0) for row in scenario.labels) if scenario.soft else scenario.labels,
        class_weight=scenario.class_weight and (*scenario.class_weight, 1.0),
    )
    # A row that waits as a whole goes on waiting as a whole.
    waiting = {
        Cell(part, row, len(scenario.classes)): "0"
        for part, row, _ in sheet.drafts
        if sheet.holds_shares(part) and set(sheet.line(part, row)) <= set(sheet.drafts)
    }
    return replace(wider, drafts={**sheet.drafts, **waiting})


def remove_class(sheet: Sheet, column: int) -> Sheet:
    """The other classes share its probability. Samples that belonged to it get the first class."""
    _require(sheet, column=column)
    scenario = sheet.scenario
    if len(scenario.classes) == cells.MIN_CLASSES:
        raise InputError(f"The table needs at least {cells.MIN_CLASSES} classes.")

    def without(row: Row, shares: bool) -> Row:
        rest = _drop(row, column)
        if shares:
            return rest if cells.sums_to_one(rest) else normalised(rest)
        return rest if max(rest) > -math.inf else (0.0,) * len(rest)

    smaller = replace(
        scenario,
        classes=_drop(scenario.classes, column),
        values=tuple(without(row, sheet.holds_shares("values")) for row in scenario.values),
        labels=tuple(
            without(label, True) if scenario.soft else 0 if label == column else label - (label > column)
            for label in scenario.labels
        ),
        class_weight=scenario.class_weight and _drop(scenario.class_weight, column),
    )
    drafts = {
        cell._replace(column=cell.column - (cell.column > column)): text
        for cell, text in sheet.drafts.items()
        if cell.column != column
    }
    return Sheet(smaller, drafts).settled()


def set_weight(sheet: Sheet, column: int, weight: float) -> Sheet:
    _require(sheet, column=column)
    weights = put(sheet.scenario.class_weight or (1.0,) * len(sheet.scenario.classes), column, float(weight))
    return sheet.changed(class_weight=None if set(weights) == {1.0} else weights)


def _label_column(header: list[str], grid: list[list[str]], classes: Sequence[str]) -> int | None:
    """The pasted column that is headed as labels, or holds class names, or is the last and holds only words."""
    columns = list(zip(*grid, strict=True))
    if len(columns) < 2:
        return None
    headed = [k for k, title in enumerate(header) if names.role(title) == "label" or names.key(title) == "class"]
    if len(headed) == 1 and all(is_word(cell) or cell.isdecimal() for cell in columns[headed[0]]):
        return headed[0] if len(columns) > len(classes) or len(header[headed[0]]) > 1 else None
    known = {names.key(name) for name in (*classes, *header, *(names.family(title)[1] for title in header))}
    worded = [k for k, column in enumerate(columns) if all(map(is_word, column))]
    matching = [k for k in worded if any(names.key(cell) in known for cell in columns[k])]
    return next(iter(matching or [k for k in worded if k == len(columns) - 1]), None)


def _class_names(header: list[str]) -> list[str]:
    """prob_cat and prob_dog name the classes cat and dog."""
    marked = len(header) > 1 and all(names.role(title) == "prediction" for title in header)
    return next(names.class_names(header)) if marked else header


def _pasted_label(label: str, classes: Sequence[str], number: int, last: bool) -> int:
    try:
        return int(class_indices(label, classes))
    except InputError:
        if label in map(str, range(len(classes))):
            return int(label)
    raise InputError(
        f"Pasted row {number} {'ends in' if last else 'has the label'} {cells.quoted(label)}, which is not a class. "
        f"Use a class's name, or its number from 0 to {len(classes) - 1}."
    )


def paste(sheet: Sheet, part: Part, row: int, column: int, text: str) -> Sheet:
    """Fill the table from a cell, as a spreadsheet does, adding samples and classes as needed.

    A header names the classes, and a column of class names gives the labels.
    """
    _require(sheet, row, column)
    if len(text) > MAX_PASTE:
        raise InputError(f"That paste has {len(text):,} characters. The table takes at most {MAX_PASTE:,}.")
    header, grid = pasted_cells(text)
    if not header and (part == "classes" or (len(grid[0]) > 1 and all(map(is_word, grid[0])))):
        header = grid.pop(0)
    labels: list[str] = []
    if (at := _label_column(header, grid, sheet.scenario.classes)) is not None:
        labels, header = [line.pop(at) for line in grid], header[:at] + header[at + 1 :]

    while len(sheet.scenario.classes) < column + max(map(len, [header, *grid])):
        sheet = add_class(sheet)
    while len(sheet.scenario.values) < row + len(grid):
        sheet = add_sample(sheet)
    if part == "labels":
        sheet = set_soft(sheet, True)
    sheet = sheet.enter("classes", 0, dict(enumerate(_class_names(header), column)))
    for i, line in enumerate(grid, row):
        sheet = sheet.enter("labels" if part == "labels" else "values", i, dict(enumerate(line, column)))
    for i, label in enumerate(labels):
        sheet = pick_label(sheet, row + i, _pasted_label(label, sheet.scenario.classes, i + 1, at == len(grid[0])))
    return sheet


def side_effects(old: Sheet, new: Sheet) -> str:
    """What typing or pasting had to change beyond the cells that it went into."""
    if added := new.scenario.classes[len(old.scenario.classes) :]:
        return f"The paste was wider than the table, so every sample gained {', '.join(map(cells.quoted, added))}."
    moved = [cell for cell in old.recent if cell in new.recent[1:] and old.text(cell) != new.text(cell)]
    changes = [f"{cells.quoted(new.scenario.classes[c.column])} from {old.text(c)} to {new.text(c)}" for c in moved]
    return f"To keep the row's sum at 1, this also changed {' and '.join(changes)}." if changes else ""

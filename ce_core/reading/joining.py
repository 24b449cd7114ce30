"""Predictions from one table and labels from another, row by row."""

from dataclasses import replace

import numpy as np

from ce_core.cells import quoted
from ce_core.checks import InputError
from ce_core.reading import names
from ce_core.reading.errors import check_cells, listed, rows_named
from ce_core.reading.table import Column, Indices, Table, array_columns, make_table


def join(predictions: Table, labels: Table, on: str | None = None) -> Table:
    """Match rows by the id column that the tables share, or by position if there is none."""
    keys = (predictions.pick(on)[0], labels.pick(on)[0]) if on else _shared_id(predictions, labels)
    left, right = list(predictions.columns), list(labels.columns)
    if keys:
        order = _match(*keys)
        right = [column.take(order) for column in right if column is not keys[1]]
        left.sort(key=lambda column: column is not keys[0])
        left[0] = replace(left[0], title="id")
        how = f"Labels were matched to predictions by {quoted(keys[0].name)}."
    elif predictions.rows == labels.rows:
        how = "There is no shared id column, so labels were matched to predictions in row order."
    elif labels.rows == 1 and len(left) == 1 and not left[0].title:
        left = array_columns(left[0].require_numbers()[None])
        how = "There is one label, so the predictions were read as the classes of one sample."
    else:
        raise InputError(
            f"There are {predictions.rows:,} rows of predictions but {labels.rows:,} of labels. "
            "Give one label for each row, or an id column in both."
        )
    check_cells(len(left[0].numbers), len(left) + len(right))
    taken = {column.name for column in left}
    columns = [replace(column, side="predictions") for column in left]
    for column in right:
        name = f"{column.name} (labels)" if column.name in taken or not column.title else column.name
        columns.append(replace(column, side="labels", name="label" if len(right) == 1 and not column.title else name))
    notes = [f"Predictions: {note}" for note in predictions.notes] + [f"Labels: {note}" for note in labels.notes]
    return make_table(columns, [*notes, how])


def _shared_id(predictions: Table, labels: Table) -> tuple[Column, Column] | None:
    ours, theirs = ([c for c in table.columns if c.role == "id"] for table in (predictions, labels))
    named = {names.key(column.title): column for column in labels.columns if column.title}
    shared = [(c, named[names.key(c.title)]) for c in predictions.columns if names.key(c.title) in named]
    # Row numbers are the last resort: a shuffled file that was saved again is numbered afresh.
    ids = [pair for pair in shared if pair[0].role == "id" and not _is_row_number(pair[0])]
    ids = ids or [pair for pair in shared if _could_be_id(pair[0]) and len(labels.columns) > 1]
    if ids:
        return next((pair for pair in ids if len(pair[0].levels[0]) == predictions.rows), ids[0])
    if not (ours and theirs):
        return None
    ours, theirs = ([c for c in side if not _is_row_number(c)] or side for side in (ours, theirs))
    if len(ours) == len(theirs) == 1 and _is_row_number(ours[0]) == _is_row_number(theirs[0]):
        return ours[0], theirs[0]
    raise InputError(
        f"The predictions have the ids {listed([c.name for c in ours])} and the labels "
        f"{listed([c.name for c in theirs])}. Give the id column the same name in both."
    )


def _is_row_number(column: Column) -> bool:
    return names.key(column.title) in ("index", "unnamed:0")


def _could_be_id(column: Column) -> bool:
    if column.role != "plain" or (column.numeric and (not column.whole or column.within_0_and_1)):
        return False
    return len(column.levels[0]) == len(column.numbers)


def _match(ours: Column, theirs: Column) -> Indices:
    """For each row of the predictions, the row of the labels that has its id."""
    import pyarrow as pa
    import pyarrow.compute as pc

    sides = {"predictions": ours, "labels": theirs}
    ids = [pc.replace_substring_regex(pa.array(c.cells()), r"^(\d+)\.0$", r"\1") for c in sides.values()]
    for (side, column), cells in zip(sides.items(), ids, strict=True):
        if (empty := pc.equal(cells, "").to_numpy(zero_copy_only=False)).any():
            raise InputError(f"In the {side}, the id is empty in {rows_named(column.lines[empty].tolist())}.")
        codes = cells.dictionary_encode().indices.to_numpy()
        if (counts := np.bincount(codes)).max() > 1:
            rows = np.flatnonzero(codes == (counts > 1).argmax())
            raise InputError(
                f"In the {side}, {rows_named(column.lines[rows].tolist())} have the same id, "
                f"{quoted(column.cell(rows[0]))}. Give each row its own id."
            )
    found = [pc.index_in(ids[i], ids[1 - i]).fill_null(-1).to_numpy().astype(np.intp) for i in (0, 1)]
    for (side, column), places, other in zip(sides.items(), found, ("labels", "predictions"), strict=True):
        if len(lost := np.flatnonzero(places < 0)):
            raise InputError(
                f"The {other} have no match for {rows_named(column.lines[lost].tolist())} of the {side}, starting "
                f"with the id {quoted(column.cell(lost[0]))}. Give both files the same ids."
            )
    return np.asarray(found[0])

"""NumPy and Parquet files. Sizes are checked from their headers, before anything is unpacked."""

import io
import math
import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ce_core.cells import quoted
from ce_core.checks import InputError
from ce_core.reading.errors import check_bytes, check_cells, listed
from ce_core.reading.numbers import read_numbers
from ce_core.reading.table import Column, Table, array_columns, make_table

CLASS_LISTS = ("classes", "classes_", "class_names", "label_names", "target_names")


def _cells_in(data: bytes) -> int:
    file, npy = io.BytesIO(data), np.lib.format
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(file)
    if dtype.hasobject:
        raise InputError(
            "An array holds Python objects, saved as a pickle, which could run code when opened. "
            "Convert it with .astype(float) or .astype(str), and save it again."
        )
    if dtype.kind not in "biufSU":
        raise InputError(f"An array holds {dtype} values. Save plain numbers or names.")
    check_cells(math.prod(shape), 1)
    if math.prod(shape) * dtype.itemsize > len(data):
        raise InputError("An array is shorter than its header says, so the file is incomplete. Save it again.")
    return math.prod(shape)


def read_npy(data: bytes) -> NDArray[Any]:
    if not _cells_in(data):
        raise InputError("An array is empty. Give one row for each sample.")
    return np.asarray(np.load(io.BytesIO(data), allow_pickle=False))


def read_npz(members: dict[str, bytes]) -> Table:
    check_cells(sum(map(_cells_in, members.values())), 1)
    arrays = {name.removesuffix(".npy"): read_npy(data) for name, data in members.items()}
    lists = [arrays.pop(name) for name in CLASS_LISTS if name in arrays and len(arrays) > 2]
    classes = lists[0].astype(str).ravel().tolist() if lists else []
    tables = {name: array for name, array in arrays.items() if array.ndim in (1, 2)}
    if not tables or len({len(array) for array in tables.values()}) > 1:
        shapes = [f"{name} {array.shape}" for name, array in arrays.items()]
        raise InputError(f"The arrays are {listed(shapes)}. Save arrays with one row for each sample.")
    check_cells(1, sum(array[0].size for array in tables.values()))
    notes = ["Read as NumPy arrays."]
    if skipped := [name for name in arrays if name not in tables]:
        notes.append(f"Skipped {listed(skipped)}: not one row for each sample.")
    columns = []
    for name, array in tables.items():
        unnamed = re.fullmatch(r"arr_\d+", name) and not classes
        columns += [replace(c, title="") if unnamed else c for c in array_columns(array, name, classes)]
    return make_table(columns, notes)


def read_parquet(data: bytes, max_bytes: int) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    about = pq.read_metadata(pa.BufferReader(data))
    check_cells(about.num_rows, about.num_columns)
    chunks = [about.row_group(i).column(k) for i in range(about.num_row_groups) for k in range(about.num_columns)]
    check_cells(sum(chunk.num_values for chunk in chunks), 1)
    check_bytes(sum(chunk.total_uncompressed_size for chunk in chunks), max_bytes, "Unpacked, the file")
    leaves = [about.schema.column(k) for k in range(about.num_columns)]
    check_bytes(about.num_rows * sum(max(leaf.length, 0) for leaf in leaves), max_bytes, "Unpacked, the file")
    # Repeated text stays packed until its full size is known.
    file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=[leaf.path for leaf in leaves])
    table = file.read(use_threads=False).flatten()
    lines = np.arange(1, len(table) + 1)
    columns, notes, size = [], ["Read as Parquet."], 0
    for index in (table.schema.pandas_metadata or {}).get("index_columns", []):
        if isinstance(index, dict) and index["name"]:  # pandas stores a regular index as a range only
            columns += array_columns(index["start"] + index["step"] * (lines - 1), str(index["name"]))
    for name, chunked in zip(table.column_names, table.columns, strict=True):
        for title, cells in _flat(re.sub(r"__index_level_\d+__", "index", name), chunked.combine_chunks()):
            size += _text_size(cells)
            check_bytes(size, max_bytes, "Unpacked, the file")
            if pa.types.is_floating(cells.type):
                columns.append(Column(title, title, cells.cast("float64").to_numpy(zero_copy_only=False), None, lines))
                continue
            try:
                columns.append(Column(title, title, *read_numbers(cells.cast("string").fill_null("")), lines))
            except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
                notes.append(f"Skipped column {quoted(title)}, which holds neither numbers nor text.")
    return make_table(columns, notes)


def _text_size(cells: Any) -> int:
    import pyarrow as pa
    import pyarrow.compute as pc

    if not pa.types.is_dictionary(cells.type) or pa.types.is_primitive(cells.type.value_type):
        return 0
    return int(pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0)


def _flat(name: str, cells: Any) -> list[tuple[str, Any]]:
    """A column of lists of numbers becomes one column for each place."""
    import pyarrow as pa
    import pyarrow.compute as pc

    is_list = pa.types.is_list(cells.type) or pa.types.is_large_list(cells.type)
    if not (is_list or pa.types.is_fixed_size_list(cells.type)) or not pa.types.is_primitive(cells.type.value_type):
        return [(name, cells)]
    lengths = pc.list_value_length(cells).drop_null().unique().to_pylist()
    if len(lengths) != 1:
        return [(name, cells)]
    check_cells(len(cells), lengths[0])
    return [(f"{name}_{k}", pc.list_element(cells, k)) for k in range(lengths[0])]

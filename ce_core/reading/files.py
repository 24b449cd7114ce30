"""A file to a table. The format is told from the content, since an upload may have no name."""

import gzip
import io
import os
import zipfile
from typing import BinaryIO

from ce_core.checks import InputError
from ce_core.reading.errors import MAX_BYTES, check_bytes
from ce_core.reading.packed import read_npy, read_npz, read_parquet
from ce_core.reading.pastes import table_from_array, table_from_text
from ce_core.reading.table import Table
from ce_core.reading.workbooks import read_workbook

Source = str | os.PathLike[str] | BinaryIO
FORMATS = "Save it as CSV, TSV, xlsx, Parquet or npz."
PICKLE = f"This file is a pickle, which could run code when opened, so it is not read. {FORMATS}"
MAX_MEMBERS = 2000


def read_table(source: Source, *, max_bytes: int = MAX_BYTES, sheet: str | None = None) -> Table:
    """Read a path or a binary file. `max_bytes` also bounds what a compressed file unpacks to."""
    try:
        if isinstance(source, str | os.PathLike):
            check_bytes(os.path.getsize(source), max_bytes)
            with open(source, "rb") as file:
                data = file.read(max_bytes + 1)
        else:
            if source.seekable():
                source.seek(0)
            data = source.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror or error}.") from None
    check_bytes(len(data), max_bytes)
    if isinstance(data, str):
        return table_from_text(data)
    try:
        unpacked = _unpack(data, max_bytes, sheet)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # no library lists its exceptions for a damaged file, and Rust's are not Exceptions
        raise InputError(f"The file is damaged or incomplete. {FORMATS}") from error
    if isinstance(unpacked, Table):
        return unpacked
    text = _decode(unpacked)
    del data, unpacked
    return table_from_text(text)


def _unpack(data: bytes, max_bytes: int, sheet: str | None) -> Table | bytes:
    """The table in a binary format, or else the bytes of a text."""
    if data.startswith(b"\x1f\x8b"):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(max_bytes + 1)
        check_bytes(len(data), max_bytes, "Unpacked, the file")
    if data.startswith(b"PK\x03\x04"):
        members = _unzip(data, max_bytes)
        if "xl/workbook.xml" in members:
            return read_workbook(members, max_bytes, sheet)
        if any(name.endswith(".pkl") for name in members):
            raise InputError(PICKLE)
        if members and all(name.endswith(".npy") for name in members):
            return read_npz(members)
        if len(members) != 1:
            raise InputError(f"This archive is not one table. {FORMATS}")
        (data,) = members.values()
    if data.startswith(b"PAR1"):
        return read_parquet(data, max_bytes)
    if data.startswith(b"\x93NUMPY"):
        return table_from_array(read_npy(data))
    if data[:1] == b"\x80" and data[1:2] in b"\x02\x03\x04\x05":
        raise InputError(PICKLE)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"This is an old Excel file, or one with a password. {FORMATS}")
    return data


def _unzip(data: bytes, max_bytes: int) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and not m.filename.startswith("__MACOSX/")]
        check_bytes(sum(member.file_size for member in members), max_bytes, "Unpacked, the file")
        stored = all(m.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members)
        if len(members) > MAX_MEMBERS or not stored:
            raise InputError(f"This kind of archive is not read. {FORMATS}")
        # Asking for the declared size stops a member that holds more than it declares.
        return {member.filename: archive.open(member).read(member.file_size) for member in members}


def _decode(data: bytes) -> str:
    import charset_normalizer

    best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise InputError(f"The file is not text in UTF-8, UTF-16 or Windows-1252, nor another known format. {FORMATS}")
    return str(best)

"""Numbers as people and programs write them. The text is matched, never evaluated."""

import re
from typing import Any

import numpy as np

from ce_core.arrays import FloatArray

MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "<na>", "none", "null", "?", "-"])
THOUSANDS = r"[+-]?[1-9][0-9]{0,2},[0-9]{3}"
DECIMAL = r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity)"
# Applied in turn to a cell in lower case. Python and Arrow read these patterns alike.
SPELLINGS = (
    ("[−–‐‑]", "-"),
    ("∞", "inf"),
    ("^'|[\u00a0\u202f\u200b]", ""),
    (r"^(?:tensor|np\.float[0-9]+|np\.int[0-9]+)\(([^,()]*)(?:,.*)?\)$", r"\1"),
    (r" ?[×x] ?10\^", "e"),
    ("^- ", "-"),
    (r"^(?:np\.)?true_?$", "1"),
    (r"^(?:np\.)?false_?$", "0"),
    (",", "."),
)
QUANTITY = rf"^(?P<top>{DECIMAL}) ?(?:(?P<percent>%)|/ ?(?P<bottom>{DECIMAL}))?$"


def is_match(pattern: str, cell: str) -> bool:
    return re.fullmatch(pattern, cell) is not None


def is_number(cell: str) -> bool:
    """
    >>> [is_number(cell) for cell in ("−1,5", "50%", "1/3", "cat", "")]
    [True, True, True, False, False]
    """
    plain = cell.lower()
    if is_match(DECIMAL, plain):
        return True
    for pattern, replacement in SPELLINGS:
        plain = re.sub(pattern, replacement, plain)
    return is_match(QUANTITY, plain)


def is_word(cell: str) -> bool:
    return cell.casefold() not in MISSING and not is_number(cell)


def read_numbers(text: Any, decimal_commas: bool = False) -> tuple[FloatArray, Any]:
    """An Arrow array of cells as numbers (NaN for anything else), and the text if it is still needed.

    "1,234" counts as a number only if `decimal_commas` says that other cells have settled what a comma means.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    try:
        numbers = _floats(pc.replace_substring(text, ",", ".") if decimal_commas else text)
    except pa.ArrowInvalid:
        encoded = text.dictionary_encode()
        return _spelled_out(encoded.dictionary, decimal_commas)[encoded.indices.to_numpy()], text
    # Whole numbers may be ids, such as 007, which only their text tells apart.
    return numbers, text if (numbers == np.floor(numbers)).all() else None


def _floats(text: Any) -> FloatArray:
    return np.asarray(text.cast("float64").to_numpy(zero_copy_only=False))


def _spelled_out(text: Any, decimal_commas: bool) -> FloatArray:
    import pyarrow.compute as pc

    plain = pc.utf8_lower(text)
    for pattern, replacement in SPELLINGS:
        plain = pc.replace_substring_regex(plain, pattern, replacement)
    if not decimal_commas:
        plain = pc.if_else(pc.match_substring_regex(text, f"^{THOUSANDS}$"), "", plain)
    top, percent, bottom = pc.extract_regex(plain, QUANTITY).flatten()
    divisor = _floats(pc.if_else(pc.equal(bottom, ""), pc.if_else(pc.equal(percent, ""), "1", "100"), bottom))
    with np.errstate(all="ignore"):
        return np.where(divisor == 0, np.nan, _floats(top) / divisor)

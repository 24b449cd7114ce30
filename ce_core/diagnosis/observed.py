"""The number that a person saw, and how many digits of it they saw."""

import math
import re
import reprlib
from decimal import Decimal
from typing import NamedTuple

from ce_core.checks import InputError

LONGEST_TEXT = 500
# What a printout says about its number: shape=(), device='cuda:0', grad_fn=<NllLossBackward0>, R's [1].
DECORATION = re.compile(r"\b(?:shape|device|dtype|grad_fn)\s*=\s*(?:\([^)]*\)|<[^>]*>|[^\s,)]+)|^\[1\](?=\s+\S)")
NUMBER = re.compile(
    r"(?<![\w.])[-+]?(?:(?:\d+(?:\.\d*|,\d+)?|\.\d+)(?:e[-+]?\d{1,3})?|nan|inf(?:inity)?)(?!\w|\.\d)", re.ASCII
)
AFTER_LOSS = re.compile(r"\bloss['\"]?\s*[:=]\s*(\S+)")
TYPESET = str.maketrans("−–⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "---0123456789")


class Observed(NamedTuple):
    value: float
    rounding: float  # half a unit of its last digit


def read_observed(observed: str | float) -> Observed:
    """Find the one number in a printout. Of a log line's many numbers, take the one that follows "loss:".

    >>> read_observed("tensor(0.5514, grad_fn=<NllLossBackward0>)")
    Observed(value=0.5514, rounding=5e-05)
    """
    text = str(observed).strip()
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is {len(text):,} characters long. Give only the loss that you saw, such as 0.5514.")
    plain = DECORATION.sub("", text.lower().replace("×10", "e").translate(TYPESET).replace("∞", "inf"))
    found = NUMBER.findall(plain)
    if len(found) > 1:
        found = NUMBER.findall(" ".join(AFTER_LOSS.findall(plain))) or found
    if len(found) != 1:
        count = f"are {len(found)} numbers" if found else "is no number"
        raise InputError(f"There {count} in {reprlib.repr(text)}. Give the one loss that you saw, such as 0.5514.")

    digits = found[0].replace(",", ".")
    value = float(digits)
    if not math.isfinite(value):
        return Observed(value, 0.0)
    # PyTorch and NumPy print a bare point, as in tensor(100.), only after an exactly whole number.
    exponent = -4 if digits.endswith(".") else Decimal(digits).as_tuple().exponent
    return Observed(value, float(f"0.5e{exponent}"))

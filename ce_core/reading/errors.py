"""The size limits, and refusals that a page can answer with a picker or a button."""

from collections.abc import Sequence

from ce_core.cells import quoted
from ce_core.checks import InputError

MAX_BYTES = 100 * 2**20
MAX_CELLS = 10_000_000
MAX_COLUMNS = 60_000  # room for the 50,257 tokens of GPT-2
SHOWN = 8


class Ambiguous(InputError):
    """More than one reading fits. The attributes hold the choices; `kinds` and `positives` only if in doubt."""

    def __init__(
        self,
        message: str,
        label_candidates: Sequence[str] = (),
        prediction_candidates: Sequence[str] = (),
        kinds: Sequence[str] = (),
        positives: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.label_candidates = list(label_candidates)
        self.prediction_candidates = list(prediction_candidates)
        self.kinds = list(kinds)
        self.positives = list(positives)


class Miscoded(InputError):
    """Labels in another coding. `fix` says, in a button's words, what `recode=True` would do."""

    def __init__(self, message: str, fix: str = "") -> None:
        super().__init__(message)
        self.fix = fix


class Unnormalised(InputError):
    """Probabilities that do not sum to 1. `normalise=True` divides each row by its sum."""


def listed(names: Sequence[str]) -> str:
    """The first few names, quoted."""
    return _some([quoted(name) for name in names[:SHOWN]], len(names))


def rows_named(lines: Sequence[int]) -> str:
    """
    >>> rows_named([3]), rows_named([3, 5, 9])
    ('row 3', 'rows 3, 5 and 9')
    """
    return ("row " if len(lines) == 1 else "rows ") + _some([str(line) for line in lines[:SHOWN]], len(lines))


def _some(shown: list[str], count: int) -> str:
    if count > len(shown):
        shown = [*shown, f"{count - len(shown):,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]])) or "none"


def check_bytes(size: int, limit: int, what: str = "The file") -> None:
    if size > limit:
        raise InputError(f"{what} is larger than the limit of {limit / 2**20:.3g} MB. Keep fewer rows or columns.")


def check_cells(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Keep fewer columns.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"The table has more than the limit of {MAX_CELLS:,} cells. Keep fewer rows or columns.")

"""Keeping a row of probabilities at a sum of exactly 1, in digits that a person would write."""

from collections.abc import Sequence
from decimal import Decimal

from ce_core.cells import sums_to_one
from ce_core.scenario import Row


def share_out(total: Decimal, sizes: Sequence[float], places: int = 4) -> list[Decimal]:
    """Split `total` in proportion to `sizes`. The largest share takes up the rounding."""
    weights = [Decimal(repr(float(size))) for size in sizes] if any(sizes) else [Decimal(1)] * len(sizes)
    whole = sum(weights)
    exact = [total * weight / whole for weight in weights]
    # A small share keeps its leading digits, since its logarithm depends on them.
    shares = [round(share, max(places, places - 2 - share.adjusted())) if share else share for share in exact]
    shares[weights.index(max(weights))] += total - sum(shares)
    return shares


def normalised(row: Sequence[float]) -> Row:
    """
    >>> normalised([0.9, 0.6, 0.5])
    (0.45, 0.3, 0.25)
    """
    return tuple(map(float, share_out(Decimal(1), row, places=6)))


def rebalanced(row: Sequence[float], typed: Sequence[int]) -> Row:
    """Restore the sum of 1. The cells in `typed`, newest first, give way only when the others cannot.

    >>> rebalanced([0.7, 0.25, 0.25], typed=[0])
    (0.7, 0.15, 0.15)
    >>> rebalanced([0.7, 0.2, 0.15], typed=[1, 0])
    (0.7, 0.2, 0.1)
    """
    if sums_to_one(row):
        return tuple(row)
    kept = typed[: len(row) - 1]
    result = [Decimal(repr(value)) for value in row]
    left = Decimal(1)
    for k in kept:
        result[k] = min(result[k], left)
        left -= result[k]
    free = [k for k in range(len(row)) if k not in kept]
    for k, share in zip(free, share_out(left, [row[k] for k in free]), strict=True):
        result[k] = share
    return tuple(map(float, result))

"""From one loss for each sample to the number that is reported."""

import math
from typing import Literal

import numpy as np

from ce_core.arrays import FloatArray, in_unit
from ce_core.checks import InputError

Reduction = Literal["mean", "sum", "none"]


def reduce_losses(losses: FloatArray, reduction: Reduction, total_weight: float, unit: float) -> float | FloatArray:
    """Keep the losses, add them up, or average them: their sum over `total_weight`, which is usually N.

    >>> reduce_losses(np.array([1.0, 2.0]), "mean", total_weight=2, unit=1.0)
    1.5
    """
    losses = in_unit(losses, unit)
    if reduction == "none":
        return losses
    if reduction not in ("mean", "sum"):
        raise InputError(f'reduction is {reduction!r}. Use "mean", "sum" or "none".')
    if reduction == "mean" and total_weight == 0:
        raise InputError(
            "Every row is ignored or has weight 0, so the mean would be 0 / 0. "
            'Keep at least one row, or use reduction="sum".'
        )
    divisor = total_weight if reduction == "mean" else 1.0
    with np.errstate(over="ignore"):
        result = float(losses.sum() / divisor)
        if result < math.inf:
            return result
        # A sum can be too large for a float although the mean is not, and rounding must not carry it past its bound.
        return float(min((losses / divisor).sum(), losses.max() * (losses.size / divisor)))

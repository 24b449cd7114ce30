"""Cross-entropy, for samples that each belong to one of K classes, and its gradient.

In the formulas t is the label, p the predicted probability and z the logit.
"""

import math
from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from ce_core import checks
from ce_core.activations import shift
from ce_core.arrays import (
    FloatArray,
    Numbers,
    as_float64,
    careful_row_sums,
    in_unit,
    log,
    row_blocks,
    row_sums,
    weigh,
)
from ce_core.batch import Batch, read_batch
from ce_core.reduction import Reduction, reduce_losses

# Between these bounds an exponential keeps all its digits.
SMALLEST_SAFE, LARGEST_SAFE = 1e-300, 1e300


@overload
def cross_entropy(
    labels: ArrayLike,
    *,
    logits: ArrayLike | None = ...,
    probabilities: ArrayLike | None = ...,
    class_weight: ArrayLike | None = ...,
    sample_weight: ArrayLike | None = ...,
    label_smoothing: float = ...,
    ignore_index: int | None = ...,
    reduction: Literal["mean", "sum"] = ...,
    base: float = ...,
) -> float: ...
@overload
def cross_entropy(
    labels: ArrayLike,
    *,
    logits: ArrayLike | None = ...,
    probabilities: ArrayLike | None = ...,
    class_weight: ArrayLike | None = ...,
    sample_weight: ArrayLike | None = ...,
    label_smoothing: float = ...,
    ignore_index: int | None = ...,
    reduction: Literal["none"],
    base: float = ...,
) -> FloatArray: ...
def cross_entropy(
    labels: ArrayLike,
    *,
    logits: ArrayLike | None = None,
    probabilities: ArrayLike | None = None,
    class_weight: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    label_smoothing: float = 0.0,
    ignore_index: int | None = None,
    reduction: Reduction = "mean",
    base: float = math.e,
) -> float | FloatArray:
    """−Σ_k t_k log p_k for each sample, then their mean. With a class index as label it is −log p_true.

    Give `logits` or `probabilities`, as samples × classes or as one flat sample.
    `labels` are class indices from 0, or rows of the same shape as the predictions.

    >>> cross_entropy([0, 1], probabilities=[[0.5, 0.5], [0.75, 0.25]], base=2)
    1.5
    >>> round(cross_entropy([1, 0, 0], logits=[2.0, 1.0, 0.1]), 4)
    0.417
    """
    kind, predictions = checks.choose_predictions(logits, probabilities)
    batch = read_batch(labels, kind, predictions, class_weight, sample_weight, ignore_index)
    smoothing, unit = checks.as_smoothing(label_smoothing), checks.nats_per_unit(base)

    if batch.has_indices and smoothing == 0:
        losses = _true_class_losses(batch, kind)
    else:
        losses = _all_class_losses(batch, kind, smoothing)
    if batch.row_weight is not None:
        losses = weigh(batch.row_weight, losses)
    return reduce_losses(losses.reshape(batch.shape[:-1]), reduction, batch.total_weight(), unit)


def cross_entropy_gradient(
    labels: ArrayLike,
    *,
    logits: ArrayLike,
    class_weight: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    label_smoothing: float = 0.0,
    ignore_index: int | None = None,
    base: float = math.e,
) -> FloatArray:
    """The slope of each sample's own loss along each of its logits: p − t.

    With weights or smoothing the loss is −Σ_k u_k log p_k, and the slope is p_k Σ_j u_j − u_k.

    >>> cross_entropy_gradient(0, logits=[0.0, 0.0])
    array([-0.5,  0.5])
    """
    batch = read_batch(labels, "logits", logits, class_weight, sample_weight, ignore_index)
    smoothing, unit = checks.as_smoothing(label_smoothing), checks.nats_per_unit(base)
    checks.check_logits(batch.predictions)

    gradient = np.empty(batch.predictions.shape)
    for rows in row_blocks(gradient.shape):
        shifted = shift(batch.predictions[rows])
        u = _term_weights(batch, rows, smoothing)
        # The same slope, arranged so that a p near 1 is never subtracted from a label of 1.
        slopes = shifted.probabilities() * (careful_row_sums(u)[:, None] - u) - u * shifted.complements()
        if batch.row_weight is not None:
            slopes *= batch.row_weight[rows, None]
        gradient[rows] = in_unit(slopes, unit)
    return gradient.reshape(batch.shape)


def smooth(targets: ArrayLike, label_smoothing: float) -> FloatArray:
    """Share a part ε of each label row equally among its K classes: (1 − ε) t + ε / K.

    >>> smooth([1, 0], 0.2)
    array([0.9, 0.1])
    """
    t, epsilon = as_float64(targets), checks.as_smoothing(label_smoothing)
    return as_float64((1 - epsilon) * t + epsilon / t.shape[-1])


def _term_weights(batch: Batch, rows: slice, smoothing: float) -> FloatArray:
    """u, which multiplies each −log p: the smoothed label times the class weight."""
    targets = smooth(batch.targets(rows), smoothing)
    return targets if batch.class_weight is None else targets * batch.class_weight


def _all_class_losses(batch: Batch, kind: str, smoothing: float) -> FloatArray:
    """The definition, term by term: −Σ_k u_k ln p_k."""
    table = batch.predictions
    if kind == "logits":
        checks.check_logits(table)
    else:
        checks.check_distributions(table, kind)
    losses = np.empty(len(table))
    for rows in row_blocks(table.shape):
        log_p = shift(table[rows]).log_probabilities() if kind == "logits" else log(table[rows])
        losses[rows] = -careful_row_sums(weigh(_term_weights(batch, rows, smoothing), log_p))
    return losses


def _true_class_losses(batch: Batch, kind: str) -> FloatArray:
    """With a one-hot label, every term vanishes but one: −ln p_true."""
    table, y = batch.predictions, batch.labels
    if kind == "logits":
        losses = _surprise_from_logits(table, y)
    else:
        checks.check_distributions(table, kind)
        losses = -log(table[np.arange(len(y)), y])
    return losses if batch.class_weight is None else weigh(batch.class_weight[y], losses)


def _surprise_from_logits(z: Numbers, y: Numbers) -> FloatArray:
    """−ln p_true = ln(1 + others × exp(−z_true)), where others is the sum of the other classes' exp(z).

    Nothing is subtracted, so no digits are lost, and it is the quickest form as well.
    """
    samples, classes = z.shape
    losses, safe = np.empty(samples), np.empty(samples, dtype=bool)
    for rows in row_blocks(z.shape):
        with np.errstate(all="ignore"):  # a row that overflows is marked unsafe and done again below
            block = np.ascontiguousarray(z[rows], np.float64)
            exps, true_cells = np.exp(block), np.arange(0, block.size, classes) + y[rows]
            exps.ravel()[true_cells] = 0.0
            others, scale = row_sums(exps), np.exp(-block.ravel()[true_cells])
            odds = others * scale
            losses[rows] = np.log1p(odds)
        safe[rows] = (np.minimum(others, scale) > SMALLEST_SAFE) & (odds < LARGEST_SAFE)

    if not safe.all():
        checks.check_logits(z)  # NaN and +∞ always make a row unsafe, so only now is it worth looking
        unsafe = np.flatnonzero(~safe)
        for part in row_blocks((len(unsafe), classes)):
            again = unsafe[part]
            losses[again] = -shift(z[again]).log_probabilities()[np.arange(len(again)), y[again]]
    return losses

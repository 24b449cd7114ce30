"""The arguments of a cross-entropy, checked and laid out as one row for each sample."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ce_core import checks
from ce_core.arrays import FloatArray, Numbers, as_float64
from ce_core.checks import InputError


@dataclass(frozen=True)
class Batch:
    predictions: Numbers  # samples × classes; their values are checked by whoever knows their kind
    shape: tuple[int, ...]  # of the predictions as they were given
    labels: Numbers  # a class index for each sample, or samples × classes
    class_weight: FloatArray | None
    row_weight: FloatArray | None  # the sample weight, or 0 for an ignored row

    @property
    def has_indices(self) -> bool:
        return self.labels.ndim == 1

    def targets(self, rows: slice) -> FloatArray:
        """Some samples' labels as rows: an index becomes a one-hot row."""
        labels = self.labels[rows]
        if self.has_indices:
            return as_float64(labels[:, None] == np.arange(self.shape[-1]))
        return as_float64(labels)

    def total_weight(self) -> float:
        """What the mean divides by. As in PyTorch, class weights count only when labels are indices."""
        if self.has_indices and self.class_weight is not None:
            weights = self.class_weight[self.labels]
            return float(np.sum(weights if self.row_weight is None else weights * self.row_weight))
        return len(self.labels) if self.row_weight is None else float(self.row_weight.sum())


def read_batch(
    labels: ArrayLike,
    kind: str,
    predictions: ArrayLike,
    class_weight: ArrayLike | None,
    sample_weight: ArrayLike | None,
    ignore_index: int | None,
) -> Batch:
    """Check that labels, predictions and weights fit each other."""
    table, shape = checks.as_rows(predictions, kind)
    samples, classes = table.shape
    if len(shape) > 2:
        raise InputError(f"The {kind} have shape {shape}. Reshape them to samples × classes.")
    given = checks.as_numbers(labels, "labels", flat_is_row=len(shape) == 1)
    class_weights = row_weights = None
    if class_weight is not None:
        class_weights = checks.as_weights(class_weight, "class_weight", classes, "class")
    if sample_weight is not None:
        row_weights = checks.as_weights(sample_weight, "sample_weight", samples, "row")

    if given.shape == shape or given.shape == table.shape:
        if ignore_index is not None:
            raise InputError("ignore_index needs class indices. To skip a label row, use sample_weight.")
        label_rows = given.reshape(table.shape)
        checks.check_distributions(label_rows, "labels")
        return Batch(table, shape, label_rows, class_weights, row_weights)

    if given.ndim > 1 or given.size != samples:
        raise InputError(
            f"The labels have shape {given.shape}, but the {kind} have shape {shape}. Give one class index "
            f"for each row, shape {shape[:-1]}, or one label row for each, shape {shape}."
        )
    given = given.reshape(samples)
    indices = checks.as_class_indices(given, classes, ignore_index)
    if ignore_index is not None:
        row_weights = np.where(given == ignore_index, 0.0, 1.0 if row_weights is None else row_weights)
    return Batch(table, shape, indices, class_weights, row_weights)

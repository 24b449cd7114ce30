"""Everything that /score says about a table of predictions. Losses are in nats."""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ce_core import frameworks
from ce_core.activations import sigmoid, softmax
from ce_core.arrays import FloatArray, log
from ce_core.binary import binary_cross_entropy
from ce_core.display import number
from ce_core.multiclass import cross_entropy
from ce_core.reading import Predictions

FEWEST_FOR_INTERVAL = 10
COLDEST, HOTTEST = 0.05, 20.0


def margin(values: FloatArray) -> float | None:
    """Half the width of Student's 95% interval for the mean, if there are rows enough for one."""
    if len(values) < FEWEST_FOR_INTERVAL or not np.isfinite(values).all():
        return None
    freedom, scale = len(values) - 1, float(np.abs(values).max()) or 1.0  # scaled, so that no square overflows
    t = 1.959964 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3  # Fisher's series for the quantile
    return t * float((values / scale).std(ddof=1)) / math.sqrt(len(values)) * scale


class Bin(NamedTuple):
    predicted: float
    observed: float
    size: int


@dataclass(frozen=True)
class Report:
    data: Predictions

    @property
    def multiclass(self) -> bool:
        return self.data.task == "multiclass"

    def _cells(self, labels: NDArray[Any], **predictions: Any) -> FloatArray:
        loss = cross_entropy if self.multiclass else binary_cross_entropy
        return np.asarray(loss(labels, **predictions, reduction="none"))

    @cached_property
    def cells(self) -> FloatArray:
        """A loss for each row; in a multi-label table, for each cell."""
        return self._cells(self.data.labels, **{self.data.kind: self.data.values})

    @cached_property
    def losses(self) -> FloatArray:
        return _by_row(self.cells)

    @cached_property
    def mean(self) -> float:
        return float(self.data.loss())

    @cached_property
    def finite(self) -> NDArray[np.bool_]:
        return np.isfinite(self.losses)

    @cached_property
    def finite_mean(self) -> float | None:
        return float(_mean(self.losses[self.finite])) if self.finite.any() else None

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        half = margin(self.losses)
        return None if half is None else (max(0.0, self.mean - half), self.mean + half)

    @cached_property
    def probabilities(self) -> FloatArray:
        values = self.data.values
        return values if self.data.kind == "probabilities" else softmax(values) if self.multiclass else sigmoid(values)

    @property
    def uniform(self) -> float:
        return math.log(len(self.data.classes) if self.multiclass else 2)

    @cached_property
    def base_losses(self) -> FloatArray:
        """Each row's loss if every row were given the classes' overall frequencies."""
        labels, values = self.data.labels, self.data.values
        counted = np.bincount(labels, minlength=values.shape[1]) if labels.ndim < values.ndim else labels.sum(axis=0)
        rates = np.minimum(counted / len(labels), 1)
        return _by_row(self._cells(labels, probabilities=np.broadcast_to(rates, values.shape)))

    @cached_property
    def base_loss(self) -> float:
        return float(self.base_losses.mean())

    @cached_property
    def true_classes(self) -> NDArray[Any]:
        """The class that each label favours, or −1 where it favours none, as in a drawn match."""
        labels = self.data.labels
        if not self.multiclass:
            return np.where(labels == 0.5, -1, labels > 0.5)
        return labels if labels.ndim == 1 else _clear_winners(labels)

    @cached_property
    def predicted_classes(self) -> NDArray[Any]:
        values = self.data.values
        middle = 0.5 if self.data.kind == "probabilities" else 0.0
        return _clear_winners(values) if self.multiclass else np.where(values == middle, -1, values > middle)

    @cached_property
    def accuracy(self) -> float:
        """A tie, in the prediction or in the label, is not a right answer."""
        return float(((self.predicted_classes == self.true_classes) & (self.true_classes >= 0)).mean())

    @cached_property
    def per_class(self) -> list[tuple[str, int, float]]:
        """The name, rows and mean loss of each true class, or of each column of a multi-label table. Worst first."""
        if self.data.task == "multilabel":
            names, sizes, means = self.data.classes, [len(self.cells)] * len(self.data.classes), _mean(self.cells)
        else:
            names, groups = ("(a tied label)", *self.data.classes), self.true_classes + 1
            sizes = np.bincount(groups, minlength=len(names)).tolist()
            sums = np.bincount(groups, self.losses / np.take(sizes, groups), len(names))
            means = np.minimum(sums, self.losses.max(), dtype=float)  # rounding can overflow the largest float
        return sorted(
            (row for row in zip(names, sizes, means.tolist(), strict=True) if row[1]), key=lambda row: -row[2]
        )

    @cached_property
    def order(self) -> NDArray[np.intp]:
        """The rows, worst first."""
        return np.argsort(-self.losses, kind="stable")

    @cached_property
    def worst_tenth(self) -> tuple[int, float] | None:
        """How many rows the worst tenth of the finite ones is, and their share of the total."""
        losses = self.losses[self.order[(~self.finite).sum() :]]
        count = math.ceil(len(losses) / 10)
        return (count, float((losses[:count] / losses[0]).sum() / (losses / losses[0]).sum())) if losses.any() else None

    @cached_property
    def histogram(self) -> tuple[NDArray[Any], FloatArray]:
        losses = self.losses[self.finite]
        top = max(float(losses.max(initial=0)), 1e-9)
        counts, edges = np.histogram(losses / top, 30, range=(0, 1))
        return counts, edges * top

    @cached_property
    def reliability(self) -> list[Bin]:
        """Ten bins of predicted probability (of the top class, if there are several), and how often it came true."""
        p, came_true = self.probabilities, self.data.labels
        if self.multiclass:
            rows, top = np.arange(len(p)), p.argmax(axis=1)
            p, came_true = p[rows, top], (came_true == top if came_true.ndim == 1 else came_true[rows, top])
        bins = np.searchsorted(np.linspace(0, 1, 11)[1:-1], p.ravel())
        sizes, predicted, observed = (np.bincount(bins, w, 10) for w in (None, p.ravel(), came_true.ravel()))
        return [Bin(predicted[b] / sizes[b], observed[b] / sizes[b], int(sizes[b])) for b in np.flatnonzero(sizes)]

    @cached_property
    def temperature(self) -> tuple[float, float] | None:
        """The temperature that gives the lowest mean loss, and that loss."""
        z, labels = self.data.values, self.data.labels
        if self.data.kind == "probabilities":
            z = log(z) if self.multiclass else log(z) - log(1 - z)
        if np.abs(z[np.isfinite(z)]).max(initial=0) > 1e150:
            return None

        @cache
        def loss(log_t: float) -> float:
            return float(self._cells(labels, logits=z / math.exp(log_t)).mean())

        # Golden-section search. The loss is convex in 1 / T, so it has one valley.
        low, high, golden = math.log(COLDEST), math.log(HOTTEST), (math.sqrt(5) - 1) / 2
        left, right = high - golden * (high - low), low + golden * (high - low)
        while high - low > 2e-3:
            if loss(left) <= loss(right):
                high, right, left = right, left, right - golden * (right - low)
            else:
                low, left, right = left, right, left + golden * (high - left)
        best = min(0.0, left, key=loss)
        return math.exp(best), loss(best)

    @cached_property
    def printed(self) -> list[frameworks.Printed]:
        predictions: dict[str, Any] = {self.data.kind: self.data.values}
        return frameworks.printed(self.data.labels, **predictions, task=self.data.task)

    @cached_property
    def verdict(self) -> str:
        baselines = (
            f"Always predicting the overall frequencies (the base rate) costs {number(self.base_loss)}, and "
            f"giving every answer the same chance costs {number(self.uniform)}."
        )
        if not self.finite.all():
            return f"**No: the loss is infinite.** {baselines}"
        gain, half = self.base_loss - self.mean, margin(self.base_losses - self.losses)
        if self.base_loss == 0:
            answer = "**These rows cannot say:** every label is the same, so the base rate is never wrong."
        elif half is None:
            answer = f"**It is {'below' if gain > 0 else 'not below'} the base rate, but so few rows prove little.**"
        elif abs(gain) <= half + 1e-12:
            answer = "**Not clearly.** The gap to the base rate is within what chance could do with this many rows."
        elif gain > 0:
            answer = f"**It beats guessing:** its loss is {gain / self.base_loss:.1%} below the base rate's."
        else:
            answer = f"**No.** It is worse than {'uniform guessing' if self.mean > self.uniform else 'the base rate'}."
        return f"{answer} {baselines}"

    @cached_property
    def calibration(self) -> str:
        if not self.finite.all():
            return "The model is too sure of itself, and no temperature can mend a probability of exactly 0."
        if not self.temperature:
            return ""
        best, loss = self.temperature
        if self.mean - loss < 5e-5:
            return "No temperature would lower the loss noticeably."
        fault = "too sure of itself" if best > 1 else "too timid"
        edge = " That is the end of the range that was tried." * (not COLDEST * 1.01 < best < HOTTEST / 1.01)
        return (
            f"Dividing the logits by a **temperature of {best:.2f}** would lower the loss most, from "
            f"{number(self.mean)} to {number(loss)}: on these rows the model is "
            f"{'a little ' * (0.8 < best < 1.25)}{fault}.{edge} It is fitted to these same rows, so check it on "
            "others."
        )


def _mean(losses: FloatArray, axis: int = 0) -> FloatArray:
    """Dividing first, because a sum can be too large for a float although the mean is not."""
    with np.errstate(over="ignore"):
        return np.asarray(np.minimum((losses / losses.shape[axis]).sum(axis=axis), losses.max(axis=axis)))


def _by_row(cells: FloatArray) -> FloatArray:
    return cells if cells.ndim == 1 else _mean(cells, axis=1)


def _clear_winners(rows: FloatArray) -> NDArray[Any]:
    alone = (rows == rows.max(axis=1, keepdims=True)).sum(axis=1) == 1
    return np.where(alone, rows.argmax(axis=1), -1)

"""A table once it is understood."""

from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

from ce_core.arrays import FloatArray
from ce_core.binary import binary_cross_entropy
from ce_core.multiclass import cross_entropy
from ce_core.reading.table import Indices
from ce_core.scenario import Kind

Task = Literal["multiclass", "binary", "multilabel"]


@dataclass(frozen=True, eq=False)
class Predictions:
    task: Task
    kind: Kind
    classes: tuple[str, ...]  # binary: (negative, positive); otherwise one for each column
    values: FloatArray  # N × K; binary: N
    labels: NDArray[Any]  # N class indices or N × K rows; binary: N numbers from 0 to 1
    lines: Indices  # each row's number in the person's file
    ids: NDArray[Any] | None
    label_columns: tuple[str, ...]
    prediction_columns: tuple[str, ...]
    notes: tuple[str, ...]  # how the input was read

    def loss(self, **options: Any) -> Any:
        """The loss, with the options of `cross_entropy` or `binary_cross_entropy`."""
        arguments: dict[str, Any] = {self.kind: self.values, **options}
        if self.task == "multiclass":
            return cross_entropy(self.labels, **arguments)
        return binary_cross_entropy(self.labels, **arguments)

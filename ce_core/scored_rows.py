"""Single rows of a scored table: described, worked step by step, and written out for a spreadsheet."""

import csv
import io
import math
import re
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ce_core.activations import sigmoid
from ce_core.cells import DECIMAL, MAX_LOGIT
from ce_core.checks import InputError
from ce_core.derivations import Step, cross_entropy_steps, softmax_steps
from ce_core.display import number
from ce_core.examples import LEAST_CHANCE
from ce_core.experiments import Run
from ce_core.notation import Notation
from ce_core.scenario import Scenario
from ce_core.scoring import Report


def find_row(report: Report, line: int) -> int:
    """The index of the row with that number in the person's file."""
    found = np.flatnonzero(np.asarray(report.data.lines) == line)
    if not found.size:
        raise InputError(f"Row {line} holds no prediction.")
    return int(found[0])


def infinite_rows(report: Report) -> str:
    most = 20
    lines = np.asarray(report.data.lines)[~report.finite]
    listed = ", ".join(map(str, lines[:most])) + f" and {len(lines) - most:,} more" * (len(lines) > most)
    others = "" if report.finite_mean is None else f" The mean of the other rows is {number(report.finite_mean)}."
    return (
        f"{'Rows' if len(lines) > 1 else 'Row'} {listed} {'give' if len(lines) > 1 else 'gives'} probability 0 to "
        f"something that happened, and −log 0 is infinite.{others} Frameworks differ over this, because some clip:"
    )


def columns(report: Report, rows: NDArray[np.intp]) -> dict[str, list[Any]]:
    """What there is to say about each of `rows`."""
    data = report.data
    table: dict[str, list[Any]] = {"row": np.asarray(data.lines)[rows].tolist()}
    if data.ids is not None:
        table["id"] = np.asarray(data.ids)[rows].tolist()
    names = np.array([*data.classes, "(a tie)"], dtype=object)
    if data.task == "multilabel":
        table["worst column"] = names[report.cells[rows].argmax(axis=1)].tolist()
    else:
        table["true class"] = names[report.true_classes[rows]].tolist()
        p, true = report.probabilities[rows], report.true_classes[rows]
        chances = p[np.arange(len(p)), true] if report.multiclass else np.where(true == 1, p, 1 - p)
        table["its probability"] = np.where(true < 0, np.nan, chances).tolist()
        table["predicted class"] = names[report.predicted_classes[rows]].tolist()
    return table | {"loss (nats)": report.losses[rows].tolist()}


def as_csv(report: Report) -> bytes:
    """Every row's result. An apostrophe goes before text that a spreadsheet would run, or turn into a number."""

    @cache
    def text(cell: str) -> str:
        plain_number = re.fullmatch(r"-?(0|[1-9]\d{0,10})(\.\d{0,3}[1-9])?", cell)
        return (
            "'" + cell
            if not plain_number and re.match(rf"(?i)\s*([-=+@]|{DECIMAL}([-/:]\d+)*%?$)|[\t\r]", cell)
            else cell
        )

    table, out = columns(report, np.arange(len(report.losses))), io.StringIO()
    safe = [list(map(text, column)) if isinstance(column[0], str) else column for column in table.values()]
    csv.writer(out).writerows(chain([table], zip(*safe, strict=True)))
    return out.getvalue().encode("utf-8-sig")


def as_scenario(report: Report, row: int, column: int = 0) -> Scenario:
    """One row, or one cell of a multi-label row. A yes/no question becomes two classes, with "yes" first."""
    data = report.data
    values, label = data.values[row], data.labels[row]
    # The steps count classes from 1, so a class that is called "0" needs a word to tell its name from its number.
    classes = tuple(f"label {name}" if name.isdecimal() else name for name in data.classes)
    if data.task == "multiclass":
        return Scenario(
            classes, data.kind, (tuple(values.tolist()),), (tuple(label.tolist()) if label.ndim else int(label),)
        )
    names = classes[::-1]
    if data.task == "multilabel":
        values, label, names = values[column], label[column], (classes[column], f"not {classes[column]}")
    x, t = float(values), float(label)
    labels = ((t, _complement(t)),)
    if data.kind == "logits":
        return Scenario(names, "logits", ((0.0, -x) if x == math.inf else (x, 0.0),), labels)
    if 0 < x < LEAST_CHANCE:  # a float cannot hold 1 − x, but it can hold the logit
        return Scenario(names, "logits", ((math.log(x) - math.log1p(-x), 0.0),), labels)
    return Scenario(names, "probabilities", ((x, _complement(x)),), labels)


def _complement(p: float) -> float:
    return float(1 - Decimal(repr(p)))


def row_steps(scenario: Scenario, notation: Notation) -> list[Step]:
    if scenario.kind == "probabilities":
        return cross_entropy_steps(scenario, notation)
    logits = scenario.logits[0]
    deciding = np.concatenate([np.sort(logits)[-2:], logits[scenario.targets[0] > 0]])
    if (np.abs(deciding[np.isfinite(deciding)]) > MAX_LOGIT).any():
        raise InputError(
            f"This row turns on logits beyond ±{MAX_LOGIT:,}, whose exponentials are too long to write out."
        )
    return softmax_steps(scenario, notation) + cross_entropy_steps(scenario, notation)


def held_out_csv(run: Run) -> str:
    """The worked example: a trained model's predictions for the passengers that it never saw."""
    samples = run.history.held_out
    assert samples
    chances = sigmoid(samples.inputs @ run.history.weights[-1, :, 0])
    rows = (
        f"{i},{'survived' if label else 'died'},{p:.6f}\n"
        for i, (label, p) in enumerate(zip(samples.labels, chances, strict=True), 1)
    )
    return "id,label,prob_survived\n" + "".join(rows)

"""From a table to predictions and labels. Where several readings fit, the person chooses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from ce_core.cells import quoted
from ce_core.checks import InputError
from ce_core.reading import choosing, kinds
from ce_core.reading.choosing import Group, names_of
from ce_core.reading.errors import Ambiguous, listed, rows_named
from ce_core.reading.files import Source, read_table
from ce_core.reading.labels import index_labels, label_rows
from ce_core.reading.predictions import Predictions, Task
from ce_core.reading.table import Column, Table
from ce_core.reading.yes_or_no import binary_labels
from ce_core.scenario import Kind

Names = str | Sequence[str] | None
MOST_READINGS = 4


@dataclass(frozen=True)
class _Choices:
    kind: Kind | None
    task: Task | None
    positive: str | None
    recode: bool
    normalise: bool


def read_predictions(
    source: Source, *, label: Names = None, predictions: Names = None, kind: Kind | None = None, **choices: Any
) -> Predictions:
    """Read a CSV, TSV, xlsx, Parquet or npz file. Takes the options of `interpret`."""
    return interpret(read_table(source), label=label, predictions=predictions, kind=kind, **choices)


def interpret(
    table: Table,
    *,
    label: Names = None,
    predictions: Names = None,
    kind: Kind | None = None,
    task: Task | None = None,
    positive: str | None = None,
    recode: bool = False,
    normalise: bool = False,
) -> Predictions:
    """Work out whatever is not given. `positive` is the class that a single prediction column is for.

    >>> from ce_core.reading import table_from_text
    >>> interpret(table_from_text("label,prob_dog,prob_cat\\nCat,0.75,0.25")).loss(base=2)
    2.0
    """
    for name, value, allowed in (("kind", kind, get_args(Kind)), ("task", task, get_args(Task))):
        if value is not None and value not in allowed:
            raise InputError(f"{name} is {value!r}. Use one of {listed(allowed)}.")
    choices = _Choices(kind, task, positive, recode, normalise)
    chosen = table.pick(predictions) if predictions is not None else []
    labels = table.pick(label) if label is not None else []
    if set(labels) & set(chosen):
        raise InputError("The same column was chosen as label and as prediction. Choose different columns.")
    label_options = [labels] if labels else choosing.label_groups(table, chosen)
    pairs = [
        choosing.paired(group, scores) if len(labels + chosen) == 1 else (group, scores)
        for group in label_options[: MOST_READINGS + 1]
        for scores in ([chosen] if chosen else _of_kind(choosing.prediction_groups(table, group), kind))
    ]
    convincing = bool(chosen) or all(choosing.is_convincing(scores, group) for group, scores in pairs)
    if convincing and len(pairs) == 1:
        return _read(table, *pairs[0], choices)
    if convincing and 1 < len(pairs) <= MOST_READINGS and (agreed := _agreed(table, pairs, choices)):
        return agreed
    score_options = [scores for _, scores in pairs] or [chosen] * bool(chosen) or choosing.prediction_groups(table, [])
    raise _undecided(table, names_of(label_options), names_of(score_options if pairs or not label_options else []))


def _of_kind(groups: list[Group], kind: Kind | None) -> list[Group]:
    return [group for group in groups if kinds.named_kind(group) == kind] or groups


def _agreed(table: Table, pairs: list[tuple[Group, Group]], choices: _Choices) -> Predictions | None:
    """Logits beside their own softmax, or names beside their indices, are one reading."""
    try:
        first, *others = (_read(table, *pair, choices) for pair in pairs)
    except InputError:
        return None
    losses = first.loss(reduction="none")
    for other in others:
        if other.task != first.task or other.values.shape != first.values.shape:
            return None
        if not np.allclose(other.loss(reduction="none"), losses, rtol=1e-5, atol=1e-6):
            return None
    return replace(first, notes=(*first.notes, "The other label or prediction columns give the same losses."))


def _undecided(table: Table, labels: list[str], predictions: list[str]) -> Ambiguous:
    if not any(len(column.known) for column in table.columns):
        problem = "The table holds no numbers. Give a row of probabilities or logits for each sample."
    elif not labels:
        problem = (
            f"None of the columns {listed(table.names)} looks like the true labels. Choose one, or add the labels."
        )
    elif not predictions:
        problem = f"None of the columns {listed(table.names)} looks like probabilities or logits."
        if guesses := [column.name for column in table.columns if choosing.is_predicted_class(column)]:
            problem += f" {quoted(guesses[0])} holds predicted classes, which have no loss: save the probabilities."
    else:
        problem = (
            f"The table can be read in more than one way. The labels could be in {listed(labels)}, "
            f"and the predictions in some or all of {listed(predictions)}. Choose the columns."
        )
    return Ambiguous(problem, labels, predictions)


def _read(table: Table, labels: Group, scores: Group, choices: _Choices) -> Predictions:
    label_names, score_names = names_of([labels]), names_of([scores])
    notes = [*table.notes, f"Labels are from {listed(label_names)}, and predictions from {listed(score_names)}."]
    try:
        task, truth, classes = _labels(table, labels, scores, choices, notes)
        kind = choices.kind or ("probabilities" if choices.normalise else None)
        values, kind = kinds.read_values(scores, kind, task == "multiclass", notes)
    except Ambiguous as doubt:
        doubt.label_candidates, doubt.prediction_candidates = label_names, score_names
        raise
    if kind == "probabilities":
        kinds.check_range(values, scores, "A probability lies between 0 and 1. If these are logits, choose logits.")
        if task == "multiclass":
            values = kinds.summing_to_one(values, scores, choices.normalise, notes)
    elif task == "multiclass":
        kinds.check_logits(values, scores)
    if task == "binary":
        values = values[:, 0]
        if _look_reversed(values, truth):
            notes.append(f"The predictions are higher for {quoted(classes[0])}: check which class they are for.")
    used = {*labels, *scores}
    ids = [column for column in table.columns if column.role == "id" and column not in used]
    ids.sort(key=lambda column: column.title == "index")
    if unused := [column.name for column in table.columns if column not in used and column not in ids[:1]]:
        notes.append(f"Columns not used: {listed(unused)}.")
    return Predictions(
        task=task,
        kind=kind,
        classes=tuple(classes),
        values=values,
        labels=truth,
        lines=scores[0].lines,
        ids=_text(ids[0]) if ids else None,
        label_columns=tuple(label_names),
        prediction_columns=tuple(score_names),
        notes=tuple(notes),
    )


def _text(column: Column) -> NDArray[Any]:
    return np.array(column.cells(), dtype=np.dtypes.StringDType())


def _look_reversed(values: NDArray[Any], truth: NDArray[Any]) -> bool:
    yes, no = (np.clip(values[rows], -1e6, 1e6) for rows in (truth > 0.5, truth < 0.5))
    return min(len(yes), len(no)) >= 5 and bool(yes.mean() < no.mean())


def _labels(
    table: Table, labels: Group, scores: Group, choices: _Choices, notes: list[str]
) -> tuple[Task, NDArray[Any], list[str]]:
    task = choices.task
    if len(labels) == len(scores) == 1:
        if task == "multiclass":
            raise InputError("A multi-class task needs a prediction column for each class, and there is only one.")
        return "binary", *binary_labels(table, labels[0], scores[0], choices.positive, choices.recode, notes)
    if task == "binary":
        raise InputError("A binary task has one label column and one prediction column. Choose those two.")
    if len(labels) == 1 and task != "multilabel":
        return "multiclass", *index_labels(labels[0], scores, choices.recode, notes)
    rows, classes = label_rows(labels, scores, notes)
    single = kinds.sum_to(rows, 1)
    if task is None:
        exclusive = single.mean() > 0.9 or kinds.sum_to(kinds.stacked(scores), 1).all()
        task = "multiclass" if exclusive else "multilabel"
    if task == "multilabel":
        notes.append("The task was read as multi-label: each column is its own yes-or-no question.")
    elif not single.all():
        raise InputError(
            f"The labels in {listed(names_of([labels]))} do not sum to 1 in "
            f"{rows_named(labels[0].lines[~single].tolist())}. Correct them, or choose the multi-label task."
        )
    return task, rows, classes

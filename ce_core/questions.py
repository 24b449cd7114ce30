"""What a person gives /diagnose, read from the text that they pasted, and a gallery of such questions."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ce_core import diagnosis, frameworks, reading
from ce_core.checks import InputError
from ce_core.diagnosis.observed import read_observed
from ce_core.display import typed

TASKS = {"multiclass": "one class out of several", "binary": "yes or no", "multilabel": "several yes/no questions"}
OPTIONS = ("class_weight", "sample_weight", "pos_weight", "label_smoothing", "ignore_index")


class Form(NamedTuple):
    """Every field as typed. An empty kind or task is worked out from the numbers."""

    predictions: str
    labels: str
    observed: str = ""
    kind: str = ""
    task: str = ""
    class_names: str = ""
    class_weight: str = ""
    sample_weight: str = ""
    pos_weight: str = ""
    label_smoothing: str = ""
    ignore_index: str = ""


@dataclass(frozen=True)
class Question:
    labels: Any
    arguments: dict[str, Any]  # the predictions under their kind, the task and the loss's options
    class_names: list[str] | None
    reading: str  # how it was read, in a sentence


def _field(title: str, text: str) -> tuple[Any, Any]:
    try:
        return reading.parse_labelled(text)
    except InputError as error:
        raise InputError(f"{title}: {error}") from None


def _numbers(title: str, text: str) -> Any:
    array = _field(title, text)[0]
    if array.dtype.kind != "f":
        raise InputError(f"{title}: these must be numbers.")
    return array


def options(form: Form) -> dict[str, Any]:
    given = {
        name: np.squeeze(_numbers(name, text)).tolist() for name in OPTIONS if (text := getattr(form, name).strip())
    }
    if isinstance(index := given.get("ignore_index"), float) and index.is_integer():
        given["ignore_index"] = int(index)
    return given


@np.errstate(over="ignore", invalid="ignore")  # a sum that is infinite or NaN is simply not 1
def _task(values: Any, labels: Any) -> str:
    if values.ndim == 2:
        several = labels.shape == values.shape and set(np.unique(labels)) <= {0, 1} and (labels.sum(axis=1) != 1).any()
        return "multilabel" if several else "multiclass"
    if values.size > 1 and labels.size == 1:
        return "multiclass"
    if values.size > 1 and labels.dtype.kind == "f" and np.allclose([values.sum(), labels.sum()], 1, atol=0.015):
        raise InputError("This could be one sample with several classes, or several yes/no samples. Choose the task.")
    return "binary"


def _kind(values: Any, task: str) -> str:
    if ((values < 0) | (values > 1)).any():
        return "logits"
    if task == "multiclass" and (np.abs(values.sum(axis=-1) - 1) > 0.015).any():
        raise InputError(
            "The predictions lie between 0 and 1, but not every row sums to 1. Say whether they are logits or "
            "probabilities, under Options."
            + " The columns do sum to 1, as after a softmax along the wrong axis."
            * bool(np.allclose(values.sum(axis=0), 1, atol=0.015))
        )
    return "probabilities"


def read(form: Form) -> Question:
    (values, names), (labels, _) = _field("Predictions", form.predictions), _field("Labels", form.labels)
    if values.dtype.kind != "f":
        raise InputError("Predictions: these must be numbers. Put the labels in their own box.")
    values, labels = (np.atleast_1d(a[:, 0] if a.ndim == 2 and a.shape[1] == 1 else a) for a in (values, labels))
    if form.class_names.strip():
        names = [name.strip(" '\"") for name in form.class_names.strip(" []()\n").split(",")]
    task = form.task or _task(values, labels)
    kind = form.kind or _kind(values, task)
    if labels.dtype.kind != "f":
        if not names:
            raise InputError(
                "The labels are names, so give the class names, in the order of the columns, under Options."
            )
        labels = reading.class_indices(labels, names)
    rows = len(values) if values.ndim > 1 or task == "binary" else 1
    width = " of" if task == "binary" else f" of {values.shape[-1]:,}"
    sentence = f"Read as {rows:,} {'row' if rows == 1 else 'rows'}{width} {kind}; the task is {TASKS[task]}."
    return Question(labels, {kind: values, "task": task, **options(form)}, names and list(names), sentence)


def lenient(table: reading.Table, **choices: Any) -> reading.Predictions:
    """Like `interpret`, but rows that do not sum to 1 stay as they are: that may be the very mistake."""
    try:
        return reading.interpret(table, **choices)
    except reading.Unnormalised:
        choices["kind"] = "logits"
        data = reading.interpret(table, **choices)
        notes = (
            f"Labels: {', '.join(data.label_columns)}. Probabilities that do not sum to 1: "
            f"{', '.join(data.prediction_columns)}.",
        )
        return replace(data, kind="probabilities", notes=notes)


class Answer(NamedTuple):
    reading: str
    right: float | str  # or why there is none
    seen: str
    diagnosis: diagnosis.Diagnosis | None  # until they give their number
    printed: list[frameworks.Printed]


def answer(form: Form, data: reading.Predictions | None = None) -> Answer:
    """About the predictions in the form, or else about those of a file."""
    if data:
        question = Question(
            data.labels, {data.kind: data.values, "task": data.task, **options(form)}, list(data.classes), ""
        )
    else:
        question = read(form)
    arguments = {"labels": question.labels, "class_names": question.class_names, **question.arguments}
    if question.arguments["task"] == "multiclass" and question.labels.ndim == 1 and (question.labels == -100).any():
        arguments.setdefault("ignore_index", -100)  # as PyTorch does
    used = [name for name in OPTIONS if name in arguments]
    read_as = question.reading + (f" Options in use: {', '.join(used)}." if used else " No weights or smoothing.")
    found, seen = None, "not given"
    if form.observed.strip():
        found, seen = diagnosis.investigate(form.observed, **arguments), typed(read_observed(form.observed).value)
    try:
        right: float | str = diagnosis.right_value(**arguments)
    except InputError as error:
        right = str(error)
    return Answer(read_as.strip(), right, seen, found, frameworks.printed(**arguments))


LOGITS = Form(
    "tensor([[ 2.0,  0.5, -1.0],\n        [ 0.3,  1.7,  0.2],\n        [-0.6,  1.1,  0.9]])", "tensor([0, 1, 2])"
)
YES_NO = Form("[0.9, 0.2, 0.6, 0.3]", "[1, 0, 1, 1]")
MISTAKES: dict[str, tuple[Form, tuple[str, ...]]] = {
    "Softmax twice": (LOGITS, ("softmax-applied-twice",)),
    "Sum, not mean": (LOGITS, ("sum-instead-of-mean",)),
    "A negative loss": (LOGITS, ("nll-without-log",)),
    "Class weights": (LOGITS._replace(class_weight="1, 2, 5"), ("class-weights-divided-by-n",)),
    "Wrong positive class": (YES_NO, ("positive-class-flipped",)),
    "A spreadsheet's log": (YES_NO, ("log-base-10", "sum-instead-of-mean")),
    "A certain miss": (Form("[0.9, 0.2, 0.0]", "[1, 0, 1]"), ("clip-dtype-epsilon",)),
    "NaN": (Form("[[1000, 2], [1, 3]]", "[0, 1]"), ("naive-softmax-overflow",)),
    "Nothing wrong": (LOGITS, ()),
}


def gallery(name: str) -> Form:
    """A classic mistake, with the number that making it gives."""
    form, causes = MISTAKES[name]
    question = read(form)
    seen = f"{diagnosis.reproduce(causes, question.labels, **question.arguments):.4f}"
    return form._replace(
        observed=f"tensor({seen}, grad_fn=<NllLossBackward0>)" if form.labels == LOGITS.labels else seen
    )

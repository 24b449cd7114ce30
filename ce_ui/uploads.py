"""A visitor's own predictions. They live in that visitor's session: not on disk, in a link or in a shared cache."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from ce_core import InputError, reading
from ce_core.reading import Predictions, Table
from ce_ui import classroom, controls
from ce_ui.markup import escaped

T = TypeVar("T")
FORMATS = ["csv", "tsv", "txt", "xlsx", "parquet", "npz"]


def _limit_mb() -> int:
    return classroom.UPLOAD_MB if classroom.is_on() else 100


def attempt(compute: Callable[[], T]) -> T | InputError:
    try:
        return compute()
    except InputError as error:
        # Its traceback and its cause would keep every frame alive, and the file's bytes with them.
        error.__traceback__ = error.__context__ = error.__cause__ = None
        return error


@dataclass
class Source:
    """What one page was given. Each file is parsed when it arrives, and never again."""

    page: str
    parts: dict[str, tuple[str, Table | InputError]] = field(default_factory=dict)  # by role: its name, its content
    choices: dict[str, Any] = field(default_factory=dict)  # arguments for reading.interpret
    results: dict[str, Any] = field(default_factory=dict)  # what follows from those two
    revision: int = 0
    way: str = ""  # "Upload" or "Paste", once one is chosen

    def give(self, role: str, name: str, read: Callable[[], Table] | None) -> None:
        self.parts.pop(role, None)
        self.choices, self.results = {}, {}
        self.revision += 1
        if read:
            self.parts[role] = name, attempt(read)

    def give_text(self, name: str, predictions: str, labels: str = "") -> None:
        self.give("predictions", name, lambda: reading.table_from_text(predictions))
        self.give("labels", "the pasted labels", (lambda: reading.table_from_text(labels)) if labels.strip() else None)

    def choose(self, **choices: Any) -> None:
        self.choices |= choices
        self.results = {name: result for name, result in self.results.items() if name == "table"}

    def remembered(self, name: str, compute: Callable[[], T]) -> T | InputError:
        if name not in self.results:
            self.results[name] = attempt(compute)
        result: T | InputError = self.results[name]
        return result

    def table(self) -> Table:
        tables = []
        for role in ("predictions", "labels"):
            name, table = self.parts.get(role, ("", None))
            if isinstance(table, InputError):
                raise InputError(f"In {name}: {table}")
            tables += [table] if table else []
        return reading.join(tables[0], tables[1]) if len(tables) > 1 else tables[0]


def source(page: str) -> Source:
    found: Source = st.session_state.setdefault(f"source-{page}", Source(page))
    return found


def way_in(given: Source, default: str) -> str:
    ways, key = ["Upload", "Paste"], f"{given.page}-way"
    change = partial(setattr, given, "way")
    return controls.view(
        controls.segments, "Input", key, given.way or default, change, options=ways, label_visibility="collapsed"
    )


def file_boxes(given: Source) -> None:
    def receive(role: str) -> None:
        file = st.session_state[f"{given.page}-{role}"]
        if role == "predictions" and not st.session_state.get(f"{given.page}-labels"):
            given.give("labels", "", None)  # labels that are no longer on the screen belong to other predictions
        given.give(
            role,
            f"“{file.name}”" if file else "",
            file and (lambda: reading.read_table(file, max_bytes=_limit_mb() * 2**20)),
        )

    titles = {"predictions": "Predictions, usually with their labels", "labels": "Labels, if they are in a second file"}
    for place, role in zip(st.columns(2), titles, strict=True):
        place.file_uploader(
            titles[role],
            FORMATS,
            key=f"{given.page}-{role}",
            on_change=receive,
            args=(role,),
            max_upload_size=_limit_mb(),
        )


def _pickers(given: Source, table: Table, unsure: bool) -> None:
    def picker(widget: Callable[..., Any], title: str, name: str, options: list[str], **more: Any) -> None:
        key = f"{given.page}-pick-{name}-{given.revision}"

        def change() -> None:
            given.choose(**{name: st.session_state[key] or None})

        widget(title, options, key=key, on_change=change, placeholder="Work it out", persist_state="session", **more)

    box = st.expander(
        "Choose how to read it", expanded=unsure, key=f"{given.page}-pickers-{given.revision}", on_change="rerun"
    )
    if box.open:
        with box, st.container(horizontal=True):
            picker(st.multiselect, "Label columns", "label", table.names, width=260)
            picker(st.multiselect, "Prediction columns", "predictions", table.names, width=300)
            picker(st.selectbox, "The predictions are", "kind", ["probabilities", "logits"], index=None, width=170)
            picker(st.selectbox, "Task", "task", ["multiclass", "binary", "multilabel"], index=None, width=170)


def predictions(given: Source, interpret: Callable[..., Predictions] = reading.interpret) -> Predictions | None:
    """Say how the input was read, or what stands in the way, with the controls that settle it."""
    if "predictions" not in given.parts:
        return None
    table = given.remembered("table", given.table)
    if isinstance(table, InputError):
        st.error(escaped(str(table)))
        return None
    result = given.remembered("predictions", lambda: interpret(table, **given.choices))
    with st.container(key="reading", gap="xsmall"):
        if isinstance(result, InputError):
            st.error(escaped(str(result)))
            if isinstance(result, reading.Miscoded):
                st.button(escaped(result.fix), on_click=given.choose, kwargs={"recode": True}, type="primary")
            for k, name in enumerate(result.positives if isinstance(result, reading.Ambiguous) else ()):
                title = f"It is the chance of {escaped(name)}"
                st.button(title, key=f"positive-{k}", on_click=given.choose, kwargs={"positive": name})
            if isinstance(result, reading.Unnormalised):
                st.button("Divide each row by its sum", on_click=given.choose, kwargs={"normalise": True})
        else:
            names = " and ".join(name for name, _ in given.parts.values())
            st.markdown(f"**How {escaped(names)} was read.** {escaped(' '.join(result.notes))}")
    _pickers(given, table, isinstance(result, InputError) or bool(given.choices))
    return None if isinstance(result, InputError) else result

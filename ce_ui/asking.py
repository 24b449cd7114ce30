"""The form of /diagnose, and its findings. What is typed here is the visitor's own data, so it is in no link."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ce_core import questions
from ce_core.diagnosis import CAUSES, Finding
from ce_core.display import number
from ce_core.questions import MISTAKES, TASKS, Form
from ce_ui import controls, markup, uploads
from ce_ui.markup import escaped

FINDINGS_SHOWN = 3
OPTIONS = {
    "class_names": ("Class names, in column order", "cat, dog, bird"),
    "class_weight": ("Class weights", "1, 2, 5"),
    "sample_weight": ("Sample weights", "one for each row"),
    "pos_weight": ("Positive weight (pos_weight)", "3"),
    "label_smoothing": ("Label smoothing", "0.1"),
    "ignore_index": ("Ignored label (ignore_index)", "-100"),
}


def _submit(given: uploads.Source, form: Form, example: str | None = None) -> None:
    st.session_state["question"], st.session_state["question-example"] = form, example
    given.choose()


def gallery(given: uploads.Source) -> None:
    def load(name: str | None) -> None:
        if name:
            if not st.session_state.get("question-example", True):
                st.session_state["own-question"] = st.session_state["question"]
            show(questions.gallery(name), name)

    def show(form: Form, example: str | None) -> None:
        _submit(given, form, example)
        st.session_state["question-revision"] = st.session_state.get("question-revision", 0) + 1
        given.way = "Paste"

    if "question" not in st.session_state:
        load(next(iter(MISTAKES)))
    current = st.session_state["question-example"]
    with st.container(gap="xsmall"):
        controls.view(st.pills, "Classic mistakes", "mistake", current, load, options=list(MISTAKES), wrap=True)
        if current and "own-question" in st.session_state:
            st.button("Back to my own numbers", on_click=show, args=(st.session_state["own-question"], None))


def form(given: uploads.Source, pasting: bool) -> Form:
    current: Form = st.session_state["question"]
    keys = {name: f"question-{name}-{st.session_state['question-revision']}" for name in Form._fields}
    keys |= {name: f"{keys[name]}-{st.session_state.get('options-revision', 0)}" for name in OPTIONS}
    dropped: dict[str, str] = {}

    def field(widget: Any, name: str, title: str, **options: Any) -> None:
        widget(title, getattr(current, name), key=keys[name], on_change=submit, **options)

    def picker(name: str, title: str, choices: dict[str, str]) -> None:
        names = {"": "work it out", **choices}
        st.selectbox(
            title,
            names,
            list(names).index(getattr(current, name)),
            names.__getitem__,
            key=keys[name],
            on_change=submit,
            width=230,
        )

    def option_fields() -> None:
        with st.container(horizontal=True):
            if pasting:
                picker("kind", "The predictions are", {kind: kind for kind in ("logits", "probabilities")})
                picker("task", "The task is", TASKS)
            for name, (title, example) in OPTIONS.items():
                field(st.text_input, name, title, placeholder=example, width=230)

    def submit() -> None:
        typed = Form(*(st.session_state.get(keys[name], getattr(current, name)) for name in Form._fields))
        inherited = {name: "" for name in OPTIONS if getattr(typed, name) == getattr(current, name) != ""}
        if st.session_state["question-example"] and inherited:
            # An example's options must not linger behind the visitor's own numbers.
            st.session_state["options-revision"] = st.session_state.get("options-revision", 0) + 1
            dropped.update(inherited)
        _submit(given, typed._replace(**dropped))

    with st.container():
        if pasting:
            left, right = st.columns([3, 2])
            field(left.text_area, "predictions", "Predictions", height=110)
            field(right.text_area, "labels", "Labels", height=110)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            field(st.text_input, "observed", "The number that you saw", placeholder="0.5514, nan, or a printed tensor")
            st.button("Explain it", type="primary")  # leaving a field submits it; this is somewhere to go
        with controls.drawer("Options: logits or probabilities, weights, smoothing", "question-options") as opened:
            if opened:
                option_fields()
    return current


def _finding(finding: Finding, heading: str) -> None:
    causes = [CAUSES[name] for name in finding.causes]
    variant = f" ({finding.variant})" if finding.variant else ""
    with st.container(border=True, gap="xsmall"):
        st.subheader(escaped(f"{heading}{' + '.join(cause.title for cause in causes)}{variant}"), anchor=False)
        st.markdown(escaped(" ".join(cause.explanation for cause in causes) + f" That gives {number(finding.value)}."))
        parting = next((stage for stage in finding.comparison if stage.differs), None)
        markup.table(
            "The two calculations side by side",
            ["stage", "the right calculation", "the one that gives your number"],
            (
                [
                    markup.marked(f"{stage.name}: they part here") if stage is parting else stage.name,
                    markup.prose(stage.right),
                    markup.prose(stage.theirs),
                ]
                for stage in finding.comparison
            ),
        )
        markup.code("The fix", "\n".join(cause.fix for cause in causes))


def findings(found: Sequence[Finding]) -> None:
    ranks = [finding.rank for finding in found]
    if ranks.count(ranks[0]) > 1:
        st.markdown(
            f"**{ranks.count(ranks[0])} explanations tie.** Each gives your number, so these inputs cannot tell them "
            "apart."
        )
    for finding in found[:FINDINGS_SHOWN]:
        _finding(finding, "Tied: " if ranks.count(finding.rank) > 1 else "" if finding is found[0] else "Less likely: ")
    if others := [" + ".join(CAUSES[name].title for name in finding.causes) for finding in found[FINDINGS_SHOWN:]]:
        st.caption(escaped(f"These give it too: {'; '.join(others)}."))

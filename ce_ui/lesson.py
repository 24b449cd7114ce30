"""The parts that a lesson is made of: prose, derivations, prompts and an ending."""

import re
from collections.abc import Sequence
from textwrap import indent
from typing import Any

import streamlit as st

from ce_core.derivations import Step
from ce_core.scenario import Scenario
from ce_ui import bridge, navigation
from ce_ui.markup import escaped
from ce_ui.state import lab, presenting


def opening(title: str, text: str) -> None:
    st.session_state["sections"] = {}
    st.title(title, anchor=False)
    st.markdown(text)


def section(question: str, text: str = "") -> None:
    anchor = st.session_state.setdefault("sections", {})[question] = "-".join(re.findall("[a-z]+", question.lower()))
    st.header(question, anchor=anchor)
    if text:
        st.markdown(text)


def _step_markdown(step: Step, number: int) -> str:
    # Inline mathematics wraps on a narrow screen; display mathematics would be cut off.
    formulas = [rf"$\displaystyle {formula}$" for formula in step.formulas]
    numbers = [
        "> " + (f"*{escaped(line.caption)}* " if line.caption else "") + rf"$\displaystyle {line.tex}$"
        for line in step.numbers
    ]
    body = "\n\n".join([*formulas, "\n>\n".join(numbers)])
    return f"{number}. **{step.heading}** {'' if presenting() else step.reason}\n\n{indent(body, '    ')}"


def derivation(key: str, steps: Sequence[Step], first: int = 1) -> None:
    """All the steps, with a control for taking them one at a time."""
    with st.container(key=f"steps-{key}", gap="xsmall"):
        bridge.widget("stepper", f"stepper-{key}", {"first": first, "count": len(steps), "presenter": presenting()})
        st.markdown("\n\n".join(_step_markdown(step, number) for number, step in enumerate(steps, first)))


def try_this(
    key: str,
    question: str,
    choices: Sequence[str],
    right: str,
    why: str,
    *,
    example: Scenario | None = None,
    sheet: str = "example",
    settings: dict[str, Any] | None = None,
) -> None:
    """Ask for a prediction. Making one loads the example or the settings, and only then is the answer shown."""
    state = lab()

    def load() -> None:
        if st.session_state[f"guess-{key}"]:
            if settings and not settings.items() <= state.settings.items():
                st.session_state[f"before-{key}"] = {name: state.settings.get(name) for name in settings}
                state.settings |= settings
            if example:
                state.borrow(example, sheet)

    def restore() -> None:
        merged = state.settings | st.session_state.pop(f"before-{key}", {})
        state.settings = {name: value for name, value in merged.items() if value is not None}

    with st.container(border=True, key=f"try-{key}", gap="xsmall"):
        guess = st.pills(f"**Try this.** {question}", choices, key=f"guess-{key}", on_change=load, wrap=True)
        if not guess:
            st.caption("Pick your prediction, and the page loads this example. Yours is kept.")
            return
        st.markdown(f"**{'Yes' if guess == right else f'Not quite. The answer is “{right}”'}.** {why}")
        if example and sheet in state.set_aside:
            st.button("Back to my own example", key=f"back-{key}", on_click=state.take_back, args=(sheet,))
        elif f"before-{key}" in st.session_state:
            st.button("Back to my own example", key=f"back-{key}", on_click=restore)


def ending(takeaway: str) -> None:
    st.info(f"**Takeaway.** {takeaway}")
    navigation.link_onward()

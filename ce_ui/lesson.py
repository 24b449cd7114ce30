"""The parts that a lesson is made of: prose, derivations, prompts and an ending."""

from collections.abc import Callable, Sequence
from textwrap import indent

import streamlit as st

from ce_core.derivations import Step
from ce_ui import bridge, navigation
from ce_ui.markup import escaped


def opening(title: str, text: str) -> None:
    st.title(title, anchor=False)
    st.markdown(text)


def section(question: str, text: str = "") -> None:
    st.header(question, anchor=False)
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
    title = step.title if step.title.endswith("?") else f"{step.title}."
    return f"{number}. **{title}** {step.reason}\n\n{indent(body, '    ')}"


def derivation(key: str, steps: Sequence[Step], first: int = 1) -> None:
    """All the steps, with a control for taking them one at a time."""
    with st.container(key=f"steps-{key}", gap="xsmall"):
        bridge.widget("stepper", f"stepper-{key}", {"first": first, "count": len(steps)})
        st.markdown("\n\n".join(_step_markdown(step, number) for number, step in enumerate(steps, first)))


def try_this(key: str, question: str, choices: Sequence[str], right: str, why: str, load: Callable[[], None]) -> None:
    """Ask for a prediction. Making one loads the example, and only then is the answer shown."""
    with st.container(border=True, key=f"try-{key}", gap="xsmall"):
        guess = st.pills(f"**Try this.** {question}", choices, key=f"guess-{key}", on_change=load, wrap=True)
        if guess:
            st.markdown(f"**{'Yes' if guess == right else f'Not quite. The answer is “{right}”'}.** {why}")
        else:
            st.caption("Pick your prediction, and the page loads this example.")


def ending(takeaway: str) -> None:
    st.info(f"**Takeaway.** {takeaway}")
    navigation.link_onward()

"""Sentences coloured by their loss: the bundled ones, and one that the visitor types."""

import json
import logging
import threading
from functools import cache
from typing import Any

import streamlit as st

from ce_core import InputError, language, language_model
from ce_core.display import number
from ce_core.language import Sentence
from ce_ui import HOME, bridge, classroom, controls, markup
from ce_ui.state import lab, notation

TYPED = "information.typed"


@cache
def bundled() -> dict[str, Sentence]:
    stored = json.loads((HOME / "assets" / "sentences.json").read_text("utf-8"))
    return {name: Sentence(**fields) for name, fields in stored.items()}


def _is_pick(value: Any) -> bool:
    return isinstance(value, list) and [type(part) for part in value] == [str, int]


def show(sentence: Sentence, key: str) -> None:
    """The setting `key` holds the token that was picked, with the sentence that it belongs to."""
    count = len(sentence.tokens)
    text, picked = controls.setting(key, ("", 0), _is_pick)
    if text != sentence.text or not 0 <= picked < count:
        picked = max(count - 2, 1)
    view = {"setting": key, "picked": picked, "letter": notation().p, "blind": sentence.blind_loss}
    bridge.widget("tokens", f"tokens-{key}", vars(sentence) | view, editable=True)
    markup.tiles(
        {
            f"mean loss of {count - 1} token{'s' * (count > 2)}": f"{number(sentence.mean)} nats",
            "the same in bits": f"{number(sentence.mean_bits)} bits",
            "perplexity": f"{sentence.perplexity:,.2f}",
        }
    )


class Run(threading.Thread):
    """The model at work beside the page, so that a download survives the visitor's other clicks."""

    def __init__(self, text: str) -> None:
        super().__init__(daemon=True)
        self.text, self.stage, self.done = text, "Starting", 0.0
        self.outcome: Sentence | str = ""  # the scores, or why there are none

    def report(self, stage: str, done: float) -> None:
        self.stage, self.done = stage, min(done, 1.0)

    def run(self) -> None:
        try:
            self.outcome = language_model.run(self.text, self.report)
        except InputError as error:
            self.outcome = str(error)
        except language_model.ModelError as error:
            logging.getLogger(__name__).exception("The language model is not available")
            self.outcome = f"{error} The sentences above work without it."
        except Exception as error:
            logging.getLogger(__name__).exception("The language model failed")
            self.outcome = f"The model could not run ({type(error).__name__}). The app's terminal has the details."


def _submit() -> None:
    text, previous = st.session_state["typed"], st.session_state.get("model-run")
    if previous and previous.is_alive():
        return
    if not language.fault(text):
        lab().set(TYPED, text)
    st.session_state["model-run"] = run = Run(text)
    run.start()
    run.join(0.5)  # a model that is loaded already answers before any progress bar is needed


@st.fragment(run_every=0.5)
def _progress(run: Run) -> None:
    if not run.is_alive():
        st.rerun()
    st.progress(float(run.done), run.stage)


def own_sentence() -> None:
    """A link fills the box, but only the button starts the model."""
    typed = controls.setting(TYPED, "", lambda value: not language.fault(value))
    if classroom.is_on():
        st.caption("Scoring sentences of your own is off in classroom mode, because it would slow the room down.")
        return
    if not language_model.installed():
        st.caption(
            "To score sentences of your own, run `python lab.py install language` or "
            '`pip install ".[language]"`, then restart the app.'
            + f" This link holds one: “{markup.escaped(' '.join(typed.split()))}”"
            * bool(typed)
        )
        return
    run: Run | None = st.session_state.get("model-run")
    busy = bool(run and run.is_alive())
    with st.form("own-sentence", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(f"Your own sentence, up to {language.MAX_CHARACTERS} characters", typed, key="typed")
        st.form_submit_button("Score it", on_click=_submit, disabled=busy)
    if not run:
        st.caption(
            f"The first run downloads the model from huggingface.co ({language_model.MEGABYTES} MB). "
            "It runs inside this app, and your sentence is not sent there."
        )
    elif busy:
        _progress(run)
    elif isinstance(run.outcome, str):
        st.error(markup.escaped(run.outcome))
    else:
        show(run.outcome, "information.typed_token")

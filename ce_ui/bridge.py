"""The way to our browser widgets (web/), and the way back for their edits.

Every edit joins one numbered queue in the browser and stays there until a reply carries its number.
So edits arrive in order, exactly once, however reruns merge, and a slow reply never undoes a newer edit.
"""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from ce_core import edits
from ce_core.palette import CLASS_COLOURS
from ce_core.sheet import Sheet
from ce_ui.server import WEB_PATH
from ce_ui.state import lab

_component = st.components.v2.component(
    "lab",
    js=f"""export default async (component) =>
        (await import(new URL("{WEB_PATH}/main.js", document.baseURI))).default(component);""",
    isolate_styles=False,
)

EDITS: dict[str, Callable[..., Sheet]] = {
    edit.__name__: edit
    for edit in (
        *(edits.type_cell, edits.paste, edits.drag, edits.pick_row, edits.pick_label),
        *(edits.add_sample, edits.remove_sample, edits.add_class, edits.remove_class, Sheet.normalise),
    )
}


def _listed(value: Any) -> Any:
    return np.asarray(value).tolist()


def encoded(name: str, data: dict[str, Any], **extra: Any) -> bytes:
    """A message for web/`name`.js. `data` may hold arrays, infinities and NaN."""
    # As bytes, so that Streamlit does not serialise it twice more.
    return json.dumps({"widget": name, "data": data, **extra}, separators=(",", ":"), default=_listed).encode()


def show(key: str, message: bytes, **callbacks: Any) -> None:
    _component(key=key, data=message, **callbacks)


def widget(name: str, key: str, data: dict[str, Any], *, editable: bool = False) -> None:
    show(key, encoded(name, data, applied=lab().applied) if editable else encoded(name, data))


def _receive() -> None:
    state, queue = lab(), st.session_state["page"].get("edits")
    if not queue or queue["lab"] != state.id:
        return  # meant for a server that has since restarted: the browser sends it again
    for edit in queue["edits"]:
        if edit["number"] > state.applied:
            state.applied = edit["number"]
            if edit["action"] == "set":
                state.set(edit["target"], *edit["args"])
            else:
                state.edit(edit["target"], EDITS[edit["action"]], *edit["args"])


def connect(**modes: bool) -> None:
    """Mount the queue. It belongs to the frame around the pages, so it outlives a change of page."""
    show("page", encoded("page", {"lab": lab().id, "colours": CLASS_COLOURS, **modes}), on_edits_change=_receive)

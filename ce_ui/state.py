"""One visitor's examples and settings. The address bar is a copy of them."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import streamlit as st

from ce_core import InputError, link
from ce_core.edits import paste, side_effects, type_cell
from ce_core.examples import EXAMPLE, PASSENGERS, check_passengers
from ce_core.notation import NOTATIONS, Notation
from ce_core.scenario import Scenario
from ce_core.sheet import Sheet

PARAMETER = "s"
UNDO_STEPS = 100
FRESH = {"example": EXAMPLE, "passengers": PASSENGERS}


@dataclass
class Lab:
    sheets: dict[str, Sheet] = field(default_factory=lambda: {name: Sheet(FRESH[name]) for name in FRESH})
    history: dict[str, deque[Sheet]] = field(default_factory=lambda: {n: deque(maxlen=UNDO_STEPS) for n in FRESH})
    settings: dict[str, Any] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)  # by sheet: why its last edit was not made
    notes: dict[str, str] = field(default_factory=dict)  # by sheet: what else its last edit had to change
    set_aside: dict[str, tuple[Sheet, Scenario]] = field(default_factory=dict)  # one's own, and what took its place
    link_error: str = ""  # why the address could not be opened; the first change clears it
    id: str = field(default_factory=lambda: uuid4().hex)
    applied: int = 0  # the number of the browser's last edit that has been dealt with

    @property
    def document(self) -> link.Document:
        return link.Document(self.sheets["example"].scenario, self.sheets["passengers"].scenario, self.settings)

    def open(self, document: link.Document, keeping: Sequence[str] = ()) -> None:
        self.load(document.example)
        self.load(document.passengers, "passengers")
        self.settings = {**document.settings, **{key: self.settings[key] for key in keeping if key in self.settings}}

    def edit(self, name: str, edit: Callable[..., Sheet], *args: Any, **kwargs: Any) -> None:
        old = self.sheets[name]
        try:
            new = edit(old, *args, **kwargs)
            if name == "passengers":
                check_passengers(new.scenario)
        except InputError as error:
            self.refusals[name] = str(error)
            return
        self.refusals.pop(name, None)
        self.notes[name] = side_effects(old, new) if edit in (type_cell, paste) else ""
        self.sheets[name], self.link_error = new, ""
        # Looking at another sample is not something to undo.
        if (replace(new.scenario, row=old.scenario.row), new.drafts) != (old.scenario, old.drafts):
            self.history[name].append(old)

    def load(self, scenario: Scenario, name: str = "example") -> None:
        self.edit(name, lambda _: Sheet(scenario))

    def borrow(self, scenario: Scenario, name: str) -> None:
        """Show a prompt's example. The person's own stays aside through any number of prompts."""
        own, borrowed = self.set_aside.get(name, (self.sheets[name], None))
        self.set_aside[name] = (own if self.sheets[name].scenario == borrowed else self.sheets[name], scenario)
        self.load(scenario, name)

    def take_back(self, name: str) -> None:
        if name in self.set_aside:
            self.edit(name, lambda _: self.set_aside.pop(name)[0])

    def undo(self, name: str) -> None:
        if self.history[name]:
            self.sheets[name] = self.history[name].pop()
            self.refusals[name] = self.notes[name] = ""

    def set(self, key: str, value: Any) -> None:
        self.settings[key], self.link_error = value, ""


def lab() -> Lab:
    """This visitor's state. The address is read once, on arrival; after that it only follows."""
    current: Lab | None = st.session_state.get("lab")
    if current is None:
        st.session_state["lab"] = current = Lab()
        try:
            if PARAMETER in st.query_params:
                current.open(link.decode(st.query_params[PARAMETER]))
                for history in current.history.values():
                    history.clear()
        except InputError as error:
            current.link_error = str(error)
    return current


def write_address() -> None:
    if not lab().link_error and st.query_params.get(PARAMETER) != (token := link.encode(lab().document)):
        st.query_params[PARAMETER] = token


def example() -> Scenario:
    return lab().sheets["example"].scenario


def passengers() -> Scenario:
    """The binary lesson's example, in the same unit as the main one."""
    return replace(lab().sheets["passengers"].scenario, unit=example().unit)


def presenting() -> bool:
    return lab().settings.get("presenter") is True


def notation() -> Notation:
    return NOTATIONS.get(str(lab().settings.get("notation")), NOTATIONS["y, p, z"])

"""Streamlit's widgets as views of the visitor's state. A setting is kept in the link under its key."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st

from ce_ui.markup import escaped
from ce_ui.state import lab, write_address

T = TypeVar("T")
segments = partial(st.segmented_control, required=True, wrap=True)


_closed: ContextVar[bool] = ContextVar("closed", default=False)


@contextmanager
def drawer(label: str, key: str) -> Iterator[bool]:
    """An expander that costs nothing while it is shut: the controls in it only return their values."""
    with (box := st.expander(label, key=key, on_change="rerun")):
        token = _closed.set(not box.open)
        try:
            yield bool(box.open)
        finally:
            _closed.reset(token)


@cache
def _starting_parameter(widget: Callable[..., Any]) -> str:
    return next(name for name in inspect.signature(widget).parameters if name in ("value", "default", "index"))


def view(widget: Callable[..., Any], label: str, key: str, value: T, change: Callable[[T], None], **options: Any) -> T:
    """A widget that shows `value` and reports to `change`, and so has no state of its own to lose."""
    if _closed.get():
        return value
    # A value changed from elsewhere gets a new widget. Telling the old one would take a message that an
    # interrupted run can drop, and the browser would then send its stale value back as an edit.
    revisions: dict[str, str] = st.session_state.setdefault("revisions", {})
    if st.session_state.get(revisions.setdefault(key, key), value) != value:
        revisions[key] = f"{key}-{uuid4().hex[:8]}"
    current, parameter = revisions[key], _starting_parameter(getattr(widget, "func", widget))
    options[parameter] = options["options"].index(value) if parameter == "index" else value
    widget(label, key=current, on_change=lambda: change(st.session_state[current]), **options)
    return value


def setting(key: str, default: T, allowed: Callable[[Any], bool]) -> T:
    """The stored value of a setting. It may come from a link, so it is checked."""
    if key in lab().settings and not allowed(lab().settings[key]):
        del lab().settings[key]
        write_address()
        st.warning(f"This link has a value for “{escaped(key)}” that the page cannot use, so it shows the default.")
    value: T = lab().settings.get(key, default)
    return value


def within(low: float, high: float) -> Callable[[Any], bool]:
    return lambda value: type(value) in (int, float) and low <= value <= high


def slider(label: str, key: str, low: float, high: float, default: float, step: float, **options: Any) -> float:
    value = type(default)(setting(key, default, within(low, high)))
    options = {"min_value": low, "max_value": high, "step": step, "format": "%g"} | options
    return view(st.slider, label, key, value, lambda new: lab().set(key, round(new, 10)), **options)


def choice(
    label: str,
    key: str,
    choices: Sequence[T],
    default: T | None = None,
    widget: Any = segments,
    offered: Sequence[T] | None = None,
    **options: Any,
) -> T:
    """One of `choices`. When only some are `offered` just now, the first stands in for any other."""
    stored = setting(key, choices[0] if default is None else default, lambda value: value in choices)
    offered = offered or choices
    value = offered[offered.index(stored) if stored in offered else 0]
    return view(widget, label, key, value, partial(lab().set, key), options=offered, **options)


def several(label: str, key: str, choices: Sequence[str], default: tuple[str, ...]) -> tuple[str, ...]:
    """At least one of `choices`, in their order."""

    def allowed(value: Any) -> bool:
        return isinstance(value, list | tuple) and bool(value) and all(item in choices for item in value)

    def change(picked: list[str]) -> None:
        if picked:
            lab().set(key, picked)

    stored = setting(key, default, allowed)
    view(st.pills, label, key, list(stored), change, options=choices, selection_mode="multi", wrap=True)
    return tuple(name for name in choices if name in stored)


def toggle(label: str, key: str) -> bool:
    value = setting(key, False, lambda value: isinstance(value, bool))
    return view(st.toggle, label, key, value, partial(lab().set, key))

"""Figures, as descriptions that web/plot.js draws. A colour is a class's number or a name in lab.css."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ce_ui import bridge

Mark = dict[str, Any]
Colour = int | str


def compact(values: ArrayLike) -> dict[str, Any]:
    """A list or a table as 32-bit floats, which web/main.js unpacks. Writing digits out is most of a chart's cost."""
    with np.errstate(over="ignore"):
        floats = np.asarray(values, "<f4")
    return {"float32": base64.b64encode(floats.tobytes()).decode(), "width": floats.shape[1] if floats.ndim == 2 else 0}


def line(name: str, x: ArrayLike, y: ArrayLike, colour: Colour = "ink", dash: int = 0) -> Mark:
    """A curve. Lines of one chart differ in `dash` (0 to 4) as well as colour."""
    return {"mark": "line", "name": name, "x": compact(x), "y": compact(y), "colour": colour, "dash": dash}


def point(x: float, y: float, text: str = "", colour: Colour = "accent", size: float = 5) -> Mark:
    return {"mark": "point", "x": x, "y": y, "text": text, "colour": colour, "size": size}


def heat(name: str, values: ArrayLike, top: float, clip: ArrayLike | None = None) -> Mark:
    """Bands of colour over the whole chart, darker up to `top`. The first row of `values` is the lowest."""
    return {"mark": "heat", "name": name, "values": compact(values), "top": top, "clip": clip}


def label(x: float, y: float, text: str, anchor: str = "middle", colour: Colour = "ink") -> Mark:
    return {"mark": "label", "x": x, "y": y, "text": text, "anchor": anchor, "colour": colour}


def axis(title: str, low: float | None = None, high: float | None = None, **options: Any) -> dict[str, Any]:
    """An end that is not given follows the marks. A given end still makes room for every point."""
    return {"title": title, "low": low, "high": high, **options}


def chart(key: str, alt: str, x: dict[str, Any], y: dict[str, Any], marks: Sequence[Mark], **options: Any) -> None:
    """`alt` says in words what the chart shows."""
    bridge.widget("chart", f"chart-{key}", {"alt": alt, "x": x, "y": y, "marks": marks, **options})

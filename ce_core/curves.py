"""The curves of the lessons, as arrays of points."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ce_core.activations import sigmoid
from ce_core.arrays import FloatArray
from ce_core.binary import binary_cross_entropy
from ce_core.multiclass import cross_entropy
from ce_core.scenario import Scenario

POINTS = 121
FOCAL_GAMMA = 2
TRIANGLE = np.array([[0.0, 0.0], [1.0, 0.0], [0.5, np.sqrt(3) / 2]])


class Curve(NamedTuple):
    x: FloatArray
    y: FloatArray


def span(marks: ArrayLike, least: float = 6.0) -> FloatArray:
    """Logits either side of 0, wide enough for every finite mark, and dense where the curves bend."""
    sizes = np.abs(np.asarray(marks, float))
    reach = max(least, np.ceil(sizes[np.isfinite(sizes)].max(initial=0) * 1.1))
    return np.union1d(np.linspace(-least, least, POINTS), np.linspace(-reach, reach, 25).round(6))


def sigmoid_curve(marks: ArrayLike) -> Curve:
    z = span(marks)
    return Curve(z, sigmoid(z))


def sigmoid_point(first: float, second: float) -> tuple[float, float]:
    """The gap between two logits, and the first one's probability."""
    gap = round(first - second, 10)
    return gap, float(sigmoid(gap))


def bce_by_logit(label: float, z: FloatArray, base: float) -> Curve:
    return Curve(z, binary_cross_entropy(np.full_like(z, label), logits=z, reduction="none", base=base))


def bce_by_probability(label: float, base: float) -> Curve:
    # Even steps in the logit crowd the points near 0 and 1, where the curve is steep.
    z, loss = bce_by_logit(label, np.linspace(-14, 14, POINTS * 2 - 1), base)
    return Curve(sigmoid(z), loss)


def log_odds(scenario: Scenario, classes: list[int]) -> FloatArray:
    """For each sample, the one logit of the question "is it this class or not?": log(p / (1 − p))."""
    chosen = np.equal.outer(classes, np.arange(len(scenario.classes)))
    others = np.logaddexp.reduce(np.where(chosen, -np.inf, scenario.logits), axis=1)
    return np.asarray(scenario.logits[chosen] - others)


def sweep(scenario: Scenario, column: int) -> Curve:
    """The worked sample's loss as one of its logits moves and the others stay."""
    logits = scenario.logits[scenario.row]
    z = np.union1d(span(logits), logits[np.isfinite(logits)])
    rows = np.tile(logits, (len(z), 1))
    rows[:, column] = z
    labels = [scenario.labels[scenario.row]] * len(z)
    return Curve(z, cross_entropy(labels, logits=rows, reduction="none", **scenario.options))


def tangent(scenario: Scenario, column: int) -> Curve:
    """A short piece of the line that touches `sweep` at the sample. Its slope is the gradient."""
    i, step = scenario.row, np.array([-1.5, 1.5])
    return Curve(scenario.logits[i, column] + step, scenario.losses[i] + scenario.gradient[i, column] * step)


class Triangle(NamedTuple):
    corners: list[str]
    losses: FloatArray  # a grid over the triangle's bounding box, bottom row first
    ceiling: float  # where the colour scale ends; the loss itself is infinite along an edge
    samples: dict[int, FloatArray]  # where the samples with the worked sample's label lie


def triangle(scenario: Scenario, size: int = 48) -> Triangle:
    """The loss of every three-way prediction, for the worked sample's label.

    Other than with three classes, the corners are the true class, its strongest rival and all the
    rest, and the loss is the plain −log p of the true class.
    """
    i, p, names = scenario.row, scenario.probabilities, scenario.classes
    if len(names) == 3:
        corners, label, options = list(names), scenario.labels[i], scenario.options
    else:
        true = scenario.true_classes[i]
        rival = next(int(k) for k in np.argsort(-p[i]) if k != true)
        p = np.column_stack([p[:, true], p[:, rival], np.delete(p, [true, rival], axis=1).sum(axis=1)])
        corners, label, options = [names[true], names[rival], "any other class"], 0, {"base": scenario.base}

    x, up = (axis.ravel() for axis in np.meshgrid(np.linspace(0, 1, size), np.linspace(0, 1, size)))
    # Points outside the triangle are never shown; a floor gives them a finite loss.
    grid = np.column_stack([1 - x - up / 2, x - up / 2, up]).clip(5e-3)
    grid /= grid.sum(axis=1, keepdims=True)
    labels = np.broadcast_to(label, (len(grid), *np.shape(label)))
    losses = cross_entropy(labels, probabilities=grid, reduction="none", **options)
    alike = [j for j, other in enumerate(scenario.labels) if other == scenario.labels[i]]
    ceiling = float(f"{losses.min() + 0.75 * np.ptp(losses):.2g}")
    return Triangle(corners, losses.reshape(size, size), ceiling, {j: p[j] @ TRIANGLE for j in alike})


def rival_losses(margin: FloatArray) -> dict[str, tuple[FloatArray, FloatArray]]:
    """Five losses of a yes/no question whose answer is yes, and each one's push: minus its slope.

    `margin` is the logit of "yes", so p = sigmoid(margin).
    """
    p, miss = sigmoid(margin), sigmoid(-margin)
    ce = bce_by_logit(1.0, margin, np.e).y
    return {
        "cross-entropy": (ce, miss),
        "squared error": (miss**2, 2 * p * miss**2),
        "hinge": (np.maximum(0, 1 - margin), (margin < 1).astype(float)),
        "focal": (miss**FOCAL_GAMMA * ce, miss**FOCAL_GAMMA * (miss + FOCAL_GAMMA * p * ce)),
        "0-1": ((margin <= 0).astype(float), np.zeros_like(margin)),
    }

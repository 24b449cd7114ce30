"""The numbers of the information lesson: the cost of a code, the floor under a loss, and products that underflow."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ce_core.arrays import FloatArray, log
from ce_core.information import entropy, kl_divergence
from ce_core.multiclass import cross_entropy, smooth
from ce_core.scenario import Row, Scenario

WEATHER = ("sun", "cloud", "rain", "snow")
TRUTH = (0.5, 0.25, 0.125, 0.125)
BELIEF = (0.125, 0.125, 0.25, 0.5)
OVERSURE = (0.875, 0.065, 0.03, 0.03)
COUNTS = (1, 10, 100, 1_000, 10_000)


class Costs(NamedTuple):
    """In bits. The lists have an entry for each outcome; the rest are means under the truth."""

    ideal: list[float]  # −log₂ t
    surprise: list[float]  # −log₂ p
    extra: list[float]  # t log₂(t / p), which may be negative
    entropy: float
    kl: float
    cross_entropy: float


@lru_cache
def costs(truth: Row, belief: Row) -> Costs:
    """
    >>> costs((0.5, 0.5), (0.5, 0.5)).cross_entropy
    1.0
    """
    ideal, surprise = ([0.0 - math.log2(x) if x else math.inf for x in row] for row in (truth, belief))
    return Costs(
        ideal,
        surprise,
        [t * (paid - least) if t else 0.0 for t, paid, least in zip(truth, surprise, ideal, strict=True)],
        float(entropy(truth, base=2)),
        float(kl_divergence(truth, belief, base=2)),
        float(cross_entropy([truth], probabilities=[belief], base=2)),
    )


def is_weather(row: Any) -> bool:
    """Whether a stored value is a probability for each kind of weather, in thousandths that add up to 1."""
    return (
        isinstance(row, list | tuple)
        and len(row) == len(WEATHER)
        and all(type(x) in (int, float) and 0 <= x <= 1 and round(x, 3) == x for x in row)
        and round(sum(row), 3) == 1
    )


def codewords(shares: Sequence[float]) -> list[str]:
    """Shannon's code for positive probabilities: −log₂ p digits each, rounded up, and no word begins another.

    >>> codewords(TRUTH)
    ['0', '10', '110', '111']
    """
    words, before = [""] * len(shares), 0.0
    for k in sorted(range(len(shares)), key=lambda k: -shares[k]):
        length = math.ceil(-math.log2(shares[k]))
        words[k] = f"{int(before * 2**length):0{length}b}"
        before += shares[k]
    return words


def floor_and_excess(scenario: Scenario) -> tuple[float, float]:
    """The least loss that any prediction can have on the worked sample, and how far above it the sample is.

    These are the label's entropy and the KL divergence. Class weights tilt the label and scale both by Σ u.
    """
    weights, loss = scenario.term_weights[scenario.row], float(scenario.losses[scenario.row])
    total = float(weights.sum())
    floor = total * float(entropy(weights / total, base=scenario.base)) if total else 0.0
    return floor, 0.0 if math.isclose(loss, floor, rel_tol=1e-14) else loss - floor


@lru_cache
def products(p: float) -> list[tuple[int, float, float, float]]:
    """For each of COUNTS: it, that many factors of p multiplied in float32 and in float64, and Σ −log₂ p."""
    factors = np.full(COUNTS[-1], p)
    with np.errstate(under="ignore"):
        single, double = np.cumprod(factors, dtype=np.float32), np.cumprod(factors)
    return [(n, float(single[n - 1]), float(double[n - 1]), -n * math.log2(p)) for n in COUNTS]


def label_and_prediction(scenario: Scenario, t: str, p: str) -> dict[str, FloatArray]:
    """The natural logs of the worked sample's smoothed label, and of its prediction."""
    label = smooth(scenario.targets[scenario.row], scenario.label_smoothing)
    return {f"label {t}": log(label), f"prediction {p}": scenario.log_probabilities[scenario.row]}

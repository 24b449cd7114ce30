"""Is that loss good? Accuracy, and the two losses to compare with."""

from dataclasses import replace

import numpy as np

from ce_core import display
from ce_core.scenario import Scenario


def correct(scenario: Scenario) -> list[bool]:
    """For each sample, whether its true class comes first alone. A tie is not a right answer."""
    values = np.array(scenario.values)
    true = np.take_along_axis(values, np.array(scenario.true_classes)[:, None], axis=1)
    return [bool(count == 1) for count in (values >= true).sum(axis=1)]


def guessing(scenario: Scenario) -> Scenario:
    """The same samples with every class equally likely. Without class weights each costs log K."""
    return replace(scenario, kind="logits", values=((0.0,) * len(scenario.classes),) * len(scenario.values))


def perfect(scenario: Scenario) -> Scenario:
    """The same samples with the predictions that make the loss as low as it can be."""
    best = scenario.term_weights / scenario.term_weights.sum(axis=1, keepdims=True)
    return replace(scenario, kind="probabilities", values=tuple(map(tuple, best.tolist())))


def shown_losses(scenario: Scenario) -> list[str]:
    """Each row's loss as text. It is truly 0 only when no other class is possible."""
    unsure = np.isfinite(scenario.logits).sum(axis=1) > 1
    rounded = scenario.kind == "logits"
    return [display.number(loss, positive=rounded and u) for loss, u in zip(scenario.losses, unsure, strict=True)]


def shown(loss: float, scenario: Scenario) -> str:
    """The batch's mean or sum as text."""
    return display.number(loss, positive=loss == 0 and display.TOO_SMALL in shown_losses(scenario))


def verdict(scenario: Scenario, letter: str = "K") -> str:
    """
    >>> verdict(Scenario(("a", "b"), "probabilities", ((0.9, 0.1),), (0,)))[:21]
    'Better than guessing.'
    """
    if np.isinf(scenario.mean):
        rows = ", ".join(str(i + 1) for i in np.flatnonzero(np.isinf(scenario.losses)))
        return (
            f"No: it is infinite. Sample {rows} gives probability 0 to a class that its label counts, and −log 0 "
            "has no ceiling. For such a miss PyTorch's cross_entropy prints inf (its BCE stops at 100), while "
            "scikit-learn clips and prints 36.04 nats, and Keras 16.12."
        )
    guess, floor = guessing(scenario).mean, perfect(scenario).mean
    rank = "Better than" if scenario.mean < guess else "Worse than"
    rank = "The same as" if np.isclose(scenario.mean, guess, rtol=1e-9) else rank
    log, count = "log₂" if scenario.unit == "bits" else "log", len(scenario.classes)
    name = "" if scenario.class_weight else f"{log} {letter} = {log} {count} = "
    return (
        f"{rank} guessing. Giving each of the {letter} = {count} classes the same chance costs "
        f"{name}{display.number(guess)} {scenario.unit}; the lowest loss that these labels allow is "
        f"{display.number(floor)}."
    )

"""Each derivation paired with its premises, and the examples that between them reach every formula."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ce_core import derivations
from ce_core.linear import Samples
from ce_core.notation import NOTATIONS
from ce_core.scenario import Scenario
from tests.derivations import premises
from tests.derivations.algebras import Numeric, Symbolic

PETS = Scenario(("cat", "dog", "bird"), "logits", ((2.0, 1.0, 0.1), (0.5, 2.5, -1.0)), (0, 2))
SOFT = replace(PETS, labels=((0.7, 0.2, 0.1), (0.25, 0.35, 0.4)))
GIVEN = replace(PETS, kind="probabilities", values=((0.7, 0.2, 0.1), (0.1, 0.6, 0.3)))
PASSENGERS = Scenario(
    ("survived", "did not survive"),
    "probabilities",
    ((0.51, 0.49), (0.56, 0.44), (0.9, 0.1), (0.2, 0.8)),
    (0, 1, 0, 1),
)


class Case(NamedTuple):
    steps: Callable  # notation -> list[Step]
    premises: Callable  # algebra -> ((step number, caption) -> facts)

    def formulas(self, notation):
        facts = self.premises(Symbolic)
        for number, step in enumerate(self.steps(NOTATIONS[notation]), 1):
            yield from ((formula, facts(number, "")) for formula in step.formulas)

    def lines(self, notation):
        facts = self.premises(Numeric)
        for number, step in enumerate(self.steps(NOTATIONS[notation]), 1):
            yield from ((line.tex, facts(number, line.caption)) for line in step.numbers)


def throughout(facts):
    return lambda step, caption: facts


def multiclass(derive, scenario, **options):
    return Case(
        lambda notation: derive(scenario, notation, **options),
        lambda algebra: throughout(premises.multiclass(scenario, algebra, **options)),
    )


def softmax(scenario, temperature=1.0):
    return multiclass(derivations.softmax_steps, scenario, temperature=temperature)


def shift(scenario, constant=100.0):
    return multiclass(derivations.shift_steps, scenario, constant=constant)


def cross_entropy(scenario):
    return multiclass(derivations.cross_entropy_steps, scenario)


def in_logits(derive, scenario):
    """Once an example has logits, its formulas are proved for any logits, so that S is not just 1."""

    def facts(algebra):
        first = derive(scenario, NOTATIONS["y, p, z"])[0]
        shifted = algebra is Numeric and "has first been subtracted" in first.reason
        given = premises.multiclass(scenario, algebra, shifted=shifted)
        free = premises.multiclass(replace(scenario, kind="logits"), algebra)
        return lambda step, caption: free if algebra is Symbolic and step > 1 else given

    return Case(lambda notation: derive(scenario, notation), facts)


def gradient(scenario):
    return in_logits(derivations.gradient_steps, scenario)


def fused(scenario):
    return in_logits(derivations.fused_steps, scenario)


def batch(scenario):
    return Case(
        lambda notation: derivations.batch_steps(scenario, notation),
        lambda algebra: throughout(premises.batch(scenario, algebra)),
    )


def bce(passengers):
    return Case(
        lambda notation: derivations.bce_steps(passengers, notation),
        lambda algebra: premises.binary(passengers, algebra),
    )


def sigmoid(z1, z2, label, unit):
    return Case(
        lambda notation: derivations.sigmoid_steps(z1, z2, label, notation, unit),
        lambda algebra: throughout(premises.sigmoid(z1, z2, label, unit, algebra)),
    )


def information(truth, belief):
    return Case(
        lambda notation: derivations.information_steps("abcd"[: len(truth)], truth, belief, notation),
        lambda algebra: throughout(premises.information(truth, belief, algebra)),
    )


def descent(inputs, labels, weights, rate):
    samples = Samples(np.array(inputs, float), np.array(labels))
    return Case(
        lambda notation: derivations.descent_steps(samples, weights, 1, rate, notation, str),
        lambda algebra: throughout(premises.descent(inputs, labels, weights, rate, algebra)),
    )


def losses(scenario):
    return [cross_entropy(scenario), fused(scenario), batch(scenario), gradient(scenario)]


def variants():
    for name, scenario in {"logits": PETS, "probabilities": GIVEN}.items():
        yield f"softmax-{name}", softmax(scenario)
        yield f"temperature-{name}", softmax(scenario, 2.0)
        yield f"shift-{name}", shift(scenario)
    for derivation in (cross_entropy, fused, batch, gradient):
        yield f"{derivation.__name__}-probabilities", derivation(GIVEN)
        for base, weights, smoothing, unit in product(
            (PETS, SOFT), (None, (2.0, 0.5, 3.0)), (0.0, 0.1), ("nats", "bits")
        ):
            options = ["soft" * (base is SOFT), "weights" * bool(weights), "smoothing" * bool(smoothing)]
            scenario = replace(base, class_weight=weights, label_smoothing=smoothing, unit=unit)
            yield "-".join(filter(None, [derivation.__name__, *options, unit])), derivation(scenario)
    yield "descent", descent([[1, 1.3641, 1 / 3], [1, -0.7331, 2.5]], [1, 0], [0.3, -1.15, 0.5], 0.3)
    yield "information-soft", information((0.6, 0.3, 0.1), (0.2, 0.45, 0.35))
    for unit in ("nats", "bits"):
        yield f"bce-{unit}", bce(replace(PASSENGERS, unit=unit))
        labels = ((0.8, 0.2), (0.3, 0.7), (0.6, 0.4), (0.1, 0.9))
        yield f"bce-soft-{unit}", bce(replace(PASSENGERS, labels=labels, unit=unit))
        for label in (0, 1):
            yield f"sigmoid-{label}-{unit}", sigmoid(2.0, -0.5, label, unit)


VARIANTS = dict(variants())

"""The examples that the app opens on, and the presets that each make a point."""

from dataclasses import replace
from typing import NamedTuple

from ce_core.checks import InputError
from ce_core.display import number
from ce_core.scenario import Row, Scenario


def animals(*rows: Row, labels: tuple[int, ...] = (0, 1, 2, 0)) -> Scenario:
    return Scenario(("cat", "dog", "bird"), "logits", rows, labels[: len(rows)])


EXAMPLE = animals((2.0, 1.0, 0.1), (0.5, 2.5, -1.0), (1.5, 0.0, 0.5), (1.0, 0.6, -0.5))

# Illustrations, not a model's output for real people.
PASSENGERS = Scenario(
    ("survived", "did not survive"),
    "probabilities",
    ((0.51, 0.49), (0.56, 0.44), (0.9, 0.1), (0.2, 0.8)),
    (0, 1, 0, 1),
)
# Any smaller, and a float cannot hold 1 − p well enough for the two forms of the loss to agree.
LEAST_CHANCE = 1e-10


def check_passengers(scenario: Scenario) -> None:
    """The binary lesson's steps are about these two classes, and open on two passengers."""
    if scenario.classes != PASSENGERS.classes or scenario.kind != "probabilities":
        raise InputError("Passengers have two probabilities: “survived” and “did not survive”, in that order.")
    if scenario.class_weight or scenario.label_smoothing:
        raise InputError("Passengers have no class weights or smoothing.")
    if any(0 < p < LEAST_CHANCE for row in scenario.values for p in row):
        raise InputError(f"A passenger's probability is 0, or at least {LEAST_CHANCE}.")
    if len(scenario.values) < 2:
        raise InputError("This lesson needs at least two passengers.")


class Preset(NamedTuple):
    scenario: Scenario
    point: str


def _presets() -> dict[str, Preset]:
    unsure = animals(*[(0.0, 0.0, 0.0)] * 4)
    right = animals((4.0, -1.0, -2.0), (-1.0, 4.0, -1.0), (-2.0, 0.0, 5.0), (5.0, 0.0, -1.0))
    wrong = animals((-2.0, 4.0, -1.0), (4.0, -1.0, -1.0), (5.0, 0.0, -2.0), (-1.0, 0.0, 5.0))
    both = animals((1.0, 0.0, 0.0), (1.0, 0.0, 0.0), (5.0, 0.0, 0.0), (5.0, 0.0, 0.0), labels=(0, 1, 0, 1))
    careful, bold = (replace(both, values=both.values[i : i + 2], labels=(0, 1)).mean for i in (0, 2))
    return {
        "Unsure": Preset(
            unsure, f"Equal logits are a pure guess. With 3 classes that costs log 3 = {number(unsure.mean)}."
        ),
        "Confidently right": Preset(
            right, f"The mean loss is {number(right.mean)}: close to 0, but never quite there."
        ),
        "Confidently wrong": Preset(
            wrong, f"The mean loss is {number(wrong.mean)}, far above a pure guess ({number(unsure.mean)})."
        ),
        "Same accuracy, different loss": Preset(
            both,
            "Samples 1 and 2 come from a careful model, 3 and 4 from a bold one. Each model gets one of two "
            f"right, yet their mean losses are {number(careful)} and {number(bold)}.",
        ),
    }


PRESETS = _presets()

# For the lessons' "try this" prompts.
SOFT_MATCH = Scenario(EXAMPLE.classes, "probabilities", ((0.7, 0.2, 0.1),), ((0.7, 0.2, 0.1),))
RIGHT_BUT_UNSURE = Scenario(EXAMPLE.classes, "probabilities", ((0.4, 0.35, 0.25), (0.45, 0.55, 0.0)), (0, 0))
BADLY_WRONG = animals((-5.0, 1.0, -6.0))
OVERSURE_PASSENGER = replace(PASSENGERS, values=(PASSENGERS.values[0], (0.99, 0.01), *PASSENGERS.values[2:]))

"""The runs of the training lesson, on the Titanic passengers and the Palmer penguins."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ce_core.arrays import FloatArray
from ce_core.binary import binary_cross_entropy
from ce_core.display import number
from ce_core.examples import LEAST_CHANCE
from ce_core.linear import Samples
from ce_core.shares import share_out
from ce_core.titanic import Table
from ce_core.training import History, train

FEATURES = ("sex", "class", "age", "fare", "family aboard")
SPECIES = ("Adélie", "Chinstrap", "Gentoo")
PENGUIN_GUESS = float(np.log(len(SPECIES)))
STEPS = 150
MAX_WEIGHT = 100  # of a weight that is set by hand
TRAINING_ROWS = 1047
# Sure that men, third class, the old and the poor were the ones who survived.
WRONG_START = {"bias": 0.0, "sex": -8.0, "class": 1.0, "age": 0.5, "fare": -0.5, "family aboard": 0.0}


def split(count: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Training rows, and a fifth held out. A fixed stride shuffles them, the same on every computer."""
    order = np.arange(count) * 809 % count
    return order[round(count / 5) :], order[: round(count / 5)]


def passenger_features(passengers: Table, names: tuple[str, ...]) -> FloatArray:
    columns = [passengers[name] for name in ("female", "pclass", "age", "fare")]
    by_name = dict(zip(FEATURES, [*columns, passengers["sibsp"] + passengers["parch"]], strict=True))
    return np.column_stack([by_name[name] for name in names])


class Recipe(NamedTuple):
    features: tuple[str, ...] = FEATURES[:3]
    rate: float = 0.3
    rows: int = TRAINING_ROWS
    wrong_start: bool = False

    @property
    def weight_names(self) -> tuple[str, ...]:
        return ("bias", *self.features)


EXPERIMENTS = {
    "A good run": Recipe(),
    "Learning rate too high": Recipe(rate=30.0),
    "Overfit on 20 passengers": Recipe(FEATURES, rate=1.0, rows=20),
    "Start confidently wrong": Recipe(rate=1.0, wrong_start=True),
}


class Surface(NamedTuple):
    x: FloatArray
    y: FloatArray
    losses: FloatArray  # a row for each y


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    history: History
    rival: History | None  # from a wrong start: the same run on squared error

    @property
    def held_out_count(self) -> int:
        return len(self.history.held_out.labels) if self.history.held_out else 0

    @cached_property
    def base_rate(self) -> float:
        return float(self.history.training.labels.mean())

    @cached_property
    def coin_loss(self) -> float:
        return binary_cross_entropy(self.base_rate, probabilities=0.5)

    @cached_property
    def base_loss(self) -> float:
        """The training loss of giving everyone the overall survival rate."""
        return binary_cross_entropy(self.base_rate, probabilities=self.base_rate)

    def score(self, weights: list[float]) -> tuple[float, float]:
        """The training loss and accuracy of weights that were set by hand."""
        stack, samples = np.array(weights, float)[None, :, None], self.history.training
        return float(samples.losses(stack)[0]), float(samples.accuracies(stack)[0])

    def stepped(self, weights: list[float]) -> list[float]:
        """Those weights after one step of gradient descent, to the digits shown."""
        w = np.array(weights, float)[:, None]
        return list(
            (w - self.recipe.rate * self.history.training.gradient(w))[:, 0]
            .round(4)
            .clip(-MAX_WEIGHT, MAX_WEIGHT)
            .tolist()
        )

    def described(self, row: int) -> str:
        """A training passenger's features, in their own units."""
        scaling = self.history.scaling
        values = (self.history.training.inputs[row, 1:] * scaling.spread + scaling.mean).round(2) + 0.0
        return ", ".join(
            ("female" if value else "male") if name == "sex" else f"{name} {value:g}"
            for name, value in zip(self.recipe.features, values, strict=True)
        )

    def chance(self, person: list[float]) -> float:
        """The last model's chance that this person survives, to the digits that a lesson's table shows."""
        p = self.history.predict([person])[0].clip(LEAST_CHANCE)
        return float(share_out(Decimal(1), p.tolist())[1])

    def surface(self, across: int, up: int, size: int = 21) -> Surface:
        """The training loss over two weights, around the path. The other weights keep their last values."""
        path = self.history.weights[:, [across, up], 0]
        margin = np.maximum(0.6, np.ptp(path, axis=0) * 0.3)
        x, y = np.linspace(path.min(axis=0) - margin, path.max(axis=0) + margin, size).T
        stack = np.tile(self.history.weights[-1], (size * size, 1, 1))
        stack[:, across, 0], stack[:, up, 0] = np.tile(x, size), np.repeat(y, size)
        return Surface(x, y, self.history.training.losses(stack).reshape(size, size))

    def story(self) -> str:
        """What happened in this run, from its own curves."""
        history = self.history
        losses, unseen = history.losses, history.held_out_losses
        text = f"The training loss went from {number(losses[0])} to {number(losses[-1])}. "
        if self.rival:
            return (
                f"{text}The same steps on squared error reached a cross-entropy of {number(self.rival.losses[-1])}: "
                "where the model is sure and wrong, squared error has almost no slope to follow."
            )
        if not history.warning and unseen[-1] > 1.1 * unseen.min():
            return (
                f"{text}But the held-out loss was lowest at step {unseen.argmin()}, {number(unseen.min())}, and then "
                f"rose to {number(unseen[-1])}. That is **overfitting**: the model learned these "
                f"{self.recipe.rows} passengers, not the pattern."
            )
        if history.warning:
            return text
        if losses[-11] - losses[-1] > 0.002:
            text += "It is still falling: this learning rate is too low to arrive in time. "
        if unseen[-1] < losses[-1]:
            text += "The held-out loss is lower still: by luck, those passengers are a little easier to predict. "
        still = int((np.diff(history.accuracies) == 0).sum())
        return f"{text}Accuracy moves only when a passenger crosses 50%, so it stood still on {still} of {STEPS} steps."


def titanic_run(passengers: Table, recipe: Recipe) -> Run:
    x, y = passenger_features(passengers, recipe.features), passengers["survived"]
    rows, unseen = split(len(y))
    start = [WRONG_START[name] for name in recipe.weight_names] if recipe.wrong_start else None
    seen, held_out = (x[rows[: recipe.rows]], y[rows[: recipe.rows]]), (x[unseen], y[unseen])
    options: dict[str, Any] = {"learning_rate": recipe.rate, "steps": STEPS, "held_out": held_out, "start": start}
    rival = train(*seen, **options, loss="squared error") if recipe.wrong_start else None
    return Run(recipe, train(*seen, **options), rival)


def distinct(samples: Samples) -> tuple[FloatArray, FloatArray]:
    """The different input rows, and for each how many have label 0 and label 1."""
    inputs, which = np.unique(samples.inputs, axis=0, return_inverse=True)
    counts = np.zeros((len(inputs), 2))
    np.add.at(counts, (which.ravel(), samples.labels), 1)
    return inputs, counts


def penguin_run(penguins: Table, columns: tuple[str, str]) -> History:
    x, y = np.column_stack([penguins[column] for column in columns]), penguins["species"]
    rows, unseen = split(len(y))
    # From zero weights the very first step is nearly right. A wrong start leaves something to watch.
    start = [[1.0, 0.0, -1.0], [1.0, -2.0, 1.0], [-1.0, -1.0, 2.0]]
    return train(x[rows], y[rows], learning_rate=0.5, steps=STEPS, held_out=(x[unseen], y[unseen]), start=start)


def frame(x: FloatArray, y: FloatArray) -> FloatArray:
    """The corners of a box around the points, from the lower left."""
    (left, right), (low, high) = ((v.min() - np.ptp(v) / 20, v.max() + np.ptp(v) / 20) for v in (x, y))
    return np.array([[left, low], [right, low], [right, high], [left, high]])


def regions(history: History, corners: FloatArray, step: int) -> list[list[list[float]]]:
    """For each class, the polygon within `corners` where its logit is the largest."""
    logits = history.scaling.inputs(corners) @ history.weights[step]
    classes = range(logits.shape[1])
    polygons = []
    for k in classes:
        polygon = np.column_stack([corners, logits]).tolist()
        for j in classes:
            polygon = _clipped(polygon, [vertex[2 + k] - vertex[2 + j] for vertex in polygon])
        polygons.append([[round(vertex[0], 2), round(vertex[1], 2)] for vertex in polygon])
    return polygons


def _clipped(polygon: list[list[float]], lead: list[float]) -> list[list[float]]:
    """The part where `lead`, which is linear between the vertices, is not negative."""
    kept = []
    for i, vertex in enumerate(polygon):
        if (lead[i - 1] < 0) != (lead[i] < 0):
            share = lead[i - 1] / (lead[i - 1] - lead[i])
            kept.append([a + share * (b - a) for a, b in zip(polygon[i - 1], vertex, strict=True)])
        if lead[i] >= 0:
            kept.append(vertex)
    return kept

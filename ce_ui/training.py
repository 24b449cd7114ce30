"""The training lesson's runs and their figures. A run is computed once, for every visitor who asks for it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from ce_core import display, experiments
from ce_core.experiments import MAX_WEIGHT, SPECIES, STEPS, Recipe, Run
from ce_core.training import History
from ce_ui import bridge, controls, data
from ce_ui.charts import Mark, axis, compact, heat, line
from ce_ui.state import lab, notation

T = TypeVar("T")
Chart = dict[str, Any]
MEASURES = {
    "bill_length_mm": "bill length (mm)",
    "bill_depth_mm": "bill depth (mm)",
    "flipper_length_mm": "flipper length (mm)",
    "body_mass_g": "body mass (g)",
}
RUNS_KEPT = 48


def once(function: Callable[..., T]) -> Callable[..., T]:
    """Streamlit's cache makes a hall that asks at the same moment wait for one result. The outer one is quicker."""
    return lru_cache(RUNS_KEPT)(st.cache_resource(max_entries=RUNS_KEPT, show_spinner=False)(function))


@once
def titanic_run(recipe: Recipe) -> Run:
    return experiments.titanic_run(data.table("titanic"), recipe)


@once
def _distinct_rows(recipe: Recipe) -> tuple[Mark, Mark]:
    inputs, counts = experiments.distinct(titanic_run(recipe).history.training)
    return compact(inputs), compact(counts)


def by_hand(run: Run) -> tuple[list[float], float]:
    """A slider for each weight, with the loss following the drag. Returns the weights and their loss."""
    names, valid = run.recipe.weight_names, controls.within(-MAX_WEIGHT, MAX_WEIGHT)
    stored: dict[str, float] = controls.setting(
        "training.weights", {}, lambda value: isinstance(value, dict) and all(map(valid, value.values()))
    )
    weights = [float(stored.get(name, 0)) for name in names]
    (inputs, counts), (loss, accuracy) = _distinct_rows(run.recipe), run.score(weights)
    shown = {"names": names, "stored": stored, "inputs": inputs, "counts": counts, "letter": notation().p}
    scores = {"loss": loss, "accuracy": accuracy, "coin": run.coin_loss, "base": run.base_loss}
    bridge.widget("weights", "weights", shown | scores, editable=True)
    return weights, loss


def _timed(name: str, y: Any, colour: int | str, dash: int = 0, x: Any = None) -> Mark:
    """A line that the player draws up to its step."""
    return line(name, np.arange(len(y)) if x is None else x, y, colour, dash) | {"timed": True}


def _loss_chart(history: History, others: list[Mark]) -> Chart:
    first, last, unseen = map(display.number, (history.losses[0], history.losses[-1], history.held_out_losses[-1]))
    return {
        "alt": f"The training loss goes from {first} to {last}. The held-out loss ends at {unseen}.",
        "x": axis("step", 0, STEPS),
        "y": axis("mean loss (nats)", pad=True),
        "marks": [
            *others,
            _timed("training", history.losses, "ink"),
            _timed("held-out", history.held_out_losses, 3, 1),
        ],
    }


@once
def _titanic_charts(recipe: Recipe, across: int, up: int) -> bytes:
    run = titanic_run(recipe)
    history, names, surface = run.history, recipe.weight_names, run.surface(across, up)
    others = [
        line("coin flip", [0, STEPS], [run.coin_loss] * 2, "muted", 2),
        line("base rate", [0, STEPS], [run.base_loss] * 2, 4, 3),
    ]
    if run.rival:
        others.append(_timed("trained on squared error", run.rival.losses, 1, 4))
    accuracy = {
        "alt": f"Training accuracy moves in jumps, from {history.accuracies[0]:.1%} to {history.accuracies[-1]:.1%}.",
        "x": axis("step", 0, STEPS),
        "y": axis("accuracy (%)", pad=True),
        "marks": [
            _timed("training", 100 * history.accuracies, "ink") | {"percent": True},
            _timed("held-out", 100 * history.held_out_accuracies, 3, 1) | {"percent": True},
        ],
    }
    low, high = np.quantile(surface.losses, [0, 0.85])
    landscape = {
        "alt": f"The training loss over the weights of {names[across]} and {names[up]}, with the path of the run.",
        "x": axis(f"weight: {names[across]}", *surface.x[[0, -1]]),
        "y": axis(f"weight: {names[up]}", *surface.y[[0, -1]]),
        "marks": [
            heat("loss", surface.losses, high) | {"bottom": low},
            _timed("", history.weights[:, up, 0], "path", x=history.weights[:, across, 0]),
        ],
    }
    charts = [_loss_chart(history, others), accuracy, landscape]
    return bridge.encoded("player", {"steps": STEPS, "name": "Titanic", "charts": charts})


def titanic_player(recipe: Recipe, across: int, up: int) -> None:
    bridge.show("titanic-player", _titanic_charts(recipe, across, up))


@once
def _penguin_charts(columns: tuple[str, str]) -> bytes:
    penguins = data.table("penguins")
    history, (x, y) = experiments.penguin_run(penguins, columns), (penguins[column] for column in columns)
    corners = experiments.frame(x, y)
    regions = {
        "mark": "areas",
        "timed": True,
        "frames": [experiments.regions(history, corners, n) for n in range(STEPS + 1)],
    }
    dots = [
        {"mark": "scatter", "name": name, "colour": k, "x": compact(x[which]), "y": compact(y[which])}
        for k, name in enumerate(SPECIES)
        for which in [penguins["species"] == k]
    ]
    decisions = {
        "alt": f"Penguins of three species, over the regions where the model picks each. In the end it is right about "
        f"{history.held_out_accuracies[-1]:.0%} of the held-out penguins.",
        "x": axis(MEASURES[columns[0]], *corners[[0, 2], 0]),
        "y": axis(MEASURES[columns[1]], *corners[[0, 2], 1]),
        "marks": [regions, *dots],
    }
    guess = line("guessing: log 3", [0, STEPS], [experiments.PENGUIN_GUESS] * 2, "muted", 2)
    return bridge.encoded(
        "player", {"steps": STEPS, "name": "Penguin", "charts": [decisions, _loss_chart(history, [guess])]}
    )


def penguin_player() -> None:
    key, others = "training.penguins", list(MEASURES)[1:]
    column = controls.choice("Bill length, and", key, others, format_func=lambda name: MEASURES[name].split(" (")[0])
    bridge.show("penguin-player", _penguin_charts(("bill_length_mm", column)))


def experiment_picker(recipe: Recipe, choices: dict[str, Recipe]) -> None:
    def load(name: str | None) -> None:
        for field, value in choices[name]._asdict().items() if name else ():
            lab().set(f"training.{field}", value)

    current = next((name for name in choices if choices[name] == recipe), None)
    controls.view(st.pills, "Experiments", "experiment", current, load, options=list(choices), wrap=True)


def describe_passenger(features: tuple[str, ...]) -> list[float]:
    """A control for each feature that the model uses."""
    ask: dict[str, Callable[[], float]] = {
        "sex": lambda: controls.choice("Sex", "training.you.sex", ["female", "male"]) == "female",
        "class": lambda: controls.choice("Ticket class", "training.you.class", [1, 2, 3], 3),
        "age": lambda: controls.slider("Age", "training.you.age", 0, 80, 19, 1),
        "fare": lambda: controls.slider("Fare (£)", "training.you.fare", 0, 300, 15, 1),
        "family aboard": lambda: controls.slider("Family aboard", "training.you.family", 0, 10, 0, 1),
    }
    with st.container(horizontal=True, gap="medium"):
        return [float(ask[name]()) for name in features]

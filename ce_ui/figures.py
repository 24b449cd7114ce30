"""The figures of the lessons: the core's curves, with the learner's own samples on them."""

from functools import lru_cache

import numpy as np

from ce_core import curves, display, titanic
from ce_core.scenario import Scenario
from ce_ui import bridge, controls
from ce_ui.charts import Colour, Mark, axis, chart, heat, label, line, point
from ce_ui.state import notation


def _loss_axis(scenario: Scenario, high: float | None = None) -> Mark:
    return axis(f"loss ({scenario.unit})", 0, high)


@lru_cache
def _sigmoid_line(logit: float) -> Mark:
    return line("", *curves.sigmoid_curve([logit]))


def sigmoid_chart(first: float, second: float) -> None:
    n, (logit, p) = notation(), curves.sigmoid_point(first, second)
    chart(
        "sigmoid",
        f"The S-shaped sigmoid. A logit of {display.short(logit)} gives probability {display.number(p)}.",
        axis(f"one logit {n.z} = {n.z}₁ − {n.z}₂"),
        axis(f"probability {n.p} = σ({n.z})", 0, 1),
        [_sigmoid_line(logit), point(logit, p, display.number(p), 0, 7)],
        height=260,
    )


@lru_cache(256)
def _bce_lines(letter: str, soft: float, base: float, reach: float | None) -> list[Mark]:
    return [
        line(
            f"{letter} = {t:g}",
            *(curves.bce_by_logit(t, curves.span([], reach), base) if reach else curves.bce_by_probability(t, base)),
            colour,
            dash,
        )
        for dash, (t, colour) in enumerate(((1.0, 0), (0.0, 1), (soft, 2)))
    ]


def bce_chart(passengers: Scenario, soft: float, by_logit: bool) -> None:
    """BCE for both hard labels and a soft one, against the probability or against its logit."""
    n = notation()
    x = curves.log_odds(passengers, [0] * len(passengers.values)) if by_logit else passengers.probabilities[:, 0]
    against = f"logit {n.z}" if by_logit else f"predicted probability {n.p}"
    chart(
        f"bce-{by_logit}",
        f"BCE against the {against}. It falls for label 1, rises for label 0, and is a valley for a soft label.",
        axis(against) if by_logit else axis(against, 0, 1),
        _loss_axis(passengers, 5),
        [
            *_bce_lines(n.t, soft, passengers.base, float(curves.span(x)[-1]) if by_logit else None),
            *(point(x[i], loss, str(i + 1)) for i, loss in enumerate(passengers.losses)),
        ],
    )


def sweep_chart(scenario: Scenario, column: int) -> None:
    i, name = scenario.row, scenario.classes[column]
    logit, loss = scenario.logits[i, column], scenario.losses[i]
    marks = [
        line("loss", *curves.sweep(scenario, column), column),
        point(logit, loss, f"sample {i + 1}", size=7),
    ]
    if np.isfinite([logit, loss]).all():
        marks.append(line("slope at the sample", *curves.tangent(scenario, column), dash=1))
    alt = f"The loss of sample {i + 1} as the logit of {name} changes. It is now {display.number(loss)}."
    chart("sweep", alt, axis(f"logit {notation().z} of {name}"), _loss_axis(scenario), marks)


def triangle_chart(scenario: Scenario) -> None:
    corners, losses, ceiling, samples = curves.triangle(scenario)
    top = curves.TRIANGLE[2, 1]
    places = ((0.0, -0.06, "start"), (1.0, -0.06, "end"), (0.5, top + 0.025, "middle"))
    tints = [scenario.classes.index(name) if name in scenario.classes else "ink" for name in corners]
    chart(
        "triangle",
        f"A triangle of all predictions over {', '.join(corners)}, shaded by the loss for this sample's label.",
        axis("", 0, 1, fixed=True),
        axis("", 0, top, fixed=True),
        [
            heat(f"loss ({scenario.unit})", losses, ceiling, curves.TRIANGLE),
            *(label(x, y, name, side, tint) for (x, y, side), name, tint in zip(places, corners, tints, strict=True)),
            *(point(x, y, str(i + 1), "ink", 7 if i == scenario.row else 4) for i, (x, y) in samples.items()),
        ],
        bare=True,
        aspect=top,
    )


@lru_cache(64)
def _rival_lines(reach: float, part: int) -> list[Mark]:
    # The two extra points keep the steps of the hinge and the 0-1 loss upright.
    z = np.union1d(curves.span([], reach), [1e-4, 1 - 1e-4, 0, 1])
    rivals = curves.rival_losses(z)
    colours: list[Colour] = ["ink", 1, 2, 3, "muted"]
    return [line(name, z, rivals[name][part], colours[k], k) for k, name in enumerate(rivals)]


def rivals_chart(scenario: Scenario, push: bool) -> None:
    """Five losses, or the push that each gives, with the samples on the curve of cross-entropy."""
    margins = curves.log_odds(scenario, scenario.true_classes)
    finite = np.flatnonzero(np.isfinite(margins))
    heights = curves.rival_losses(np.nan_to_num(margins, posinf=0, neginf=0))["cross-entropy"][push]
    chart(
        f"rivals-{push}",
        "Far on the wrong side, cross-entropy, hinge and focal loss keep pushing; squared error and 0-1 loss do not."
        if push
        else "Far on the wrong side, cross-entropy, hinge and focal loss grow on; squared error and 0-1 stop at 1.",
        axis("log-odds of the true class"),
        axis("push (−gradient)", 0, 1.3) if push else axis("loss (CE in nats)", 0, 4),
        [
            *_rival_lines(float(curves.span(margins)[-1]), push),
            *(point(margins[i], heights[i], str(i + 1)) for i in finite),
        ],
    )


@lru_cache
def _coin_and_best(groups: tuple[titanic.Group, ...], base: float) -> dict[str, float]:
    guesses = {"coin": [0.5] * len(groups), "best": [group.rate for group in groups]}
    return {name: titanic.mean_loss(groups, chances, base) for name, chances in guesses.items()}


def survival_chances(groups: list[titanic.Group], scenario: Scenario, revealed: bool) -> None:
    """A slider for each group's survival chance, and the loss that they add up to."""
    base, even = scenario.base, [0.5] * len(groups)
    chances = controls.setting(
        "binary.chances",
        even,
        lambda value: (
            isinstance(value, list) and len(value) == len(even) and all(map(controls.within(0.01, 0.99), value))
        ),
    )
    data = {
        "groups": [{"name": group.name, "size": group.size, "rate": group.rate} for group in groups],
        "chances": chances,
        "losses": titanic.group_losses(groups, chances, base),
        "mean": titanic.mean_loss(groups, chances, base),
        **_coin_and_best(tuple(groups), base),
        "unit": scenario.unit,
        "revealed": revealed,
    }
    bridge.widget("chances", "chances", data, editable=True)

"""The views through which a person edits an example: the bars, the table and the options."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ce_core import cells, display, edits, judging
from ce_core.examples import Preset
from ce_core.scenario import Scenario
from ce_core.sheet import Sheet
from ce_ui import bridge, controls
from ce_ui.markup import escaped
from ce_ui.state import FRESH, example, lab, notation, presenting


def bars(view: str = "loss") -> Scenario:
    """The worked sample as bars to drag. `view` is "loss", or "softmax" for the steps up to the probability."""
    scenario = example()
    i, samples = scenario.row, range(len(scenario.values))
    data = {
        "view": view,
        "letters": vars(notation()),
        "classes": scenario.classes,
        "kind": scenario.kind,
        "row": i,
        "values": scenario.values[i],
        "target": scenario.targets[i],
        "weights": scenario.term_weights[i],
        "unit": scenario.unit,
        "result": {
            "logp": scenario.log_probabilities[i],
            "loss": scenario.losses[i],
            "gradient": scenario.gradient[i],
        },
        "samples": scenario.log_probabilities[samples, scenario.true_classes],
    }
    bridge.widget("bars", "bars", data, editable=True)
    return scenario


def table(scenario: Scenario, name: str = "example", rows: int | None = None) -> None:
    """The sheet called `name`, with the losses of `scenario`. With `rows`, only that many."""
    sheet, n = lab().sheets[name], notation()
    problems, shown = sheet.problems(), range(rows or len(scenario.values))
    losses, correct = judging.shown_losses(scenario), judging.correct(scenario)
    data = {
        "sheet": name,
        "noun": "sample" if name == "example" else "passenger",
        "fixedRows": rows is not None,
        "heads": {
            "values": f"logits {n.z}" if scenario.kind == "logits" else f"probabilities {n.p}",
            "labels": f"label {n.t}",
            "loss": f"loss ({scenario.unit})",
        },
        "classes": [sheet.text(cell) for cell in sheet.line("classes", 0)],
        "values": [[sheet.text(cell) for cell in sheet.line("values", i)] for i in shown],
        "soft": scenario.soft,
        "labels": [
            [sheet.text(cell) for cell in sheet.line("labels", i)] if scenario.soft else scenario.labels[i]
            for i in shown
        ],
        "losses": losses,
        "correct": correct,
        "row": scenario.row,
        "kind": scenario.kind,
        "problems": [problem._asdict() for problem in problems],
        "note": lab().notes.get(name),
        "refusal": lab().refusals.get(name),
    }
    bridge.widget("table", f"table-{name}-{rows}", data, editable=True)


def undo_and_reset(name: str = "example") -> None:
    state = lab()
    st.button("Undo", key=f"undo-{name}", on_click=state.undo, args=(name,), disabled=not state.history[name])
    st.button("Reset", key=f"reset-{name}", on_click=state.load, args=(FRESH[name], name))


def kind_switch() -> None:
    change = partial(lab().edit, "example", edits.set_kind)
    options: dict[str, Any] = {"format_func": str.capitalize, "label_visibility": "collapsed"}
    controls.view(
        controls.segments,
        "Input",
        "kind",
        example().kind,
        change,
        options=["logits", "probabilities"],
        **options,
    )


def soft_switch(name: str = "example") -> None:
    soft, change = lab().sheets[name].scenario.soft, partial(lab().edit, name, edits.set_soft)
    hint = "A soft label spreads its 1 over the classes, such as 0.7 and 0.3."
    controls.view(st.toggle, "Soft labels", f"soft-{name}", soft, change, help=hint)


def toolbar() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        kind_switch()
        soft_switch()
        undo_and_reset()


def _change(option: str, value: object) -> None:
    lab().edit("example", Sheet.changed, **{option: value})


def smoothing() -> None:
    controls.view(
        partial(st.slider, min_value=0.0, max_value=1.0, step=0.01, width=520),
        "Label smoothing ε: the share of each label that is spread evenly over all classes",
        "smoothing",
        example().label_smoothing,
        lambda value: _change("label_smoothing", round(value, 10)),
    )


def options() -> None:
    """Weights, smoothing and the unit, in an expander, with a line that says which are on."""
    if presenting():
        return
    scenario = example()
    with controls.drawer("Class weights, label smoothing, nats or bits", "options") as opened:
        if opened:
            _option_controls(scenario)
    on = {
        "class weights": scenario.class_weight,
        f"label smoothing {scenario.label_smoothing:g}": scenario.label_smoothing,
        "bits": scenario.unit == "bits",
    }
    if any(on.values()):
        st.caption(f"In use: {', '.join(name for name in on if on[name])}.")


def _option_controls(scenario: Scenario) -> None:
    controls.view(
        controls.segments,
        "Unit: nats use the natural logarithm, bits the logarithm to base 2",
        "unit",
        scenario.unit,
        partial(_change, "unit"),
        options=["nats", "bits"],
    )
    smoothing()
    st.markdown(
        f"A class's weight multiplies its term in the loss ({display.short(cells.MIN_WEIGHT)} to {cells.MAX_WEIGHT:g})."
    )
    box = partial(st.number_input, min_value=cells.MIN_WEIGHT, max_value=cells.MAX_WEIGHT, step=1.0, format="%g")
    with st.container(horizontal=True):
        for k, name in enumerate(scenario.classes):
            weight = scenario.class_weight[k] if scenario.class_weight else 1.0
            change = partial(lab().edit, "example", edits.set_weight, k)
            controls.view(box, f"Weight of {escaped(name)}", f"weight-{k}", weight, change, width=150)


def presets(choices: dict[str, Preset]) -> None:
    """One click loads an example, and its point is shown for as long as it is unchanged."""
    current = next((name for name in choices if choices[name].scenario == replace(example(), row=0)), None)

    def load(name: str | None) -> None:
        if name:
            lab().load(choices[name].scenario)

    with st.container(key="presets", gap="xsmall"):
        controls.view(st.pills, "Or start from an example", "preset", current, load, options=list(choices), wrap=True)
        if current:
            st.markdown(choices[current].point)

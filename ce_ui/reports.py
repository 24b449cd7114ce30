"""The figures and tables of /score and /diagnose."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from ce_core import InputError, scored_rows
from ce_core.display import number
from ce_core.frameworks import Printed
from ce_core.scoring import Report
from ce_ui import lesson, markup
from ce_ui.charts import axis, chart, line, point
from ce_ui.markup import escaped
from ce_ui.state import notation

ROWS_SHOWN = 10


def frameworks_table(rows: Sequence[Printed]) -> None:
    markup.table(
        "What each framework would print",
        ["framework", "prints", "call", "note"],
        (
            [
                f"{row.framework} {row.version}",
                "—" if row.value is None else number(row.value),
                markup.prose(row.call),
                markup.prose(row.note),
            ]
            for row in rows
        ),
    )


def per_class_table(report: Report) -> None:
    rows, classes = report.per_class[:ROWS_SHOWN], report.data.classes[:: -1 if report.data.task == "binary" else 1]
    worst = max((loss for _, _, loss in rows if np.isfinite(loss)), default=0) or 1
    worst *= 1 if report.finite.all() else 2  # leaves the full bar to an infinite loss
    tint = {name: classes.index(name) if name in classes else 6 for name, _, _ in rows}
    markup.table(
        "The loss of each class",
        ["column" if report.data.task == "multilabel" else "true class", "rows", "mean loss (nats)"],
        (
            [markup.coloured(name, tint[name]), f"{size:,}", markup.bar(min(1, loss / worst), number(loss), tint[name])]
            for name, size, loss in rows
        ),
    )
    if len(report.per_class) > ROWS_SHOWN:
        st.caption(f"The worst {ROWS_SHOWN} of {len(report.per_class):,}.")


def spread_chart(report: Report) -> None:
    counts, edges = report.histogram
    outline = line("", np.repeat(edges, 2), [0, *np.repeat(counts, 2), 0], "accent") | {"fill": True}
    alt = f"A histogram of the rows' losses, from 0 to {number(edges[-1])}."
    chart("spread", alt, axis("a row's loss (nats)", 0), axis("rows", 0, pad=True), [outline], height=230)


def reliability_chart(report: Report) -> None:
    bins, top = report.reliability, " of the top class" * report.multiclass
    largest = max(size for _, _, size in bins)
    chart(
        "reliability",
        "Predicted against observed: " + "; ".join(f"{p:.0%} came true {seen:.0%} of the time" for p, seen, _ in bins),
        axis(f"predicted probability {notation().p}{top}", 0, 1),
        axis("how often it came true", 0, 1),
        [
            line("perfectly calibrated", [0, 1], [0, 1], "muted", 2),
            line(
                "your model (bigger dots hold more rows)",
                [b.predicted for b in bins],
                [b.observed for b in bins],
                "accent",
            ),
            *(point(p, seen, size=3 + 6 * size / largest) for p, seen, size in bins),
        ],
        height=300,
    )


def worst_rows_table(report: Report) -> None:
    def shown(cell: Any) -> str:
        return number(cell).replace("NaN", "—") if isinstance(cell, float) else str(cell)

    table = scored_rows.columns(report, report.order[:ROWS_SHOWN])
    markup.table("The worst rows", list(table), (list(map(shown, row)) for row in zip(*table.values(), strict=True)))


def worked_row(report: Report, key: str) -> None:
    """Any row's calculation, starting with the worst. The choice is the visitor's own, so it stays out of the link."""
    lines, column = report.data.lines, 0
    wanted = st.number_input(
        "Row to work through",
        int(min(lines[0], lines[-1])),
        int(np.max(lines)),
        int(lines[report.order[0]]),
        key=key,
        width=220,
    )
    try:
        row = scored_rows.find_row(report, wanted)
        if report.data.task == "multilabel":
            names, worst = report.data.classes, int(report.cells[row].argmax())
            column = names.index(st.selectbox("Column", names, worst, key=f"{key}-{row}", width=220))
            st.markdown(
                f"This row's loss, {number(report.losses[row])}, is the mean over its columns. Each is a yes/no "
                "question."
            )
        if not report.multiclass and report.data.kind == "logits":
            st.caption("A yes/no question is two classes. One logit stands for two, the second being 0.")
        lesson.derivation("row", scored_rows.row_steps(scored_rows.as_scenario(report, row, column), notation()))
    except InputError as error:
        st.warning(escaped(str(error)))

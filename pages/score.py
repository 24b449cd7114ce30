from functools import partial

import streamlit as st

from ce_core import scored_rows
from ce_core.display import number
from ce_core.experiments import Recipe
from ce_core.scoring import Report
from ce_ui import lesson, markup, reports, training, uploads

given = uploads.source("score")

lesson.opening(
    "Score your own model",
    "Give a table with a column of labels, and a column of probabilities or logits for each class (one is enough for "
    "two classes). It stays in this session: it is not saved, and it is not in the link.",
)
with st.container(horizontal=True, vertical_alignment="center"):
    way = uploads.way_in(given, "Upload")
    if st.button("Show me a worked example"):
        given.give_text("the Titanic model's held-out table", scored_rows.held_out_csv(training.titanic_run(Recipe())))
if way == "Upload":
    uploads.file_boxes(given)
else:
    with st.form("paste", border=False):
        left, right = st.columns([2, 1])
        example = "label,cat,dog\ncat,0.9,0.1\ndog,0.3,0.7"
        pasted = left.text_area(
            "Predictions: cells, CSV or a printed array",
            placeholder=example,
            key="score-pasted",
            persist_state="session",
        )
        labels = right.text_area(
            "Labels, if they are separate",
            placeholder="tensor([0, 1])",
            key="score-pasted-labels",
            persist_state="session",
        )
        if st.form_submit_button("Score it", type="primary"):
            given.give_text("the pasted table", pasted, labels)

data = uploads.predictions(given)
if data is None:
    st.stop()
report: Report = given.results.setdefault("report", Report(data))

interval = " to ".join(map(number, report.interval)) if report.interval else "none"
markup.tiles({"mean loss (nats)": number(report.mean), "95% interval": interval, "accuracy": f"{report.accuracy:.1%}"})
st.markdown(f"**Is that good?** {report.verdict}")
st.caption(
    "The interval says where the loss on more rows of the same kind probably lies; it needs ten rows and a finite "
    "loss. A row with no single top class counts as wrong."
)
if not report.finite.all():
    st.warning(scored_rows.infinite_rows(report))
    reports.frameworks_table(report.printed)

lesson.section("Where does the loss come from?")
left, right = st.columns(2, gap="large")
with left:
    reports.per_class_table(report)
with right:
    reports.spread_chart(report)
if report.worst_tenth:
    count, share = report.worst_tenth
    st.markdown(
        f"The worst tenth of the {'' if report.finite.all() else 'finite '}rows ({count:,}) carries **{share:.0%}** "
        "of their total loss."
    )

lesson.section(
    "Can its probabilities be trusted?",
    "Of the rows where a **calibrated** model says 70%, about 70% come true, so its dots lie on the diagonal.",
)
left, right = st.columns(2, gap="large")
with left:
    reports.reliability_chart(report)
right.markdown(report.calibration)

lesson.section(
    "Which rows are the worst?",
    "Look at them: a very high loss is often a wrong label. Rows are numbered as in your file, header included.",
)
reports.worst_rows_table(report)
st.download_button(
    "Download every row's result (CSV)",
    partial(scored_rows.as_csv, report),
    "losses.csv",
    "text/csv",
    on_click="ignore",
)
reports.worked_row(report, f"worked-{given.revision}-{given.choices}")

lesson.ending("A loss means little alone. Compare it with the base rate, then look at the rows that carry it.")

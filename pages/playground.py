import streamlit as st

from ce_core import judging
from ce_core.examples import PRESETS
from ce_ui import editors, lesson, markup
from ce_ui.state import notation

n = notation()

lesson.opening(
    "How wrong is this prediction?",
    "A model gives each class a score, its **logit**. Softmax turns the scores into probabilities, and the "
    "**cross-entropy loss** grows as the true class's probability falls. **Drag a bar, or click another true class.**",
)
scenario = editors.bars()
editors.presets(PRESETS)

lesson.section("A whole batch", "Type in any cell, rename a class, or paste rows from a spreadsheet.")
editors.toolbar()
editors.table(scenario)

correct = judging.correct(scenario)
markup.tiles(
    {
        f"mean loss ({scenario.unit})": judging.shown(scenario.mean, scenario),
        f"sum ({scenario.unit})": judging.shown(scenario.total, scenario),
        "accuracy": f"{sum(correct)} of {len(correct)}",
    }
)
st.markdown(f"**Is that good?** {judging.verdict(scenario, n.K)}")
st.caption("Accuracy counts the samples whose true class comes first; a tie for first counts as wrong.")
if scenario.divides_by_weight:
    st.caption(
        f"With class weights the mean divides by the total weight of the true classes, not by {n.N}, as in PyTorch."
    )
editors.options()

lesson.ending("Accuracy asks only which class came first. The loss also asks how sure the model was.")

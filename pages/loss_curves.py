from functools import partial

import streamlit as st

from ce_core import curves
from ce_core.display import number
from ce_core.examples import BADLY_WRONG
from ce_ui import controls, editors, figures, lesson, practice
from ce_ui.markup import escaped
from ce_ui.state import lab, notation, passengers

n = notation()

lesson.opening(
    "The shape of the loss",
    rf"Everything rests on one curve, $-\log {n.p}$. It is 0 when the true class gets probability 1, and it has no "
    "ceiling as that probability falls. **Drag the true class's bar to the left** and watch its dot climb.",
)
scenario = editors.bars()
with st.container(horizontal=True):
    editors.undo_and_reset()

lesson.section(
    "What does the loss do as the prediction moves?",
    f"Hold the other logits of sample {scenario.row + 1} still. The slope of the curve at the dot is the gradient.",
)
classes = range(len(scenario.classes))
stored = controls.setting("curves.class", scenario.true_classes[scenario.row], lambda k: type(k) is int and k >= 0)
left, right = st.columns([3, 2], gap="large")
column = controls.view(
    partial(left.segmented_control, required=True, wrap=True),
    "Logit to move",
    f"swept-{hash(scenario.classes)}",
    min(stored, classes[-1]),
    partial(lab().set, "curves.class"),
    options=classes,
    format_func=lambda k: escaped(scenario.classes[k]),
)
with left:
    figures.sweep_chart(scenario, column)
    st.caption(f"The slope here is {number(scenario.gradient[scenario.row, column])}.")
with right:
    st.markdown(f"**Every possible prediction**, for the label of sample {scenario.row + 1}")
    figures.triangle_chart(scenario)
    st.caption(
        "The nearer a point is to a corner, the more probability that class gets. "
        + (
            "Dots are your samples with this label."
            if len(classes) == 3
            else f"A triangle has three corners, so this one shows plain −log {n.p} of the true class."
        )
    )

lesson.section(
    "And with two classes?",
    f"BCE has one curve for each label. Against the probability it shoots up at the wrong end; against the logit "
    f"that end is a straight line. A soft label makes a valley, lowest at ${n.p} = {n.t}$. "
    "Dots are your passengers from the last lesson.",
)
soft = controls.slider(f"Soft label ${n.t}$", "curves.soft", 0.05, 0.95, 0.7, 0.05)
for place, by_logit in zip(st.columns(2, gap="large"), (False, True), strict=True):
    with place:
        figures.bce_chart(passengers(), soft, by_logit)

lesson.section(
    "Why not some other loss?",
    "Ask of each sample only “is it the true class, or not?”. The one logit for that question is the **log-odds**, "
    rf"$\log\frac{{{n.p}}}{{1 - {n.p}}}$. It is negative, and the answer wrong, when that class gets less than half. "
    r"A model learns from the **push**, the downhill slope of its loss. Look at "
    r"the far left.",
)
for place, push in zip(st.columns(2, gap="large"), (False, True), strict=True):
    with place:
        figures.rivals_chart(scenario, push)
st.markdown(
    f"""
- **Cross-entropy** pushes hardest where the model is most wrong, and eases off as it gets things right.
- **Squared error**, $(1 - {n.p})^2$, goes flat there: a confidently wrong model barely learns.
- **Hinge** pushes evenly until the log-odds pass 1, then stops. It does not train probabilities.
- **Focal** loss, $-(1 - {n.p})^2 \\log {n.p}$, is CE with the easy samples turned down.
- **0-1** loss counts mistakes. It is flat on both sides of its jump, so it gives no push at all.
"""
)
pushes = curves.rival_losses(curves.log_odds(BADLY_WRONG, [0]))
lesson.try_this(
    "wrong",
    f"A model gives the true class a probability of {number(BADLY_WRONG.probabilities[0, 0])}. Which loss pushes "
    "harder?",
    ["Squared error", "Cross-entropy", "They push equally"],
    "Cross-entropy",
    f"It pushes with {number(pushes['cross-entropy'][1][0])}, and squared error with only "
    f"{number(pushes['squared error'][1][0])}.",
    example=BADLY_WRONG,
)

practice.question("probability")
lesson.ending("Cross-entropy never goes flat on the wrong side, so a confidently wrong model keeps learning.")

import streamlit as st

from ce_core.derivations import bce_steps, sigmoid_steps
from ce_core.display import number
from ce_core.examples import OVERSURE_PASSENGER, PASSENGERS
from ce_ui import controls, data, editors, figures, lesson, practice
from ce_ui.state import lab, notation, passengers

n, scenario = notation(), passengers()
steps = bce_steps(scenario, n)

lesson.opening(
    "From cross-entropy to binary cross-entropy",
    "Did a Titanic passenger survive? With only two classes, cross-entropy (CE) shortens to **binary cross-entropy** "
    "(BCE). Here are made-up predictions for two passengers. **Change one**, and every step follows.",
)
with st.container(horizontal=True, vertical_alignment="bottom"):
    with st.container(width=640):
        editors.table(scenario, "passengers", rows=2)
    editors.soft_switch("passengers")
    editors.undo_and_reset("passengers")
lesson.derivation("pair", steps[:5])
lesson.try_this(
    "oversure",
    "Passenger 2 did not survive. Raise their predicted chance of surviving from 0.56 to 0.99. Their loss…",
    ["falls", "about doubles", "grows more than fivefold"],
    "grows more than fivefold",
    f"It goes from {number(PASSENGERS.losses[1])} to {number(OVERSURE_PASSENGER.losses[1])} nats: being sure and wrong "
    "is expensive.",
    example=OVERSURE_PASSENGER,
    sheet="passengers",
)

lesson.section("What about more passengers?", f"Here are {len(scenario.values)}, with the same two first.")
editors.table(scenario, "passengers")
lesson.derivation("batch", steps[5:], first=6)

lesson.section(
    "Why does a binary model need only one logit?",
    "Softmax sees only the gap between two logits, so the model may as well output the gap. "
    "The function that turns it into a probability is the **sigmoid**, σ.",
)
left, right = st.columns([2, 3], gap="medium")
with left:
    first = controls.slider(f"Logit ${n.z_tex}_1$, survived", "binary.z1", -6.0, 6.0, 2.0, 0.1)
    second = controls.slider(f"Logit ${n.z_tex}_2$, did not survive", "binary.z2", -6.0, 6.0, 0.5, 0.1)
    outcome = controls.choice("What happened", "binary.outcome", scenario.classes)
with right:
    figures.sigmoid_chart(first, second)
lesson.derivation("sigmoid", sigmoid_steps(first, second, int(outcome == "survived"), n, scenario.unit))

groups = data.titanic_groups()
lesson.section(
    "How low can you get on the real passengers?",
    "All you know of each passenger is their sex and ticket class. Give each group a chance of surviving, "
    "and **drag until the loss will fall no further**.",
)
place = st.container()
revealed = controls.toggle("Show each group's true survival rate", "binary.revealed")
with place:
    figures.survival_chances(groups, scenario, revealed)
if revealed:
    rates = [group.rate for group in groups]
    st.markdown(
        f"Each group's loss is lowest exactly at its true rate: {groups[0].survivors} of the {groups[0].size} in the "
        f"first group survived, so its best guess is {rates[0]:.1%}. Bolder or more timid guesses both cost more."
    )
    st.button("Use the true rates", on_click=lab().set, args=("binary.chances", rates))
st.caption(data.TITANIC_CREDIT)

practice.question("binary")
lesson.ending("BCE is cross-entropy with two classes, and the way to make it small is to give the true probability.")

from itertools import combinations

import streamlit as st

from ce_core import edits
from ce_core.derivations import descent_steps
from ce_core.display import number, probability
from ce_core.experiments import EXPERIMENTS, FEATURES, TRAINING_ROWS, Recipe
from ce_ui import controls, data, lesson, markup, navigation, practice, training
from ce_ui.state import lab, notation

n, default = notation(), Recipe()

lesson.opening(
    "Watch a model learn",
    "Who survived the Titanic? This model, **logistic regression**, multiplies each feature of a passenger by a "
    "**weight** and adds a **bias** to get a logit. **Drag the weights** until you beat the **base rate**: "
    "giving everyone the overall chance of survival.",
)
features = controls.several("Features", "training.features", FEATURES, default.features)
whole = training.titanic_run(Recipe(features))
(weights, loss), names = training.by_hand(whole), whole.recipe.weight_names
st.caption(
    f"The model trains on {TRAINING_ROWS:,} passengers. The other {whole.held_out_count} are **held out**, to test it. "
    "A missing age or fare is filled with the median, and each feature is rescaled to mean 0 and spread 1; both use "
    "the training passengers alone."
)

lesson.section(
    "How does a computer do that?",
    "It finds the slope of the loss along each weight, and takes a small step downhill: **gradient descent**. "
    "Here is one step from your weights above.",
)
column = names.index(
    controls.choice("Weight to work out", "training.weight", ("bias", *FEATURES), "sex", offered=names)
)
lesson.derivation(
    "descent", descent_steps(whole.history.training, weights, column, whole.recipe.rate, n, whole.described)
)
stepped = dict(zip(names, whole.stepped(weights), strict=True))
before, after = number(loss), number(whole.score([*stepped.values()])[0])
st.markdown(f"That step, taken for every weight, takes the loss from {before} to {after}.")
with st.container(horizontal=True):
    st.button("Take this step", on_click=lab().set, args=("training.weights", stepped))
    st.button("Set the weights back to zero", on_click=lab().set, args=("training.weights", {}))

lesson.section(
    "What happens over many steps?",
    "Pick an experiment, then **press Play**. Each sets the features and the learning rate that it needs.",
)
picker = st.container()
with controls.drawer("Set up your own run", "own-run"):
    recipe = Recipe(
        features,
        controls.choice("Learning rate", "training.rate", [0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0], default.rate),
        controls.choice("Training passengers", "training.rows", [20, 50, 200, TRAINING_ROWS], default.rows),
        controls.toggle("Start confidently wrong, and train on squared error too", "training.wrong_start"),
    )
    pairs = [" and ".join(pair) for pair in combinations((*FEATURES, "bias"), 2)]
    possible = [pair for pair in pairs if set(pair.split(" and ")) <= set(names)]
    pair = controls.choice("Weights on the map", "training.map", pairs, widget=st.selectbox, offered=possible)
with picker:
    training.experiment_picker(recipe, EXPERIMENTS)
run = training.titanic_run(recipe)
training.titanic_player(recipe, *map(names.index, pair.split(" and ")))
if run.history.warning:
    st.warning(run.history.warning)
st.markdown(run.story())
st.caption(
    "The map shows the training loss over two weights, with the others held at their last values. Lighter is lower."
)

lesson.section("Would you have survived?", "Describe a passenger, and ask the model that this run ended with.")
person = training.describe_passenger(features)
chance = run.chance(person)
markup.tiles({f"predicted chance of survival, {n.p}": probability(chance)})
if run.history.warning:
    st.caption("This run did not settle, so do not trust its prediction. Pick “A good run” above.")
if st.button("Open this prediction in the BCE lesson"):
    lab().edit("passengers", edits.lead_with, chance)
    st.switch_page(navigation.page("binary"))
st.caption(f"It becomes passenger 1 there, and you choose what happened. {data.TITANIC_CREDIT}")

lesson.section(
    "And with three classes?",
    "Give each class its own weights and its own logit, and put softmax on top: **softmax regression**. The step "
    f"is still ${n.p} - {n.t}$ times the feature. **Press Play** to watch it learn three species of penguin from a "
    "bad start. Each shaded region is where the model picks that species.",
)
training.penguin_player()
st.caption(data.PENGUIN_CREDIT)

practice.question("gradient")
lesson.ending("Training is many small steps down the slope of cross-entropy. Held-out data says whether they helped.")

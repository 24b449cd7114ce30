from ce_core.derivations import batch_steps, cross_entropy_steps, fused_steps, gradient_steps
from ce_core.display import number
from ce_core.examples import RIGHT_BUT_UNSURE, SOFT_MATCH
from ce_ui import controls, editors, lesson, practice
from ce_ui.state import notation

n = notation()

lesson.opening(
    "Where does the loss come from?",
    "A good model gives a high probability to what really happened. **Cross-entropy** (CE) turns that idea into "
    f"one number. The **label** ${n.t}$ says what happened. Drag a bar or pick another sample, and every step follows.",
)
scenario = editors.bars()
editors.toolbar()
with controls.drawer("Edit the whole batch and its labels", "batch") as opened:
    if opened:
        editors.table(scenario)
editors.options()

lesson.section(f"From likelihood to loss, for sample {scenario.row + 1}")
lesson.derivation("loss", cross_entropy_steps(scenario, n))
lesson.try_this(
    "soft",
    "A soft label says 70% cat, 20% dog, 10% bird, and the model predicts exactly that. What is the loss?",
    ["Exactly 0", "More than 0"],
    "More than 0",
    f"No term drops out, and they add up to {number(SOFT_MATCH.mean)} nats. No other prediction does better.",
    example=SOFT_MATCH,
)

lesson.section(
    "What does PyTorch compute?",
    "Its `cross_entropy` takes logits, not probabilities, because softmax and the logarithm fuse into one safer "
    "formula.",
)
lesson.derivation("fused", fused_steps(scenario, n))

lesson.section("What about many samples?")
lesson.derivation("batch", batch_steps(scenario, n))
lesson.try_this(
    "accuracy",
    "Two pictures of cats. The first gets 0.4 for cat, its top class. The second gets 0.45, but dog gets 0.55. "
    "Which has the lower loss?",
    ["The first, which is right", "The second, which is wrong"],
    "The second, which is wrong",
    f"The loss sees only the probability of the true class: {number(RIGHT_BUT_UNSURE.losses[1])} nats against "
    f"{number(RIGHT_BUT_UNSURE.losses[0])}.",
    example=RIGHT_BUT_UNSURE,
)

lesson.section(
    "Which way should each logit move?",
    "CE judges a model, and it also trains one. The **gradient** says how fast the loss rises with each logit, "
    "and training moves each logit the other way. Those are the arrows at the top of the page.",
)
lesson.derivation("gradient", gradient_steps(scenario, n))

practice.question("cross-entropy")
lesson.ending(
    "In its plain form, cross-entropy is minus the natural log of the probability given to the true class, "
    f"and its gradient is prediction minus label: ${n.p} - {n.t}$."
)

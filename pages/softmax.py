import streamlit as st

from ce_core import display, log_softmax
from ce_core.derivations import shift_steps, softmax_steps
from ce_core.display import number, short
from ce_core.softmax_facts import applied_twice, certain, naive_and_shifted
from ce_ui import controls, editors, lesson, markup, practice
from ce_ui.state import notation

n = notation()

lesson.opening(
    "From logits to probabilities",
    "A **logit** is a model's raw score for a class. It can be negative or huge, and a row of logits adds up to "
    "anything, so logits are not probabilities. **Softmax** makes them so: exponentiate, sum, divide. **Drag a bar.**",
)
scenario = editors.bars("softmax")
logits = scenario.logits[scenario.row]
with st.container(horizontal=True):
    editors.kind_switch()
    editors.undo_and_reset()
lesson.derivation("softmax", softmax_steps(scenario, n))

lesson.section(
    "How decisive should it be?",
    "Divide every logit by a **temperature** $T$ first. Below 1 the favourite takes more; above 1 the classes even "
    "out.",
)
temperature = controls.slider("Temperature $T$", "softmax.temperature", 0.1, 10.0, 2.0, 0.1)
markup.distributions(
    scenario.classes,
    {f"{n.p} at T = {short(t)}": log_softmax(logits, temperature=t) for t in (1.0, temperature)},
)
with controls.drawer("The steps at this temperature", "tempered") as opened:
    if opened:
        lesson.derivation("temperature", softmax_steps(scenario, n, temperature))

lesson.section(
    "What if every logit goes up by the same amount?", "Nothing happens: only the gaps between logits count."
)
constants = [-1000, -100, -5, 0, 5, 100, 700, 710, 1000]
constant = controls.choice("Add to every logit", "softmax.constant", constants, 5, st.select_slider)
naive, shifted = naive_and_shifted(logits, constant)
exact = display.probabilities(scenario.log_probabilities[scenario.row])
markup.table(
    "The naive and the shifted formula",
    ["class", f"{n.z} + constant", "exp of that", f"naive {n.p}", "minus the largest", f"shifted {n.p}"],
    (
        [
            markup.coloured(name, k),
            short(naive.logits[k]),
            number(naive.exponentials[k]),
            number(naive.probabilities[k]) if naive.failure else exact[k],
            short(shifted.logits[k]),
            exact[k],
        ]
        for k, name in enumerate(scenario.classes)
    ),
)
if naive.failure == "overflow":
    st.markdown(
        "**The naive formula overflowed.** A computer's numbers end near exp(709.8); past that it writes ∞, "
        "and ∞ / ∞ is NaN, “not a number”. Subtracting the largest logit first keeps every exponential at 1 or less."
    )
elif naive.failure == "underflow":
    st.markdown(
        "**The naive formula underflowed.** Below about exp(−708) a computer loses digits and then writes 0, "
        "and 0 / 0 is NaN, “not a number”. Subtracting the largest logit first keeps the sum at 1 or more."
    )
else:
    st.markdown(
        "The *naive* formula exponentiates the logits as they are. The *shifted* one subtracts the largest first. "
        "Here they agree."
    )
lesson.try_this(
    "overflow",
    "Add 1000 to every logit. What does a computer get from the naive formula?",
    ["The same probabilities", "All zeros", "No number at all"],
    "No number at all",
    "On paper nothing changes, but exp(1000) is too big for a computer. Compare the two formulas in the table above.",
    settings={"softmax.constant": 1000},
)
lesson.derivation("shift", shift_steps(scenario, n, constant))

lesson.section(
    "What if softmax is applied twice?",
    "It is a common bug: the model ends in softmax, and the loss applies its own. The second one takes "
    "probabilities for logits, and those differ by 1 at most, so it flattens them.",
)
twice = applied_twice(scenario)
markup.distributions(
    scenario.classes,
    {
        f"{n.p}, once": scenario.log_probabilities[scenario.row],
        f"{n.p}, twice": twice.log_probabilities[scenario.row],
    },
)
best = applied_twice(certain(len(scenario.classes)))
st.markdown(
    f"With {len(scenario.classes)} classes, even a certain model is left with {number(best.probabilities[0, 0])} "
    f"for its class, so its loss sticks at {number(best.mean)} nats and never nears 0."
)

practice.question("softmax")
lesson.ending("Softmax turns the gaps between logits into probabilities. Apply it exactly once.")

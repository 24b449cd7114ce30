import streamlit as st

from ce_core import coding
from ce_core.derivations import information_steps
from ce_core.display import number, short
from ce_ui import areas, controls, editors, lesson, markup, practice, sentences
from ce_ui.state import example, notation

n, scenario = notation(), example()

lesson.opening(
    "Cross-entropy is mean surprise",
    f"Give an outcome the probability ${n.p}$, and its **surprise** is $-\\log_2 {n.p}$ **bits**: 1 bit for a half, "
    "2 for a quarter. Below are a town's true weather and your belief about it. The solid and striped area is your "
    "mean surprise, the **cross-entropy**. **Drag your belief** to shrink it. The part that will not go is the "
    "weather's own **entropy**; the rest, the price of being wrong, is the **KL divergence**.",
)
truth, belief = areas.truth_and_belief()
usual, oversure = coding.costs(coding.TRUTH, coding.BELIEF), coding.costs(coding.TRUTH, coding.OVERSURE)
lesson.try_this(
    "cheat",
    f"Sun comes half the time. Make it cheap by believing {short(coding.OVERSURE[0])} in it. Your mean surprise is…",
    ["below the entropy", "equal to the entropy", "above the entropy"],
    "above the entropy",
    f"In that example sun saves {number(-oversure.extra[0])} bits a day, but its extra probability came from the "
    f"others, and they waste {number(sum(oversure.extra[1:]))}. One KL term can be negative; their sum cannot.",
    settings={areas.TRUTH: coding.TRUTH, areas.BELIEF: coding.OVERSURE},
)

lesson.section(
    "Why call them bits?",
    "Send each day's weather to a friend in 0s and 1s. The best code gives likely weather a short word, exactly as "
    "long as its surprise. Here are the codes for the truth and the belief that this page starts with.",
)
markup.table(
    "Two codes for the weather",
    ["weather", f"truth {n.t}", "its code", f"belief {n.p}", "its code"],
    [
        *zip(
            [markup.coloured(name, k) for k, name in enumerate(coding.WEATHER)],
            map(short, coding.TRUTH),
            coding.codewords(coding.TRUTH),
            map(short, coding.BELIEF),
            coding.codewords(coding.BELIEF),
            strict=True,
        ),
        ["bits a day", "", short(usual.entropy), "", short(usual.cross_entropy)],
    ],
)
st.markdown(
    f"The days come as the truth says, whichever code you use. So the code built on the wrong belief sends "
    f"{usual.kl:g} bits a day too many: **cross-entropy is the cost of coding with the wrong distribution.** "
    "A surprise need not be a whole number, since coding many days at once can spend fractions of a bit on each."
)

lesson.section("Why can you never beat the entropy?", "Here is the picture in symbols, with your numbers, in bits.")
lesson.derivation("information", information_steps(coding.WEATHER, truth, belief, n))

floor, excess = coding.floor_and_excess(scenario)
lesson.section(
    "Why does a loss with soft labels never reach 0?",
    f"In a classifier the label ${n.t}$ is the truth and the prediction ${n.p}$ is the belief. A one-hot label is "
    "certain, so its entropy is 0. A soft label is not, and neither is a **smoothed** one, which spreads a little "
    f"of itself over all the classes. Here is sample {scenario.row + 1} of the Playground's example. **Smooth its "
    "label.**",
)
editors.smoothing()
markup.distributions(scenario.classes, coding.label_and_prediction(scenario, n.t, n.p))
markup.tiles(
    {
        "floor: the label's entropy": f"{number(floor)} {scenario.unit}",
        "+ what training can remove: KL": f"{number(excess)} {scenario.unit}",
        "= the sample's loss": f"{number(scenario.losses[scenario.row])} {scenario.unit}",
    }
)
st.markdown(
    (
        f"Even a perfect model stops at {number(floor)} {scenario.unit} here. A loss that levels off there is not "
        "stuck."
        if floor
        else "This label is one-hot, so the whole loss is KL, and training can take it towards 0."
    )
    + " Your class weights tilt the label and scale all three numbers." * bool(scenario.class_weight)
    + " A **nat** is the unit when the log is natural: 1 nat is about 1.44 bits."
)

lesson.section(
    "Why take the log at all?",
    "The probability of getting every sample right is a product, and it shrinks so fast that the computer rounds it "
    "to 0. That is **underflow**, and after it a good model and a bad one look the same. The log turns the product "
    "into a sum of surprises, which stays an ordinary number.",
)
each = controls.slider(f"Probability ${n.p}$ of each true class", "information.each", 0.01, 0.5, 0.1, 0.01, width=420)
markup.table(
    "A product of probabilities and a sum of surprises",
    [f"samples {n.N}", "product in 32-bit floats", "product in 64-bit floats", "sum of surprises, bits"],
    [
        [f"{count:,}", *(number(x) if x else "0 (underflow)" for x in (single, double)), f"{bits:,.2f}"]
        for count, single, double, bits in coding.products(each)
    ],
)

bundled = sentences.bundled()
iceberg, avocado = bundled["iceberg"], bundled["avocado"]
lesson.section(
    "What surprises a language model?",
    "A language model is a classifier. It reads some text and predicts the next **token**, a word or a piece of one, "
    f"out of {iceberg.vocabulary:,} classes. It is trained on this same loss. Here is a small real one, distilgpt2, "
    "scored in nats. **Pick a token** to see what it expected instead.",
)
sentence = bundled[controls.choice("Sentence", "information.sentence", list(bundled))]
sentences.show(sentence, "information.token")
st.markdown(
    r"**Perplexity** undoes the log: it is $e$ to the mean loss in nats, or 2 to the mean loss in bits. On this "
    f"sentence the model is as unsure as if it rolled a fair die with about {sentence.perplexity:,.0f} sides for "
    "each token. The loss measures what is usual, not what is right: the false sentence "
    f"({number(bundled['false'].mean)} nats) costs about the same as the true one ({number(bundled['true'].mean)})."
)
lesson.try_this(
    "avocado",
    f"After “hit an”, “iceberg” costs {number(iceberg.losses[-2])} nats. What does “avocado” cost?",
    ["about 1 nat", "about 5 nats", "more than a blind guess"],
    "more than a blind guess",
    f"It costs {number(avocado.losses[-2])} nats, where giving every token the same probability costs "
    f"{number(avocado.blind_loss)}. One word takes the perplexity from {iceberg.perplexity:,.2f} to "
    f"{avocado.perplexity:,.2f}. The tokens before it keep their losses, because the model never looks ahead.",
    settings={"information.sentence": "avocado"},
)
sentences.own_sentence()
st.caption(
    "Model: distilgpt2, by Hugging Face (Apache-2.0). Each loss is taken over its whole vocabulary. The first token "
    "is not scored, and the second has only that one to go on, so it often costs a lot."
)

practice.question("entropy")
lesson.ending(
    "Cross-entropy is mean surprise: the entropy of the truth, which no model can remove, plus the KL divergence, "
    "which is what training removes."
)

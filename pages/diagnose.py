import streamlit as st

from ce_core import InputError, questions
from ce_core.diagnosis import UNSEEN
from ce_core.display import number
from ce_ui import asking, lesson, markup, reports, uploads
from ce_ui.markup import escaped

given = uploads.source("diagnose")

lesson.opening(
    "Why doesn't my number match?",
    "Give your predictions, your labels and the loss that you saw, just as they were printed. This page finds the "
    "right value, and what would give yours. Nothing is saved, and nothing goes into the link.",
)
asking.gallery(given)
pasting = uploads.way_in(given, "Paste") == "Paste"
data = None
if not pasting:
    uploads.file_boxes(given)
    data = uploads.predictions(given, questions.lenient)
form = asking.form(given, pasting)
if not pasting and data is None:
    st.stop()

answer = given.remembered(f"answer-{pasting}", lambda: questions.answer(form, data))
if isinstance(answer, InputError):
    st.error(escaped(str(answer)))
    st.stop()

right, diagnosis = answer.right, answer.diagnosis
markup.tiles(
    {"the right value (nats)": "none" if isinstance(right, str) else number(right), "your number": answer.seen}
)
st.caption(f"{escaped(answer.reading)} If your loss differs, say so under Options.")
if isinstance(right, str):
    st.warning(f"These inputs have no true loss. {escaped(right)}")

if diagnosis is None:
    st.info("Type the number that you saw, and press **Explain it**.")
elif not diagnosis.findings:
    st.warning(
        "**No known cause gives your number.** Did your loss use weights or smoothing? Enter them under Options. "
        f"{UNSEEN}"
    )
    if diagnosis.needs_digits:
        st.markdown(
            "Rarer explanations were left out, because they could match by luck. More digits would let them in."
        )
elif not diagnosis.findings[0].causes:
    st.success("**Your number is right**, to the digits that you gave.")
else:
    if diagnosis.findings[0].weak:
        st.warning("With so few digits, this could be a coincidence. Give more of them if you can.")
    elif len(diagnosis.findings[0].causes) > 1:
        st.caption("Two causes at once can be a coincidence. If your loss used weights or smoothing, enter them first.")
    asking.findings(diagnosis.findings)
if diagnosis and diagnosis.cut_short:
    st.caption("The input is large, so not every combination was tried. One batch is usually enough.")

lesson.section("What would each framework print?", "For this input, when it is called the right way.")
reports.frameworks_table(answer.printed)

lesson.ending("When a loss looks wrong, check three things first: logits or probabilities, sum or mean, and which log.")

"""A question with its feedback: one at the end of a lesson, and an endless set on the practice page."""

import random
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

import streamlit as st

from ce_core.display import number
from ce_core.practice import TOPICS, Exercise, Progress, Verdict, is_progress, make_exercise, mark
from ce_ui import controls, lesson, markup, navigation
from ce_ui.state import lab, notation, write_address

SEED, TOPIC, PROGRESS = "practice.seed", "practice.topic", "practice.progress"
SEEDS = range(1, 1_000_000)
LESSON_SEED = 0
EVERY_TOPIC = "all"


def question(topic: str) -> None:
    """One question to end a lesson. It leaves the link and the practice page's scores alone."""
    key = f"check-{topic}"
    lesson.section("Check yourself")
    progress = st.session_state.get(key) or Progress().following(topic)
    _ask(key, LESSON_SEED, progress, topic, partial(st.session_state.__setitem__, key))


def exercises() -> None:
    """The set that the link names, and the progress through it."""
    state, titles = lab(), {EVERY_TOPIC: "All topics"} | {name: topic.title for name, topic in TOPICS.items()}
    with st.container():
        seed = controls.setting(SEED, random.choice(SEEDS), lambda value: type(value) is int and value in SEEDS)
        chosen = controls.setting(TOPIC, EVERY_TOPIC, lambda value: value in tuple(titles))
        only = chosen if chosen in TOPICS else None
        progress = Progress(**controls.setting(PROGRESS, asdict(Progress().following(only)), is_progress))
    state.settings[SEED] = seed
    write_address()

    def save(new: Progress) -> None:
        state.set(PROGRESS, asdict(new))

    def choose(topic: str) -> None:
        state.set(TOPIC, topic)
        if topic not in (EVERY_TOPIC, progress.topic):
            _clear("practice")
            save(progress.following(topic))

    def new_set() -> None:
        _clear("practice")
        state.set(SEED, random.choice(SEEDS))
        save(progress.new_set(only))

    left, right = st.columns([5, 3], gap="large")
    with left:
        lesson.section(titles[progress.topic] + (": another go" if progress.number < 0 else ""))
        _ask("practice", seed, progress, only, save)
        if progress.misses or progress.state == "shown":
            page = navigation.page(TOPICS[progress.topic].lesson)
            st.page_link(page, label=f"Reread the lesson: {page.title} →")
    with right:
        lesson.section("Your progress")
        markup.table("Progress by topic", ["topic", "right first time"], [_row(progress, topic) for topic in TOPICS])
        with st.container(horizontal=True, vertical_alignment="bottom"):
            controls.view(st.selectbox, "Practise", TOPIC, chosen, choose, options=list(titles), format_func=titles.get)
            st.button("New set", key="practice-new-set", on_click=new_set)
        st.caption(f"This is set {seed}. The address holds it and your progress: bookmark it to carry on later.")


def _row(progress: Progress, topic: str) -> list[str]:
    right, tried = progress.right.get(topic, 0), progress.tried.get(topic, 0)
    score = f"{right} of {tried}" + (", comes back" if topic in progress.due else " ✓")
    return [TOPICS[topic].title, score if tried else "not tried"]


def _clear(key: str) -> None:
    st.session_state.update({f"{key}-typed": "", f"{key}-picked": None, f"{key}-verdict": None})


def _ask(key: str, seed: int, progress: Progress, only: str | None, save: Callable[[Progress], None]) -> None:
    exercise = make_exercise(progress.topic, seed, progress.number, notation())
    field, is_open = f"{key}-{'picked' if exercise.options else 'typed'}", progress.state == "open"

    def check() -> None:
        verdict = st.session_state[f"{key}-verdict"] = mark(exercise, st.session_state.get(field))
        if verdict.outcome != "again":
            save(progress.answered(verdict.outcome == "right"))

    def show() -> None:
        st.session_state[f"{key}-verdict"] = None
        save(progress.given_up())

    def move_on() -> None:
        _clear(key)
        save(progress.following(only))

    # The field and the first button keep their keys from question to question, and so keep the focus.
    with st.form(f"{key}-form"):
        st.markdown(exercise.prompt)
        if exercise.options:
            st.radio("Your answer", range(len(exercise.options)), None, exercise.options.__getitem__, key=field)
        else:
            like = "0.42 or 42%" if exercise.is_probability else "0.42"
            label = f"Your answer, to two or more significant digits (like {like})"
            st.text_input(label, key=field, max_chars=40, autocomplete="off")
        with st.container(horizontal=True):
            label, action = ("Check", check) if is_open else ("Next question", move_on)
            st.form_submit_button(label, key=f"{key}-enter", on_click=action, type="primary")
            if is_open:
                st.form_submit_button("Show the steps", key=f"{key}-show", on_click=show)
                st.form_submit_button("Skip", key=f"{key}-skip", on_click=move_on)
    _feedback(key, exercise, progress, st.session_state.get(f"{key}-verdict"))


def _feedback(key: str, exercise: Exercise, progress: Progress, verdict: Verdict | None) -> None:
    answer = exercise.options[int(exercise.answer)] if exercise.options else f"**{number(exercise.answer)}**"
    cause = verdict.why if verdict and verdict.outcome == "wrong" else ""
    if progress.state == "right":
        st.success(f"**Right!** The answer is {answer}.")
        if st.toggle("See the worked steps", key=f"{key}-worked-{progress.topic}-{progress.number}"):
            lesson.derivation(key, exercise.steps(notation()))
    elif progress.state == "shown":
        st.warning(f"{cause} The answer is {answer}. Follow the steps below, then try another.")
        lesson.derivation(key, exercise.steps(notation()))
    elif verdict and verdict.outcome == "again":
        st.info(markup.escaped(verdict.why))
    elif progress.misses:
        hint = f"\n\n**Hint.** {exercise.hint}" if progress.misses > 1 or not cause else ""
        st.warning(f"**{'Not yet' if progress.misses == 1 else 'Not yet. One more try'}.** {cause}{hint}")

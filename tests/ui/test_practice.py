import re
from math import log, log10

import pytest
from streamlit.testing.v1 import AppTest

from ce_core.link import Document
from ce_core.practice import TOPICS
from tests.ui.driver import in_address, run, text, visit


def start(topic):
    return visit("practice", Document(settings={"practice.seed": 7, "practice.topic": topic}))


def answer(app, value, key="practice"):
    app.text_input(key=f"{key}-typed").set_value(str(value))
    return run(app.button(key=f"{key}-enter").click())


def chance_of_the_outcome(app):
    p = float(re.search(r"\*\*(0\.\d+)\*\*", text(app))[1])
    return 1 - p if "**did not survive**" in text(app) else p


def test_the_cause_comes_first_then_the_hint_then_the_steps_and_a_reload_keeps_the_place():
    app = start("binary")
    slip = -log10(chance_of_the_outcome(app))
    app = answer(answer(app, "soon"), slip)
    assert "base 10" in app.warning[0].value and "Hint" not in text(app)
    app = answer(app, slip)
    assert "Hint" in app.warning[0].value and "drops out" not in text(app)
    app = visit("practice", in_address(answer(app, slip)))
    assert "drops out" in text(app) and "0 of 1, comes back" in text(app)


@pytest.mark.parametrize("topic", TOPICS)
def test_giving_up_shows_the_steps_and_the_next_question_is_one_click_away(topic):
    app = run(start(topic).button(key="practice-show").click())
    assert "1. **" in text(app)
    app = run(app.button(key="practice-enter").click())
    assert "1. **" not in text(app) and in_address(app).settings["practice.progress"]["number"] == 1


def test_the_seed_is_written_on_arrival_and_gives_another_visitor_the_same_question():
    app = visit("practice")
    assert list(in_address(app).settings) == ["practice.seed"]
    assert text(visit("practice", in_address(app))) == text(app)


def test_damaged_settings_are_explained():
    settings = {"practice.seed": [1], "practice.topic": {}, "practice.progress": {"topic": 3}}
    assert len(visit("practice", Document(settings=settings)).warning) == 3


def test_a_lesson_question_is_marked_and_followed_by_another():
    app = run(AppTest.from_string("from ce_ui import practice\npractice.question('binary')", default_timeout=60))
    first = text(app)
    app = answer(app, -log(chance_of_the_outcome(app)), "check-binary")
    assert app.success and app.header[0].value == "Check yourself"
    app = run(app.button(key="check-binary-enter").click())
    assert not app.success and text(app) != first


def test_a_new_set_keeps_the_scores_and_a_topic_can_be_chosen():
    app = run(start("all").button(key="practice-show").click())
    app = run(app.button(key="practice-new-set").click())
    assert in_address(app).settings["practice.seed"] != 7 and "0 of 1" in text(app)
    assert "weather" in text(run(app.selectbox(key="practice.topic").set_value("entropy")))

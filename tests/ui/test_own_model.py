import numpy as np
import pytest

from ce_core import InputError, questions, reading
from ce_core.questions import MISTAKES, Form
from tests.ui.driver import run, text, visit


def click(app, label):
    return run(next(button for button in app.button if label in button.label).click())


def test_the_worked_example_is_parsed_once(monkeypatch):
    calls, real = [], reading.table_from_text
    monkeypatch.setattr(reading, "table_from_text", lambda text: calls.append(text) or real(text))
    app = click(visit("score"), "worked example")
    rows = np.loadtxt(calls[0].splitlines()[1:], delimiter=",", converters={1: lambda name: name == "survived"})
    loss = -np.log(np.where(rows[:, 1], rows[:, 2], 1 - rows[:, 2]))
    assert f"{loss.mean():.4f}" in text(app) and "beats guessing" in text(app)
    app = run(app.number_input[0].set_value(7))
    assert f"= {loss[5]:.4f}" in text(app) and len(calls) == 1


@pytest.mark.parametrize("name", MISTAKES)
def test_each_classic_mistake_is_found_first(name):
    found = questions.answer(questions.gallery(name)).diagnosis.findings
    assert sorted(found[0].causes) == sorted(MISTAKES[name][1])
    app = run(visit("diagnose").pills(key="mistake").set_value(name))
    assert ("they part here" in text(app)) if found[0].causes else "is right" in app.success[0].value


def test_a_number_that_nothing_explains_says_what_cannot_be_seen():
    app = visit("diagnose")
    app.text_input[0].set_value("7.3179")
    assert "regulariser" in click(app, "Explain it").warning[0].value


@pytest.mark.parametrize(
    ("form", "reading", "right"),
    [
        (Form("[0.7, 0.2, 0.1]", "1"), "1 row of 3 probabilities", -np.log(0.2)),
        (Form("[[2.0], [-1.0]]", "[1, 1]"), "2 rows of logits; the task is yes or no", np.logaddexp(0, [-2, 1]).mean()),
        (Form("[[0.9, 0.8]]", "[[1, 1]]"), "several yes/no", -np.log([0.9, 0.8]).mean()),
        (Form("dog,cat\n0.7,0.3\n0.4,0.6", "['Cat', 'dog']"), "2 rows of 2", -np.log([0.3, 0.4]).mean()),
    ],
)
def test_the_kind_and_the_task_are_worked_out(form, reading, right):
    answer = questions.answer(form)
    assert reading in answer.reading and answer.right == pytest.approx(right)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (Form("[[0.9, 0.6]]", "[0]"), "whether they are logits"),
        (Form("[0.7, 0.3]", "[1, 0]"), "Choose the task"),
        (Form("[[1, 2], [3]]", "[0, 1]"), "Predictions: "),
        (Form("[[1, 2]]", "['cat']"), "class names"),
        (Form("[[1, 2]]", "[0]", label_smoothing="some"), "label_smoothing"),
    ],
)
def test_what_cannot_be_worked_out_is_asked_for(form, cause):
    with pytest.raises(InputError, match=cause):
        questions.answer(form)


def test_a_file_whose_rows_do_not_sum_to_one_can_be_diagnosed():
    data = questions.lenient(reading.table_from_text("label,prob_a,prob_b,prob_c\na,0.9,0.6,0.3\nb,0.2,0.7,0.4"))
    answer = questions.answer(Form("", "", "0.6561"), data)
    assert "sums to" in answer.right and answer.diagnosis.findings[0].causes == ("rows-renormalised",)


def test_an_examples_weights_do_not_linger_behind_ones_own_numbers():
    app = run(visit("diagnose").pills(key="mistake").set_value("Class weights"))
    assert "Options in use" in text(app)
    app.text_area[0].set_value("[[0, 0, 0], [1, 1, 1], [0, 0, 2]]")
    app = run(app.text_input[0].set_value(f"{(2 * np.log(3) + np.log1p(2 * np.exp(-2))) / 3:.4f}"))
    assert "is right" in app.success[0].value and "No weights" in text(app)


def test_minus_100_is_ignored_as_in_pytorch():
    answer = questions.answer(Form("[[0, 0], [5, 1]]", "[1, -100]"))
    assert answer.right == pytest.approx(np.log(2)) and "ignore_index" in answer.reading

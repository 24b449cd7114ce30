from dataclasses import replace

import pytest

from ce_core.examples import EXAMPLE, PRESETS
from ce_core.link import Document
from ce_ui.navigation import PAGES
from tests.core.test_link import STORED
from tests.ui.driver import in_address, run, text, visit, widgets
from tests.ui.examples import EDGES

ADDRESSES = [page.address for page in PAGES]


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("address", ADDRESSES)
def test_every_page_shows_every_example_and_keeps_it_in_the_address(address, edge):
    app = visit(address, EDGES[edge])
    assert app.title and not app.error
    assert in_address(app).example == EDGES[edge].example


@pytest.mark.parametrize(
    ("address", "numbers"),
    [
        ("", ["0.6682", "2.6730", "3 of 4", "log 3 = 1.0986"]),
        ("softmax", ["7.3891", "11.2125", "0.6590", "0.5017", "0.5514"]),
        ("cross-entropy", ["0.4170", "0.6682", "-0.3410"]),
        ("binary", ["0.6733", "0.8210", "1.4943", "0.7472"]),
        ("loss-curves", ["−0.3410"]),
    ],
)
def test_each_page_opens_on_its_numbers(address, numbers):
    shown = text(visit(address))
    assert [number for number in numbers if number not in shown] == []


def test_a_preset_loads_and_undo_and_reset_take_it_back():
    app = visit("", EDGES["weights"])
    app = run(app.pills(key="preset").set_value("Unsure"))
    assert in_address(app).example == PRESETS["Unsure"].scenario and "pure guess" in text(app)
    app = run(app.button(key="undo-example").click())
    assert in_address(app).example == EDGES["weights"].example
    assert in_address(run(app.button(key="reset-example").click())).example == EXAMPLE


def test_a_prompt_keeps_its_answer_until_there_is_a_prediction():
    app = visit("softmax")
    assert "too big for a computer" not in text(app)
    app = run(app.pills(key="guess-overflow").set_value("All zeros"))
    assert "Not quite" in text(app) and "naive formula overflowed" in text(app)


def test_the_notation_reaches_formulas_tables_and_axes():
    document = Document(settings={"notation": "t, y, z"})
    assert r"t_{k}" in text(visit("cross-entropy", document)).replace("t_k", "t_{k}")
    assert widgets(visit("", document), "table")[0]["heads"]["labels"] == "label t"
    assert "predicted probability y" in [
        chart["x"]["title"] for chart in widgets(visit("loss-curves", document), "chart")
    ]


def test_the_true_rates_reach_the_best_loss():
    app = run(visit("binary").toggle(key="binary.revealed").set_value(True))
    app = run(next(button for button in app.button if "true rates" in button.label).click())
    assert widgets(app, "chances")[0]["mean"] == pytest.approx(0.4622038995)


def test_a_damaged_link_is_explained_and_left_in_the_address():
    app = visit("binary", token="1.eJyrVkqtSMwtyElVsqpWSs5J")
    assert "damaged" in app.error[0].value and "0.6733" in text(app)
    assert "1.eJyrVkqtSMwtyElVsqpWSs5J" in app.query_params["s"]


@pytest.mark.parametrize("value", [None, "x", [1], {"a": 1}, -1e9, 10**400, float("nan")], ids=repr)
def test_a_setting_that_a_link_got_wrong_falls_back_with_a_message(value):
    app = visit("softmax", replace(Document(), settings={"softmax.temperature": value, "notation": value}))
    assert len(app.warning) == 2 and "0.5017" in text(app)


def test_a_control_starts_on_its_value_even_if_a_run_is_cut_short():
    app = visit("binary", Document(settings={"binary.z1": -1.5}))
    assert [list(slider.proto.default) for slider in app.slider] == [[-1.5], [0.5]]


def test_ones_own_example_comes_back_after_any_number_of_prompts():
    app = visit("cross-entropy", EDGES["names"])
    app = run(app.pills(key="guess-soft").set_value("Exactly 0"))
    assert widgets(app, "bars")[0]["result"]["gradient"] == [0, 0, 0]
    app = run(app.pills(key="guess-accuracy").set_value("The first, which is right"))
    assert in_address(run(app.button(key="back-accuracy").click())).example == EDGES["names"].example


def test_ones_own_settings_come_back_after_a_prompt():
    app = run(
        visit("softmax", Document(settings={"softmax.constant": -5})).pills(key="guess-overflow").set_value("All zeros")
    )
    assert in_address(run(app.button(key="back-overflow").click())).settings == {"softmax.constant": -5}


@pytest.mark.parametrize(
    "stored", [stored for stored in STORED if stored["holds"]["settings"]], ids=lambda s: s["name"]
)
@pytest.mark.parametrize("address", ADDRESSES)
def test_every_page_accepts_the_settings_of_stored_links(address, stored):
    app = visit(address, token=stored["address"].split("?s=")[1])
    assert in_address(app).settings.items() >= stored["holds"]["settings"].items()
